"""Outlines from the print alone, for a white card on white: on a sheet of paper, or on another card.

A face looks the same upside down, so its blots pair up round its centre. The outline is then turned and sized until
two corners hold an index and the margin is bare.
"""

from typing import Any

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.vision.outlines.plane import Plane
from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import NO_QUADS, Floats, Quads, clear_of, covered, length, top, widths, within
from companion.vision.outlines.tuning import Tuning

_Points = NDArray[np.inexact[Any]]

_CARD_PIXELS = 56  # the width of a card in the reduced picture
_WIDER_THAN_A_PIP = np.ones((23, 23), np.uint8)
_NEARBY = np.ones((5, 5), np.uint8)
_TURNS = np.exp(1j * np.radians(np.arange(0, 180, 3)))
_ANY_WIDTH = np.geomspace(0.62, 1.25, 13)  # of the distance between the furthest two blots that pair up
_KNOWN_WIDTH = np.array([0.96, 1.04])


def find_prints(pyramid: Pyramid, plane: Plane | None, known: Quads) -> Quads:
    usual = (
        float(np.median(widths(known))) / _CARD_PIXELS
        if plane and len(known)
        else pyramid.size.max() / Tuning.print_size
    )
    scale = max(usual, float(pyramid.size.max()) / Tuning.largest_print_view, 1)
    blue, green, red = cv2.split(pyramid.reduced(scale))
    grey = cv2.min(cv2.min(blue, green), red)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _WIDER_THAN_A_PIP)
    ink = cv2.subtract(paper, grey)
    blots, sizes = _blots(ink, paper, known / np.float32(scale))
    blots *= np.float32(scale)

    def sample(values: MatLike, points: Floats) -> Floats:
        spots = (plane.to_picture(points) if plane else points).reshape(-1, points.shape[-2], 2) / scale - 0.5
        found = cv2.remap(values, spots.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return found.reshape(points.shape[:-1]).astype(np.float32)

    aspect = plane.aspect if plane else Tuning.card_aspect
    index, margin, beyond, corners = _layout(aspect)
    spread = cv2.dilate(ink, _NEARBY[:3, :3])
    found, fits = [NO_QUADS], []
    for centre, span in _centres(plane.to_table(blots) if plane else blots, sizes, plane is not None):
        poses = np.outer(_KNOWN_WIDTH if plane else span * _ANY_WIDTH, _TURNS).ravel()

        def places(points: _Points, poses: _Points = poses, centre: complex = centre) -> Floats:
            return (centre + poses[:, None] * points).astype(np.complex64)[..., None].view(np.float32)

        printed = np.minimum(sample(spread, places(index)), sample(spread, places(-index)))
        rim = sample(grey, places(margin))
        # Print is darker than the paper beside it. The table may be far darker than any, but a shadow is not.
        darkness = np.sort(rim, axis=1)[:, [3 * len(margin) // 4]] - Tuning.shade_on_paper
        blemish = np.maximum(darkness, sample(paper, places(margin)) - Tuning.print_ink[0]) - rim
        # Print that pairs up beyond the margin is this card's too, so the outline is too small.
        left_out = np.minimum(sample(ink, places(beyond)), sample(ink, places(-beyond)))
        fit = _inked(printed).mean(axis=1) - Tuning.blemish_cost * _inked(blemish).mean(axis=1)
        fit -= Tuning.blemish_cost * _inked(left_out - Tuning.print_ink[0]).mean(axis=1)
        best = top(fit, Tuning.least_print_fit, 1)
        found.append(plane.to_picture(places(corners, poses[best])) if plane else places(corners, poses[best]))
        fits += fit[best].tolist()
    quads = np.concatenate(found)
    # A few of a card's pips can pass for a smaller card.
    sizes, rivals = widths(quads), np.array(fits) < np.array(fits)[:, None] + Tuning.near_print_fit
    part = rivals & (covered(quads, quads) > Tuning.most_overlap) & (sizes < Tuning.largest_on_mat * sizes[:, None])
    return quads[np.flatnonzero(~part.any(axis=0) & clear_of(known, quads) & pyramid.shows(quads).all(axis=1))]


def _inked(depth: Floats) -> Floats:
    faint, plain = Tuning.print_ink
    return ((depth - faint) / (plain - faint)).clip(0, 1)


def _layout(aspect: float) -> tuple[_Points, ...]:
    """Points in widths from a card's centre: in its index, on its bare margin, just beyond it, and its corners."""
    corner = complex(-0.5, -aspect / 2)
    index = corner + np.add.outer([0.08, 0.11], [0.11j, 0.17j, 0.23j, 0.29j]).ravel()
    side = corner + 0.015 + 1j * np.linspace(0.06, aspect - 0.06, 12)
    end = corner + 0.02j + np.linspace(0.06, 0.94, 9)
    beside_the_pips = corner + 0.09 + 1j * np.linspace(0.48, aspect - 0.42, 6)
    half = np.concatenate([side, end, beside_the_pips])
    corners = np.array([corner, -corner.conjugate(), -corner, corner.conjugate()])
    return index, np.concatenate([half, -half]), np.concatenate([side - 0.11, end - 0.12j]), corners


def _blots(ink: MatLike, paper: MatLike, known: Quads) -> tuple[Floats, Floats]:
    """The middle and size of each blot on pale paper, away from the known cards."""
    peak = cv2.max(cv2.dilate(ink, _NEARBY), 2 * Tuning.print_ink[0] + 10)
    mask = cv2.compare(cv2.add(ink, ink), peak, cv2.CMP_GT)
    _, _, stats, middles = cv2.connectedComponentsWithStats(mask)
    middles, sizes = middles[1:].astype(np.float32) + 0.5, np.sqrt(stats[1:, cv2.CC_STAT_AREA])
    at = middles[:, 1].astype(int), middles[:, 0].astype(int)
    shaded = paper[at] < float(paper.max()) - Tuning.paper_in_shade
    depths = np.where(shaded | (sizes < 2) | within(known, middles, 2).any(axis=0), 0, peak[at].astype(np.float32))
    plain = top(depths, Tuning.plain_blot, 3 * Tuning.most_blots)
    # The pattern of a back pairs up round any point.
    crowds = (length(middles[plain, None] - middles[plain]) < Tuning.crowd_reach).sum(axis=1)
    kept = plain[crowds <= Tuning.crowd][: Tuning.most_blots]
    return middles[kept], sizes[kept]


def _centres(blots: Floats, sizes: Floats, in_widths: bool) -> list[tuple[complex, float]]:
    """The points round which like blots pair up best, each with the distance across its widest pair."""
    one, other = np.triu_indices(len(blots), 1)
    spans, size = length(blots[one] - blots[other]), sizes[one] + sizes[other]
    shortest, longest = Tuning.pair_span if in_widths else np.multiply.outer(Tuning.pair_span_in_blots, size / 2)
    unlike = np.abs(sizes[one] - sizes[other]) / size
    pairs = top(np.where((spans > shortest) & (spans < longest), -unlike, -1), -Tuning.unlike_blots, Tuning.most_pairs)
    middles, spans = ((blots[one[pairs]] + blots[other[pairs]]) / 2) @ np.array([1, 1j], np.complex64), spans[pairs]
    apart = np.abs(middles[:, None] - middles) / spans[:, None]
    agree = (apart < Tuning.same_centre) & (spans <= spans[:, None])
    # Pairs meet by chance in proportion to the area in which they may, so a wide pair needs more of them.
    votes = (agree * (1 - apart / Tuning.same_centre / 2) * size[pairs]).sum(axis=1) / spans
    # In a small or blurred index the rank and its sign are one blot, but then only the span can vouch for the pair.
    votes[spans < Tuning.index_span if in_widths else agree.sum(axis=1) < 2] = 0
    centres: list[tuple[complex, float]] = []
    while len(centres) < Tuning.most_centres and votes.any():
        best = votes.argmax()
        centres.append((complex(middles[agree[best]].mean()), float(spans[best])))
        votes[apart[best] < 2 * Tuning.same_centre] = 0
        votes[apart[best] < Tuning.same_print] /= 3  # Or one busy pattern would take every turn.
    return centres
