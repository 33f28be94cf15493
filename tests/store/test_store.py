import shutil

import pytest
from hypothesis import HealthCheck, given, settings

from companion.game import Refusal, Rules
from companion.game.events import DealWon, Joined, Renamed, SizeSet, Stopped, Undone
from companion.game.players import Player
from companion.store import Store, log
from companion.store.erase import erase_game, erase_player
from companion.store.summaries import past_games, player_records
from tests.games import any_game, rules_with, sizes


def win(store, game, *names):
    for name in names:
        game = store.record(game, DealWon((game.standings.named(name).id,)))
    return game


def known(store, name):
    return next(player for player in store.known_players() if player.name == name)


def wins(store):
    return {player.name: record.wins for player, record in player_records(store).items()}


def every_byte(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


@given(game=any_game())
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_saved_game_reloads_equal(store, game):
    with store.database.reading() as in_memory:  # No file exists yet.
        loaded = log.load(in_memory, log.save(in_memory, game).number)
    assert (loaded.entries, loaded.standings) == (game.entries, game.standings)


def test_reading_creates_nothing(store, home):
    assert (store.open_game(), store.decisions(), store.known_players()) == (None, [], [])
    assert not home.exists()


def test_a_refused_event_saves_nothing_of_its_group(store):
    game = store.start_game(["Ada", "Bo"], Rules())
    with pytest.raises(Refusal, match="nothing to undo"):
        store.record(game, DealWon((game.standings.seats[0].id,)), Undone(), Undone())
    assert store.open_game() == game


def test_a_preview_is_not_applied_to_a_game_that_has_moved_on(store):
    game = store.start_game(["Ada", "Bo"], Rules())
    win(Store(), game, "Bo")
    with pytest.raises(Refusal, match="changed in another window"):
        store.record(game, Stopped())
    assert sizes(win(store, store.open_game(), "Ada")) == {"Ada": 9, "Bo": 9}


def test_a_game_is_put_aside_and_resumed(store):
    sunday = win(store, store.start_game(["Ada", "Bo"], Rules()), "Bo")
    win(store, store.start_game(["Cy", "Di"], rules_with(start=1)), "Cy")
    assert [game.outcome for game in past_games(store, 9)] == [
        "unfinished, at deal 2. Bo leads.",
        "Cy won after 1 deal",
    ]
    store.resume(sunday.number)
    assert store.open_game() == sunday


def test_a_rematch_keeps_own_starts_but_not_a_late_joiners(store):
    game = store.start_game(["Ada", "Bo", "Cy"], rules_with(start=5), {"ada": 2})
    game = win(store, store.record(game, SizeSet(game.standings.named("Bo").id, 4)), "Cy")
    game = store.record(game, Joined("di", "Di", 3))
    assert sizes(store.rematch(game)) == {"Ada": 2, "Bo": 4, "Cy": 5, "Di": 5}


def test_a_player_keeps_one_identity_across_games_and_renames(store):
    game = win(store, store.start_game(["Zoë", "Bo"], rules_with(start=1)), "Zoë")
    store.record(game, Renamed(game.standings.seats[0].id, "Zo"))
    win(store, store.start_game(["bo", "ZO"], rules_with(start=1)), "zo")
    assert wins(store) == {"ZO": 2, "bo": 0}


def test_a_resumed_game_catches_up_with_a_rename(store):
    first, second = (store.start_game(["Cyril", "Bo"], Rules()) for _ in range(2))
    store.record(second, Renamed(second.standings.seats[0].id, "Cecil"))
    assert list(sizes(store.resume(first.number))) == list(sizes(store.open_game())) == ["Cecil", "Bo"]


def test_undoing_a_rename_gives_the_name_back_everywhere(store):
    game = store.start_game(["Ada", "Bo"], Rules())
    game = store.record(game, Renamed(game.standings.seats[0].id, "Oops"))
    store.record(game, Undone())
    assert set(wins(store)) == {"Ada", "Bo"}


def test_merging_adds_two_records_and_can_be_taken_back(store):
    for name in ("Mia", "Mai"):
        win(store, store.start_game([name, "Bo"], rules_with(start=1)), name)
    typo = known(store, "Mai")
    with pytest.raises(Refusal, match="two people"):
        store.merge_players(typo, known(store, "Bo"))
    store.merge_players(typo, known(store, "Mia"))
    assert wins(store) == {"Mia": 2, "Bo": 0}
    store.unmerge_player(typo)
    assert wins(store) == {"Mia": 1, "Mai": 1, "Bo": 0}


def test_an_erased_game_is_in_no_file(store, home):
    secret = win(store, store.start_game(["Rumpelstiltskin", "Bo"], Rules()), "Bo")
    shutil.copy(store.database.path, store.database.backups.folder / "daily-2001-01-01.sqlite3")
    kept = store.start_game(["Ada", "Bo"], Rules())
    assert b"Rumpelstiltskin" in every_byte(home)
    erase_game(store, secret.number)
    assert b"umpelstiltskin" not in every_byte(home)
    assert secret.id.encode() not in every_byte(home)
    assert (store.open_game(), set(wins(store)), len(store.database.backups.all())) == (kept, {"Ada", "Bo"}, 1)


def test_an_erased_player_is_in_no_file_and_the_others_keep_their_games(store, home):
    game = store.start_game(["Rumpelstiltskin", "Former player"], rules_with(start=2))
    player = game.standings.seats[0].id
    game = store.record(game, Renamed(player, "Rumpel"))
    win(store, game, "Rumpel", "Former player", "Former player")
    store.record(store.start_game(["Ada", "Bo"], Rules()), Joined(player, "Rumpel"), Undone())
    erase_player(store, known(store, "Rumpel"))
    assert b"umpel" not in every_byte(home)
    assert player.encode() not in every_byte(home)
    assert wins(store) == {"Former player": 1, "Ada": 0, "Bo": 0}
    assert sizes(store.game(game.number)) == {"Former player 3": 1, "Former player": 1}


def test_decisions_are_written_edited_and_removed(store):
    first = store.decide(" Dropped\ncard? ", "Put it back.")
    second = store.decide("'; DROP TABLE decisions; --", "No.")
    store.decide(first.question, "Shuffle it in.", replacing=first)
    assert [(d.question, d.answer) for d in store.decisions()] == [
        ("Dropped card?", "Shuffle it in."),
        (second.question, "No."),
    ]
    store.remove_decision(first)
    assert store.decisions() == [second]


def test_a_stored_name_with_nothing_to_see_still_opens_and_others_that_can_be_seen_are_taken(store):
    game = store.start_game([Player("old", "\u3164"), "❤\ufe0f", "⠁⠙⠁", "é"], Rules())
    assert (store.open_game(), store.is_damaged()) == (game, False)
