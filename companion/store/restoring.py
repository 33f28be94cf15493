"""Going on after damage, with everything that is still sound."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from companion.game import Refusal
from companion.game.refusal import Why
from companion.game.text import counted
from companion.store import soundness
from companion.store.connections import in_memory, migrate, replacing
from companion.store.salvage import Salvaged, salvage
from companion.store.store import Store
from companion.store.trouble import DamagedStore, damage_noticed

Read = TypeVar("Read")


@dataclass(frozen=True)
class Restored:
    salvaged: Salvaged | None
    """None after a fresh start."""
    backup_time: str | None
    kept: Path | None
    """The damaged file."""
    put_by: Path | None = None
    """After a fresh start, the backup that has the earlier games."""

    @property
    def losses(self) -> list[str]:
        return _losses(self.salvaged, self.backup_time) if self.salvaged else []

    def __str__(self) -> str:
        if self.salvaged:
            lines = [f"Restored {counted(self.salvaged.games, 'game')}.", *(self.losses or ["Nothing was lost."])]
        else:
            lines = ["Started afresh."]
        if self.put_by:
            lines.append(
                f"The earlier games are in {self.put_by}. Erasing anything deletes it, so copy it to keep them."
            )
        return "\n".join([*lines, f"The damaged file is kept as {self.kept}."] if self.kept else lines)


def restore(store: Store, *, empty: bool = False) -> Restored | None:
    """Put a sound database in a damaged one's place. Returns None, and changes nothing, if it is not damaged."""
    database = store.database
    with database.locked(), database.refusals():
        if not database.is_damaged():
            return None
        backup_time, when = database.backups.last_played(), f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"
        kept = database.folder / f"damaged-{when}.sqlite3" if database.path.exists() else None
        with replacing(database.path) as fresh:
            salvaged = None if empty else salvage(fresh, database.path, database.backups.to_restore())
            if salvaged is None:
                migrate(fresh)
                database.backups.put_by(when)
            elif not salvaged.games and not backup_time and not salvaged.sure:
                problem = "There is no backup to restore, and no game in the file can be read."
                raise Refusal(problem, "Start afresh instead.", reason=Why.NO_BACKUP)
            soundness.check(fresh, up_to=0)
            _keep(database.path, kept)
        if salvaged:
            database.back_up(up_to=0)
        put_by = database.backups.to_restore()[0] if empty and backup_time else None
    return Restored(salvaged, backup_time, kept, put_by)


def read_what_is_sound(store: Store, read: Callable[[sqlite3.Connection], Read]) -> Read:
    """Read everything. Where an old game is damaged, read what a restore would give instead, and leave a notice."""
    database = store.database
    with suppress(DamagedStore), database.snapshot() as connection:
        soundness.check_all_but_games(connection)
        return read(connection)
    store.open_game()  # With this one damaged too, nothing else works until a restore, so that is what to do.
    with database.refusals(), closing(in_memory()) as mended:
        salvaged = salvage(mended, database.path, database.backups.to_restore())
        losses = _losses(salvaged, database.backups.last_played()) or [
            "The backups have made up for it, so nothing is missing here."
        ]
        database.notices.add(damage_noticed(losses), again=True)
        return read(mended)


def _losses(salvaged: Salvaged, backup_time: str | None) -> list[str]:
    lines = [str(loss) for loss in salvaged.losses]
    if salvaged.lost_decisions:
        lines.append(f"The table has lost {counted(salvaged.lost_decisions, 'decision')}.")
    if not salvaged.sure and backup_time:
        lines.append(f"The backups reach to {backup_time}. If more was done after that, it may be missing.")
    elif not salvaged.sure:
        lines.append("There was no backup, and not all of the file could be read, so more may be missing.")
    return lines


def _keep(damaged: Path, kept: Path | None) -> None:
    """A copy, so that a restore that is killed halfway finds everything where it was."""
    if kept:
        part = damaged.with_name("damaged.part")
        try:
            shutil.copyfile(damaged, part).replace(kept)
        finally:
            part.unlink(missing_ok=True)
    # A journal that stayed would be played into the new file.
    with suppress(FileNotFoundError):
        journal = Path(f"{damaged}-journal")
        journal.replace(f"{kept}-journal") if kept else journal.unlink()
