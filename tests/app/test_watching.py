"""Films of a drawn table, as messy as a real one. A win must be recorded once, for the right player, or not at all."""

from dataclasses import replace

import numpy as np
import pytest

from companion.app.watching.hints import SeatNotes
from companion.app.watching.scorer import BLOCKED, Scorer
from companion.game import Face, judge, parse_cards
from companion.game.events import Checked, Left, Moved
from companion.vision.whole_table import SeatSight, TableauSight
from sample_photos.films import Hand, Stage
from sample_photos.ink import BLACK, GOLD, RED, Card
from sample_photos.layouts import Laid
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import Shot
from sample_photos.tables import TABLES
from tests.games import rules_with
from tests.watched import Watched

slow = pytest.mark.slow


@pytest.fixture
def game(store):
    """Ada and Bo, who each have one card to go."""
    watched = Watched(store, [4, 4]).wait(1)
    watched.stage.lay(0, "A 2 3 ?")
    watched.stage.lay(1, "? 2 3 4")
    watched.stage.discard("7")
    return watched.wait(1)


def test_a_finished_tableau_is_recorded_once_and_the_next_deal_counts_again(game):
    assert (game.faces("Ada"), game.faces("Bo"), game.wins) == ("1 2 3 ?", "? 2 3 4", [])
    game.play(1, "A 2 3 4")
    assert game.wins == ["Bo"]
    assert game.table.standings.deals[0].checked is Checked.CAMERA
    assert game.said("won") == ["Bo won deal 1. Deal Ada 4 cards and Bo 3 cards."]
    game.play(0, "A 2 3 4")  # For fun, after the deal is over.
    game.stage.put(1, 4, "-")  # What is left is a finished tableau of Bo's new size.
    assert game.wait().wins == ["Bo"]
    assert game.redeal([4, 3]).play(1, "A 2 J").wins == ["Bo", "Bo"]


@slow
def test_an_undone_win_is_not_counted_again_until_it_is_played_again(game):
    game.play(0, "A 2 3 4").table.undo()
    assert game.wait(3).wins == []
    game.stage.hands = [Hand(0, game.stage.spot(0, 2))]
    game.wait(2).stage.hands = []
    assert game.wait(3).wins == []
    assert game.play(0, "A 2 3 ?").play(0, "A 2 3 4").wins == ["Ada"]


@slow
def test_after_an_undo_the_other_player_can_still_win(game):
    game.play(0, "A 2 3 4").table.undo()
    assert game.wait().play(1, "A 2 3 4").wins == ["Bo"]


@slow
def test_a_win_that_was_keyed_first_counts_once(game):
    game.stage.lay(0, "A 2 3 4")
    game.table.win((game.id("Ada"),))
    assert (game.wait(4).wins, game.said("won")) == (["Ada"], [])
    assert game.redeal([3, 4]).play(1, "A 2 3 4").wins == ["Ada", "Bo"]


@slow
def test_a_key_after_the_camera_counts_once_until_the_next_deal(game):
    game.play(0, "A 2 3 4")
    assert not game.table.win((game.id("Ada"),))
    assert game.redeal([3, 4]).table.win((game.id("Ada"),))


@slow
def test_a_missed_win_may_be_keyed_when_the_next_deal_is_under_way(game):
    game.redeal([3, 4]).wait(4).play(0, "A ? ?")
    assert game.said("misdeal") == ["Ada, you have 3 cards, and should have 4."]
    game.table.win((game.id("Ada"),))
    assert game.wait().play(0, "A 2 3").wins == ["Ada", "Ada"]


@slow
@pytest.mark.parametrize(("yes", "wins"), [(True, ["Ada"]), (False, [])])
def test_a_table_can_be_asked_first(game, yes, wins):
    game.scorer.asks_first = True
    assert (game.play(0, "A 2 3 4").wins, game.scorer.question.text) == ([], "Ada has finished. Record the win?")
    game.scorer.answer(yes)
    assert (game.wait(3).wins, game.scorer.question) == (wins, None)


@slow
def test_last_turns_gather_the_finishers_until_the_sweep_and_one_undo_takes_all_back(store):
    game = Watched(store, [3, 3, 3], last_turn="yes").wait()
    assert game.play(1, "A 2 3").wins == ["Bo"]
    assert (game.play(0, "A 2 ?").play(2, "A 2 3").wins, game.said("won")) == (["Bo Cy"], [])
    game.redeal([3, 2, 2]).wait(2)
    assert ([one.players for one in game.news if one.topic == "won"], game.table.last_turns) == ([("Bo", "Cy")], None)
    game.table.undo()
    assert game.wins == []


