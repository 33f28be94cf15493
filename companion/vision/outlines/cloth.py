"""Cards on a checked or patterned cloth, whose own edges are everywhere. A card is where the pattern stops."""

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.vision.outlines.patches import quad_around
from companion.vision.outlines.quads import NO_QUADS, Quads, areas, grown
from companion.vision.outlines.regions import colour_steps, quantiles, whiteness
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Picture

_ROUND_A_CARD = np.ones((61, 61), np.uint8)
_STROKE = np.ones((3, 3), np.uint8)


def is_patterned(picture: Picture, known: Quads) -> bool:
    """Bold edges over much of the table, with calm between them. A carpet has no calm."""
    steps = colour_steps(picture)[::4, ::4]
    free = np.ones(steps.shape, np.uint8)
    for outline in (known / 4).astype(np.int32):
        cv2.fillConvexPoly(free, outline, (0,))
    if not free.any():
        return False
    calm, bold = np.quantile(steps[free > 0], [Tuning.cloth_calm, 1 - Tuning.cloth_edges])
    return bool(bold > max(Tuning.bold_pattern, Tuning.bold_over_calm * calm))


def calm_regions(picture: Picture) -> Quads:
    """Rough outlines of stretches of one colour that are much larger than the cloth's squares."""
    steps = colour_steps(cv2.blur(picture, (2, 2)))
    [bold] = quantiles(steps, [1 - Tuning.cloth_edges])
    masks = [cv2.threshold(steps, share * bold, 255, cv2.THRESH_BINARY_INV)[1] for share in Tuning.calm_levels]
    return np.concatenate([_among_squares(mask) for mask in (*masks, _paper(picture))])


def _paper(picture: Picture) -> MatLike:
    """A face is not calm, but it is as white as the cloth's palest squares. Its thin strokes are filled in."""
    white = whiteness(picture)
    palest = cv2.blur(cv2.dilate(white, _ROUND_A_CARD), _ROUND_A_CARD.shape)
    paper = cv2.compare(cv2.add(white, (Tuning.off_white,)), palest, cv2.CMP_GT)
    return cv2.morphologyEx(paper, cv2.MORPH_CLOSE, _STROKE)


def _among_squares(mask: MatLike) -> Quads:
    contours = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    sizes = -np.array([cv2.contourArea(contour, True) for contour in contours])
    if len(squares := sizes[sizes > Tuning.least_square]) < Tuning.least_squares:
        return NO_QUADS
    least = max(Tuning.over_a_square * np.median(squares), Tuning.least_region**2)
    large = np.flatnonzero((sizes > least) & (sizes < Tuning.may_be_a_mat * mask.size))
    largest = large[np.argsort(-sizes[large])][: Tuning.most_regions]
    return np.concatenate([NO_QUADS, *(_cards_in(contours[n]) for n in largest)])


def _cards_in(contour: MatLike) -> Quads:
    """A card runs into the squares of its own colour, and through them into the next card. Its core does not."""
    x, y, width, height = cv2.boundingRect(contour)
    region = np.zeros((height + 2, width + 2), np.uint8)
    cv2.drawContours(region, [contour], 0, (255,), cv2.FILLED, offset=(1 - x, 1 - y))
    depth = cv2.distanceTransform(region, cv2.DIST_L2, 5)
    rim = Tuning.core_depth * float(depth.max())
    cores = cv2.findContours((depth > rim).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    cores = [core for core in cores if cv2.contourArea(core) > rim**2 > Tuning.least_square]
    if not cores:
        return NO_QUADS
    quads = np.array([quad_around(cv2.convexHull(core)) for core in cores])
    quads = quads[np.array([cv2.contourArea(core) for core in cores]) > Tuning.core_fill * areas(quads)]
    return grown(quads, np.full(len(quads), rim + 0.5, np.float32)) + np.array([x - 1, y - 1], np.float32)
