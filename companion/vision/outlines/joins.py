"""Mends a card's side where the pattern of the table has broken it into pieces."""

import numpy as np

from companion.vision.outlines.quads import cross, dot, length, rightward, unit
from companion.vision.outlines.segments import Segments
from companion.vision.seen import Picture

_MOST_PIECES = 700
_IN_LINE_COSINE = 0.985
_SAME_PAPER = 16
_MARGIN = 2


def with_joins(segments: Segments, picture: Picture) -> Segments:
    """These segments, and one more for each chain of them that runs in line beside the same colour."""
    pieces = segments[:_MOST_PIECES]
    starts, ends, middles, directions, lengths = (
        pieces.starts,
        pieces.ends,
        pieces.middles,
        pieces.directions,
        pieces.lengths,
    )
    i, j = np.divmod(np.flatnonzero(directions @ directions.T > _IN_LINE_COSINE), max(len(lengths), 1))
    gap = length(starts.take(j, axis=0) - ends.take(i, axis=0))
    near = (gap < 3 + 0.7 * (lengths[i] + lengths[j])) & (i != j)
    i, j, gap = i[near], j[near], gap[near]
    way = unit(ends[j] - starts[i])
    stray = np.maximum(np.abs(cross(way, ends[i] - starts[i])), np.abs(cross(way, starts[j] - starts[i])))
    in_line = (stray < 1.5) & (dot(starts[j] - ends[i], directions[i]) > -3)
    i, j, gap, way = i[in_line], j[in_line], gap[in_line], way[in_line]
    spots = (
        np.stack([middles[i], middles[j], *(ends[i] + share * (starts[j] - ends[i]) for share in (0.25, 0.5, 0.75))])
        + _MARGIN * rightward(way)
        + 0.5
    )
    x, y = spots.astype(int).clip(0, np.array(picture.shape[1::-1]) - 1).transpose(2, 0, 1)
    alike = np.flatnonzero(np.ptp(picture[y, x], axis=0).max(axis=1) < _SAME_PAPER)
    following: dict[int, int] = {}
    followers = set()
    for link in alike[np.argsort(gap[alike])]:
        if i[link] not in following and j[link] not in followers:
            following[i[link]] = j[link]
            followers.add(j[link])
    firsts = [piece for piece in following if piece not in followers]
    lasts = []
    for piece in firsts:
        while piece in following:
            piece = following[piece]
        lasts.append(piece)
    spans = ends[lasts] - starts[firsts]
    return segments + Segments(starts[firsts], unit(spans), length(spans))
