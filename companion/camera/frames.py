"""What a camera delivers, and all that is asked of a source of frames."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from threading import Condition, Event
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Upright BGR pixels."""

_GLANCE_SECONDS = 0.1


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture
    time: float
    """When it arrived, by `time.monotonic`."""


class Demand(Event):
    """What a feed gives its source as `stopping`. It also says which frames need not be decoded."""

    def __init__(self) -> None:
        super().__init__()
        self.interval = 0.0
        self._due = 0.0

    def wants_one(self) -> bool:
        now = time.monotonic()
        if now < self._due and self.interval:
            return False
        self._due = max(self._due + self.interval, now)
        return True


def is_wanted(stopping: Event) -> bool:
    """Ask once for each frame that arrives. Decoding them all takes most of an idle watch's time."""
    return not isinstance(stopping, Demand) or stopping.wants_one()


class Kind(Enum):
    DEVICE = auto()
    STREAM = auto()
    FILE = auto()


class Source(Protocol):
    @property
    def label(self) -> str:
        """A name to show, with no password in it."""

    @property
    def kind(self) -> Kind: ...

    def pictures(self, stopping: Event) -> Iterator[Picture]:
        """Each picture as it comes, until `stopping` is set or there are no more. Raises `Trouble`."""


class Pushed:
    """A source whose pictures are handed to it, from any thread. A newer one replaces one that is still waiting."""

    kind = Kind.STREAM

    def __init__(self, label: str) -> None:
        self.label = label
        self._waiting: Picture | None = None
        self._arrival = Condition()

    def push(self, picture: Picture) -> None:
        with self._arrival:
            self._waiting = picture
            self._arrival.notify_all()

    def pictures(self, stopping: Event) -> Iterator[Picture]:
        while not stopping.is_set():
            with self._arrival:
                self._arrival.wait_for(lambda: self._waiting is not None, _GLANCE_SECONDS)
                picture, self._waiting = self._waiting, None
            if picture is not None:
                yield picture


@dataclass(frozen=True, eq=False)
class Still:
    """One picture that is already in memory."""

    label: str
    picture: Picture
    kind = Kind.FILE

    def pictures(self, stopping: Event) -> Iterator[Picture]:
        yield self.picture
