"""One phone as a table's live camera: for the laptop's screens, for the watch, and for the phone's own check."""

import time
from collections import defaultdict

from companion.app.table import Table
from companion.app.watching.live import watch_of
from companion.camera import Feed, Pushed
from companion.game import Refusal

SILENT_SECONDS = 4.0
"""Without a frame, after which the phone no longer counts as the camera."""
_LABEL = "the phone"


class LiveCamera:
    """Its owner keeps threads apart."""

    def __init__(self) -> None:
        self.sent_at = 0.0
        self.own_feed: Feed | None = None
        self.watched: Table | None = None
        """The table whose watch this phone began."""
        self._sender: str | None = None
        self._lent_to: Table | None = None
        # A source has one reader. And a table that is left behind must never be shown another table's cards.
        self._sources: dict[Table | None, Pushed] = defaultdict(lambda: Pushed(_LABEL))

    @property
    def is_live(self) -> bool:
        return self._sender is not None

    @property
    def is_silent(self) -> bool:
        return self.is_live and time.monotonic() - self.sent_at > SILENT_SECONDS

    def is_sent_by(self, page: str) -> bool:
        return page == self._sender

    def serves(self, table: Table) -> bool:
        """Whether something at that table is looking through it."""
        return table.is_looking and table.camera.source is self._sources[table]

    def hear_from(self, page: str, table: Table) -> list[Pushed]:
        """Returns those that want its frame."""
        if self._sender not in (None, page) and not self.is_silent:
            raise Refusal("Another phone is the camera.", "Stop that one first.")
        if table is not self._lent_to:
            self._take_back()
            self._lent_to = table
            table.camera.offer(self._sources[table], lasting=True)
        self._sender, self.sent_at = page, time.monotonic()  # Only now: the first offer loads OpenCV.
        if self.watched not in (None, table):
            self.end_watch()
        return [self._sources[table]] * self.serves(table) + [self._sources[None]] * bool(self.own_feed)

    def start_watch(self, table: Table) -> None:
        """Only ever through this phone, which may not switch on any camera of the laptop's."""
        if table is not self._lent_to:
            raise Refusal("No phone is the camera.", "Start the live camera first.")
        table.camera.offer(self._sources[table], lasting=True)
        if table.is_looking and not self.serves(table):
            table.camera.show(self._sources[table])
        watch_of(table).start()
        self.watched = table

    def end_watch(self) -> None:
        if self.watched and self.serves(self.watched):
            watch_of(self.watched).stop()
        self.watched = None

    def open_feed(self) -> Feed:
        self.close_feed()
        self._sources.pop(None, None)  # With it goes any frame that was left waiting.
        self.own_feed = Feed(self._sources[None]).start()
        return self.own_feed

    def close_feed(self) -> None:
        if self.own_feed:
            self.own_feed.stop()
        self.own_feed = None

    def let_go(self) -> None:
        self._sender = None
        self._take_back()

    def _take_back(self) -> None:
        if self._lent_to:
            self._lent_to.camera.withdraw(self._sources[self._lent_to])
        self._lent_to = None
