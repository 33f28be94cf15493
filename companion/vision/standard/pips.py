"""Counting pips, by matching the whole card against the ways in which they are laid out."""

from dataclasses import dataclass

import numpy as np

from companion.vision.standard.card import MARGIN, SHRINK
from companion.vision.standard.pip_layouts import COUNTS, FULLER, pip_layouts
from companion.vision.standard.tiles import Box, Floats

_RIM = 2
_SMALL_RANK = Box(8, 10, 24, 32)
# A rank and the suit sign below it are about this many times as tall as the rank.
_INDEX_LENGTH = 1.9

_MIN_MATCH, _CLEAN_MATCH, _PERFECT_MATCH = 0.5, 0.78, 0.82
_MIN_LEAD, _FULL_LEAD = 0.4, 0.85
_TELLING_COUNT = 3
_NEARLY = 0.88
_MIN_PICTURE, _PICTURE_SLACK = 0.44, 0.08


@dataclass(frozen=True)
class Pips:
    count: int
    match: float
    """The correlation with the best layout."""
    lead: float
    """Over the best layout of another count. It is near 1 when a whole pip tells them apart."""
    picture: float
    """The correlation with one broad patch of ink, as on a court card or an ornate ace."""
    possible: frozenset[int]
    """The counts that match nearly as well as the best."""
    fuller: frozenset[int]
    """The counts that would look like this if some of their pips were hidden."""

    @property
    def counted(self) -> bool:
        return self.match >= max(_MIN_MATCH, self.picture) and self.lead >= _MIN_LEAD

    @property
    def clean(self) -> bool:
        """Counted, with little other ink on the card."""
        return self.counted and self.match >= _CLEAN_MATCH

    @property
    def beyond_doubt(self) -> bool:
        """So clean that a blurred index need only not speak against it. A few blots might be anything."""
        return self.clean and self.match >= _PERFECT_MATCH and self.lead >= _FULL_LEAD and self.count >= _TELLING_COUNT

    @property
    def pictured(self) -> bool:
        return not self.clean and self.picture >= max(_MIN_PICTURE, self.match - _PICTURE_SLACK)


def count_pips(small_ink: Floats, rank: Box | None = None) -> Pips:
    """`rank` is where the index stands, if known. The corners are left out as far as it reaches."""
    rank = rank or _SMALL_RANK
    ink = np.zeros_like(small_ink)
    ink[_RIM:-_RIM, _RIM:-_RIM] = small_ink[_RIM:-_RIM, _RIM:-_RIM]
    across = max(round((rank.right - MARGIN) / SHRINK + 0.5), 1)
    down = max(round((rank.top + _INDEX_LENGTH * rank.height - MARGIN) / SHRINK), 1)
    ink[:down, :across] = ink[:down, -across:] = ink[-down:, :across] = ink[-down:, -across:] = 0
    ink -= ink.mean()
    ink /= np.linalg.norm(ink) + 1e-6
    layouts = pip_layouts()
    matches = np.maximum(layouts.match(ink), 1e-6)
    count, match = int(COUNTS[matches.argmax()]), float(matches.max())
    # One pip in n carries 1/n of the squared correlation.
    leads = np.maximum(count, COUNTS) * (1 - (matches / match) ** 2)
    picture = float((layouts.patches @ ink.ravel()).max())
    possible = frozenset(COUNTS[matches >= max(_MIN_MATCH, picture, _NEARLY * match)].tolist())
    return Pips(count, match, float(leads[count != COUNTS].min()), picture, possible, FULLER[matches.argmax()])
