"""Rough guesses at cards, put together from straight edges."""

from dataclasses import dataclass

import numpy as np

from companion.vision.outlines.edges import Segments
from companion.vision.outlines.quads import (
    NEXT,
    Flags,
    Floats,
    Quads,
    cross,
    dot,
    length,
    meet,
    sides,
)
from companion.vision.outlines.tuning import Tuning


@dataclass(frozen=True)
class Corners:
    """Where one segment turns right into another. Both arms point away from the corner, with unit length."""

    points: Floats
    back: Floats
    ahead: Floats
    back_reach: Floats
    ahead_reach: Floats


def _find_corners(segments: Segments) -> Corners:
    """The corners with the longest arms."""
    segments = segments[: Tuning.most_segments]
    starts, ends, directions, lengths = segments.starts, segments.ends, segments.directions, segments.lengths
    # A rounded corner leaves a gap, and so does an index that nearly touches the edge.
    reach = 3 + Tuning.corner_gap * lengths
    near = np.abs(ends[:, None, 0] - starts[:, 0]) < reach[:, None] + reach
    near &= np.abs(ends[:, None, 1] - starts[:, 1]) < reach[:, None] + reach
    into, out = np.divmod(np.flatnonzero(near), max(len(lengths), 1))
    turning = cross(directions[into], directions[out]) > Tuning.least_corner_sine
    into, out = into[turning], out[turning]
    points = meet(ends[into], directions[into], starts[out], directions[out])
    back_reach, ahead_reach = dot(points - starts[into], directions[into]), dot(ends[out] - points, directions[out])
    back_gap, ahead_gap = back_reach - lengths[into], ahead_reach - lengths[out]
    overshoot = np.maximum(-back_gap - 0.1 * lengths[into], -ahead_gap - 0.1 * lengths[out])
    merit = np.sqrt(lengths[into] * lengths[out]) - 0.5 * (np.abs(back_gap) + np.abs(ahead_gap))
    best = np.argsort(-merit)
    best = best[((overshoot < 2) & (merit > 2))[best]][: Tuning.most_corners]
    return Corners(points[best], -directions[into[best]], directions[out[best]], back_reach[best], ahead_reach[best])


def propose(segments: Segments, scale: float) -> Quads:
    """`scale` is the size of the pixels in which the segments were traced."""
    corners = _find_corners(Segments(segments.starts / scale, segments.directions, segments.lengths / scale))
    quads = np.concatenate([_from_opposite(corners), _from_adjacent(corners), _from_one(corners)]) * np.float32(scale)
    return quads[card_shaped(quads)]


def card_shaped(quads: Quads) -> Flags:
    """Whether a card could look like this from some seat at the table."""
    along = sides(quads)
    a, b, c, d = (lengths := length(along)).T
    square = cross(along, along[:, NEXT]) > Tuning.least_corner_sine * lengths * lengths[:, NEXT]
    shaped: Flags = square.all(axis=1) & (lengths.min(axis=1) > Tuning.narrowest_card)
    for one, other, ratio in ((a, c, Tuning.most_taper), (b, d, Tuning.most_taper), (a + c, b + d, Tuning.most_oblong)):
        shaped &= (one < ratio * other) & (other < ratio * one)
    return shaped


def _from_opposite(corners: Corners) -> Quads:
    points, back, ahead = corners.points, corners.back, corners.ahead
    facing = (ahead @ ahead.T < -Tuning.parallel_cosine) & (back @ back.T < -Tuning.parallel_cosine)
    i, j = np.divmod(np.flatnonzero(facing), max(len(points), 1))
    reach = corners.back_reach + corners.ahead_reach
    span = points[j] - points[i]
    # The arms must make up a fair part of the way round.
    keep = (
        (i < j) & (dot(span, ahead[i] + back[i]) > 0) & (length(span) < Tuning.diagonal_reach * (reach[i] + reach[j]))
    )
    i, j = i[keep], j[keep]
    second, fourth = meet(points[i], ahead[i], points[j], back[j]), meet(points[i], back[i], points[j], ahead[j])
    return np.stack([points[i], second, points[j], fourth], axis=1)


def _from_adjacent(corners: Corners) -> Quads:
    """Three sides. The fourth is put where the longer arm ends."""
    points, back, ahead = corners.points, corners.back, corners.ahead
    facing = (ahead @ back.T < -0.99) & (back @ ahead.T > Tuning.parallel_cosine)
    i, j = np.divmod(np.flatnonzero(facing), max(len(points), 1))
    span = points[j] - points[i]
    width = dot(span, ahead[i])
    keep = np.abs(cross(span, ahead[i])) < 1 + 0.04 * width
    keep &= (width > 0) & (width < Tuning.side_reach * (corners.ahead_reach[i] + corners.back_reach[j]))
    i, j, width = i[keep], j[keep], width[keep]
    depth = (np.maximum(corners.back_reach[i], corners.ahead_reach[j]) + 0.04 * width)[:, None]
    return np.stack([points[i], points[j], points[j] + depth * ahead[j], points[i] + depth * back[i]], axis=1)


def _from_one(corners: Corners) -> Quads:
    rounding = 0.04 * np.minimum(corners.back_reach, corners.ahead_reach)
    back = corners.back * (corners.back_reach + rounding)[:, None]
    ahead = corners.ahead * (corners.ahead_reach + rounding)[:, None]
    return corners.points[:, None] + np.stack([0 * back, ahead, ahead + back, back], axis=1)
