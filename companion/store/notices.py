"""What the user should know although nothing was refused. Each is told once, by whichever front end is in use."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from companion.game import Refusal
from companion.game.refusal import Why

# A command may open the store several times, so they wait by folder.
_waiting: dict[Path, dict[Why | None, Refusal]] = defaultdict(dict)


class Notices:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, notice: Refusal, *, again: bool = False) -> None:
        if again:
            with suppress(OSError):
                self._told(notice.reason).unlink()
        _waiting[self._folder][notice.reason] = notice

    def all_is_well(self) -> None:
        """A backup has worked, so the next trouble with one is news again."""
        for reason in (Why.BACKUP_FAILED, Why.PARTLY_DAMAGED):
            _waiting[self._folder].pop(reason, None)
            with suppress(OSError):
                self._told(reason).unlink()

    def take(self) -> list[Refusal]:
        """Those that have not been told yet. They count as told from now on."""
        untold = [one for one in _waiting.pop(self._folder, {}).values() if not self._told(one.reason).exists()]
        for notice in untold:
            with suppress(OSError):
                self._told(notice.reason).touch()  # An empty file, for which even a full disk has room.
        return untold

    def _told(self, reason: Why | None) -> Path:
        return self._folder / f"told-{reason}"
