"""Reading a feed's frames into a live check."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from threading import Event

from companion.camera import Fault, Feed, Frame, Source, Trouble
from companion.game import Refusal, Rules, Verdict
from companion.native import NativeThread
from companion.vision import open_deck
from companion.vision.live import FrameReader, LiveCheck, Outlook
from companion.vision.seen import Deck, Picture, Verification

MAX_READINGS_A_SECOND = 12
_GLANCE_SECONDS = 0.05
_MAX_SECONDS = 3600
_WORTH_WAITING_OUT = (Fault.FROZEN, Fault.UNPLUGGED)

Read = Callable[[Picture], Verification]


def watch(feed: Feed, read: Read, check: LiveCheck, stopping: Event) -> Iterator[Outlook]:
    """The outlook after each reading, and often while there is nothing to read, until the feed ends."""
    frame: Frame | None = None
    due = time.monotonic()
    while not stopping.wait(max(due - time.monotonic(), 0)):
        last = feed.ended
        if fresh := feed.frame if last else feed.frame_after(frame, _GLANCE_SECONDS):
            frame, due = fresh, max(due + 1 / MAX_READINGS_A_SECOND, time.monotonic())
            reading = read(frame.picture)
            if not stopping.is_set():
                check.see(frame.picture, reading, frame.time, last=last)
        elif feed.trouble and check.outlook.newest:
            check.lose_sight()
        yield check.outlook
        if last:
            return


def frame_reader(deck: str, decks_folder: Path, rules: Rules, size: int) -> Read:
    return FrameReader(open_deck(deck, decks_folder), rules, size)


class BackgroundReading:
    """`watch` on a thread of its own, for a screen that must go on answering keys."""

    def __init__(self, feed: Feed, reader: AbstractContextManager[Read], check: LiveCheck) -> None:
        self.failure: Refusal | None = None
        """What ended the reading, for the screen to show."""
        self._thread = NativeThread(lambda: self._run(feed, reader, check), "card reader")
        self._thread.start()

    def stop(self) -> None:
        self._thread.stop()

    def _run(self, feed: Feed, reader: AbstractContextManager[Read], check: LiveCheck) -> None:
        # The reading before this one is about to give its process back.
        for other in NativeThread.running():
            if other is not self._thread and other.name == self._thread.name:
                other.wait_if_stopping()
        try:
            with reader as read:
                for _ in watch(feed, read, check, self._thread.stopping):
                    pass
        except Refusal as failure:
            self.failure = failure
        except Exception as error:  # noqa: BLE001
            self.failure = Refusal(f"The check failed ({type(error).__name__}: {error}).", "Start the camera again.")


def watch_for_verdict(
    source: Source, deck: Deck, rules: Rules, size: int | None, seconds: float
) -> tuple[Picture, Verification]:
    """The first agreed "complete" or "incomplete", or else how things stand when the time or the video is over."""
    if not 0 < seconds <= _MAX_SECONDS:
        raise Refusal(f"A camera cannot be watched for {seconds:g} s.", f"Allow more than 0, and up to {_MAX_SECONDS}.")
    read, check = FrameReader(deck, rules, size), LiveCheck(rules, size)
    limit = time.monotonic() + seconds
    with Feed(source) as feed:
        for outlook in watch(feed, read, check, Event()):
            if (trouble := feed.trouble) and trouble.fault not in _WORTH_WAITING_OUT:
                raise trouble
            if outlook.verdict in (Verdict.COMPLETE, Verdict.INCOMPLETE) or time.monotonic() >= limit:
                break
        outlook = check.outlook
        if outlook.newest is None or outlook.picture is None:
            problem = f"No picture came from {source.label} in {seconds:g} s."
            raise feed.trouble or Trouble(Fault.MISSING, problem, "Check that it is on, or allow more time.")
    return outlook.picture, replace(outlook.newest, judgement=outlook.judgement, advice=outlook.advice)
