"""All that a phone may do: play one game and its rematches. Any thread may call any of it."""

from threading import Lock
from typing import TYPE_CHECKING

from companion.app.remote.ahead import Ahead
from companion.app.remote.scoreboard import scoreboard
from companion.app.series import SeriesTable
from companion.app.table import Table
from companion.app.views import View
from companion.app.watching.live import Watch, watch_of
from companion.app.watching.outlook import Stage
from companion.game.game import State
from companion.store import Store, moved_on

if TYPE_CHECKING:
    from companion.app.remote.lens import Lens


class Remote:
    def __init__(self, store: Store, first_game: str, laptop: Table | None = None) -> None:
        self._own = SeriesTable(store, first_game)
        self._laptop = laptop
        self._ahead = Ahead()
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
    def watch(self) -> Watch:
        return watch_of(self.table)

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
        watched = self.watch.outlook.stage is not Stage.OFF
        return watched or self._ahead.pending or bool(self._lens and self._lens.camera.is_live)

    def view(self) -> View:
        """Everything that the page shows, brought up to date."""
        self._own.poll()
        table = self.table
        if self._lens:
            self._lens.tidy()
        pictures = self._lens.view() if self._lens else {}
        if (game := table.game) is None:
            return {"erased": True}
        laptop = {"at_laptop": self.at_laptop, "laptop_looks": table.is_looking and not watch_of(table).outlook.status}
        return scoreboard(table, game) | self._ahead.view(table, game) | laptop | pictures

    def take_head_start(self, seen: State) -> None:
        if (suggestion := self._ahead.suggestion(seen)) is None:
            raise moved_on()
        self.table.record(suggestion.event, seen=seen)

    def answer_watch(self, question: str, yes: bool) -> None:
        """The watch may have gone on to another question since the page showed this one."""
        if question != self.watch.outlook.question:
            raise moved_on()
        self.watch.answer(yes)

    def put_down(self) -> None:
        if self._lens:
            self._lens.put_down()
