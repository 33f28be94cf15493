"""Moves each side of a rough guess onto the straight edge that runs nearest to it."""

from functools import cache

import cv2
import numpy as np

from companion.vision._outlines._pyramid import Pyramid
from companion.vision._outlines._quads import PREVIOUS, Floats, Quads, meet, rightward, sides, unit, widths
from companion.vision._seen import Picture

_ALONG = np.linspace(0.08, 0.92, 16, dtype=np.float32)
_CLEAR_EDGE = 8
_DARK_INSIDE = 0.75
_PULL = 0.3


def step_sizes(quads: Quads) -> Floats:
    """Distances across a side are counted in hundredths of the card's width, but not in slivers of a pixel."""
    return np.maximum(widths(quads) / 100, np.float32(0.7))


def strips(pyramid: Pyramid, quads: Quads, along: Floats, depths: Floats) -> Picture:
    """Shaped (depths, n, 4, along, 3): colours at shares of each side's length, and at steps inward from it."""
    vectors, step = sides(quads), step_sizes(quads)
    inward = rightward(unit(vectors)) * step[:, None, None]
    x, y = (
        (quads[..., k, None] + vectors[..., k, None] * along).reshape(len(quads), 1, -1)
        + inward[..., k].repeat(len(along), axis=1)[:, None] * depths[:, None]
        for k in (0, 1)
    )
    colours = pyramid.sample(x, y, step).reshape(len(quads), len(depths), 4, len(along), 3)
    return np.ascontiguousarray(colours.swapaxes(0, 1))


def rise(before: Picture, after: Picture) -> Floats:
    """How much brighter it gets, in the colour that gains most."""
    gain = cv2.subtract(after.reshape(len(after), -1), before.reshape(len(after), -1)).reshape(after.shape)
    return np.maximum(np.maximum(gain[..., 0], gain[..., 1]), gain[..., 2]).astype(np.float32)


def snap(pyramid: Pyramid, quads: Quads, reach: int) -> Quads:
    """Each end of a side moves by at most `reach` steps."""
    colours = strips(pyramid, quads, _ALONG, np.arange(-reach - 1, reach + 2, dtype=np.float32))
    up, down = rise(colours[:-2], colours[2:]), rise(colours[2:], colours[:-2])
    # A long faint edge must beat a short strong one. Cards are mostly brighter than what is just outside them.
    up, down = np.sqrt(up / (up + _CLEAR_EDGE * 4)), np.sqrt(down / (down + _CLEAR_EDGE * 4))
    evidence = np.maximum(up, _DARK_INSIDE * down).transpose(1, 2, 0, 3).reshape(4 * len(quads), -1)
    ends, weights = _lines(reach)
    shifts = ends[(evidence @ weights).argmax(axis=1)].reshape(-1, 4, 2) * step_sizes(quads)[:, None, None]
    vectors = sides(quads)
    inward = rightward(unit(vectors))
    starts = quads + inward * shifts[..., :1]
    directions = vectors + inward * (shifts[..., 1:] - shifts[..., :1])
    return meet(starts, directions, starts[:, PREVIOUS], directions[:, PREVIOUS])


@cache
def _lines(reach: int) -> tuple[Floats, Floats]:
    """Every line through a strip: the depths of its two ends, and the weights that add up the evidence along it."""
    depths = np.arange(-reach, reach + 1, dtype=np.float32)
    ends = np.array([(a, b) for a in depths for b in depths if abs(a - b) <= 9], np.float32)
    path = ends[:, 0] + (ends[:, 1] - ends[:, 0]) * _ALONG[:, None]
    # A triangle would favour the lines that pass exactly through samples.
    weights = np.exp(-((path - depths[:, None, None]) ** 2))
    weights *= (1 - _PULL * (ends**2).mean(axis=1) / reach**2) / weights.sum(axis=0)
    return ends, weights.reshape(-1, len(ends)).astype(np.float32)
