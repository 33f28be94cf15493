"""Moves each side of a rough guess onto the straight edge that runs nearest to it."""

from functools import cache

import numpy as np

from companion.vision.outlines.pyramid import Pyramid, rise, soft, step_sizes, strip_points, strips
from companion.vision.outlines.quads import PREVIOUS, Floats, Quads, grown, meet, rightward, sides, unit
from companion.vision.outlines.tuning import Tuning

_ALONG = np.linspace(0.08, 0.92, 16, dtype=np.float32)


def snap(pyramid: Pyramid, quads: Quads, reach: int, coarseness: float) -> Quads:
    """Each end of a side moves by at most `reach` steps."""
    if not len(quads):
        return quads
    colours = strips(pyramid, quads, _ALONG, np.arange(-reach - 1, reach + 2, dtype=np.float32), coarseness)
    up, down = rise(colours[:-2], colours[2:]), rise(colours[2:], colours[:-2])
    # Cards are mostly brighter than what is just outside them.
    up, down = np.sqrt(soft(up, Tuning.clear_edge)), np.sqrt(soft(down, Tuning.clear_edge))
    evidence = np.maximum(up, Tuning.dark_inside * down)
    _add_picture_edge(evidence, pyramid, quads, reach, coarseness)
    evidence = evidence.transpose(1, 2, 0, 3).reshape(4 * len(quads), -1)
    ends, weights = _lines(reach)
    shifts = ends[(evidence @ weights).argmax(axis=1)].reshape(-1, 4, 2) * step_sizes(quads, coarseness)[:, None, None]
    vectors = sides(quads)
    inward = rightward(unit(vectors))
    starts = quads + inward * shifts[..., :1]
    directions = vectors + inward * (shifts[..., 1:] - shifts[..., :1])
    return meet(starts, directions, starts[:, PREVIOUS], directions[:, PREVIOUS])


def _add_picture_edge(evidence: Floats, pyramid: Pyramid, quads: Quads, reach: int, coarseness: float) -> None:
    """A card that touches the picture's edge has nothing else to show where that side is."""
    steps = step_sizes(quads, coarseness)
    near = ~pyramid.shows(grown(quads, 2 * steps)).all(axis=1)
    if near.any():
        depths = np.arange(-reach - 1, reach + 2, dtype=np.float32)
        shown = pyramid.shows(np.stack(strip_points(quads[near], _ALONG, depths, coarseness), axis=-1))
        entering = (shown[:, 2:] & ~shown[:, :-2]).reshape(int(near.sum()), -1, 4, len(_ALONG)).swapaxes(0, 1)
        evidence[:, near] = np.maximum(evidence[:, near], Tuning.picture_edge * entering)


@cache
def _lines(reach: int) -> tuple[Floats, Floats]:
    """Every line through a strip: the depths of its two ends, and the weights that add up the evidence along it."""
    depths = np.arange(-reach, reach + 1, dtype=np.float32)
    ends = np.array([(a, b) for a in depths for b in depths if abs(a - b) <= Tuning.steepest_snap], np.float32)
    path = ends[:, 0] + (ends[:, 1] - ends[:, 0]) * _ALONG[:, None]
    # Gaussian weights, because linear interpolation would favour lines that pass exactly through samples.
    weights = np.exp(-((path - depths[:, None, None]) ** 2))
    weights *= (1 - Tuning.pull * (ends**2).mean(axis=1) / reach**2) / weights.sum(axis=0)
    return ends, weights.reshape(-1, len(ends)).astype(np.float32)
