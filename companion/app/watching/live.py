"""Watching beside a board or a phone's page. Importing this loads no OpenCV; starting a watch does."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from threading import Event, RLock
from typing import TYPE_CHECKING

from companion.app.apart import apart
from companion.app.table import Table
from companion.app.watching.news import News, Topic
from companion.app.watching.outlook import Outlook, Stage, being_seated, seat_outlook
from companion.game import Refusal
from companion.native import NativeThread

if TYPE_CHECKING:
    from companion.app.watching.photo import Marks
    from companion.app.watching.scorer import Scorer
    from companion.camera import Frame, Picture, Source
    from companion.vision.whole_table import Party, Point, TableSight

_FRAME_SECONDS = 0.2
_IDLE_FRAME_SECONDS = 0.45
_IDLE_AFTER_SECONDS = 3.5
_HINT_SECONDS = 10.0


@cache
def watch_of(table: Table) -> "Watch":
    """A table has one watch, which all its front ends share."""
    return Watch(table)


class Watch:
    """It looks through `table.camera`. Any thread may act on it, and `outlook` is replaced whole at each change."""

    def __init__(self, table: Table) -> None:
        self.outlook = Outlook()
        self._table = table
        self._lock = RLock()
        self._listeners: list[Callable[[], None]] = []
        self._thread: NativeThread | None = None
        self._stage = Stage.OFF
        self._scorer: Scorer | None = None
        self._sight: TableSight | None = None
        self._marks: Marks | None = None
        """Where people have said that they sit, until the reader has been told."""
        self._source: Source | None = None
        self._failure: Refusal | None = None
        self._hint: tuple[News, float] | None = None

    @property
    def outlines(self) -> dict[str, Sequence[Sequence["Point"]]]:
        """Of each player's slots. They move with every frame, so listeners are not told of them."""
        seats = sight.seats if (sight := self._sight) else {}
        return {one.seat.id: seats[one.seat.id].tableau.outlines for one in self.outlook.seats if one.seat.id in seats}

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """It is called after each change of `outlook`, on any thread. Returns what ends that."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def start(self) -> None:
        """Begin with the seating, or go back to it."""
        if self._table.under_way is None and self._stage is Stage.OFF:
            raise Refusal("No game is under way.", "Start one, and then watch it.")
        with self._lock:
            if self._stage is Stage.OFF:
                self._sight, self._marks, self._scorer = None, None, None
                self._table.camera.use(self)
            elif self.outlook.unseated:
                self._marks = {}
            self._stage, self._failure = Stage.SEATING, None
            if self._thread is None or not self._thread.is_alive():
                thread = self._thread = NativeThread(lambda: self._run(thread.stopping), "table watcher")
                thread.start()
            self._show()

    def stop(self) -> None:
        with self._lock:
            if self._thread:
                self._thread.stop()
            if self._stage is Stage.OFF:
                return
            if self._scorer:
                self._table.expect_echo(0)
            self._thread, self._scorer, self._stage, self._hint = None, None, Stage.OFF, None
            if feed := self._table.camera.feed:
                feed.slow_to(0)
            self._table.camera.leave(self)
            self._show()

    def turn(self) -> None:
        """Give each tableau to the next player."""
        from companion.app.watching.photo import turned

        self._reseat(turned)

    def reverse(self) -> None:
        from companion.app.watching.photo import mirrored

        self._reseat(mirrored)

    def confirm(self) -> None:
        """The names are right: keep score from now on."""
        from companion.app.watching.scorer import Scorer

        with self._lock:
            if not self.outlook.can_confirm:
                raise Refusal("I can't see a tableau yet.", "Deal the cards, and aim the camera at all of them.")
            self._marks = self._marks or self._places()
            self._scorer = self._scorer or Scorer(self._table)
            self._scorer.seated()
            self._stage, self._source = Stage.WATCHING, self._table.camera.source
            self._show()

    def answer(self, yes: bool) -> None:
        with self._lock:
            try:
                if self._scorer:
                    self._scorer.answer(yes)
            finally:
                self._show()

    def _reseat(self, change: Callable[[dict[str, "Point | None"]], "Marks"]) -> None:
        with self._lock:
            if self._stage is Stage.SEATING and self._sight:
                # A second key may come before the reader has seen the first.
                places = self._marks or self._places()
                self._marks = change({player: places.get(player) for player in self._sight.seats})

    def _places(self) -> "Marks":
        seats = self._sight.seats if self._sight else {}
        return {player: centre for player, seat in seats.items() if (centre := seat.tableau.centre)}

    def _run(self, stopping: Event) -> None:
        try:
            while not stopping.is_set():
                deck = self._deck()
                with apart(_watcher, deck, self._table.store.decks_folder) as see:
                    self._read(see, deck, stopping)
        except Refusal as failure:
            if self._table.game is None:
                self.stop()
            with self._lock:
                self._failure = failure
                self._show()

    def _deck(self) -> str:
        return self._table.require_game().standings.deck_name

    def _read(self, see: Callable[["Picture", float, "Party"], "TableSight"], deck: str, stopping: Event) -> None:
        frame: Frame | None = None
        began = due = time.monotonic()
        while not stopping.wait(max(due - time.monotonic(), 0)):
            due = time.monotonic() + 0.9 * _FRAME_SECONDS
            if (feed := self._table.camera.feed) and not feed.ended:
                feed.frame_after(frame, _IDLE_FRAME_SECONDS)
            with self._lock:
                if stopping.is_set():
                    return
                if self._deck() != deck:
                    self._marks = self._marks or self._places()
                    return
                self._keep_the_camera()
                feed, party = self._table.camera.feed, self._party()
                fresh = feed.frame if feed and not self._is_lent() else None
                # A photo, or the end of a video, goes on lying there.
                if fresh is None or (fresh is frame and not (feed and feed.ended)):
                    self._show()
                    continue
                frame, stage, marks = fresh, self._stage, self._marks
            at = time.monotonic() - began
            sight = see(frame.picture, at, replace(party, marks=marks))
            with self._lock:
                if stopping.is_set() or self._marks is not marks:
                    continue
                self._sight, self._marks = sight, None
                if self._scorer and stage is self._stage is Stage.WATCHING:
                    self._hear(self._scorer.see(sight, at))
                self._show()

    def _party(self) -> "Party":
        from companion.vision.whole_table import Party

        if self._scorer and self._stage is Stage.WATCHING:
            preferences = self._table.preferences
            self._scorer.asks_first, self._scorer.gives_hints = preferences.ask_first, preferences.hints
            return self._scorer.party()
        standings = self._table.require_game().standings
        return Party({seat.id: seat.size for seat in standings.playing}, standings.rules, guess=True)

    def _is_lent(self) -> bool:
        """Another screen may show a photo, or hold the picture. That is not the table as it is now."""
        from companion.camera import Kind

        camera = self._table.camera
        held = bool(camera.feed and camera.feed.ended and camera.feed.source.kind is not Kind.FILE)
        return self._stage is Stage.WATCHING and (camera.source != self._source or held)

    def _keep_the_camera(self) -> None:
        camera = self._table.camera
        alone = camera.is_only_for(self)
        if alone and self._stage is Stage.SEATING:
            camera.use(self)  # A phone may have offered itself.
        elif alone and self._source and self._is_lent():
            camera.show(self._source)
        if camera.feed:
            idle = self._sight and all(seat.still_for > _IDLE_AFTER_SECONDS for seat in self._sight.seats.values())
            camera.feed.slow_to((_IDLE_FRAME_SECONDS if idle else _FRAME_SECONDS) if alone else 0)

    def _hear(self, news: Sequence[News]) -> None:
        for one in news:
            if one.is_hint or one.topic is Topic.RESEATED:
                self._hint = one, time.monotonic() + _HINT_SECONDS
            elif one.topic in (Topic.WON, Topic.FINISHED):
                self._hint = None

    def _show(self) -> None:
        outlook = Outlook() if self._stage is Stage.OFF else self._outlook()
        if outlook != self.outlook:
            self.outlook = outlook
            watched = outlook.seats if outlook.stage is Stage.WATCHING else ()
            self._table.tableaux = {one.seat.id: one.faces for one in watched if any(one.faces)}
            for listener in tuple(self._listeners):
                listener()

    def _outlook(self) -> Outlook:
        from companion.app.watching.scorer import BLOCKED, Phase

        standings, scorer, sight = self._table.require_game().standings, self._scorer, self._sight
        trouble = self._failure or self._table.camera.trouble
        if self._stage is Stage.SEATING or scorer is None:
            seen = sight.seats if sight and not trouble else {}
            seats = tuple(
                being_seated(seat, seen[seat.id], standings.rules) for seat in standings.playing if seat.id in seen
            )
            status = "Are the names right?" if any(seat.outlines for seat in seats) else "Looking for the cards…"
            return Outlook(Stage.SEATING, seats, str(trouble or status), bool(trouble))
        notes = scorer.notes if scorer.phase is not Phase.DECIDED else {}
        seats = tuple(
            replace(seat_outlook(seat, noted.faces, standings.rules, noted.trouble), dealt=noted.dealt)
            for seat in standings.seats
            if (noted := notes.get(seat.id)) and (seat in standings.playing or scorer.phase is Phase.LAST_TURNS)
        )
        unseated = bool(sight and sight.unseated)
        doubts = (
            trouble and str(trouble),
            self._is_lent() and "Another picture is in use, so I am not watching the table.",
            unseated and "I can't tell who sits where now.",
            sight and sight.blocked and BLOCKED,
            scorer.doubt,
            *(seat.trouble for seat in seats),
        )
        doubt = next((doubt for doubt in doubts if isinstance(doubt, str)), None)
        status = {
            Phase.PLAYING: "Watching the table.",
            Phase.LAST_TURNS: "Watching the last turns, until the cards are swept up.",
            Phase.DECIDED: "The game is over." if standings.over else "Waiting for the next deal.",
        }[scorer.phase]
        hint = self._hint[0] if self._hint and time.monotonic() < self._hint[1] else None
        # Two wrong counts at once may be two players in each other's seats.
        swapped = any(one.replaced for one in notes.values()) or sum(bool(one.dealt) for one in notes.values()) > 1
        check_seats = unseated or swapped or bool(self._failure or scorer.unseated)
        question = scorer.question.text if scorer.question else None
        return Outlook(Stage.WATCHING, seats, doubt or status, doubt is not None, question, hint, check_seats)


def _watcher(deck: str, decks_folder: Path) -> Callable[["Picture", float, "Party"], "TableSight"]:
    from companion.vision import open_deck
    from companion.vision.whole_table import TableWatcher

    return TableWatcher(open_deck(deck, decks_folder)).see
