"""Rough outlines that need no clean edge, for cards on a carpet or on a finely patterned cloth."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.vision.outlines.plane import Plane
from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import NO_QUADS, Floats, Quads, areas, clear_of, widths
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Picture

_WIDTH = 14  # of a card, in pixels of the view from above
_BAND = 2  # the depth of the strips that are compared across each side
_SOFT = (np.arange(256) / (np.arange(256) + Tuning.clear_contrast)).astype(np.float32)


def find_blobs(picture: Picture) -> Quads:
    """Rough outlines. Cards with few pips show best, and one is enough to learn the size of the others."""
    whiteness = cv2.min(cv2.min(*(channels := cv2.split(picture))[:2]), channels[2])
    found = [NO_QUADS]
    for brush in Tuning.brushes:
        broad = cv2.erode(whiteness, np.ones((brush, brush), np.uint8))
        usual, palest = np.percentile(broad[::3, ::3], [40, 99])
        paper = cv2.threshold(broad, usual + Tuning.paper_level * (palest - usual), 255, cv2.THRESH_BINARY)[1]
        paper = cv2.dilate(paper, np.ones((brush, brush), np.uint8))
        contours = cv2.findContours(paper, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        hulls = [
            cv2.convexHull(contour) for contour in contours if cv2.contourArea(contour) > Tuning.least_blob_width**2
        ]
        quads = np.array([quad_around(hull) for hull in hulls], np.float32).reshape(-1, 4, 2)
        fill = np.array([cv2.contourArea(hull) for hull in hulls]) / np.maximum(areas(quads), 1)
        found.append(quads[np.argsort(-fill)[: min(np.count_nonzero(fill > Tuning.least_fill), Tuning.most_blobs)]])
    return np.concatenate(found) + np.float32(0.5)


def quad_around(hull: cv2.typing.MatLike) -> Quads:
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


def find_patches(pyramid: Pyramid, plane: Plane, known: Quads) -> Quads:
    """Rough outlines near the known cards, turned the way that those are."""
    on_table = plane.to_table(known)
    low, high = on_table.min(axis=(0, 1)) - Tuning.patch_reach, on_table.max(axis=(0, 1)) + Tuning.patch_reach
    size = np.minimum((high - low) * _WIDTH, Tuning.largest_view).astype(int)
    zoom = np.array([[_WIDTH, 0, -_WIDTH * low[0]], [0, _WIDTH, -_WIDTH * low[1]], [0, 0, 1]])
    view = pyramid.warped(zoom @ plane.matrix, (int(size[0]), int(size[1])), float(widths(known).mean()) / _WIDTH)
    height = round(_WIDTH * plane.aspect)
    standing = _standing_out(view, height)
    standing += Tuning.in_row_bonus * _beside(
        np.rint((on_table.mean(axis=1) - low) * _WIDTH).astype(int), standing.shape, height
    )
    peaks = (standing > Tuning.least_standing) & (standing == cv2.dilate(standing, np.ones((5, 5), np.uint8)))
    y, x = np.divmod(np.flatnonzero(peaks), peaks.shape[1])
    best = np.argsort(-standing[y, x])
    origins = np.stack([x, y], axis=1)[best] + _BAND - 0.5
    corners = origins[:, None] + np.array([[0, 0], [_WIDTH, 0], [_WIDTH, height], [0, height]])
    patches = plane.to_picture((corners / _WIDTH + low).astype(np.float32))
    return patches[pyramid.shows(patches.mean(axis=1)) & clear_of(known, patches)][: Tuning.most_patches]


def _beside(centres: NDArray[np.int_], shape: tuple[int, ...], height: int) -> Floats:
    """1 where a patch would be the next in a known card's row or column."""
    places = np.zeros(shape, np.float32)
    for x, y in (centres - [_WIDTH // 2 + _BAND, height // 2 + _BAND]).tolist():
        for sign in (-1, 1):
            cv2.rectangle(
                places,
                (x + sign * _WIDTH, y - 2),
                (x + sign * (_WIDTH + Tuning.widest_row_gap), y + 2),
                (1,),
                cv2.FILLED,
            )
            cv2.rectangle(
                places,
                (x - 2, y + sign * height),
                (x + 2, y + sign * (height + Tuning.widest_row_gap)),
                (1,),
                cv2.FILLED,
            )
    return places


def _standing_out(view: Picture, height: int) -> Floats:
    """For a card whose outer strips start at each pixel: its contrast all round, less the unevenness of its rim."""
    rows, columns = view.shape[0] - height - 2 * _BAND, view.shape[1] - _WIDTH - 2 * _BAND
    level = cv2.blur(view, (_WIDTH - 2, _BAND), anchor=(0, 0))[:, _BAND + 1 :]
    upright = cv2.blur(view, (_BAND, height - 2), anchor=(0, 0))[_BAND + 1 :]
    strips = [level[y : y + rows, :columns] for y in (0, _BAND, height + _BAND, height)]
    strips += [upright[:rows, x : x + columns] for x in (0, _BAND, _WIDTH + _BAND, _WIDTH)]
    outer, inner = strips[::2], strips[1::2]
    contrasts = [_unlike(*pair) for pair in zip(outer, inner, strict=True)]
    uneven = _unlike(inner[0], inner[1]) + _unlike(inner[2], inner[3]) + _unlike(inner[0], inner[2])
    standing: Floats = (sum(contrasts) / 4 + np.minimum.reduce(contrasts)) / 2 - uneven / 8
    return standing


def _unlike(a: MatLike, b: MatLike) -> Floats:
    blue, green, red = cv2.split(cv2.absdiff(a, b))
    return np.asarray(cv2.LUT(cv2.max(cv2.max(blue, green), red), _SOFT), np.float32)
