"""Telling a face-down card, whatever its colour and with or without a white border."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.flatten import flatten
from companion.vision.seen import Outline, Picture

SURE_BACK = 0.6
"""The likeness from which a card with no readable face is taken to be face down."""

_Floats = NDArray[np.float32]

_WIDTH, _HEIGHT, _MARGIN = 80, 112, 8
_STRETCHES_PER_SIDE = 8
_DEPTH = _MARGIN + 20
# Keeps noise in black print from looking like a pattern.
_BLACK_LEVEL = 8

# Bands along the card's edge, by depth from the outside of the margin.
_TABLE = slice(0, _MARGIN - 3)
_BORDER = slice(_MARGIN - 1, _MARGIN + 7)
_RIM = slice(_MARGIN + 3, _MARGIN + 12)
_PRINT = slice(_MARGIN + 7, _MARGIN + 16)
_OUTER_PRINT, _INNER_PRINT = slice(_MARGIN + 7, _MARGIN + 13), slice(_MARGIN + 13, _DEPTH)

# Each pair is the value of a measure that says "no back", then the one that says "a back".
_DARKER_THAN_BORDER = (0.05, 0.17)
_FAR_DARKER_THAN_BORDER = (0.25, 0.45)
_EVENNESS = (0.35, 0.62)
_BORDER_FLICKER = (0.11, 0.055)
_STEP_FROM_TABLE = (0.04, 0.14)
_BLOTCHES = (0.06, 0.025)
_SATURATION = (0.08, 0.22)
_GRAIN = (0.015, 0.04)


def back_likeness(picture: Picture, outline: Outline) -> float:
    """From 0 to 1: whether print covers the whole card, even where a face has bare paper and its indices.

    A number card in full colour passes too, so ask only about cards that showed no face.
    """
    flat = flatten(picture, outline, (_WIDTH, _HEIGHT), _MARGIN).astype(np.float32) + _BLACK_LEVEL
    colours = _round_the_edge(flat)
    bordered = _bordered(colours)
    return bordered if bordered == 1 else max(bordered, _borderless(flat, colours))


def _round_the_edge(flat: _Floats) -> _Floats:
    """Means by stretch of the card's edge, then by depth."""
    start, turned = 2 * _MARGIN, flat.swapaxes(0, 1)
    strips = [
        cv2.resize(side[:_DEPTH, start:-start], (_STRETCHES_PER_SIDE, _DEPTH), interpolation=cv2.INTER_AREA)
        for side in (flat, flat[::-1], turned, turned[::-1])
    ]
    return np.hstack(strips).swapaxes(0, 1).astype(np.float32)


def _bordered(colours: _Floats) -> float:
    """A plain pale border with darker print inside it, all the way round."""
    border = colours[:, _BORDER].max(axis=1)

    def darker(band: slice) -> _Floats:
        middle = np.sort(colours[:, band], axis=1)[:, (band.stop - band.start) // 2]
        return np.asarray(1 - (middle / border).min(axis=1))

    # The palest stretch or two may be glare.
    palest, most = np.sort(darker(_PRINT))[[1, _STRETCHES_PER_SIDE // 2]]
    if most <= _DARKER_THAN_BORDER[0]:
        return 0
    # A court that fills its card still has gaps of paper, and a checked cloth has no steady border.
    deep = np.sort(np.minimum(darker(_OUTER_PRINT), darker(_INNER_PRINT)))
    evenness = deep[2] / max(deep[len(deep) // 2], 1e-3)
    flicker = np.abs(np.diff(np.log(border).reshape(4, -1, 3), axis=1)).mean()
    evenly_printed = min(_ramp(palest, _DARKER_THAN_BORDER), _ramp(evenness, _EVENNESS))
    return min(max(evenly_printed, _ramp(most, _FAR_DARKER_THAN_BORDER)), _ramp(flicker, _BORDER_FLICKER))


def _borderless(flat: _Floats, colours: _Floats) -> float:
    """One even colour or fine pattern, unlike paper and unlike the table on every side."""
    inside = np.s_[_MARGIN + 4 : -_MARGIN - 4, _MARGIN + 4 : -_MARGIN - 4]
    cells = np.log(cv2.resize(flat[inside], (9, 13), interpolation=cv2.INTER_AREA))
    even = _ramp(np.abs(cells - cv2.blur(cells, (5, 5))).max(axis=2).std(), _BLOTCHES)
    if not even:
        return 0
    grey = np.asarray(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY), np.float32)
    grain = np.abs(grey / cv2.blur(grey, (5, 5)) - 1).astype(np.float32)
    grains = _round_the_edge(grain)
    colour_step = np.abs(np.log(colours[:, _TABLE].mean(axis=1) / colours[:, _RIM].mean(axis=1))).max(axis=1)
    grain_step = grains[:, _RIM].mean(axis=1) - grains[:, _TABLE].mean(axis=1)
    step = np.maximum(colour_step, 2 * grain_step).reshape(4, -1).mean(axis=1).min()
    colour = np.exp(cells.mean(axis=(0, 1)))
    printed = max(_ramp(1 - colour.min() / colour.max(), _SATURATION), _ramp(np.median(grain[inside]), _GRAIN))
    return min(even, printed, _ramp(step, _STEP_FROM_TABLE))


def _ramp(value: float | np.floating, span: tuple[float, float]) -> float:
    return min(max((float(value) - span[0]) / (span[1] - span[0]), 0.0), 1.0)
