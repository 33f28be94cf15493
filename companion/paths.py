"""A file's path as people type, paste or drag it into a terminal."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_QUOTES = "\"'“”‘’"
_INVISIBLE = "\ufeff\u200b\u202a\u202c"
"""Windows wraps a copied path in direction marks."""


def pasted_path(text: str) -> Path | None:
    """The file or folder that the text names, if there is one."""
    for spelling in _spellings(text):
        with suppress(OSError, ValueError, RuntimeError):
            if spelling and (path := Path(spelling).expanduser()).exists():
                return path
    return None


def _spellings(text: str) -> Iterator[str]:
    yield text
    text = text.strip().strip(_INVISIBLE).strip().removeprefix("& ")  # PowerShell puts "& " before a dragged file.
    bare = text.strip(_QUOTES)
    yield bare
    yield bare.replace("''", "'")
    with suppress(ValueError):
        if bare.lower().startswith("file:"):
            yield url2pathname(urlsplit(bare).path)
        # Backslash escapes, and the first of several dragged files.
        yield from shlex.split(text)[:1]
    if os.name == "posix" and (drive := re.match(r"([A-Za-z]):[\\/](.*)", bare)):  # Dragged from Windows into WSL.
        yield f"/mnt/{drive[1].lower()}/" + drive[2].replace("\\", "/")
