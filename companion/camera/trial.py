"""Trying a source for a moment, to see what it delivers."""

import time
from dataclasses import dataclass

from companion.camera.feed import OPENING_SECONDS, WARM_UP_SECONDS, Feed, Frame
from companion.camera.source import Source
from companion.camera.trouble import Trouble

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
