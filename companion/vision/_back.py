"""Telling a face-down card, whatever its colour and with or without a white border."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision._flatten import flatten
from companion.vision._seen import Outline, Picture

SURE_BACK = 0.6
"""The likeness from which a card with no readable face is taken to be face down."""

_WIDTH, _HEIGHT, _MARGIN = 80, 112, 8
_STRETCHES_PER_SIDE = 8

_Floats = NDArray[np.float32]


def back_likeness(picture: Picture, outline: Outline) -> float:
    """From 0 to 1: whether print covers the whole card, even where a face has bare paper and its indices.

    A number card in full colour passes too, so ask only about cards that showed no face.
    """
    flat = flatten(picture, outline, (_WIDTH, _HEIGHT), _MARGIN).astype(np.float32) + 8
    grey = flat.mean(axis=2, dtype=np.float32)
    smooth = cv2.blur(grey, (5, 5))
    grain = np.abs(grey - smooth) / smooth
    # Four channels: the colour, and how fine a pattern lies on it.
    rings = _rings(np.dstack([flat, grain]).astype(np.float32))
    return max(_bordered(rings), _borderless(rings, flat, float(np.median(grain[20:-20, 20:-20]))))


def _rings(flat: _Floats) -> _Floats:
    """Means by stretch of the card's edge, then by depth from the outside of the margin."""
    depth, start = _MARGIN + 20, _MARGIN + 8
    sides = (flat, flat[::-1], flat.swapaxes(0, 1), flat.swapaxes(0, 1)[::-1])
    strips = [
        cv2.resize(side[:depth, start:-start], (_STRETCHES_PER_SIDE, depth), interpolation=cv2.INTER_AREA)
        for side in sides
    ]
    return np.hstack(strips).swapaxes(0, 1).astype(np.float32)


def _bordered(rings: _Floats) -> float:
    """A pale border with darker print inside it, all the way round."""
    colours = rings[:, :, :3]
    border = colours[:, _MARGIN - 1 : _MARGIN + 7].max(axis=1)
    inside = np.median(colours[:, _MARGIN + 7 : _MARGIN + 16], axis=1)
    darker = 1 - (inside / border).min(axis=1)
    return _ramp(float(np.sort(darker)[1]), 0.06, 0.2)


def _borderless(rings: _Floats, flat: _Floats, grain: float) -> float:
    """One even colour or fine pattern, unlike paper and unlike the table on every side."""
    table, card = rings[:, : _MARGIN - 3], rings[:, _MARGIN + 3 : _MARGIN + 12].mean(axis=1, keepdims=True)
    colour_step = np.abs(np.log(table[..., :3] / card[..., :3])).max(axis=2).mean(axis=1)
    grain_step = (card[..., 3] - table[..., 3]).mean(axis=1)
    stands_out = np.maximum(colour_step, 2 * grain_step).reshape(4, -1).mean(axis=1).min()
    face = flat[_MARGIN + 4 : -_MARGIN - 4, _MARGIN + 4 : -_MARGIN - 4]
    cells = np.log(cv2.resize(face, (9, 13), interpolation=cv2.INTER_AREA))
    blotches = float(np.abs(cells - cv2.blur(cells, (5, 5))).max(axis=2).std())
    colour = face.mean(axis=(0, 1))
    printed = max(_ramp(1 - colour.min() / colour.max(), 0.08, 0.22), _ramp(grain, 0.015, 0.04))
    return min(_ramp(float(stands_out), 0.04, 0.14), _ramp(blotches, 0.06, 0.025), printed)


def _ramp(value: float, none: float, full: float) -> float:
    return float(min(max((value - none) / (full - none), 0), 1))
