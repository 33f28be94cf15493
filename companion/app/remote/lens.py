"""A phone's pictures: a photo to check or to teach from, and the frames of its live camera.

A table has one check at a time, which all its pages and the laptop show. Pictures stay in memory, and not for long.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import RLock
from uuid import uuid4

from companion.app.apart import warm_up
from companion.app.check import Check
from companion.app.remote.teaching import Teaching
from companion.app.remote.verdict import marks, verdict
from companion.app.table import Table
from companion.app.views import View
from companion.camera import Feed, Pushed, Still, uploaded_picture
from companion.game import Refusal
from companion.game.players import Seat
from companion.game.refusal import Why

FORGET_SECONDS = 300.0
SILENT_SECONDS = 4.0
"""Without a frame, after which the phone no longer counts as the camera."""


@dataclass(eq=False)
class Checking:
    check: Check
    photo: bytes | None = None
    """As it was sent, for a page that is reloaded. A live check has none."""
    on_laptop: bool = False
    """Whether the laptop began it, and the phone only lends its camera."""
    id: str = field(default_factory=lambda: uuid4().hex)
    touched: float = field(default_factory=time.monotonic)


class Lens:
    def __init__(self, table: Callable[[], Table]) -> None:
        self.checking: Checking | None = None
        self.teaching: Teaching | None = None
        self._table = table
        self._lock = RLock()
        # A source has one reader, so the laptop's camera and the phone's own check each have theirs.
        self._for_laptop, self._for_check = Pushed("the phone"), Pushed("the phone")
        self._feed: Feed | None = None
        self._sender: str | None = None
        self._sent_at = 0.0
        self._lent_to: Table | None = None

    @property
    def is_live(self) -> bool:
        return self._sender is not None

    @property
    def busy(self) -> bool:
        return bool(self.checking or self.teaching or self.is_live)

    def prepare(self) -> None:
        """A photo is about to be taken."""
        warm_up()

    def check_photo(self, player: str, photo: bytes) -> str:
        """Returns the id of the check, which is its photo's too."""
        checking = Checking(self._new_check(player), photo)
        checking.check.see(uploaded_picture(photo))
        self._show(checking)
        return checking.id

    def photo_called(self, id: str) -> bytes | None:
        return next((one.photo for one in (self.checking, self.teaching) if one and one.id == id), None)

    def check_live(self, player: str) -> None:
        check = self._new_check(player)
        with self._lock:
            self._show(Checking(check))
            self._feed = Feed(self._for_check).start()
            check.follow(self._feed)

    def _new_check(self, player: str) -> Check:
        table = self._table()
        return Check(table, _playing(table, player), remote=True)

    def check_called(self, id: str) -> Check:
        """The check that a tap was meant for, if it still stands."""
        self.tidy()
        if (checking := self.checking) is None or checking.id != id:
            raise Refusal("That check is over.", "Look at the score, or check again.", reason=Why.GAME_MOVED_ON)
        checking.touched = time.monotonic()
        return checking.check

    def end_check(self, id: str) -> None:
        with self._lock:
            if self.checking and self.checking.id == id:
                self._show(None)

    def start_teaching(self) -> None:
        self.teaching = self.teaching or Teaching(self._table())

    def lesson(self) -> Teaching:
        self.tidy()
        if (teaching := self.teaching) is None:
            raise Refusal("No deck is being taught.", "Start the teaching again.")
        teaching.touched = time.monotonic()
        return teaching

    def finish_teaching(self) -> str:
        told = self.lesson().save()
        self.end_teaching()
        return told

    def end_teaching(self) -> None:
        self.teaching = None

    def hand_to_laptop(self, photo: bytes) -> None:
        """A photo for whichever of the laptop's screens is waiting for a picture."""
        table = self._table()
        if not table.is_looking:
            raise Refusal("The laptop is not waiting for a picture.", "Check the cards here instead.")
        table.camera.offer(Still("a photo from the phone", uploaded_picture(photo)))

    def take_frame(self, sender: str, frame: bytes) -> View:
        """Returns whether anybody reads the frames, and the outlines to draw. An empty one only says "I am here"."""
        table = self._table()
        with self._lock:
            if self._sender not in (None, sender) and time.monotonic() - self._sent_at < SILENT_SECONDS:
                raise Refusal("Another phone is the camera.", "Stop that one first.")
            self._sender, self._sent_at = sender, time.monotonic()
            if table is not self._lent_to:
                self._take_back_camera()
                self._lent_to = table
                table.camera.offer(self._for_laptop, lasting=True)
            self._follow_laptop(table)
            readers = [self._for_laptop] * table.is_looking + [self._for_check] * bool(self._feed)
            checking = self.checking if self.checking and not self.checking.photo else None
            if checking and self._feed:
                checking.check.follow(self._feed)
        if readers and frame:
            picture = uploaded_picture(frame)
            for source in readers:
                source.push(picture)
        return {"wanted": bool(readers), "marks": marks(checking.check.outlook) if checking else []}

    def stop_sending(self, sender: str) -> None:
        with self._lock:
            if sender == self._sender:
                self._fall_silent()

    def tidy(self) -> None:
        """Let go of whatever the game or the phone has left behind."""
        table, now = self._table(), time.monotonic()
        with self._lock:
            if self._sender and now - self._sent_at > SILENT_SECONDS:
                self._fall_silent()
            if checking := self.checking:
                unwatched = now - max(checking.touched, 0 if checking.photo else self._sent_at)
                ended = checking.on_laptop and table.reader is not checking.check
                if ended or not checking.check.stands_at(table) or unwatched > FORGET_SECONDS:
                    self._show(None)
            if self.teaching and (self.teaching.table is not table or now - self.teaching.touched > 4 * FORGET_SECONDS):
                self.teaching = None

    def view(self) -> View:
        checking, teaching = self.checking, self.teaching
        check = checking and {
            "id": checking.id,
            "live": checking.photo is None,
            "on_laptop": checking.on_laptop,
            **verdict(checking.check),
            # A live check's outlines move with every frame, so only the phone that sent it is told of them.
            "marks": marks(checking.check.outlook) if checking.photo else [],
        }
        return {"check": check, "teaching": teaching and teaching.view()}

    def put_down(self) -> None:
        with self._lock:
            self._fall_silent()
            self._show(None)
            self.teaching = None

    def _follow_laptop(self, table: Table) -> None:
        check, shown = table.reader, self.checking and self.checking.check
        through_phone = table.camera.source is self._for_laptop
        if through_phone and isinstance(check, Check) and check is not shown and check.stands_at(table):
            self._show(Checking(check, on_laptop=True))

    def _fall_silent(self) -> None:
        self._sender = None
        self._take_back_camera()
        if (checking := self.checking) and self._feed:
            self._stop_feed()
            checking.check.follow(None)
            if checking.check.outlook.verdict is None:  # "Complete" stays, so that the phone can be put down.
                self._show(None)

    def _take_back_camera(self) -> None:
        if self._lent_to:
            self._lent_to.camera.withdraw(self._for_laptop)
        self._lent_to = None

    def _show(self, checking: Checking | None) -> None:
        with self._lock:
            if self.checking and not self.checking.on_laptop:
                self.checking.check.stop()
            self._stop_feed()
            self.checking = checking

    def _stop_feed(self) -> None:
        if self._feed:
            self._feed.stop()
        self._feed = None


def _playing(table: Table, player: str) -> Seat:
    standings = table.require_game().standings
    seat = standings.seat(player)
    if standings.over or seat not in standings.playing:
        raise Refusal(f"{seat.called} has no cards on the table.", "Choose somebody who is playing this deal.")
    return seat
