import pytest

from companion.app.series import SeriesTable, first_of_series
from companion.app.table import Table
from companion.game import Refusal
from companion.game.events import DealWon, Stopped
from companion.store import Codes, erase_game, past_games
from tests.games import rules_with


def start(store, names="Ada Bo"):
    return store.start_game(names.split(), rules_with())


def following(store, game):
    table = SeriesTable(store, first_of_series(store, game))
    table.poll()
    return table


def test_a_rematch_at_a_side_table_leaves_the_open_game_alone(store):
    table = following(store, store.record(start(store), Stopped()))
    other = start(store, "Cy Di")
    table.poll()
    rematch = table.rematch()
    assert (store.open_game().id, table.game.id) == (other.id, rematch.id)
    table.undo()
    table.redo()
    assert (store.open_game().id, table.game.id) == (other.id, rematch.id)


def test_the_rematch_of_the_open_game_is_opened(store):
    rematch = following(store, store.record(start(store), Stopped())).rematch()
    assert store.open_game().id == rematch.id


def test_it_follows_rematches_made_elsewhere_there_and_back(store):
    first = store.record(start(store), Stopped())
    table, board = following(store, first), Table(store).open()
    board.rematch()
    board.record(Stopped())
    third = board.rematch()
    table.poll()
    assert table.game.id == following(store, third).game.id == third.id
    assert first_of_series(store, third) == first.id
    board.undo()
    table.poll()
    assert table.game.id == third.follows


def test_erasing_the_first_game_does_not_lose_its_rematch(store):
    first = store.record(start(store), Stopped())
    rematch = store.rematch(first)
    erase_game(store, first.number)
    assert first_of_series(store, rematch) == first.id
    assert following(store, rematch).game.id == rematch.id


def test_an_erased_game_leaves_the_table_empty(store):
    table = following(store, start(store))
    start(store, "Cy Di")
    erase_game(store, 1)
    table.poll()
    with pytest.raises(Refusal):
        table.require_game()


@pytest.mark.parametrize(("first", "second", "deals"), [(0, 0, 2), (0, 1, 1), (1, 0, 1), (1, 1, 1)])
def test_the_same_win_straight_after_counts_once_if_a_remote_is_involved(store, first, second, deals):
    ada = start(store).standings.seats[0].id
    table = Table(store).open()
    table.win((ada,), remote=bool(first))
    table.win((ada,), remote=bool(second))
    assert len(store.open_game().standings.deals) == deals


def test_a_code_lasts_until_it_is_revoked(home):
    code = Codes(home).of("a game")
    assert Codes(home).of("a game") == code != Codes(home).of("another")
    assert Codes(home).game_of(code) == "a game"
    assert Codes(home).revoke() == 2
    assert Codes(home).game_of(code) is None
    assert Codes(home).of("a game") != code


def test_the_list_has_the_sizes_and_the_leader_of_an_unfinished_game(store):
    game = start(store)
    store.record(game, DealWon((game.standings.seats[1].id,)))
    (listed,) = past_games(store, 5)
    assert (listed.who, listed.outcome) == ("Ada 10, Bo 9", "unfinished, at deal 2. Bo leads.")
