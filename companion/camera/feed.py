"""A source that is read all the time in the background, of which only the newest frame is kept."""

import threading
import time
from dataclasses import dataclass
from types import TracebackType
from typing import Self

import cv2
import numpy as np

from companion.camera.devices import ask_permission, refresh_list
from companion.camera.frames import Demand, Frame, Kind, Source
from companion.camera.trouble import Fault, Trouble, black, frozen, unplugged
from companion.native import NativeThread

RETRY_SECONDS = 1.5
FROZEN_SECONDS = 2.0
"""Without a frame. A capture still calls itself open long after its camera has gone."""
REPEATING_SECONDS = 5.0
"""Of the very same frame, which no real sensor gives."""
WARM_UP_SECONDS = 2.0
"""A camera's first frames are dark while it finds its exposure."""
OPENING_SECONDS = 15.0
_BLACK_LEVEL = 24
_SAMPLES_ACROSS = 64


class Feed:
    """Keeps a source open from `start` to `stop`, and opens it again by itself after trouble that may pass."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.ended = False
        """A photo is loaded, a video has played to its end, or the picture is held: `frame` stays as it is."""
        self._frame: Frame | None = None
        self._trouble: Trouble | None = None
        self._started = self._refreshed = time.monotonic()
        self._news = threading.Condition()
        self._thread = NativeThread(self._run, "camera feed")
        self._thread.stopping = self._demand = Demand()

    def start(self) -> Self:
        if self.source.kind is Kind.DEVICE:
            ask_permission()
            refresh_list()
        self._started = time.monotonic()
        self._thread.start()
        return self

    def stop(self) -> None:
        """Returns at once. The camera is let go as soon as the read under way ends."""
        self._thread.stop()

    def slow_to(self, seconds: float) -> None:
        """One frame in so many seconds is enough. With 0, every frame comes again."""
        self._demand.interval = seconds

    def hold(self) -> None:
        """Let the camera go, and keep its newest frame as if it were a photo."""
        with self._news:
            if self.frame:
                self.stop()
                self.ended = True

    __enter__ = start

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.stop()
        self._thread.wait_if_stopping()

    @property
    def frame(self) -> Frame | None:
        """The newest frame. There is none while the camera starts, or is in trouble."""
        return None if self.trouble else self._frame

    @property
    def trouble(self) -> Trouble | None:
        frame, now = self._frame, time.monotonic()
        if self.ended:
            return None
        # Whoever waits for a picture keeps asking this, and is the only one who can lend the main thread.
        waiting = (
            self._trouble and self.source.kind is Kind.DEVICE and threading.current_thread() is threading.main_thread()
        )
        if waiting and now - self._refreshed > RETRY_SECONDS:
            self._refreshed = now
            refresh_list()
        if self._trouble or self.source.kind is Kind.FILE:
            return self._trouble
        if frame is None and now - self._started > OPENING_SECONDS:
            problem = f"No picture has come from {self.source.label}."
            return Trouble(Fault.FROZEN, problem, "Unplug it and plug it in again, or choose another camera.")
        return frozen(self.source.label) if frame and now - frame.time > FROZEN_SECONDS else None

    def frame_after(self, earlier: Frame | None, timeout: float) -> Frame | None:
        """The newest frame as soon as it is not `earlier`, or None if that takes too long."""
        with self._news:
            self._news.wait_for(lambda: self.frame not in (None, earlier), timeout)
        frame = self.frame
        return None if frame is earlier else frame

    def _run(self) -> None:
        # The feed before this one may still be letting go of the same camera.
        for other in NativeThread.running():
            if other is not self._thread:
                other.wait_if_stopping()
        stopping = self._thread.stopping
        while not stopping.is_set():
            try:
                self._read_source()
            except Trouble as trouble:
                self._trouble = self._in_hindsight(trouble).with_traceback(None)
                if not self._trouble.may_pass:
                    return
                stopping.wait(RETRY_SECONDS)
            else:
                if not stopping.is_set():
                    self.ended = True
                return

    def _in_hindsight(self, trouble: Trouble) -> Trouble:
        """A camera that worked a moment ago is not missing, and its password is not wrong: it has gone away."""
        refused = trouble.fault is Fault.FORBIDDEN and self.source.kind is Kind.STREAM
        if self._frame is not None and (refused or trouble.fault is Fault.MISSING):
            return self._trouble or unplugged(self.source.label)
        return trouble

    def _read_source(self) -> None:
        is_file, is_device = self.source.kind is Kind.FILE, self.source.kind is Kind.DEVICE
        lit_at = changed_at = None
        earlier = np.empty(0, np.uint8)
        try:
            for picture in self.source.pictures(self._thread.stopping):
                now = time.monotonic()
                step = max(picture.shape[1] // _SAMPLES_ACROSS, 1)
                sample = picture[::step, ::step].copy()
                if lit_at is None or is_file or np.percentile(sample, 99) > _BLACK_LEVEL:
                    lit_at = now
                # A stream may well repeat a frame of a table where nothing moves.
                if changed_at is None or not is_device or not np.array_equal(sample, earlier):
                    changed_at, earlier = now, sample
                with self._news:
                    if self.ended:
                        return
                    self._frame = Frame(picture, now)
                    if now - lit_at > WARM_UP_SECONDS:
                        self._trouble = black(self.source.label)
                    else:
                        self._trouble = frozen(self.source.label) if now - changed_at > REPEATING_SECONDS else None
                    self._news.notify_all()
        except cv2.error:
            # Its text may quote the address, password and all.
            problem = f"The pictures from {self.source.label} cannot be read."
            raise Trouble(Fault.UNREADABLE, problem, "Try another camera or file.", may_pass=not is_file) from None


_GLANCE_SECONDS = 0.05
_WATCH_SECONDS = WARM_UP_SECONDS + 0.3
"""Long enough for a black picture to count as one."""


@dataclass(frozen=True)
class Trial:
    size: tuple[int, int] | None
    """Width and height of the frames themselves. What a driver claims is often untrue."""
    frames_a_second: float | None
    trouble: Trouble | None


def try_source(source: Source) -> Trial:
    newest: Frame | None = None
    times: list[float] = []
    limit = time.monotonic() + OPENING_SECONDS + 1
    with Feed(source) as feed:
        while not feed.trouble and time.monotonic() < limit:
            ended = feed.ended
            if frame := feed.frame_after(newest, _GLANCE_SECONDS):
                newest = frame
                times.append(frame.time)
                limit = times[0] + _WATCH_SECONDS
            if ended:
                break
        size = (newest.picture.shape[1], newest.picture.shape[0]) if newest else None
        took = times[-1] - times[0] if times else 0
        return Trial(size, round((len(times) - 1) / took, 1) if took else None, feed.trouble)
