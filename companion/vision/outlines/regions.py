"""The quick first look: four-sided regions in a small copy, which is all that cards on a plain table need."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.vision.outlines.quads import NO_QUADS, PREVIOUS, Quads, areas, grown, length, meet
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Picture

_NEIGHBOURS = np.ones((3, 3), np.uint8)


def pale_regions(picture: Picture, known: Quads) -> Quads:
    """What is whiter than the table. A lamp lights one end better than the other, so several levels are tried."""
    white = whiteness(picture)
    table, paper = quantiles(white, Tuning.table_and_paper)
    if paper - table < Tuning.paler_than_table:
        return NO_QUADS
    return _regions(white, (table + share * (paper - table) for share in Tuning.paper_levels), known, 0.5)


def ringed_regions(picture: Picture, known: Quads) -> Quads:
    """What an edge runs all round, whatever its colour: a shadow on a white table, or the print of a coloured card."""
    steps = colour_steps(picture)
    [grain] = quantiles(steps, [Tuning.texture_quantile])
    return _regions(steps, (times * (grain + 1) for times in Tuning.ring_over_grain), known, -0.8)


def whiteness(picture: Picture) -> MatLike:
    blue, green, red = cv2.split(picture)
    least, most = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
    # Hue counts against it, so that paper in shade is still whiter than pine in the light.
    return cv2.medianBlur(cv2.addWeighted(least, 1, most, -Tuning.hue_against_white, 40), 3)


def colour_steps(picture: MatLike) -> MatLike:
    """How much the colour changes round each pixel."""
    blue, green, red = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEIGHBOURS))
    return cv2.max(cv2.max(blue, green), red)


def quantiles(values: MatLike, shares: Sequence[float]) -> list[float]:
    sample = np.sort(values[::4, ::4], axis=None, kind="stable")
    return [float(sample[round(share * (sample.size - 1))]) for share in shares]


def _regions(values: MatLike, levels: Iterable[float], known: Quads, margin: float) -> Quads:
    """Each region as the first level shows it. `margin` is how far its edge lies outside its outermost pixels."""
    found = [known]
    for level in levels:
        for quad in found[-1][areas(found[-1]) < Tuning.may_be_a_mat * values.size].astype(np.int32):
            cv2.fillConvexPoly(values, quad, (0,))
            cv2.polylines(values, [quad], True, (0,), 2)
        found.append(_four_sided(cv2.threshold(values, level, 255, cv2.THRESH_BINARY)[1]))
    quads = np.concatenate(found[1:])[: Tuning.most_regions]
    return grown(quads, np.full(len(quads), margin, np.float32))


def _four_sided(mask: MatLike) -> Quads:
    lines, sizes = [], []
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # Holes wind the other way.
        if (area := -cv2.contourArea(contour, True)) < Tuning.least_region**2:
            continue
        hull = cv2.convexHull(contour)
        if area < Tuning.region_solidity * (size := cv2.contourArea(hull)):
            continue
        corners = cv2.approxPolyDP(hull, Tuning.region_bend * size**0.5, True).reshape(-1, 2).astype(np.float32)
        if len(corners) >= 4:
            # The short sides are rounded corners.
            steps = np.concatenate([corners[1:], corners[:1]]) - corners
            longest = sorted(length(steps).argsort()[-4:])
            lines.append((corners[longest], steps[longest]))
            sizes.append(size)
    if not lines:
        return NO_QUADS
    starts, steps = np.array(lines).swapaxes(0, 1)
    quads = meet(starts, steps, starts[:, PREVIOUS], steps[:, PREVIOUS]) + np.float32(0.5)
    return quads[np.abs(areas(quads) / sizes - 1) < Tuning.region_misfit]