@slow
def test_two_who_finish_unseen_are_left_to_the_keys(game):
    game.stage.lay(0, "A 2 3 4")
    game.stage.lay(1, "A 2 3 4")
    assert game.wait(3).wins == []
    assert game.said("doubt") == ["Ada and Bo have all their cards, and I did not see who was first."]


@slow
def test_a_hand_that_rests_on_the_last_card_is_waited_out(game):
    game.stage.hands = [Hand(0, game.stage.spot(0, 4) - 45j)]
    game.wait(0.4).stage.lay(0, "A 2 3 4")
    assert game.wait(6).wins == []
    assert "Ada's slot" in game.said("doubt")[0]
    assert game.faces("Ada") == "1 2 3 ?"
    game.stage.hands = []
    assert game.wait().wins == ["Ada"]


@slow
def test_a_fidgeting_neighbour_does_not_hold_up_a_win(game):
    game.stage.lay(0, "A 2 3 4")
    for frame in range(8):
        game.stage.hands = [Hand(1, game.stage.spot(1, 2) + 25 * (frame % 2))]
        game.wait(0.2)
    assert game.wins == ["Ada"]


@slow
def test_the_missing_card_in_a_hand_and_an_empty_slot_win_nothing(game):
    game.stage.put(0, 4, "-")
    game.wait(4)
    for step in (0, 0, 0, 0, 0, 30, 60):
        game.stage.hands = [Hand(0, game.stage.spot(0, 4) + 40j + step, holding=Face.FOUR)]
        game.wait(0.4)
    assert (game.wins, game.said("misdeal"), game.said("misplaced")) == ([], [], [])
    assert game.play(0, "A 2 3 4").wins == ["Ada"]


@slow
@pytest.mark.parametrize("at", [42, 78 + 125j, 23j])
def test_a_discarded_ace_is_no_tableau_of_one(store, at):
    game = Watched(store, [1, 3], Stage([3, 3]))
    game.stage.deal([1, 3])
    game.wait().stage.discard("A", at + game.stage.spot(0, 1).real * (at.imag > 100))
    game.wait(2).stage.put(0, 1, "-")
    assert game.wait(12).wins == []
    assert game.play(0, "A").wins == ["Ada"]


@slow
@pytest.mark.parametrize("seed", range(4))
def test_a_sweep_and_a_shuffle_win_nothing(store, seed):
    game = Watched(store, [1, 2], Stage([3, 3], seed=seed))
    game.stage.deal([1, 2])
    game.wait()
    for _ in range(5):
        game.stage.sweep("A A 2 A ? 2 A ? A 2")
        game.wait(2)
    game.stage.deal([1, 2])
    assert game.wait().wins == []
    assert game.play(1, "A 2").wait().wins == ["Bo"]


@slow
@pytest.mark.parametrize("table", TABLES)
def test_crooked_rows_on_any_table(store, table):
    game = Watched(store, [7, 3], Stage([7, 3], table=table, mess=3)).wait()
    assert game.play(0, "A 2 3 ? 5 6 7").wait(4).wins == []
    assert game.play(0, "A 2 3 4 5 6 7").wins == ["Ada"]


@slow
@pytest.mark.parametrize(
    "change",
    [{"light": 0.55}, {"shift": (0.02, -0.015), "turn": 92}, {"turn": 125, "tilt": 35}, {"turn": 270}, {"fill": 0.65}],
    ids=["lamp", "knock", "moved", "across the table", "further away"],
)
@pytest.mark.parametrize("table", ["felt", "pine"])
def test_players_keep_their_cards_when_the_light_or_the_camera_changes(store, table, change):
    game = Watched(store, [4, 4], Stage([4, 4], table=table)).wait()
    game.play(0, "A 2 ? ?").play(1, "? ? 3 4").stage.move_camera(**change)
    assert game.wait(4).play(1, "A 2 3 4").wins == ["Bo"]


@slow
def test_a_camera_in_a_trembling_hand(game):
    game.stage.lay(0, "A 2 3 4")
    for frame in range(15):
        game.stage.move_camera(shift=(0.004 * np.sin(frame), 0.004 * np.cos(1.7 * frame)))
        game.wait(0.2)
    assert game.wins == ["Ada"]


