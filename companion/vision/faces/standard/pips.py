"""Counting pips, by matching the whole card against their layouts. Lengths are in pixels of the card's small view."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import cast

import numpy as np

from companion.vision.faces.matching import Box, Floats, unit_rows
from companion.vision.faces.standard.card import HEIGHT, MARGIN, SHRINK, WIDTH
from companion.vision.faces.standard.tuning import Tuning

_COLUMNS, _ROWS = WIDTH // SHRINK, HEIGHT // SHRINK

_Places = tuple[float, ...]
_ONE, _TWO, _THREE, _FOUR = (0,), (-1, 1), (-1, 0, 1), (-1, -1 / 3, 1 / 3, 1)
# The heights of the pips in both side columns, then in the middle one: -1 is the top and 1 the bottom.
_LAYOUTS: tuple[tuple[_Places, _Places], ...] = (
    ((), _ONE),
    ((), _TWO),
    ((), _THREE),
    (_TWO, ()),
    (_TWO, _ONE),
    (_THREE, ()),
    (_THREE, (-0.5,)),
    (_THREE, (0.5,)),
    (_THREE, _ONE),
    ((-0.45, 0.45), _THREE),
    (_THREE, (-0.5, 0.5)),
    (_FOUR, ()),
    (_FOUR, _ONE),
    (_FOUR, (-2 / 3,)),
    (_FOUR, (2 / 3,)),
    (_FOUR, (-2 / 3, 2 / 3)),
)
COUNTS = [2 * len(side) + len(middle) for side, middle in _LAYOUTS]
# For each layout, the counts that glare or a finger could reduce to it.
FULLER = [
    frozenset(
        2 * len(more_side) + len(more_middle)
        for more_side, more_middle in _LAYOUTS
        if {*side} <= {*more_side} and {*middle} <= {*more_middle} and (side, middle) != (more_side, more_middle)
    )
    for side, middle in _LAYOUTS
]

# How far from the centre the outer pips lie.
_REACHES_ACROSS = (4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5)
_REACHES_DOWN = (10.5, 12, 13.5, 15, 16.5, 18, 19.5, 21)
_SHIFTS = (-1.2, 0, 1.2)
_RADII = (2.2, 3.2, 4.2)
_TALLNESS = 1.15
# Pips that overlapped would make a blot that matches any picture.
_MIN_REACH_ACROSS, _MIN_REACH_DOWN = 2.0, 4.0
# Half the width and height of pictures, from an ornate ace to a court that fills the card.
_PATCHES = ((7, 8), (10, 11), (13, 14), (7, 14), (9, 18), (11, 22), (14, 24), (17, 26))
# Where a court has its two heads and its body.
_THIRDS, _CENTRE = np.s_[7:14, 20:-20, -14:-7], slice(13, 27)
_RIM = 2
_SMALL_RANK = Box(8, 10, 24, 32)


@dataclass(frozen=True)
class PipLayouts:
    """A column of pips is one profile across times one profile down, so thousands of templates cost little."""

    across: Floats
    down: Floats
    scale: Floats
    patches: Floats

    def match(self, inks: Floats) -> Floats:
        """For each card, the best correlation with each layout. Each one's ink has no mean and unit length."""
        columns = (self.across @ inks.swapaxes(1, 2)).reshape(len(inks), len(_RADII), -1, 2 * _ROWS)
        best = np.zeros((len(inks), self.down.shape[2]), np.float32)
        for radius, (down, scale) in enumerate(zip(self.down, self.scale, strict=True)):
            every = (columns[:, radius].reshape(-1, 2 * _ROWS) @ down).reshape(len(inks), *scale.shape)
            every *= scale
            np.maximum(best, every.max(axis=1), out=best)
        return cast(Floats, best.reshape(len(inks), len(_LAYOUTS), -1).max(axis=2))


@cache
def pip_layouts() -> PipLayouts:
    spreads_across = np.array(list(product(_REACHES_ACROSS, _SHIFTS)))
    spreads_down = np.array(list(product(_REACHES_DOWN, _SHIFTS)))
    # Both are indexed by radius, spread, side or middle column, and pixel.
    across = np.array([_profiles(_COLUMNS, (_TWO, _ONE), spreads_across, radius) for radius in _RADII])
    down = np.array(
        [np.vstack([_profiles(_ROWS, layout, spreads_down, _TALLNESS * r) for layout in _LAYOUTS]) for r in _RADII]
    )
    squares = np.einsum("raij,rdij->rad", across @ across.swapaxes(2, 3), down @ down.swapaxes(2, 3))
    sums = across.sum(axis=3) @ down.sum(axis=3).swapaxes(1, 2)
    radii = np.array(_RADII)[:, None, None]
    apart = (spreads_across[:, :1] >= _MIN_REACH_ACROSS * radii) & (
        np.tile(spreads_down[:, 0], len(_LAYOUTS)) >= _MIN_REACH_DOWN * radii
    )
    centred = np.zeros((1, 2))
    patches = np.array(
        [
            np.outer(_profiles(_ROWS, (_ONE,), centred, tall), _profiles(_COLUMNS, (_ONE,), centred, wide)).ravel()
            for wide, tall in _PATCHES
        ]
    )
    return PipLayouts(
        across.reshape(-1, _COLUMNS),
        down.reshape(len(_RADII), -1, 2 * _ROWS).swapaxes(1, 2).copy(),
        (apart / np.sqrt(squares - sums**2 / (_COLUMNS * _ROWS))).astype(np.float32),
        unit_rows(patches - patches.mean(axis=1, keepdims=True)),
    )


