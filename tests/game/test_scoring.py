import pytest

from companion.game import Refusal, WildFinish
from companion.game.events import RulesChanged, Stopped
from tests.games import play, sizes, start


def winners(game):
    return [seat.name for seat in game.standings.winners]


def test_the_winner_goes_down_a_card_and_opens():
    standings = play(start(), "Bo", "Bo", "Cy").standings
    assert [(seat.round, seat.size) for seat in standings.seats] == [(1, 10), (3, 8), (2, 9)]
    assert (standings.deal, standings.opener.name, standings.headline) == (4, "Cy", "Bo leads.")


def test_the_longest_game_has_nine_deals_a_player_and_one_more():
    game = play(start(), *["Ada", "Bo", "Cy"] * 9)
    assert not game.standings.over
    game = play(game, "Cy")
    assert (winners(game), game.standings.deal, game.standings.winners[0].round) == (["Cy"], 28, 10)
    with pytest.raises(Refusal, match=r"This game is over\. Cy wins"):
        play(game, "Ada")


@pytest.mark.parametrize(("switches", "deals"), [({"start": 5}, 5), ({"finish": 8}, 3), ({"start": 4, "finish": 4}, 1)])
def test_short_games(switches, deals):
    game = play(start(**switches), *["Ada"] * (deals - 1))
    assert not game.standings.over
    assert game.standings.rounds(game.standings.seats[0]) == deals
    assert winners(play(game, "Ada")) == ["Ada"]


def test_a_start_of_ones_own():
    seat = play(start(starts={"Bo": 3}), "Bo").standings.named("bo")
    assert (seat.round, seat.size) == (2, 2)
    with pytest.raises(Refusal, match="from 8 to 10"):
        start(starts={"Bo": 3}, finish=8)


def test_the_opener_can_rotate():
    game, openers = start(opener="rotate"), []
    for _ in range(4):
        openers.append(game.standings.opener.name)
        game = play(game, "Ada")
    assert openers == ["Ada", "Bo", "Cy", "Ada"]


def test_with_a_last_turn_all_finishers_go_down_and_the_first_opens():
    game = play(start(preset="kings"), "Cy Ada")
    assert (sizes(game), game.standings.opener.name) == ({"Ada": 9, "Bo": 10, "Cy": 9}, "Cy")


@pytest.mark.parametrize(
    ("preset", "named", "message"),
    [("standard", "Ada Bo", "one winner"), ("kings", "Ada Ada", "named twice"), ("kings", "", "needs a winner")],
)
def test_impossible_winners_are_refused(preset, named, message):
    with pytest.raises(Refusal, match=message):
        play(start(preset=preset), named)


def test_a_tie_is_shared():
    game = play(start(preset="kings", start=2), "Ada Cy", "Cy Bo Ada")
    assert (winners(game), sizes(game)["Bo"]) == (["Ada", "Cy"], 1)
    assert [game.standings.place(seat) for seat in game.standings.seats] == [1, 3, 1]


def test_a_play_off_narrows_until_one_wins_alone():
    game = play(start("Ada Bo Cy Di", "kings", start=1, tie="play-off"), "Di Bo Cy")
    assert (game.standings.over, game.standings.opener.name) == (False, "Di")
    with pytest.raises(Refusal, match="Ada is not in the play-off"):
        play(game, "Ada")
    game = play(game, "Cy Bo")
    assert [seat.name for seat in game.standings.playing] == ["Bo", "Cy"]
    assert winners(play(game, "Bo")) == ["Bo"]


def test_stopping_names_all_the_leaders():
    assert winners(play(start(), "Cy", "Bo", Stopped())) == ["Bo", "Cy"]
    assert winners(play(start(preset="kings", start=1, tie="play-off"), "Ada Cy", Stopped())) == ["Ada", "Cy"]


def test_a_new_rule_waits_for_the_next_deal():
    game = play(start(), RulesChanged({"wild-finish": "never"}))
    assert game.news == "New rule from deal 2: May you finish with a wild showing? Never."
    assert game.standings.rules.wild_finish is WildFinish.ALWAYS
    assert play(game, "Ada").standings.rules.wild_finish is WildFinish.NEVER
    assert (
        play(game, RulesChanged({"wild-finish": "never"}, at_once=True)).standings.rules.wild_finish is WildFinish.NEVER
    )


def test_the_finish_cannot_be_moved_behind_a_player():
    with pytest.raises(Refusal, match="Ada is already down to 8"):
        play(start(), "Ada", "Ada", RulesChanged({"finish": "9"}))


def test_a_new_start_counts_at_once_before_the_first_deal_and_else_for_the_next_game():
    shorter = RulesChanged({"start": "5"})
    assert sizes(play(start(starts={"Cy": 3}), shorter)) == {"Ada": 5, "Bo": 5, "Cy": 3}
    game = play(start(), "Ada", shorter)
    assert (game.news, sizes(game)["Bo"]) == ("For the next game: How big is the first tableau? 5 cards.", 10)


def test_a_very_long_name_does_not_crowd_out_the_sentence():
    name = "Long" * 75
    assert play(start(f"{name} Bo"), name).news == "LongLongLongLongLongLon… won deal 1."
