"""Opening the database, and transactions that either happen whole or end in a refusal."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import RLock

from companion.game import Refusal
from companion.store import schema, soundness
from companion.store.backups import ERASING, Backups, is_large
from companion.store.connections import BUSY_TIMEOUT_S, connect, in_memory, looking_at, migrate, version_of, writes
from companion.store.notices import Notices
from companion.store.salvage import salvage
from companion.store.trouble import (
    DamagedStore,
    cannot_use,
    damage_noticed,
    inside_store_python,
    is_damage,
    no_backup_written,
    too_new,
)

CRASH_REPORT = "crash-report.txt"

_LAST_POSSIBLE_VERSION = 0xFFFF


class Database:
    """Each transaction has a connection of its own, so no thread or process ever holds the file for long."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "games.sqlite3"
        self.backups = Backups(folder)
        self.notices = Notices(folder)
        self.backs_up_later = False
        """Whether an action's backup waits for `back_up_if_owed`, so that a board can show the action first."""
        self._owed: int | None = None
        self._turn = RLock()
        self._locked = self._started = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self.refusals(), closing(self._open(write=False)) as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """A copy in memory, for a long read that must not hold up a board."""
        with self.refusals(), self._snapshot() as copy:
            yield copy

    @contextmanager
    def writing(self, *, always_back_up: bool = False) -> Iterator[sqlite3.Connection]:
        with self.locked():
            with self.refusals(), closing(self._open(write=True)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                (last_game,) = connection.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()
                yield connection
                connection.execute(
                    "INSERT INTO settings VALUES ('writes', 1) ON CONFLICT (key) DO UPDATE SET value = value + 1"
                )
                erasing = _is_erasing(connection)
                connection.execute("COMMIT")
            if self.backs_up_later and not (erasing or always_back_up):
                self._owed = last_game
            elif not erasing:
                self.back_up(only_if_due=not always_back_up, up_to=last_game)
        if warning := inside_store_python(self.folder):
            self.notices.add(warning)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out of the data folder. The system lets go of the lock when a process is killed."""
        # Without it, a slow backup could overtake a newer one or an erase, and a restore could drop a win.
        with self._turn:
            if self._locked:
                yield
                return
            with self.refusals():
                self.folder.mkdir(parents=True, exist_ok=True)
                lock = _take_lock(self.folder / "lock")
            self._locked = True
            try:
                yield
            finally:
                self._locked = False
                lock.close()

    def stamp(self) -> tuple[int, int] | None:
        """Cheap to ask, and different after a write by anyone."""
        # The clock of some file systems is too coarse alone, so writes are counted too.
        try:
            with looking_at(self.path, timeout=0) as connection:
                return self.path.stat().st_mtime_ns, writes(connection)
        except (sqlite3.Error, OSError, ValueError):
            return None

    def is_damaged(self, *, quickly: bool = False) -> bool:
        """It replays every game. Quickly, in a large database, only those that differ from the last backup."""
        try:
            with self._snapshot() as copy:
                soundness.check(copy, self.backups.checked() if quickly and is_large(self.path) else None)
            self._check_header()
        except DamagedStore:
            return True
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            if not is_damage(error):
                raise cannot_use(self.folder, error) from error
            return True
        return False

    def back_up(self, *, only_if_due: bool = False, up_to: int | None = None) -> Refusal | None:
        """Returns what went wrong, which is also kept as a notice: what was asked for is saved all the same."""
        try:
            if not self.path.exists() or (only_if_due and not self.backups.due(self.path)):
                return None
            with self.locked():
                trouble = self._back_up(up_to)
        except (OSError, sqlite3.Error, UnicodeDecodeError, Refusal) as error:
            trouble = no_backup_written(self.backups.folder, error)
        self.notices.add(trouble) if trouble else self.notices.all_is_well()
        return trouble

    def back_up_if_owed(self) -> None:
        with self._turn:
            last_game, self._owed = self._owed, None
            if last_game is not None:
                self.back_up(only_if_due=True, up_to=last_game)

    def _back_up(self, up_to: int | None) -> Refusal | None:
        try:
            self._check_header()
            with looking_at(self.path) as connection:
                self.backups.take(connection, up_to=up_to)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if not is_damage(error):
                raise
            # The sound backups stay as they are, and the games that are still being played get one beside them.
            with closing(in_memory()) as mended:
                salvage(mended, self.path, self.backups.to_restore(), whole_games=True)
                self.backups.take(mended, "daily-mended", up_to=0)
            return damage_noticed()
        return None

    def finish_erasing(self) -> bool:
        """Leave no trace of deleted rows in the file or its backups. Returns whether the old backups are gone."""
        with suppress(OSError, sqlite3.Error, Refusal), self.locked(), closing(connect(self.path)) as connection:
            if not _is_erasing(connection):
                return True
            vacuumed = False
            with suppress(sqlite3.OperationalError):  # It needs room. The rows themselves are already zeroed.
                vacuumed = bool(connection.execute("VACUUM"))
            # The fresh backup comes first, so that there is never none. On a full disk, the old ones must make room.
            fresh = None
            with suppress(OSError, sqlite3.Error):
                fresh = self.backups.take(connection)
            self.backups.delete_all_but(fresh)
            for leftover in (CRASH_REPORT, "games.part", "damaged.part"):
                (self.folder / leftover).unlink(missing_ok=True)
            with suppress(sqlite3.OperationalError):
                if (fresh or not self.back_up()) and vacuumed:
                    connection.execute("DELETE FROM settings WHERE key = ?", (ERASING,))
            return True
        return False

    def damaged(self) -> DamagedStore:
        return DamagedStore(self.path, self.backups.last_played())

    def set_aside(self) -> list[Path]:
        """The damaged databases that a restore has kept."""
        return sorted(self.folder.glob("damaged-*.sqlite3"))

    @contextmanager
    def refusals(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            # One garbled byte in its header makes SQLite call a file read-only.
            read_only = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY
            if is_damage(error) or (read_only and self.is_damaged(quickly=True)):
                raise self.damaged() from error
            raise cannot_use(self.folder, error) from error
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            if self.is_damaged(quickly=True):  # Otherwise it is a fault of this program, and must show as one.
                raise self.damaged() from error
            raise

    def _check_header(self) -> None:
        """SQLite's own check passes a file that claims to be unwritable, or to hold another encoding."""
        # Closing a file drops this process's locks on it, so no thread may be writing.
        with self._turn, suppress(FileNotFoundError), self.path.open("rb") as file:
            if (header := file.read(60)) and (header[18:19] > b"\2" or header[56:] != b"\0\0\0\1"):
                raise soundness.Unsound("the header is garbled")

    @contextmanager
    def _snapshot(self) -> Iterator[sqlite3.Connection]:
        with closing(in_memory()) as copy:
            with closing(self._open(write=False)) as connection:
                connection.backup(copy)
            yield copy

    def _open(self, *, write: bool) -> sqlite3.Connection:
        if not self.path.exists() or not self.path.stat().st_size:
            # SQLite takes an emptied file for a new one. The backups show that there were games.
            if any(self.backups.folder.glob("*.sqlite3")) and not (self.path.exists() and self.path.stat().st_size):
                raise self.damaged()
            if not write:
                return migrate(in_memory())
        connection = connect(self.path)
        try:
            if self._version(connection) < len(schema.MIGRATIONS):
                if not write and not all(os.access(path, os.W_OK) for path in (self.folder, self.path)):
                    return _upgraded_in_memory(connection)
                self._upgrade(connection)
            if not self._started:
                self._started = True
                if _is_erasing(connection):
                    self.finish_erasing()
        except BaseException:
            connection.close()
            raise
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version, owner, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if (tables or version) and (owner != schema.APPLICATION_ID or not 1 <= version <= _LAST_POSSIBLE_VERSION):
            raise self.damaged()
        if version > len(schema.MIGRATIONS):
            raise too_new(self.path)
        return int(version)

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        with self.locked():
            connection.execute("BEGIN IMMEDIATE")
            version = self._version(connection)  # Another process may have got there first.
            if 0 < version < len(schema.MIGRATIONS):
                self.backups.keep_before_upgrade(self.path, version)
            migrate(connection, version)
            connection.execute("COMMIT")


def _upgraded_in_memory(connection: sqlite3.Connection) -> sqlite3.Connection:
    """An older database can still be read where it cannot be written."""
    with closing(connection):
        connection.backup(copy := in_memory())
    return migrate(copy, version_of(copy))


def _is_erasing(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM settings WHERE key = ?", (ERASING,)).fetchone())


def _take_lock(path: Path) -> sqlite3.Connection:
    """An empty database, for SQLite's locking, which works on every system."""
    if path.exists() and path.stat().st_size:
        path.write_bytes(b"")
    lock = sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
    except BaseException:
        lock.close()
        raise
    return lock
