from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.app import table as table_module
from companion.app.new_game import NewGame
from companion.app.table import Table
from companion.game import Refusal, Rules
from companion.game.events import Checked, DealRemoved, DeckChosen, SatOut, Stopped
from companion.game.refusal import Why
from companion.store import Store, count_games
from tests.games import rules_with, sizes


@pytest.fixture
def tables(store):
    """Two places that look at the same new game, and its players' ids."""

    def start(rules=None):
        game = store.start_game(["Ada", "Bo", "Cy"], rules or Rules())
        return Table(Store()).open(), Table(Store()).open(), *((seat.id,) for seat in game.standings.seats)

    return start


def test_the_same_win_from_two_places_counts_once(tables, store):
    here, there, ada, *_ = tables()
    assert (here.win(ada), there.win(ada)) == (True, False)
    assert sizes(there.game) == sizes(store.open_game()) == {"Ada": 9, "Bo": 10, "Cy": 10}


def test_a_race_for_one_deal_has_one_winner(tables, store):
    *_, ada, _, _ = tables()
    racing = [Table(Store()).open() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(lambda table: table.win(ada), racing)) == [False] * 5 + [True]
    assert len(store.open_game().standings.deals) == 1


def test_another_winner_for_a_recorded_deal_is_refused_and_shown_the_truth(tables):
    here, there, ada, bo, _ = tables()
    here.win(ada)
    with pytest.raises(Refusal, match="Deal 1 has already been recorded for Ada"):
        there.win(bo)
    assert there.game == here.game
    assert there.win(bo)


def test_a_late_twin_does_not_bring_back_an_undone_win(tables):
    here, there, ada, *_ = tables()
    here.win(ada)
    here.undo()
    with pytest.raises(Refusal) as refused:
        there.win(ada)
    assert (refused.value.reason, there.standings.deals) == (Why.GAME_MOVED_ON, ())


def test_a_harmless_change_elsewhere_does_not_cost_a_win(tables):
    here, there, ada, bo, _ = tables()
    here.rename(bo[0], "Bob")
    assert there.win(ada)
    assert sizes(there.game) == {"Ada": 9, "Bob": 10, "Cy": 10}


@pytest.mark.parametrize(("echo", "deals"), [(3600, 1), (0, 2)])
def test_a_finger_already_on_its_way_does_not_count_again(tables, monkeypatch, echo, deals):
    monkeypatch.setattr(table_module, "_ECHO_SECONDS", echo)
    here, there, ada, *_ = tables()
    here.win(ada)
    there.poll()
    there.win(ada)
    assert len(there.standings.deals) == deals


def test_two_undos_meant_for_one_state_take_back_one_thing(tables):
    here, there, ada, bo, _ = tables()
    here.win(ada), here.win(bo), there.poll(), here.undo()
    with pytest.raises(Refusal):
        there.undo()
    assert len(there.standings.deals) == 1


def test_the_store_refuses_a_second_record_from_one_snapshot(tables, store):
    here, *_, cy = tables()
    store.record(here.game, SatOut(*cy))
    with pytest.raises(Refusal):
        store.record(here.game, Stopped())


def test_listeners_hear_of_changes_from_anywhere_until_they_leave(tables):
    here, there, ada, bo, _ = tables()
    heard = []
    leave = here.listen(lambda: heard.append(here.standings.deal))
    here.win(ada), there.poll(), there.win(bo), here.poll(), here.poll(), leave(), here.undo()
    assert heard == [2, 3]


def test_last_turns_join_the_deal_and_one_undo_takes_it_all_back(tables):
    here, _, ada, _, cy = tables(rules_with("kings"))
    here.win(ada, Checked.CAMERA)
    assert here.last_turns.winners == ada
    here.end_last_turns(cy)
    (deal,) = here.standings.deals
    assert (deal.winners, deal.checked, here.last_turns) == (ada + cy, Checked.CAMERA, None)
    here.undo()
    assert here.standings.deals == ()


def test_a_tableau_that_is_checked_in_a_last_turn_joins_that_deal(tables):
    here, _, ada, bo, cy = tables(rules_with("kings"))
    here.win(ada)
    here.finish(*bo, Checked.CAMERA, deal=2)
    assert ([deal.winners for deal in here.standings.deals], here.has_a_last_turn(*cy)) == ([ada + bo], True)
    here.end_last_turns()
    here.finish(*cy, Checked.CAMERA, deal=2)
    assert [deal.winners for deal in here.standings.deals] == [ada + bo, cy]


def test_a_preview_is_applied_only_to_the_game_that_it_showed(tables):
    here, there, ada, bo, _ = tables()
    here.win(ada)
    preview = here.preview(DealRemoved(1))
    assert "Ada goes from 9 to 10 cards." in preview.changes
    there.poll(), there.win(bo), here.poll()
    with pytest.raises(Refusal):
        here.apply(preview)


def test_a_rematch_from_two_places_is_one_game_and_undoing_it_leaves_nothing(tables, store):
    here, there, ada, *_ = tables(rules_with(start=1))
    here.win(ada), there.poll()
    assert here.rematch() == there.rematch()
    assert (count_games(store), here.can_undo) == (2, True)
    here.undo(), there.poll()
    assert (count_games(store), there.game.number, store.open_game().number, there.can_redo) == (1, 1, 1, True)
    there.redo()
    assert (store.open_game().number, there.standings.over) == (2, False)


def test_a_new_game_starts_from_the_last_rules_and_deck(tables):
    here, *_ = tables(rules_with("regal", start=5))
    here.record(DeckChosen("ours"))
    draft = NewGame(here)
    draft.seat(["Di", "Ed"])
    with pytest.raises(Refusal):
        draft.seat(["Fay", "di"])
    standings = draft.start().standings
    assert (sizes(here.game), standings.rules, standings.deck) == ({"Di": 5, "Ed": 5}, draft.rules, "ours")
