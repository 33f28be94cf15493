"""What the user is told when this program fails, in place of a traceback."""

import platform
import sys
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from companion.game import Refusal
from companion.passwords import hide_passwords
from companion.store import CRASH_REPORT, Store


def reported(error: BaseException) -> Refusal:
    """Write a report, and say where it is."""
    store = Store()
    with suppress(Exception):  # A garbled value can get a long way before anything trips over it.
        if store.is_damaged():
            return store.database.damaged()
    heading = f"{datetime.now():%Y-%m-%d %H:%M}, Python {platform.python_version()}, {sys.platform}"
    # No variables' values go into it, since those hold names, pictures and passwords.
    text = hide_passwords("".join([heading, "\n\n", *traceback.format_exception(error)]))
    problem = "Garbage Companion ran into a fault of its own, and had to stop. Your game is saved."
    if path := _written(text, store.folder):
        return Refusal(problem, f"Start it again to go on. To help get the fault mended, send this report: {path}")
    return Refusal(problem, f"Start it again to go on. No report could be written of this {type(error).__name__}.")


def _written(text: str, folder: Path) -> Path | None:
    data = text.encode(errors="backslashreplace")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / CRASH_REPORT).write_bytes(data)
        return folder / CRASH_REPORT
    with suppress(OSError), tempfile.NamedTemporaryFile(prefix="garbage-", suffix=".txt", delete=False) as file:
        file.write(data)
        return Path(file.name)
    return None
