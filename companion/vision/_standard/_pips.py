"""Counting pips, by matching the whole card against the ways in which they are laid out."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from companion.vision._standard._card import HEIGHT, MARGIN, SHRINK, WIDTH
from companion.vision._standard._tiles import Box, Floats, unit_rows

_COLUMNS, _ROWS = WIDTH // SHRINK, HEIGHT // SHRINK

# Each layout gives the heights of the pips in the two side columns, then in the middle one: -1 is the top, 1 the bottom.
_TWO, _THREE, _FOUR = (-1, 1), (-1, 0, 1), (-1, -1 / 3, 1 / 3, 1)
_LAYOUTS: tuple[tuple[tuple[float, ...], tuple[float, ...]], ...] = (
    ((), (0,)),
    ((), _TWO),
    ((), _THREE),
    (_TWO, ()),
    (_TWO, (0,)),
    (_THREE, ()),
    (_THREE, (-0.5,)),
    (_THREE, (0.5,)),
    (_THREE, (-0.5, 0.5)),
    (_FOUR, ()),
    (_FOUR, (0,)),
    (_FOUR, (-2 / 3,)),
    (_FOUR, (2 / 3,)),
    (_FOUR, (-2 / 3, 2 / 3)),
)
_COUNTS = np.array([2 * len(side) + len(middle) for side, middle in _LAYOUTS])
# How far the outer pips lie from the centre, and a pip's radius, in pixels of the small view.
_REACH_ACROSS = (4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5)
_REACH_DOWN = (10.5, 12, 13.5, 15, 16.5, 18, 19.5, 21)
_RADII = (2.2, 3.2, 4.2)
_SHIFTS = (-1.2, 0, 1.2)
_PATCHES = ((7, 8), (10, 11), (13, 14), (7, 14), (9, 18), (11, 22), (14, 24), (17, 26))
_RIM = 2
# An index and the suit sign below it are about this many times as tall as the rank.
_INDEX_LENGTH = 1.9


@dataclass(frozen=True)
class Pips:
    picture: float
    """The correlation with one broad patch of ink, as on a court card or an ornate ace."""
    count: int
    match: float
    """The correlation with the best layout."""
    lead: float
    """Over the best layout of another count. It is near 1 when a whole pip tells them apart."""


def count_pips(small_ink: Floats, rank: Box) -> Pips:
    """`rank` is where the index stands, which is no pip."""
    ink = np.zeros_like(small_ink)
    ink[_RIM:-_RIM, _RIM:-_RIM] = small_ink[_RIM:-_RIM, _RIM:-_RIM]
    across = max(round((rank.right - MARGIN) / SHRINK + 0.5), 1)
    down = max(round((rank.top + _INDEX_LENGTH * rank.height - MARGIN) / SHRINK), 1)
    ink[:down, :across] = ink[:down, -across:] = ink[-down:, :across] = ink[-down:, -across:] = 0
    ink -= ink.mean()
    ink /= np.linalg.norm(ink) + 1e-6
    layouts = _layouts()
    matches = (layouts.across @ ink.T).reshape(len(_RADII), -1, 2 * _ROWS) @ layouts.down * layouts.scale
    by_layout = matches.reshape(-1, len(_LAYOUTS), len(_REACH_DOWN) * len(_SHIFTS)).max(axis=0).max(axis=1)
    picture = float((layouts.patches @ ink.ravel()).max())
    count, match = int(_COUNTS[by_layout.argmax()]), float(by_layout.max())
    if match <= 0:
        return Pips(picture, count, 0, 0)
    rivals = np.maximum(count, _COUNTS) * (1 - (np.maximum(by_layout, 0) / match) ** 2)
    return Pips(picture, count, match, float(rivals[count != _COUNTS].min()))


@dataclass(frozen=True)
class _Layouts:
    """Every layout at every size and shift. Each is columns times rows, so it is kept as those two profiles."""

    across: Floats
    down: Floats
    scale: Floats
    patches: Floats


@cache
def _layouts() -> _Layouts:
    def profile(length: int, places: tuple[float, ...], reach: float, shift: float, radius: float) -> Floats:
        distances = np.arange(length)[:, None] - ((length - 1) / 2 + shift + np.array(places) * reach)
        return np.asarray(np.exp(-(np.abs(distances / radius) ** 3)).sum(axis=1), np.float32)

    across = np.array(
        [
            [
                [profile(_COLUMNS, places, reach, shift, radius) for places in (_TWO, (0,))]
                for reach in _REACH_ACROSS
                for shift in _SHIFTS
            ]
            for radius in _RADII
        ]
    )
    down = np.array(
        [
            [
                [profile(_ROWS, places, reach, shift, 1.15 * radius) for places in layout]
                for layout in _LAYOUTS
                for reach in _REACH_DOWN
                for shift in _SHIFTS
            ]
            for radius in _RADII
        ]
    )
    squares = np.einsum("raij,rdij->rad", across @ across.swapaxes(2, 3), down @ down.swapaxes(2, 3))
    sums = across.sum(axis=3) @ down.sum(axis=3).swapaxes(1, 2)
    scale = 1 / np.sqrt(squares - sums**2 / (_COLUMNS * _ROWS))
    patches = np.array(
        [
            np.outer(profile(_ROWS, (0,), 0, 0, tall), profile(_COLUMNS, (0,), 0, 0, wide)).ravel()
            for wide, tall in _PATCHES
        ]
    )
    return _Layouts(
        across.reshape(-1, _COLUMNS),
        down.reshape(len(_RADII), -1, 2 * _ROWS).swapaxes(1, 2).copy(),
        scale,
        unit_rows(patches - patches.mean(axis=1, keepdims=True)),
    )
