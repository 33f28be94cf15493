"""Automatic copies of the database: the latest state of each of the last few days of play."""

import sqlite3
import time
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from companion.store import schema, soundness
from companion.store.connections import looking_at, replacing, version_of, writes

CHECKED = "checked"
"""A setting that only a copy has, once it has passed the check. The first release's copies never had to."""
ERASING = "erase-unfinished"
"""A setting that is saved with an erase, and stays until no copy holds what was erased."""

_DAYS_KEPT = 5
# A small database is copied after every action. A large one would slow the board down, so it waits.
_SMALL_BYTES = 2_000_000
_LARGE_INTERVAL_S = 3600


class _Contents(NamedTuple):
    writes: int = -1
    played: str = ""
    checked: bool = False


class Backups:
    """Whoever changes them holds the data folder's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "backups"

    def all(self) -> list[Path]:
        """The one that has seen the most actions comes first. Files' times are as wrong as the clock once was."""
        return sorted(self.folder.glob("*.sqlite3"), key=lambda path: (_contents(path), path), reverse=True)

    def to_restore(self) -> list[Path]:
        """Those from before a fresh start are not mixed in with the games since."""
        everything = self.all()
        return [path for path in everything if not path.name.startswith("before-2")] or everything

    def last_played(self) -> str | None:
        """How far the backups reach, in words."""
        for path in self.to_restore():
            if (contents := _contents(path)).writes >= 0:
                with suppress(ValueError, OverflowError, OSError):
                    played = contents.played and datetime.fromisoformat(contents.played).astimezone()
                    return f"{played or datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y, %H:%M}"
        return None

    def checked(self) -> Path | None:
        """The latest copy that has passed the check."""
        if _contents(self._today).checked:
            return self._today
        return next((path for path in self._dailies() if _contents(path).checked), None)

    def due(self, database: Path) -> bool:
        if not is_large(database):
            return True
        ages = (time.time() - path.stat().st_mtime for path in self.folder.glob("daily-*.sqlite3"))
        return not any(abs(age) < _LARGE_INTERVAL_S for age in ages)

    def take(self, source: sqlite3.Connection, name: str | None = None, up_to: int | None = None) -> Path:
        """Copy a database. A copy that fails the check raises a DatabaseError, and replaces nothing."""
        self.folder.mkdir(exist_ok=True)
        target = self.folder / f"{name}.sqlite3" if name else self._today
        with replacing(target) as copy:
            source.backup(copy)
            soundness.check(copy, self.checked(), up_to)
            copy.execute("BEGIN")
            copy.execute("DELETE FROM settings WHERE key = ?", (ERASING,))
            copy.execute("INSERT OR REPLACE INTO settings VALUES (?, 'yes')", (CHECKED,))
            copy.execute("COMMIT")
            # The database has been put back by hand, or the old copy may be the last to hold something.
            before = _contents(target)
            if before.writes > writes(copy) or (before.writes >= 0 and not before.checked):
                target.replace(target.with_stem(f"{target.stem}-{before.writes}"))
            is_new = not target.exists()
        if is_new and not name:
            for old in [path for path in self._dailies() if path != target][_DAYS_KEPT - 1 :]:
                old.unlink()
            for abandoned in self.folder.glob("*.part"):
                abandoned.unlink()
        return target

    def keep_before_upgrade(self, database: Path, version: int) -> None:
        """As it is, since the check knows only the present format."""
        self.folder.mkdir(exist_ok=True)
        with replacing(self.folder / f"before-upgrade-from-{version}.sqlite3") as copy, looking_at(database) as source:
            source.backup(copy)

    def put_by(self, when: str) -> None:
        """At a fresh start. Or the next days of play would push them out."""
        for path in self.folder.glob("*.sqlite3"):
            if not path.name.startswith("before-2"):
                path.rename(path.with_name(f"before-{when}-{path.name}"))

    def delete_all_but(self, kept: Path | None) -> None:
        for path in (*self.folder.glob("*.sqlite3"), *self.folder.glob("*.part")):
            if path != kept:
                path.unlink()

    @property
    def _today(self) -> Path:
        return self.folder / f"daily-{date.today()}.sqlite3"

    def _dailies(self) -> list[Path]:
        return [path for path in self.all() if path.name.startswith("daily-")]


def is_large(database: Path) -> bool:
    return database.exists() and database.stat().st_size > _SMALL_BYTES


def _contents(backup: Path) -> _Contents:
    try:
        with looking_at(backup) as copy:
            (played,) = copy.execute("SELECT max(played) FROM games").fetchone()
            marked = copy.execute("SELECT 1 FROM settings WHERE key = ?", (CHECKED,)).fetchone()
            return _Contents(
                writes(copy), str(played or ""), bool(marked) and version_of(copy) == len(schema.MIGRATIONS)
            )
    except (sqlite3.Error, UnicodeDecodeError):
        return _Contents()