def _profiles(length: int, rows: tuple[_Places, ...], spreads: np.typing.ArrayLike, radius: float) -> Floats:
    """For each (reach, shift) and each row of pips, the ink along one side of the card."""
    reach, shift = np.asarray(spreads).T[..., None, None]
    pixels = np.arange(length)[:, None] - (length - 1) / 2
    profiles = [np.exp(-(np.abs((pixels - shift - reach * np.array(row)) / radius) ** 3)).sum(axis=2) for row in rows]
    # Denormal numbers in the tails would slow every product down.
    return np.stack(profiles, axis=1).round(4).astype(np.float32)


@dataclass(frozen=True)
class Pips:
    count: int
    match: float
    """The correlation with the best layout."""
    lead: float
    """Over the best layout of another count. It is near 1 when a whole pip tells them apart."""
    picture: float
    """The correlation with one broad patch of ink, as on a court card or an ornate ace."""
    compact: bool
    """Whether an end of the card is bare, as beyond an ace's ornament. A court has a head at each."""
    possible: frozenset[int]
    """The counts that match nearly as well as the best."""
    fuller: frozenset[int]
    """The counts that would look like this if some of their pips were hidden."""

    @property
    def counted(self) -> bool:
        return self.match >= max(Tuning.counted_match, self.picture) and self.lead >= Tuning.counted_lead

    @property
    def clean(self) -> bool:
        """Counted, with little other ink on the card."""
        return self.counted and self.match >= Tuning.clean_match

    @property
    def beyond_doubt(self) -> bool:
        """So clean that a blurred index need only not speak against it. A few blots might be anything."""
        return (
            self.clean
            and self.match >= Tuning.perfect_match
            and self.lead >= Tuning.perfect_lead
            and self.count >= Tuning.telling_count
        )

    @property
    def pictured(self) -> bool:
        return not self.clean and self.picture >= max(Tuning.min_picture, self.match - Tuning.picture_slack)


def count_pips(small_inks: Sequence[Floats], rank: Box | None = None) -> list[Pips]:
    """`rank` is where the index stands, if known. The corners are left out as far as it reaches."""
    if not small_inks:
        return []
    rank = rank or _SMALL_RANK
    whole = np.array(small_inks)
    inks = np.zeros_like(whole)
    inks[:, _RIM:-_RIM, _RIM:-_RIM] = whole[:, _RIM:-_RIM, _RIM:-_RIM]
    across = max(round((rank.right - MARGIN) / SHRINK + 0.5), 1)
    down = max(round((rank.top + Tuning.index_length * rank.height - MARGIN) / SHRINK), 1)
    inks[:, :down, :across] = inks[:, :down, -across:] = inks[:, -down:, :across] = inks[:, -down:, -across:] = 0
    rows = inks.reshape(len(inks), -1)
    rows = unit_rows(rows - rows.mean(axis=1, keepdims=True))
    layouts = pip_layouts()
    matches = np.maximum(layouts.match(rows.reshape(inks.shape)), 1e-6)
    top, middle, bottom = (whole[:, third, _CENTRE].mean(axis=(1, 2)) for third in _THIRDS)
    compact = np.minimum(top, bottom) < Tuning.bare_end * middle
    return list(map(_pips, matches.tolist(), (rows @ layouts.patches.T).max(axis=1).tolist(), compact.tolist()))


def _pips(matches: list[float], picture: float, compact: bool) -> Pips:
    match = max(matches)
    count, by_count = COUNTS[matches.index(match)], list(zip(COUNTS, matches, strict=True))
    # One pip in n carries 1/n of the squared correlation.
    lead = min(max(count, other) * (1 - (theirs / match) ** 2) for other, theirs in by_count if other != count)
    least = max(Tuning.counted_match, picture, Tuning.possible_share * match)
    possible = frozenset(other for other, theirs in by_count if theirs >= least)
    return Pips(count, match, lead, picture, compact, possible, FULLER[matches.index(match)])
