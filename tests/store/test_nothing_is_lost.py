"""Real processes and real files, treated badly."""

import ctypes
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from companion.game import Refusal, Rules
from companion.game.events import DealWon, Redone, Undone
from companion.store import Store, restore, schema
from companion.store.codec import KINDS
from companion.store.export import VERSION, export_json
from companion.store.importing import import_games
from companion.store.summaries import player_records
from companion.store.trouble import DamagedStore
from tests.games import sizes

FORMATS = Path(__file__).parent / "formats"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")

# Each action is a pair of events and the summaries that follow from them. It prints once the store has confirmed it.
WRITER = """
import sys
from companion.game.events import DealWon, Undone
from companion.store import Store
store = Store()
game = store.open_game()
print("ready", flush=True)
for _ in range(int(sys.argv[1])):
    store.change(game.id, lambda latest: [Undone(), DealWon((game.standings.seats[_ % 2].id,))])
    print("saved", flush=True)
"""


def writer(actions):
    return subprocess.Popen([sys.executable, "-c", WRITER, str(actions)], stdout=subprocess.PIPE, text=True)


def begin(store):
    game = store.start_game(["Ada", "Bo"], Rules())
    return store.record(game, DealWon((game.standings.seats[1].id,)))


@pytest.fixture
def game(store):
    return begin(store)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_200_kills_lose_no_confirmed_action_and_leave_no_half_of_one(store, seed):
    chance = random.Random(seed)
    for kill in range(50):
        before = begin(store)
        with writer(10_000) as process:
            assert process.stdout.readline() == "ready\n"
            for _ in range(waited := chance.randrange(3)):
                process.stdout.readline()
            time.sleep(chance.uniform(0, 0.02))
            process.kill()
            confirmed = waited + process.stdout.read().count("saved")
        after = store.open_game()
        assert len(after.entries) - len(before.entries) in (2 * confirmed, 2 * confirmed + 2)
        assert sum(record.deals_won for record in player_records(store).values()) == kill + 1
    assert not store.is_damaged()
    assert store.database.backups.checked() == store.database.backups.all()[0]


def test_three_processes_write_to_one_game(store, game):
    for process in [writer(15) for _ in range(3)]:
        assert process.communicate()[0].count("saved") == 15
    assert len(store.open_game().entries) == len(game.entries) + 3 * 15 * 2


@pytest.mark.slow
def test_two_processes_can_be_first(store):
    command = [sys.executable, "-m", "companion", "new", "Ada", "Bo"]
    assert [p.wait() for p in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]] == [0, 0, 0]
    assert store.game(3).standings.deal == 1


