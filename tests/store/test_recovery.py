"""Damage never spreads into a backup, and a restore keeps all that is sound in any copy."""

import json
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from companion.game import Refusal, Rules
from companion.game.events import DealChanged, DealWon, Joined, Undone
from companion.store import (
    DamagedStore,
    Store,
    backups,
    connections,
    erase_game,
    erase_player,
    export_json,
    import_games,
    past_games,
    player_records,
    restore,
    soundness,
)
from companion.store.database import Database


def win(store, game, *seats):
    for seat in seats:
        game = store.record(game, DealWon((game.standings.seats[seat].id,)))
    return game


def garble(path, old=b"deal-won", new=b"deal-wnn", game=1, position=1):
    """Change one event in the file's bytes, as a bad disk would."""
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT CAST(entry AS BLOB) FROM events WHERE game = ? AND position = ?"
        (entry,) = connection.execute(query, (game, position)).fetchone()
    assert old in entry
    path.write_bytes(path.read_bytes().replace(entry, entry.replace(old, new)))


def as_first_released(home):
    """No event has a seal, and no backup has been checked."""
    for path in home.rglob("*.sqlite3"):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("""UPDATE events SET entry = substr(entry, 1, instr(entry, ', "seal"') - 1) || '}'""")
            connection.execute("DELETE FROM settings WHERE key = 'checked'")
            connection.execute("VACUUM")


