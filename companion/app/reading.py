"""Reading a feed's frames into a live check."""

import time
from collections.abc import Callable, Iterator
from threading import Event

from companion.camera import Feed, Frame
from companion.native import NativeThread
from companion.vision.live.check import LiveCheck, Outlook
from companion.vision.seen import Picture, Verification

MAX_READINGS_A_SECOND = 12
_GLANCE_SECONDS = 0.05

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


class Watcher:
    """`watch` on a thread of its own, for a screen that must go on answering keys."""

    def __init__(self, feed: Feed, read: Read, check: LiveCheck) -> None:
        self.failure: Exception | None = None
        """What ended the reading, for the screen to show."""
        self._thread = NativeThread(lambda: self._run(feed, read, check), "card reader")
        self._thread.start()

    def stop(self) -> None:
        self._thread.stop()

    def _run(self, feed: Feed, read: Read, check: LiveCheck) -> None:
        try:
            for _ in watch(feed, read, check, self._thread.stopping):
                pass
        except Exception as failure:  # noqa: BLE001
            self.failure = failure
