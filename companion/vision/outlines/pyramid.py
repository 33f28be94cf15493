"""Sampling a picture at the scale that suits a card's size, above all on both sides of its edges."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.outlines.quads import Flags, Floats, Quads, rightward, sides, unit, widths
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Picture

_SMALLEST_LEVEL = 100
_LIFT_RANGE = float(np.log1p(255 / Tuning.lift_knee))
_LIFT = (255 * np.log1p(np.arange(256) / Tuning.lift_knee) / _LIFT_RANGE).astype(np.uint8)


def shading(colour: NDArray[np.float64]) -> NDArray[np.float64]:
    """The direction in which a lifted colour moves when more light falls on it."""
    slope: NDArray[np.float64] = 1 - np.exp(-(colour + 1) * _LIFT_RANGE / 255)
    return slope / float(np.linalg.norm(slope))


class Pyramid:
    """All colours come out lifted. Points are in pixels of the whole picture, the first of which spans 0 to 1."""

    def __init__(self, picture: Picture) -> None:
        self.size = np.array(picture.shape[1::-1], np.float32)
        self._levels = [picture]
        self._reduced: dict[float, Picture] = {}
        while max(picture.shape) > _SMALLEST_LEVEL and min(picture.shape[:2]) > 8:
            height, width = picture.shape[0] // 2, picture.shape[1] // 2
            half = cv2.resize(picture[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
            picture = np.asarray(half, np.uint8)
            self._levels.append(picture)

    def shows(self, points: Floats) -> Flags:
        x, y = points[..., 0], points[..., 1]
        shown: Flags = (x > 0) & (y > 0) & (x < self.size[0]) & (y < self.size[1])
        return shown

    def reduced(self, scale: float) -> Picture:
        """The picture, smaller by this factor."""
        if scale not in self._reduced:
            level = self._level(scale)
            rest = 2**level / scale
            picture = self._levels[level] if rest == 1 else cv2.resize(self._levels[level], None, fx=rest, fy=rest)
            self._reduced[scale] = np.asarray(cv2.LUT(picture, _LIFT), np.uint8)
        return self._reduced[scale]

    def warped(self, to_view: Floats, size: tuple[int, int], scale: float) -> Picture:
        """Another view of the picture, one pixel of which covers about `scale` of the picture's."""
        level = self._level(scale * 1.4)
        from_level = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 0.5**level]])
        view = cv2.warpPerspective(self._levels[level], to_view @ from_level, size, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(cv2.LUT(view, _LIFT), np.uint8)

    def sample(self, x: Floats, y: Floats, spacing: Floats) -> Picture:
        """The colours at these points. Each row of the first axis has its own spacing, which sets the blur."""
        chosen = np.log2(spacing / Tuning.closest_samples).clip(0, len(self._levels) - 1).astype(int)
        colours = np.empty((*x.shape, 3), np.uint8)
        for level in set(chosen.tolist()):
            rows = np.flatnonzero(chosen == level)
            across, down = (values[rows].reshape(len(rows), -1) * 0.5**level - 0.5 for values in (x, y))
            found = cv2.remap(self._levels[level], across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            colours[rows] = cv2.LUT(found, _LIFT).reshape(-1, *colours.shape[1:])
        return colours

    def _level(self, scale: float) -> int:
        return int(np.clip(np.log2(scale), 0, len(self._levels) - 1))


def step_sizes(quads: Quads, coarseness: float) -> Floats:
    """Distances across a side are counted in hundredths of the card's width, but not in slivers of a pixel."""
    return np.maximum(widths(quads) / 100, np.float32(0.7)) * np.float32(coarseness)


def strip_points(quads: Quads, along: Floats, depths: Floats, coarseness: float) -> tuple[Floats, Floats]:
    """The x and y, shaped (n, depths, 4 * along), at shares of each side's length and at steps inward from it."""
    vectors = sides(quads)
    inward = rightward(unit(vectors)) * step_sizes(quads, coarseness)[:, None, None]
    x, y = (
        (quads[..., k, None] + vectors[..., k, None] * along).reshape(len(quads), 1, -1)
        + inward[..., k].repeat(len(along), axis=1)[:, None] * depths[:, None]
        for k in (0, 1)
    )
    return x, y


def strips(pyramid: Pyramid, quads: Quads, along: Floats, depths: Floats, coarseness: float) -> Picture:
    """The colours at those points, shaped (depths, n, 4, along, 3)."""
    colours = pyramid.sample(*strip_points(quads, along, depths, coarseness), step_sizes(quads, coarseness))
    return np.ascontiguousarray(colours.reshape(len(quads), len(depths), 4, len(along), 3).swapaxes(0, 1))


def rise(before: Picture, after: Picture) -> Floats:
    """How much brighter it gets, in the colour that gains most."""
    return _largest(cv2.subtract(after.reshape(len(after), -1), before.reshape(len(after), -1)), after.shape)


def apart(one: Picture, other: Picture) -> Floats:
    """The difference in the colour that differs most."""
    return _largest(cv2.absdiff(one.reshape(len(one), -1), other.reshape(len(one), -1)), one.shape)


def soft(values: Floats, half: float) -> Floats:
    """Squeezed into 0 to 1, so that a long faint edge counts for more than a short strong one."""
    return values / (values + np.float32(half))


def _largest(differences: cv2.typing.MatLike, shape: tuple[int, ...]) -> Floats:
    blue, green, red = cv2.split(differences.reshape(1, -1, 3))
    return cv2.max(cv2.max(blue, green), red).reshape(shape[:-1]).astype(np.float32)
