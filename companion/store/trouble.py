"""What can go wrong with the files, in words that say what to do."""

import errno
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from companion.game import Refusal
from companion.game.refusal import Why

_FULL = (sqlite3.SQLITE_FULL, "ENOSPC", "EDQUOT", "EFBIG")


class DamagedStore(Refusal):
    """The database cannot be read. It stays as it is until somebody asks for a restore."""

    def __init__(self, path: Path, backup_time: str | None) -> None:
        super().__init__(
            f"The saved games in {path} are damaged, and have been left as they are."
            if path.exists()
            else f"The saved games in {path} are missing.",
            f"Restore the backup of {backup_time}." if backup_time else "There is no backup. Keep what can be read.",
            reason=Why.DAMAGED if backup_time else Why.DAMAGED_WITHOUT_BACKUP,
            subject=backup_time or "",
        )
        self.backup_time = backup_time


def damage_noticed(details: Sequence[str] = ()) -> Refusal:
    problem = " ".join(["Some of the saved games are damaged.", *details])
    return Refusal(problem, "Restore them.", reason=Why.PARTLY_DAMAGED)


def no_backup_written(backups: Path, error: Exception) -> Refusal:
    if _code(error) in (*_FULL, sqlite3.SQLITE_IOERR):
        cause, next_step = f"the disk that holds {backups} is full or failing", "Free some space."
    else:
        cause, next_step = f"{backups} cannot be written to", "Allow writing there, or export the games now and then."
    return Refusal(f"The games are saved, but have no new backup: {cause}.", next_step, reason=Why.BACKUP_FAILED)


def inside_store_python(folder: Path) -> Refusal | None:
    """Windows moves what the Microsoft Store's Python writes into that app's own folder."""
    real = folder.resolve()
    if "LocalCache" not in real.parts or not any(part.startswith("PythonSoftwareFoundation.") for part in real.parts):
        return None
    return Refusal(
        f"The games are in {real}, which Windows deletes when the Microsoft Store's Python is removed or reset.",
        "Move that folder into Documents, and set GARBAGE_HOME to its new place.",
        reason=Why.STORE_PYTHON,
    )


def is_damage(error: Exception) -> bool:
    # SQLite's own message can quote garbled bytes, which then fail to decode.
    if isinstance(error, sqlite3.IntegrityError | sqlite3.DataError | UnicodeDecodeError):
        return True
    # A plain SQLITE_ERROR from our fixed statements is a missing table, and one with no code is text that is not UTF-8.
    return isinstance(error, sqlite3.DatabaseError) and _code(error) in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,
    )


def cannot_use(folder: Path, error: Exception) -> Refusal:
    code = _code(error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Refusal("Another program is holding the saved games, so nothing was changed.", "Try again in a moment.")
    if code in _FULL:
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
        "Update this program to open them. If no newer one has used them, move that file away and restore a backup.",
    )


def _code(error: Exception) -> int | str | None:
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0)
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
