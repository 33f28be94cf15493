"""All that a phone may do: play one game and its rematches. Any thread may call any of it."""

from threading import Lock
from typing import TYPE_CHECKING

from companion.app.remote.scoreboard import scoreboard
from companion.app.series import SeriesTable
from companion.app.table import Table
from companion.app.views import View
from companion.store import Store

if TYPE_CHECKING:
    from companion.app.remote.lens import Lens


class Remote:
    def __init__(self, store: Store, first_game: str, laptop: Table | None = None) -> None:
        self._own = SeriesTable(store, first_game)
        self._laptop = laptop
        self._lens: Lens | None = None
        self._loading = Lock()

    @property
    def at_laptop(self) -> bool:
        ours, theirs = self._own.game, self._laptop and self._laptop.game
        return bool(ours and theirs and ours.id == theirs.id)

    @property
    def table(self) -> Table:
        """The laptop's own while it shows this game, so that both have the same last turns and camera."""
        return self._laptop if self._laptop and self.at_laptop else self._own

    @property
    def lens(self) -> "Lens":
        """It loads OpenCV, which a table that only keeps score never needs."""
        from companion.app.remote.lens import Lens

        with self._loading:
            self._lens = self._lens or Lens(lambda: self.table)
        return self._lens

    @property
    def lens_in_use(self) -> "Lens | None":
        return self._lens

    @property
    def busy(self) -> bool:
        """Whether it holds a picture, which only `view` or `put_down` will let go of."""
        return bool(self._lens and self._lens.busy)

    @property
    def lively(self) -> bool:
        """Whether the view may change at any moment with nothing being saved."""
        return bool(self._lens and self._lens.is_live)

    def view(self) -> View:
        """Everything that the page shows, brought up to date."""
        self._own.poll()
        table = self.table
        if self._lens:
            self._lens.tidy()
        pictures = self._lens.view() if self._lens else {}
        return {**scoreboard(table), "at_laptop": self.at_laptop, "laptop_looks": table.is_looking, **pictures}

    def put_down(self) -> None:
        if self._lens:
            self._lens.put_down()
