"""A phone's pictures: a photo to check or to teach from, and the frames of its live camera.

A table has one check at a time, which all its pages and the laptop show. Pictures stay in memory, and not for long.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import RLock
from typing import TypeVar
from uuid import uuid4

from companion.app.apart import apart
from companion.app.check import Check
from companion.app.reading import frame_reader
from companion.app.remote.live_camera import LiveCamera
from companion.app.remote.overview import Overview
from companion.app.remote.teaching import Teaching
from companion.app.remote.verdict import marks, verdict
from companion.app.table import Table
from companion.app.views import View
from companion.app.watching.live import watch_of
from companion.camera import Still, uploaded_picture
from companion.game import Refusal
from companion.game.cards import MAX_SIZE
from companion.game.refusal import Why

FORGET_SECONDS = 300.0
_FORGET_TEACHING_SECONDS = 1200.0


@dataclass(eq=False)
class Checking:
    check: Check
    photo: bytes | None = None
    """As it was sent, for a page that is reloaded. A live check has none."""
    on_laptop: bool = False
    """Whether the laptop began it, and the phone only lends its camera."""
    id: str = field(default_factory=lambda: uuid4().hex)
    touched: float = field(default_factory=time.monotonic)


_Shown = TypeVar("_Shown", Checking, Overview)


class Lens:
    def __init__(self, table: Callable[[], Table]) -> None:
        self.checking: Checking | None = None
        self.overview: Overview | None = None
        """It stays behind the check of one of its tableaux."""
        self.teaching: Teaching | None = None
        self.camera = LiveCamera()
        self._table = table
        self._lock = RLock()

    @property
    def busy(self) -> bool:
        return bool(self.checking or self.overview or self.teaching or self.camera.is_live or self.camera.watched)

    @property
    def judged_table(self) -> Overview | None:
        """The overview, unless it waits to be told whose cards it shows."""
        overview = self.overview
        return overview if overview and not overview.whose else None

    def prepare(self) -> None:
        """A photo is about to be taken, so the reader's process loads the game's deck now."""
        table = self._table()
        if standings := table.under_way:
            with apart(frame_reader, standings.deck_name, table.store.decks_folder, standings.rules, MAX_SIZE):
                pass

    def check_photo(self, player: str | None, photo: bytes) -> str:
        """With no player it is of the whole table. Returns the id of the check, which is its photo's too."""
        if player is None:
            overview = Overview(self._table(), photo)
            if len(overview.whose) != 1:
                self._show(None, overview)
                return overview.id
            player = overview.whose[0].id
        checking = Checking(self._new_check(player), photo)
        checking.check.see(uploaded_picture(photo))
        self._show(checking)
        return checking.id

    def look_closer(self, id: str, player: str) -> None:
        """Check one tableau of the overview."""
        overview, check = self.overview_called(id), self._new_check(player)
        check.see(overview.picture, None if overview.whose else overview.reading(check.seat))
        self._show(Checking(check, overview.photo), None if overview.whose else overview)

    def check_live(self, player: str) -> None:
        check = self._new_check(player)
        with self._lock:
            if not self.camera.is_live:
                raise Refusal("The camera has not started yet.", "Wait for its picture, and try again.")
            self._show(Checking(check))
            check.follow(self.camera.open_feed())

    def _new_check(self, player: str) -> Check:
        table = self._table()
        standings = table.require_game().standings
        seat = standings.seat(player)
        if standings.over or seat not in standings.playing:
            raise Refusal(f"{seat.called} has no cards on the table.", "Choose somebody who is playing this deal.")
        return Check(table, seat, remote=True)

    def photo_called(self, id: str) -> bytes | None:
        shown = (self.checking, self.overview, self.teaching)
        return next((one.photo for one in shown if one and one.id == id), None)

    def check_called(self, id: str) -> Check:
        self._table().poll()  # A size that has just changed elsewhere must end the check before it is acted on.
        self.tidy()
        return _if_it_stands(self.checking, id).check

    def overview_called(self, id: str) -> Overview:
        self._table().poll()
        self.tidy()
        return _if_it_stands(self.overview, id)

    def end_check(self, id: str) -> None:
        with self._lock:
            if self.checking and self.checking.id == id:
                self._show(None, self.overview)
            elif self.overview and self.overview.id == id:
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

    def take_frame(self, page: str, frame: bytes) -> View:
        """Returns whether anybody reads the frames, and what to draw. An empty frame only says "I am here"."""
        table = self._table()
        with self._lock:
            readers, lent = self.camera.hear_from(page, table), self.camera.serves(table)
            check = table.reader if lent and isinstance(table.reader, Check) else None
            if check and not (self.checking and self.checking.check is check) and check.stands_at(table):
                self._show(Checking(check, on_laptop=True))
            checking = self.checking if self.checking and not self.checking.photo else None
            if checking and self.camera.own_feed:
                checking.check.follow(self.camera.own_feed)
        if readers and frame:
            picture = uploaded_picture(frame)
            for source in readers:
                source.push(picture)
        outlines = watch_of(table).outlines if lent else {}
        seating = [{"corners": corners, "player": player} for player, slots in outlines.items() for corners in slots]
        return {"wanted": bool(readers), "marks": marks(checking.check.outlook) if checking else seating}

    def start_watch(self) -> None:
        with self._lock:
            self.camera.start_watch(self._table())
            self._show(None)

    def stop_sending(self, page: str) -> None:
        with self._lock:
            if self.camera.is_sent_by(page):
                self.camera.end_watch()
                self._fall_silent()

    def tidy(self) -> None:
        """Let go of whatever the game or the phone has left behind."""
        table, now, camera = self._table(), time.monotonic(), self.camera
        with self._lock:
            if camera.is_silent:
                self._fall_silent()
            if camera.watched and (camera.watched is not table or now - camera.sent_at > FORGET_SECONDS):
                camera.end_watch()
            if self.overview and (not self.overview.stands_at(table) or now - self.overview.touched > FORGET_SECONDS):
                self.overview = None
            if checking := self.checking:
                unwatched = now - max(checking.touched, 0 if checking.photo else camera.sent_at)
                ended = checking.on_laptop and table.reader is not checking.check
                if ended or not checking.check.stands_at(table) or unwatched > FORGET_SECONDS:
                    self._show(None)
            teaching = self.teaching
            if teaching and (teaching.table is not table or now - teaching.touched > _FORGET_TEACHING_SECONDS):
                self.teaching = None

    def view(self) -> View:
        checking, overview, teaching = self.checking, self.overview, self.teaching
        check = checking and {
            "id": checking.id,
            "live": checking.photo is None,
            "on_laptop": checking.on_laptop,
            **verdict(checking.check),
            # A live check's outlines move with every frame, so only the phone that sent it is told of them.
            "marks": marks(checking.check.outlook) if checking.photo else [],
        }
        return {"check": check, "overview": overview and overview.view(), "teaching": teaching and teaching.view()}

    def put_down(self) -> None:
        with self._lock:
            self.camera.end_watch()
            self.camera.let_go()
            self._show(None)
            self.teaching = None

    def _fall_silent(self) -> None:
        self.camera.let_go()
        if (checking := self.checking) and self.camera.own_feed:
            self.camera.close_feed()
            checking.check.follow(None)
            if checking.check.outlook.verdict is None:  # "Complete" stays, so that the phone can be put down.
                self._show(None)

    def _show(self, checking: Checking | None, overview: Overview | None = None) -> None:
        with self._lock:
            if self.checking and not self.checking.on_laptop:
                self.checking.check.stop()
            self.camera.close_feed()
            self.checking, self.overview = checking, overview


def _if_it_stands(shown: _Shown | None, id: str) -> _Shown:
    """What a tap was meant for."""
    if shown is None or shown.id != id:
        raise Refusal("That check is over.", "Look at the score, or check again.", reason=Why.GAME_MOVED_ON)
    shown.touched = time.monotonic()
    return shown