@slow
def test_somebody_leans_in_front_of_the_camera(game):
    striped_shirt = np.full_like(game.stage.picture(), 70)
    striped_shirt[np.arange(len(striped_shirt)) // 25 % 2 == 0] = 160
    assert game.wait(4, picture=striped_shirt).said("camera") == [BLOCKED]
    assert game.wait(2).play(1, "A 2 3 4").wins == ["Bo"]


@slow
def test_a_stream_that_drops_out_over_the_sweep_and_the_deal(game):
    game.play(0, "A 2 3 4").time += 90
    game.stage.deal([3, 4])
    game.stage.lay(0, "? 2 ?")
    game.stage.lay(1, "A ? 3 4")
    assert game.wait().play(1, "A 2 3 4").wins == ["Ada", "Bo"]


@slow
def test_a_player_joins_and_another_leaves(store):
    game = Watched(store, [3, 3], Stage([3, 3, 3]))
    game.stage.deal([3, 3, 0])
    game.wait().table.join("Cy", 3)
    assert game.redeal([3, 3, 3]).play(2, "A 2 3").wins == ["Cy"]
    game.table.record(Left(game.id("Ada")))
    assert game.redeal([0, 3, 2]).play(1, "A 2 3").wins == ["Cy", "Bo"]


@slow
def test_players_who_change_seats_are_known_by_their_sizes(store):
    game = Watched(store, [5, 3], Stage([5, 5]))
    game.stage.deal([5, 3])
    game.wait().redeal([3, 5])
    assert (game.play(0, "A 2 3").wins, len(game.said("reseated"))) == (["Bo"], 1)


@slow
@pytest.mark.parametrize(("sizes", "place"), [([3, 4, 4], 0), ([4, 3, 4], 1)], ids=["swapped", "stayed"])
def test_after_a_win_for_the_wrong_one_of_two_equals_the_next_deal_shows_who_sits_where(store, sizes, place):
    game = Watched(store, [4, 4, 4]).wait()
    game.play(0, "A 2 3 4").table.undo()
    game.wait().table.win((game.id("Bo"),))
    assert game.wait().said("doubt") == ["Have Ada and Bo changed seats?"]
    assert game.redeal(sizes).wait(4).play(place, "A 2 3").wins == ["Bo", "Bo"]
    assert game.said("misdeal") == []


@slow
def test_a_seat_that_is_moved_in_the_game_wins_nothing_until_the_names_are_checked(store):
    game = Watched(store, [4, 4, 4]).wait()
    game.table.record(Moved(game.id("Cy"), 2))
    assert game.wait().play(1, "A 2 3 4").wins == []
    assert game.scorer.doubt == "Have Ada, Cy and Bo changed seats?"
    game.marks = {game.id("Ada"): game.stage.where(0)}
    game.scorer.seated()
    assert game.wait(3).wins == ["Cy"]


@slow
def test_a_card_too_many_is_pointed_out_and_wins_nothing_even_while_it_is_lifted(store):
    game = Watched(store, [4, 3], Stage([4, 4]))
    game.stage.deal([4, 3])
    game.wait().redeal([3, 4]).wait(4)  # A misdeal, or have they changed seats?
    assert "Bo, you have 4 cards, and should have 3." in game.said("misdeal")
    assert game.play(1, "A 2 3 ?").play(1, "A 2 3 -").wait(2).play(1, "A 2 3 4").wins == []


@slow
def test_slips_are_pointed_out_once_and_only_if_they_stay(store):
    game = Watched(store, [9, 2], Stage([9, 5]), wild_finish="never")
    game.stage.deal([9, 2])
    game.wait().play(0, "A 2 ? ? 5 ? ? ? 8").play(0, "A 2 ? ? 5 ? ? ? ?")
    game.play(0, "A 2 ? ? 5 ? ? ? 6").wait(6).play(1, "J ?").wait(3)
    assert (game.said("misplaced"), game.said("wild")) == (["Ada, that 6 is in slot 9."], [])
    assert game.play(1, "J 2").wait(6).said("wild") == ["Nearly, Bo! The wild in slot 1 needs the real 1."]
    game.scorer.gives_hints = False
    assert (len(game.play(0, "A 2 Q ? 5 ? ? ? 6").wait(3).said("misplaced")), game.wins) == (1, [])


def with_a_seven_on_the_back(face, variant=0):
    """A back that any reader of numbers would take for a face."""
    if face is not Face.BACK:
        return NumberCards()(face, variant)
    card = Card()
    card.panel(3.5, 3.5, BLACK)
    card.oval(31.5, 44, 48, 62, RED, None)
    card.write("7", 31.5, 44, 38, 30, GOLD)
    return card.picture()


@slow
def test_a_picture_back_is_learned_from_the_fresh_deal(store):
    game = Watched(store, [7, 3], Stage([7, 3], with_a_seven_on_the_back), "regal").wait()
    assert game.play(0, "1 2 3 4 5 6 ?").wait(3).faces("Ada") == "1 2 3 4 5 6 ?"
    assert (game.wins, game.said("misplaced")) == ([], [])
    assert game.play(0, "1 2 3 4 5 6 7").wins == ["Ada"]


@slow
def test_small_noisy_cards_are_read_from_several_frames(store):
    shot = Shot((1280, 720), turn=90, fill=0.42, distance=850, noise=9, light=0.7)
    game = Watched(store, [5, 5], Stage([5, 5], shot=shot)).wait()
    assert game.play(0, "A 2 3 4 5").wait(4).wins == ["Ada"]


@slow
def test_a_watch_that_starts_over_the_last_deals_cards_counts_them_no_more(game):
    game.play(0, "A 2 3 4").stage.put(0, 4, "-")
    game.scorer = Scorer(game.table)
    assert game.wait(3).wins == ["Ada"]


@slow
def test_fingers_that_stay_on_a_readable_tableau_only_delay_its_win(game):
    game.stage.lay(0, "A 2 3 4")
    game.stage.hands = [Hand(0, game.stage.spot(0, 4) + 38j)]
    assert game.wait(2).wins == []
    assert game.wait(2).wins == ["Ada"]


@slow
def test_the_winner_of_two_cards_taking_them_up_is_no_new_deal(store):
    game = Watched(store, [2, 2, 2], Stage([3, 3, 3]))
    game.stage.deal([2, 2, 2])
    game.wait().play(0, "? 2").play(1, "? 2").play(2, "A 2").play(2, "- -")
    assert (game.play(0, "A 2").wins, game.said("new-deal")) == (["Cy"], [])
    assert game.redeal([2, 2, 1]).play(2, "A").wins == ["Cy", "Cy"]


@slow
def test_a_place_that_has_crept_out_of_its_row_is_given_up(store):
    game = Watched(store, [4, 4], Stage([4, 4], reach=200)).wait()
    row = game.stage.tableaux[0]
    for _ in range(4):
        row[1] = replace(row[1], y=row[1].y - 25)
        game.wait(0.8)
    game.stage.piles.append(row[1])
    assert game.play(0, "A 2 3 4").wait(4).wins == ["Ada"]


@slow
@pytest.mark.parametrize("size", [3, 4, 5, 7])
def test_a_winner_who_is_dealt_as_many_cards_again_is_told_and_the_deal_still_counts(store, size):
    game = Watched(store, [size, 4]).wait()
    game.play(0, " ".join(map(str, range(1, size + 1)))).redeal([size, 4]).wait(4)
    assert game.said("misdeal") == [f"Ada, you have {size} cards, and should have {size - 1}."]
    assert game.play(0, "A").play(1, "A 2 3 4").wins == ["Ada", "Bo"]


@slow
@pytest.mark.parametrize("cards", ["A 2 ?", "? A 2", "A 2 3"])
def test_two_right_cards_in_a_row_of_three_win_nothing(store, cards):
    game = Watched(store, [2, 4], Stage([3, 4])).wait()
    assert game.play(0, cards).wait(10).wins == []


@slow
def test_the_stock_is_not_taken_for_a_last_card_that_is_dealt_late(store):
    game = Watched(store, [1, 3], Stage([1, 3], reach=260)).wait()
    game.play(1, "A 2 3").stage.sweep()
    game.wait(1).stage.deal([0, 2])
    game.stage.piles = [Laid(Face.BACK, -42, 50)]
    game.wait(3).stage.deal([1, 2])
    assert (game.wait(2).play(0, "A").wins, game.said("reseated")) == (["Bo", "Ada"], [])


@pytest.mark.parametrize(("still_for", "dealt"), [(0.2, None), (1.5, 4)])
def test_a_card_that_seems_to_join_a_tableau_counts_only_once_all_lies_still(store, still_for, dealt):
    standings = store.start_game(["Ada", "Bo"], rules_with(start=3)).standings
    notes, judgement = SeatNotes(3), judge(parse_cards("A ? 3"), standings.rules)
    for time, count in enumerate((3, 3, 4, 4, 4, 3)):
        sight = SeatSight(TableauSight(judgement, None, (), count, False), sure=True, still_for=still_for)
        list(notes.see(standings.seats[0], sight, time, others_dealt=True))
    assert notes.dealt == dealt


@slow
def test_a_hand_over_a_bare_table_does_not_carry_the_seats_along(store):
    game = Watched(store, [1, 1], Stage([1, 1], table="white"))
    stage, ada, bo = game.stage, game.stage.spot(0, 1), game.stage.spot(1, 1)
    stage.sweep("")
    for step in np.linspace(0, 1, 9):
        stage.hands = [Hand(0, ada + step * (bo - ada))]
        game.wait(0.2)
    stage.hands = []
    stage.deal([1, 1])
    assert game.wait(2).play(0, "A").wait(3).wins == ["Ada"]
