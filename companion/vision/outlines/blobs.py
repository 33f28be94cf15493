"""Broad stretches of paper, for a cloth so finely patterned that its edges drown the cards'."""

import cv2
import numpy as np

from companion.vision.outlines.quads import NO_QUADS, Quads, areas
from companion.vision.seen import Picture

_BRUSHES = (5, 9, 15)  # in pixels: each wipes out the pale parts of a pattern up to that size
_LEAST_WIDTH = 18
_LEAST_FILL = 0.8
_MOST_BLOBS = 8


def find_blobs(picture: Picture) -> Quads:
    """Rough outlines. Cards with few pips show best, and one is enough to learn the size of the others."""
    whiteness = cv2.min(cv2.min(*(channels := cv2.split(picture))[:2]), channels[2])
    found = [NO_QUADS]
    for brush in _BRUSHES:
        broad = cv2.erode(whiteness, np.ones((brush, brush), np.uint8))
        usual, palest = np.percentile(broad[::3, ::3], [40, 99])
        paper = cv2.threshold(broad, usual + 0.6 * (palest - usual), 255, cv2.THRESH_BINARY)[1]
        paper = cv2.dilate(paper, np.ones((brush, brush), np.uint8))
        contours = cv2.findContours(paper, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        hulls = [cv2.convexHull(contour) for contour in contours if cv2.contourArea(contour) > _LEAST_WIDTH**2]
        quads = np.array([_quad_around(hull) for hull in hulls], np.float32).reshape(-1, 4, 2)
        fill = np.array([cv2.contourArea(hull) for hull in hulls]) / np.maximum(areas(quads), 1)
        found.append(quads[np.argsort(-fill)[: min(np.count_nonzero(fill > _LEAST_FILL), _MOST_BLOBS)]])
    return np.concatenate(found) + np.float32(0.5)


def _quad_around(hull: cv2.typing.MatLike) -> Quads:
    """The parallelogram of least area that holds the hull."""
    angles = np.arange(0, np.pi, np.pi / 90)
    normals = np.stack([np.cos(angles), np.sin(angles)])
    reach = hull.reshape(-1, 2) @ normals
    low, high = reach.min(axis=0), reach.max(axis=0)
    sines = np.maximum(np.sin(angles - angles[:, None]), 1e-6)
    first, second = np.unravel_index(np.argmin(np.outer(high - low, high - low) / sines), sines.shape)
    limits = [
        [low[first], high[first], high[first], low[first]],
        [low[second], low[second], high[second], high[second]],
    ]
    return np.linalg.solve(normals[:, [first, second]].T, limits).T.astype(np.float32)