def every_byte(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def assert_backups_are_sound(store):
    copies = store.database.backups.all()
    assert copies
    for path in copies:
        with connections.looking_at(path) as copy:
            soundness.check(copy)


@pytest.fixture
def two_games(store):
    old = win(store, store.start_game(["Rumpelstiltskin", "Bo"], Rules()), 0, 1, 0)
    return old, win(store, store.start_game(["Cy", "Di"], Rules()), 1)


@pytest.fixture
def on_day(monkeypatch):
    def go_to(day):
        monkeypatch.setattr(backups, "date", type("Date", (), {"today": lambda: date(2030, 1, 15) + timedelta(day)}))

    return go_to


def test_damage_to_an_old_game_stays_out_of_the_backup_and_is_mended(store, two_games, garbage):
    garble(store.database.path)
    first, second = garbage("win", "Cy"), garbage("win", "Cy")
    assert (first.status, "`garbage restore`" in first.err, second.status, second.err) == (0, True, 0, "")
    assert_backups_are_sound(store)

    assert len(garbage("games", "--json").json["games"]) == 2
    exported = garbage("export")
    assert (exported.status, "nothing is missing" in exported.err) == (0, True)
    assert [len(game["events"]) for game in json.loads(exported.out)["games"]] == [4, 4]

    assert garbage("restore").out.startswith("Restored 2 games.\nNothing was lost.")
    assert (store.game(1), store.open_game().standings.deal) == (two_games[0], 4)
    after = garbage("export")
    assert (after.out, after.err, store.is_damaged()) == (exported.out, "", False)


def test_damage_to_the_game_just_finished_holds_up_neither_an_export_nor_the_next(store, two_games, garbage):
    garbage("stop")
    garble(store.database.path, game=2)
    exported = garbage("export")
    assert [len(game["events"]) for game in json.loads(exported.out)["games"]] == [4, 3]
    assert garbage("new", "Eve", "Fay").status == 0
    assert garbage("restore").out.startswith("Restored 3 games.\nNothing was lost.")


def test_a_damaged_game_that_is_over_is_not_passed_over_in_silence(store, two_games, garbage):
    garbage("stop")
    garble(store.database.path, game=2)
    assert "`garbage restore`" in garbage("status").err


def test_a_fresh_start_names_the_backup_that_has_the_earlier_games(store, two_games):
    store.database.path.write_bytes(b"")
    restored = restore(store, empty=True)
    assert str(restored.put_by) in str(restored)
    assert b"Rumpelstiltskin" in restored.put_by.read_bytes()


def test_play_after_the_damage_has_a_backup_too(store, two_games):
    garble(store.database.path)
    game = win(store, two_games[1], 0, 0)
    store.database.path.write_bytes(b"")
    restore(store)
    assert (store.game(1), store.open_game()) == (two_games[0], game)


def test_a_changed_byte_that_still_makes_sense_is_damage(store, two_games):
    garble(store.database.path, b'"at": "2', b'"at": "1', position=2)
    garble(store.database.path, b'"checked"', b'"chxcked"', game=2)
    with pytest.raises(DamagedStore):
        store.game(2)
    assert restore(store).losses == []
    assert (store.game(1), store.game(2)) == two_games


@pytest.mark.parametrize("released", [False, True])
def test_a_deal_that_no_copy_has_is_named_and_the_later_ones_are_kept(store, home, two_games, garbage, released):
    old = store.record(two_games[0], DealChanged(3, (two_games[0].standings.seats[1].id,)))
    store.record(win(store, old, 0), Undone())
    if released:
        as_first_released(home)
    for path in home.rglob("*.sqlite3"):
        garble(path)
    assert "Game 1, of Rumpelstiltskin and Bo, has lost 1 deal." in garbage("export").err
    assert "Restored 2 games.\nGame 1, of Rumpelstiltskin and Bo, has lost 1 deal.\nThe dam" in garbage("restore").out
    assert [store.game(1).standings.names(deal.winners) for deal in store.game(1).standings.deals] == ["Bo", "Bo"]
    assert (store.game(2), store.is_damaged()) == (two_games[1], False)


def test_a_game_is_pieced_together_from_copies_that_are_each_damaged(store, home, two_games):
    as_first_released(home)
    garble(store.database.path, position=1)
    garble(store.database.backups.all()[0], position=2)
    assert restore(store).losses == []
    assert store.game(1) == two_games[0]


def test_a_garbled_key_makes_no_second_game_deal_or_decision(store, home, two_games):
    decision = store.decide("Why?", "Because.")
    as_first_released(home)
    store.set_setting("later", "than the backup")
    store.database.backups.all()[0].unlink()
    for path, change in (
        (store.database.path, "UPDATE events SET position = 25 WHERE game = 1 AND position = 1"),
        (store.database.backups.all()[0], "UPDATE games SET number = 63 WHERE number = 2"),
    ):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(change)
    store.database.path.write_bytes(store.database.path.read_bytes().replace(decision.id.encode(), b"x" * 32, 1))
    assert restore(store).salvaged.losses == []
    assert ([store.game(game.number) for game in past_games(store, 9)][::-1], len(store.decisions())) == (
        [*two_games],
        1,
    )


def test_with_no_backup_the_readable_games_are_kept(store, home, two_games, garbage):
    shutil.rmtree(home / "backups")
    garble(store.database.path, b"started", b"stxrted", position=0)
    assert "Restored 1 game.\nGame 1, of Rumpelstiltskin and Bo, is lost." in garbage("restore").out
    assert store.open_game() == two_games[1]
    assert store.start_game(["Ada", "Bo"], Rules()).number == 3


def test_deals_since_the_last_backup_are_found_where_sqlite_reads_nothing(store, two_games, monkeypatch):
    monkeypatch.setattr(backups, "_SMALL_BYTES", 0)
    game = win(store, two_games[1], 0, 0)
    store.database.path.write_bytes(bytes(200) + store.database.path.read_bytes()[200:])
    assert "may be missing" in str(restore(store))
    assert store.open_game() == game


def test_a_restore_brings_back_nothing_that_was_taken_away(store, two_games, on_day):
    decision, rematch = store.decide("Why?", "Because."), store.rematch(two_games[1])
    on_day(1)
    store.undo_rematch(rematch)
    store.remove_decision(decision)
    store.database.path.write_bytes(b"")
    restore(store)
    assert (len(past_games(store, 9)), store.decisions()) == (2, [])
    assert store.redo_rematch(store.open_game()) == rematch


def test_games_from_before_a_fresh_start_stay_away(store, two_games):
    store.database.path.unlink()
    restore(store, empty=True)
    game = store.start_game(["Ada", "Bo"], Rules())
    store.database.path.unlink()
    assert (restore(store).salvaged.games, store.open_game()) == (1, game)


@pytest.mark.parametrize("ahead", [1, 5])
def test_backups_from_a_wrong_clock_do_not_outrank_newer_ones(store, on_day, ahead):
    on_day(7)
    game = store.start_game(["Ada", "Bo"], Rules())
    for day in range(ahead):
        on_day(7 + day)
        store.set_setting("day", str(day))
    for path in store.database.backups.all():
        os.utime(path, (time.time() + 7 * 86400,) * 2)
    on_day(0)
    game = win(store, game, 0, 0, 0)
    assert len(store.database.backups.all()) == min(ahead + 1, 5)
    store.database.path.write_bytes(b"")
    restore(store)
    assert store.open_game() == game


def test_a_database_put_back_by_hand_does_not_replace_a_fuller_backup(store, home):
    game = store.start_game(["Ada", "Bo"], Rules())
    earlier = store.database.path.read_bytes()
    win(store, store.start_game(["Rumpelstiltskin", "Bo"], Rules()), 0, 0)
    store.database.path.write_bytes(earlier)
    win(store, game, 0)
    assert b"Rumpelstiltskin" in every_byte(home)


def spoil(path, chance):
    data = bytearray(path.read_bytes())
    used = [found.start() for found in re.finditer(rb"[^\0]", data)]
    at, roll = chance.choice(used), chance.random()
    if roll < 0.05:
        del data[at:]
    elif roll < 0.1:
        data[at // 4096 * 4096 : at // 4096 * 4096 + 4096] = bytes(4096)
    elif roll < 0.4:  # The header of the file or of a page. The version is left out: it would make it a newer file.
        at = chance.choice([at for at in used if (at < 130 or at % 4096 < 24) and not 60 <= at < 64])
        data[at] = chance.randrange(256)
    elif roll < 0.7:
        data[at] ^= 1 << chance.randrange(8)
    else:
        noise = chance.randbytes(chance.randint(1, 24))
        data[at : at + len(noise)] = noise
    data[60:64] = path.read_bytes()[60:64][: max(len(data) - 60, 0)]
    path.write_bytes(data)


def games_in(export):
    return json.loads(export)["games"]


@pytest.mark.parametrize(
    ("case", "seeds"),
    [
        ("backed up", range(6)),
        pytest.param("backed up", range(6, 200), marks=pytest.mark.slow),
        pytest.param("the backup too", range(100), marks=pytest.mark.slow),
        pytest.param("first release", range(100), marks=pytest.mark.slow),
        pytest.param("no backup", range(100), marks=pytest.mark.slow),
    ],
)
def test_seeded_corruptions(store, home, two_games, tmp_path, case, seeds):
    old = store.record(two_games[0], Joined(*vars(store.identify("Zoë")).values()))
    win(store, old, 2, 2, 1, 0, 2, 1, 1, 0, 2, 2, 0, 1, 1, 0)
    store.decide("A dropped card?", "Put it back.")
    if case == "first release":
        as_first_released(home)
    if case == "no backup":
        shutil.rmtree(home / "backups")
    before, names = games_in(export_json(store)), sorted(player.name for player in store.known_players())
    for seed in seeds:
        chance = random.Random(f"{case} {seed}")
        here = Store(shutil.copytree(home, tmp_path / str(seed)))
        spoil(here.database.path, chance)
        if case == "the backup too":
            spoil(here.database.backups.all()[0], chance)
        try:
            won, refused = bool(win(here, here.open_game() or here.game(2), 0)), False
            past_games(here, 9), player_records(here), here.decisions(), export_json(here)
        except DamagedStore:
            won, refused = None, True
        except Refusal:  # The game is out of reach.
            won, refused = False, True
        try:
            restored = restore(here)
        except Refusal:
            assert case in ("no backup", "the backup too"), seed
            continue
        assert restored or not refused, seed
        assert not here.is_damaged(), seed
        export = export_json(here)
        assert import_games(Store(tmp_path / "elsewhere" / str(seed)), write(tmp_path, export)).added <= 2, seed
        after = [game["events"] for game in games_in(export)]
        if case in ("backed up", "first release"):
            assert not (restored and restored.salvaged.losses), seed
            assert sorted(player.name for player in here.known_players()) == names, seed
            assert len(here.decisions()) == 1, seed
            assert [len(events) for events in after] in [[19, 2 + more] for more in {bool(won), won is not False}], seed
        if case != "first release" and not (restored and restored.losses):
            assert [after[0], after[1][:2]] == [game["events"] for game in before], seed
        if here.open_game():
            win(here, here.open_game(), 1)
        assert here.database.back_up() is None, seed


@pytest.mark.slow
def test_seeded_corruptions_of_a_database_that_has_yet_to_be_upgraded(tmp_path):
    def stored(name):
        (tmp_path / name / "backups").mkdir(parents=True)
        for copy in ("games.sqlite3", "backups/daily-2026-01-01.sqlite3"):
            shutil.copy(Path(__file__).parent / "formats" / "database-1.sqlite3", tmp_path / name / copy)
        return Store(tmp_path / name)

    def counts(store):
        export = json.loads(export_json(store))
        return [len(game["events"]) for game in export["games"]], len(export["players"]), len(export["decisions"])

    before = counts(stored("sound"))
    for seed in range(100):
        store = stored(str(seed))
        spoil(store.database.path, random.Random(seed))
        restore(store)
        assert (store.is_damaged(), counts(store)) == (False, before), seed


def write(folder, text):
    (folder / "export.json").write_text(text)
    return folder / "export.json"


@pytest.mark.parametrize("backup", ["sound", "damaged"])
@pytest.mark.parametrize("words", [("erase-game", 1), ("erase-player", "Rumpelstiltskin")])
def test_a_damaged_game_can_be_erased(store, home, two_games, garbage, words, backup):
    for path in home.rglob("*.sqlite3") if backup == "damaged" else [store.database.path]:
        garble(path)
    ran = garbage(*words, "--yes")
    assert (ran.status, store.is_damaged(), store.open_game()) == (0, False, two_games[1])
    lost_a_deal = backup == "damaged" and words[0] == "erase-player"
    assert ("has lost 1 deal" in ran.out, "damaged-*" in ran.out) == (lost_a_deal, lost_a_deal)
    assert (b"Rumpelstiltskin" in every_byte(home)) == lost_a_deal


def test_erasing_another_game_keeps_the_last_sound_copy_of_a_damaged_one(store, two_games):
    garble(store.database.path)
    erase_game(store, 2)
    assert store.game(1) == two_games[0]


DOOMED = """
import os, sys
from companion.store import Store, erase_player, restore
store, steps = Store(), int(sys.argv[1])
def die_at_the_step(event, arguments):
    global steps
    steps -= event in ("sqlite3.connect", "os.rename", "os.remove") and ":memory:" not in arguments
    if steps < 0:
        os._exit(9)
sys.addaudithook(die_at_the_step)
"""


def killed_at(step, folder, work):
    return subprocess.call([sys.executable, "-c", DOOMED + work, str(step)], env={**os.environ, "GARBAGE_HOME": folder})


@pytest.mark.slow
def test_a_restore_that_is_killed_at_any_step_can_be_done_again(store, home, two_games, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "_SMALL_BYTES", 0)
    in_no_backup = win(store, two_games[1], 0)
    garble(store.database.path)
    for step in range(200):
        status = killed_at(step, folder := shutil.copytree(home, tmp_path / str(step)), "restore(store)")
        restore(again := Store(folder))
        assert (again.game(1), again.game(2), bool(again.database.set_aside())) == (two_games[0], in_no_backup, True)
        if not status:
            break
    assert (status, step > 5) == (0, True)


@pytest.mark.slow
def test_an_erase_that_is_killed_at_any_step_is_finished_by_the_next_start(store, home, two_games, tmp_path, on_day):
    on_day(-9000)
    store.database.back_up()
    outcomes = set()
    for step in range(200):
        folder = shutil.copytree(home, tmp_path / str(step))
        status = killed_at(step, folder, "erase_player(store, *store.namesakes('Rumpelstiltskin'))")
        assert list(folder.glob("backups/*.sqlite3"))
        erased = not (next_start := Store(folder)).namesakes("Rumpelstiltskin")
        assert (b"umpelstiltskin" not in every_byte(folder)) == erased
        assert_backups_are_sound(next_start)
        outcomes.add((status, erased))
        if not status:
            break
    assert outcomes == {(9, False), (9, True), (0, True)}


def test_an_unfinished_erase_is_finished_by_the_next_start(store, home, two_games, garbage, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Database, "finish_erasing", lambda self: False)
        assert "next start" in erase_game(store, 1)
    assert b"umpelstiltskin" in every_byte(home)
    assert garbage("status").status == 0
    assert b"umpelstiltskin" not in every_byte(home)
    assert_backups_are_sound(store)


@pytest.fixture
def no_room_for_backups(monkeypatch):
    @contextmanager
    def small(target):
        with connections.replacing(target) as connection:
            connection.execute("PRAGMA max_page_count = 2")
            yield connection

    monkeypatch.setattr(backups, "replacing", small)
    return lambda: monkeypatch.setattr(backups, "replacing", connections.replacing)


def test_an_erase_on_a_nearly_full_disk_says_that_it_has_erased(store, home, two_games, garbage, request):
    make_room = request.getfixturevalue("no_room_for_backups")
    ran = garbage("erase-player", "Rumpelstiltskin", "--yes")
    assert (ran.status, ran.out, "no new backup" in ran.err) == (0, "Rumpelstiltskin is erased.\n", True)
    assert b"umpelstiltskin" not in every_byte(home)
    make_room()
    garbage("status")
    assert_backups_are_sound(store)


def test_a_backup_that_cannot_be_written_is_reported_once_and_by_doctor(home, two_games, garbage, request):
    make_room = request.getfixturevalue("no_room_for_backups")
    first, second = garbage("win", "Cy", "--json"), garbage("win", "Cy")
    assert (first.status, first.json["deal"], "is full" in first.err, second.err) == (0, 3, True, "")
    assert "no new backup" in garbage("doctor", "--json").json["backups"]
    make_room()
    assert garbage("doctor", "--json").json["backups"].startswith("up to ")
    shutil.rmtree(home / "backups")
    (home / "backups").touch()
    assert "cannot be written" in garbage("win", "Cy").err


def test_a_network_path_is_not_taken_for_a_host():
    path = PureWindowsPath(r"\\nas\family #1\100%?\games.sqlite3")
    parts = urlsplit(connections.uri(path))
    assert (parts.netloc, unquote(parts.path), parts.query) == ("", str(path), "mode=rw")


@pytest.mark.skipif(os.name != "posix", reason="the nearest that POSIX has to a network path")
def test_a_folder_with_two_slashes_and_odd_characters_is_backed_up_and_erased(tmp_path):
    store = Store(type(tmp_path)(f"/{tmp_path}/a #1 100%? é"))
    store.start_game(["Ada", "Bo"], Rules())
    assert erase_player(store, store.namesakes("Ada")[0]) == "Ada is erased."
    assert_backups_are_sound(store)


@pytest.mark.skipif(os.name != "posix", reason="a link stands in for Windows' redirection")
def test_the_microsoft_stores_python_is_warned_of_once_and_doctor_gives_the_real_folder(home, tmp_path, garbage):
    real = tmp_path / "Packages" / "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0" / "LocalCache" / "Local" / "g"
    real.mkdir(parents=True)
    home.symlink_to(real)
    assert "Microsoft Store" in garbage("new", "Ada", "Bo").err
    assert garbage("win", "Ada").err == ""
    report = garbage("doctor", "--json").json
    assert (report["data_folder"], "GARBAGE_HOME" in report["warnings"][0]) == (str(real), True)
