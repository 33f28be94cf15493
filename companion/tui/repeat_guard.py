"""Keeps a held, doubled or fumbled key from recording two deals."""

from collections.abc import Callable
from time import monotonic

# Longer than the pause before a held key starts to repeat.
SAME_SEAT_S = 1.2
OTHER_SEAT_S = 0.25


class RepeatGuard:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._presses: dict[int, float] = {}

    def allows(self, seat: int) -> bool:
        """A press that is turned away still counts, so a key can be held for any length of time."""
        now = self._clock()
        calm = all(now - at >= (SAME_SEAT_S if other == seat else OTHER_SEAT_S) for other, at in self._presses.items())
        self.note(seat)
        return calm

    def note(self, seat: int) -> None:
        self._presses[seat] = self._clock()

    def forget(self) -> None:
        self._presses.clear()