@posix_only
def test_a_full_disk_gives_a_message_and_changes_nothing(store, game):
    import resource

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))

    command = [sys.executable, "-B", "-m", "companion", "win", "Ada"]
    done = subprocess.run(command, preexec_fn=no_room, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Not saved: the disk")
    assert store.open_game() == game


def obey_permissions():
    if os.geteuid() == 0:
        drop_capability, dac_override = 24, 1
        assert ctypes.CDLL(None).prctl(drop_capability, dac_override, 0, 0, 0) == 0


@posix_only
def test_a_read_only_folder_can_be_read_and_refuses_a_win(game, home):
    for path in (*home.rglob("*"), home):
        path.chmod(0o555)
    win, status = (
        subprocess.run(
            [sys.executable, "-m", "companion", *words], preexec_fn=obey_permissions, capture_output=True, text=True
        )
        for words in (["win", "Ada"], ["status", "--json"])
    )
    assert (win.returncode, win.stdout, "read-only" in win.stderr) == (2, "", True)
    assert (status.returncode, '"deal": 2' in status.stdout) == (0, True)


@posix_only
def test_an_older_database_is_read_in_a_read_only_folder(home):
    home.mkdir()
    shutil.copy(FORMATS / "database-1.sqlite3", home / "games.sqlite3")
    for path in (*home.iterdir(), home):
        path.chmod(0o555)
    command = [sys.executable, "-m", "companion", "status"]
    assert "Dinah" in subprocess.run(command, preexec_fn=obey_permissions, capture_output=True, text=True).stdout


DAMAGE = {
    "overwritten": lambda data: b"not a database at all" * 99,
    "cut short": lambda data: data[: len(data) // 3],
    "emptied": lambda data: b"",
    "pages zeroed": lambda data: data[:4096] + bytes(len(data) - 4096),
    "an event garbled": lambda data: data.replace(b"deal-won", b"deal-wXn"),
    "not text": lambda data: data.replace(b"deal-won", b"deal-\xff\xfe\xff"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_database_is_kept_and_the_backup_offered(store, game, garbage, damage):
    path = store.database.path
    path.write_bytes(damaged := damage(path.read_bytes()))
    for words in (["status"], ["win", "Ada"], ["new", "Cy", "Di"], ["export"]):
        ran = garbage(*words)
        assert (ran.status, "`garbage restore` to go on from the backup" in ran.err) == (2, True)
        assert path.read_bytes() == damaged
    assert garbage("restore").status == 0
    assert store.open_game() == game
    assert [kept.read_bytes() for kept in store.database.set_aside()] == [damaged]


def test_a_damaged_backup_is_passed_over_for_an_older_one(store, game):
    shutil.copy(store.database.path, store.database.backups.folder / "daily-2001-01-01.sqlite3")
    store.record(game, Undone())
    for path in (store.database.backups.all()[0], store.database.path):
        path.write_bytes(b"rubbish" * 999)
    restore(store)
    assert store.open_game() == game


def test_a_missing_database_is_not_taken_for_a_fresh_start(store, game, garbage):
    store.database.path.unlink()
    with pytest.raises(DamagedStore, match="missing"):
        store.start_game(["Cy", "Di"], Rules())
    assert garbage("restore", "--empty").status == 0
    assert store.start_game(["Cy", "Di"], Rules()).number == 1
    assert len(store.database.backups.all()) == 2


def test_a_sound_database_is_never_replaced(store, game, garbage):
    assert garbage("restore", "--empty").status == 2
    assert store.open_game() == game


def test_a_newer_database_is_refused_untouched(store, game, garbage):
    with closing(sqlite3.connect(store.database.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = store.database.path.read_bytes()
    for words in (["status"], ["new", "Cy", "Di"], ["restore"]):
        assert "newer Garbage Companion" in garbage(*words).err
    assert store.database.path.read_bytes() == before


def test_a_migration_takes_a_backup_first_and_is_all_or_nothing(store, game, monkeypatch):
    before = store.database.path.read_bytes()
    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, ("DELETE FROM events", "INSERT INTO settings VALUES (1)")])
    with pytest.raises(Refusal):
        store.open_game()
    assert store.database.path.read_bytes() == before

    monkeypatch.setattr(schema, "MIGRATIONS", [*released, ("ALTER TABLE players ADD COLUMN hat TEXT",)])
    assert store.open_game() == game
    with closing(
        sqlite3.connect(store.database.backups.folder / f"before-upgrade-from-{len(released)}.sqlite3")
    ) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (len(released),)


def check_the_sample(store):
    game = store.open_game()
    assert sizes(game) == {"小明": 4, "Zoë": 3, "Dinah": 2}
    assert [deal.how for deal in game.standings.deals] == ["changed later", "by camera"]
    assert sizes(store.record(game, Redone())) == {"小明": 3, "Zoë": 3, "Dinah": 2}
    assert store.game(1).standings.headline == "Zoë and Bob [/x] share the win!"
    assert [decision.answer for decision in store.decisions()] == ["It goes under the stock."]


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_a_stored_database_of_each_version_opens(home, version):
    home.mkdir()
    shutil.copy(FORMATS / f"database-{version}.sqlite3", home / "games.sqlite3")
    check_the_sample(Store())
    assert not Store().is_damaged()


@pytest.mark.parametrize("sample", sorted(FORMATS.glob("export-*.json")), ids=lambda path: path.stem)
def test_a_stored_export_of_each_version_opens(store, sample):
    import_games(store, sample)
    check_the_sample(store)


def test_the_newest_sample_has_every_kind_of_event(store):
    import_games(store, FORMATS / f"export-{VERSION}.json")
    assert all(f'"kind": "{kind}"' in export_json(store) for kind in KINDS)


def test_a_backup_that_is_put_off_is_made_when_asked_for(store, game):
    def backed_up():
        with closing(sqlite3.connect(store.database.backups.checked())) as backup:
            return backup.execute("SELECT count(*) FROM events").fetchone()[0]

    before, store.database.backs_up_later = backed_up(), True
    store.record(game, DealWon((game.standings.seats[0].id,)))
    assert backed_up() == before
    store.database.back_up_if_owed()
    assert backed_up() == before + 1
