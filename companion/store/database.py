"""Opening the database, and transactions that either happen whole or end in a refusal."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from companion.game import Refusal
from companion.game.refusal import Why
from companion.store import schema
from companion.store.backups import Backups, copy_database, is_sound, taken_at
from companion.store.trouble import DamagedStore, cannot_use, is_damage, too_new

_BUSY_TIMEOUT_S = 10


class Database:
    """Each transaction has a connection of its own, so no thread or process ever holds the file for long."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "games.sqlite3"
        self.backups = Backups(self.path)

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction(write=False)

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """A copy in memory, for a long read that must not hold up a board."""
        with self._refusals(), closing(self._connect(":memory:")) as copy:
            with closing(self._open(write=False)) as connection:
                connection.backup(copy)
            yield copy

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction(write=True) as connection:
            yield connection
        self.back_up(only_if_due=True)

    def stamp(self) -> tuple[int, int] | None:
        """Cheap to ask, and different after a write by anyone."""
        # The clock of some file systems is too coarse alone, so writes are counted too.
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=rw", uri=True, timeout=0)) as connection:
                row = connection.execute("SELECT value FROM settings WHERE key = 'writes'").fetchone()
            return self.path.stat().st_mtime_ns, int(row[0]) if row else 0
        except (sqlite3.Error, OSError, ValueError):
            return None

    def back_up(self, *, only_if_due: bool = False) -> None:
        # What was asked for is already saved, and a backup that fails must not say otherwise.
        with suppress(OSError, sqlite3.Error):
            if self.path.exists() and (not only_if_due or self.backups.due()):
                self.backups.take()

    def scrub(self) -> None:
        """Leave no trace of deleted rows in the file or its backups."""
        with self._refusals(), closing(self._connect(self.path)) as connection:
            with suppress(sqlite3.OperationalError):  # secure_delete has zeroed them. This only gives the space back.
                connection.execute("VACUUM")
            self.backups.start_over()

    def damaged(self) -> DamagedStore:
        backup = self.backups.newest_sound()
        return DamagedStore(self.path, taken_at(backup) if backup else None)

    def set_aside(self) -> list[Path]:
        """The damaged databases that `restore` has kept."""
        return sorted(self.folder.glob("damaged-*.sqlite3"))

    def restore(self, *, empty: bool = False) -> str:
        """Go on from the newest sound backup, or from nothing. Returns what to tell the user."""
        with self._refusals():
            backup = None if empty else self.backups.newest_sound()
            if backup is None and not empty:
                raise Refusal("There is no backup to restore.", "Start afresh instead.", reason=Why.NO_BACKUP)
            when = f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"
            self.folder.mkdir(parents=True, exist_ok=True)
            fresh = self.folder / "restored.part"
            fresh.unlink(missing_ok=True)
            if backup:
                copy_database(backup, fresh)
            else:
                with closing(self._connect(fresh)) as connection:
                    _migrate(connection, 0)
                for daily in self.backups.folder.glob("daily-*.sqlite3"):  # Or the next action would replace it.
                    daily.rename(daily.with_name(f"before-{when}-{daily.name}"))
            kept = self.folder / f"damaged-{when}.sqlite3"
            for suffix in ("-journal", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
            fresh.replace(self.path)
            told = f"Restored the backup of {taken_at(backup)}." if backup else "Started afresh."
            return f"{told} The damaged file is kept as {kept}." if kept.exists() else told

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        with self._refusals(), closing(self._open(write=write)) as connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            if write:
                connection.execute(
                    "INSERT INTO settings VALUES ('writes', 1) ON CONFLICT (key) DO UPDATE SET value = value + 1"
                )
            connection.execute("COMMIT")

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            if isinstance(error, UnicodeDecodeError) or is_damage(error):
                raise self.damaged() from error
            raise cannot_use(self.folder, error) from error

    def _open(self, *, write: bool) -> sqlite3.Connection:
        if not self.path.exists() or not self.path.stat().st_size:
            # SQLite takes an emptied file for a new one. The backups show that there were games.
            if self.backups.all() and not is_sound(self.path):
                raise self.damaged()
            if not write:
                nothing_yet = self._connect(":memory:")
                _migrate(nothing_yet, 0)
                return nothing_yet
            self.folder.mkdir(parents=True, exist_ok=True)
        connection = self._connect(self.path)
        try:
            if self._version(connection) < len(schema.MIGRATIONS):
                self._upgrade(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version, owner, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and (owner != schema.APPLICATION_ID or version < 1):
            raise self.damaged()
        if version > len(schema.MIGRATIONS):
            raise too_new(self.path)
        return int(version)

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        version = self._version(connection)  # Another process may have got there first.
        if 0 < version < len(schema.MIGRATIONS):
            self.backups.take(f"before-upgrade-from-{version}")
        _migrate(connection, version)
        connection.execute("COMMIT")

    @staticmethod
    def _connect(path: Path | str) -> sqlite3.Connection:
        # The default rollback journal keeps everything in one file that can be copied, and reads in a read-only folder.
        connection = sqlite3.connect(path, timeout=_BUSY_TIMEOUT_S, isolation_level=None)
        try:
            for pragma in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for step in schema.MIGRATIONS[version:]:
        for statement in step:
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
