"""What can go wrong with the files, in words that say what to do."""

import errno
import sqlite3
from pathlib import Path

from companion.game import Refusal
from companion.game.refusal import Why


class DamagedStore(Refusal):
    """The database cannot be read. It stays as it is until somebody asks for a restore."""

    def __init__(self, path: Path, backup_time: str | None) -> None:
        super().__init__(
            f"The saved games in {path} are damaged, and have been left as they are."
            if path.exists()
            else f"The saved games in {path} are missing.",
            f"Restore the backup of {backup_time}." if backup_time else "There is no backup. Start afresh.",
            reason=Why.DAMAGED if backup_time else Why.DAMAGED_WITHOUT_BACKUP,
            subject=backup_time or "",
        )
        self.backup_time = backup_time


def is_damage(error: sqlite3.Error | OSError) -> bool:
    if isinstance(error, sqlite3.IntegrityError):
        return True
    # A plain SQLITE_ERROR from our fixed statements is a missing table, and one with no code is text that is not UTF-8.
    return isinstance(error, sqlite3.DatabaseError) and _code(error) in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,
    )


def cannot_use(folder: Path, error: sqlite3.Error | OSError) -> Refusal:
    code = errno.errorcode.get(error.errno or 0) if isinstance(error, OSError) else _code(error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Refusal("Another program is holding the saved games, so nothing was changed.", "Try again in a moment.")
    if code in (sqlite3.SQLITE_FULL, "ENOSPC", "EDQUOT", "EFBIG"):
        return Refusal(f"Not saved: the disk that holds {folder} is full.", "Free some space, then do it again.")
    if code == sqlite3.SQLITE_IOERR:
        return Refusal(
            f"Not saved: the disk that holds {folder} is full or failing.", "Free some space, then do it again."
        )
    return Refusal(
        f"Not saved: {folder} is read-only, or is not a folder that can be used.",
        "Allow writing there, or set GARBAGE_HOME to another folder.",
    )


def too_new(path: Path) -> Refusal:
    return Refusal(
        f"The saved games in {path} come from a newer Garbage Companion, and have been left as they are.",
        "Update this program to open them.",
    )


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
