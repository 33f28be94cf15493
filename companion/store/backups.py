"""Automatic copies of the database: the latest state of each of the last few days of play."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path

_DAYS_KEPT = 5
# A small database is copied after every action. A large one would slow the board down, so it waits.
_SMALL_BYTES = 2_000_000
_LARGE_INTERVAL_S = 3600


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.folder = database.parent / "backups"

    def all(self) -> list[Path]:
        """Newest first."""
        dated = []
        for path in self.folder.glob("*.sqlite3"):
            with suppress(FileNotFoundError):  # Another process has just pruned it.
                dated.append((path.stat().st_mtime, path))
        return [path for _, path in sorted(dated, reverse=True)]

    def newest_sound(self) -> Path | None:
        return next((path for path in self.all() if is_sound(path)), None)

    def due(self) -> bool:
        if self._database.stat().st_size <= _SMALL_BYTES:
            return True
        return not any(abs(time.time() - path.stat().st_mtime) < _LARGE_INTERVAL_S for path in self.all()[:1])

    def take(self, name: str | None = None) -> Path:
        """Copy the database. A copy replaces an older one only once it has proved sound."""
        self.folder.mkdir(exist_ok=True)
        target = self.folder / f"{name or f'daily-{date.today()}'}.sqlite3"
        copy_database(self._database, target)
        for old in [path for path in self.all() if path.name.startswith("daily-")][_DAYS_KEPT:]:
            old.unlink(missing_ok=True)
        for abandoned in self.folder.glob("*.part"):
            with suppress(OSError):
                if time.time() - abandoned.stat().st_mtime > 60:
                    abandoned.unlink()
        return target

    def start_over(self) -> None:
        """Drop every copy and take a fresh one, so that erased data survives nowhere."""
        for path in (*self.all(), *self.folder.glob("*.part")):
            path.unlink(missing_ok=True)
        self.take()


def copy_database(source: Path, target: Path) -> None:
    part = target.with_name(f"{target.stem}-{os.getpid()}.part")
    try:
        with closing(_read_only(source)) as original, closing(sqlite3.connect(part)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            original.backup(copy)
        if not is_sound(part):
            raise sqlite3.DatabaseError("the copy is damaged")
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)


def is_sound(path: Path) -> bool:
    try:
        with closing(_read_only(path)) as database:
            intact = database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            return intact and bool(database.execute("PRAGMA user_version").fetchone()[0])
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def taken_at(backup: Path) -> str:
    return f"{datetime.fromtimestamp(backup.stat().st_mtime):%d %b %Y, %H:%M}"


def _read_only(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)  # mode=rw never creates the file.
    database.execute("PRAGMA query_only = ON")
    return database
