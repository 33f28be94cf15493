"""A picture at every scale, so that a card can be looked at in the detail that suits its size."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.outlines.quads import Flags, Floats
from companion.vision.seen import Picture

_SMALLEST_LEVEL = 100
_CLOSEST_SAMPLES = 0.75  # in pixels of the level that they are taken from
# Lifts the shadows, so that an edge is about as strong there as under the lamp.
_LIFT_KNEE = 60
_LIFT_RANGE = float(np.log1p(255 / _LIFT_KNEE))
_LIFT = (255 * np.log1p(np.arange(256) / _LIFT_KNEE) / _LIFT_RANGE).astype(np.uint8)


def shading(colour: NDArray[np.float64]) -> NDArray[np.float64]:
    """The direction in which a lifted colour moves when more light falls on it."""
    slope: NDArray[np.float64] = 1 - np.exp(-(colour + 1) * _LIFT_RANGE / 255)
    return slope / float(np.linalg.norm(slope))


class Pyramid:
    """All colours come out lifted. Points are in pixels of the whole picture, the first of which spans 0 to 1."""

    def __init__(self, picture: Picture) -> None:
        self.size = np.array(picture.shape[1::-1], np.float32)
        self._levels = [picture]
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
        level = self._level(scale)
        rest = 2**level / scale
        picture = self._levels[level] if rest == 1 else cv2.resize(self._levels[level], None, fx=rest, fy=rest)
        return np.asarray(cv2.LUT(picture, _LIFT), np.uint8)

    def warped(self, to_view: Floats, size: tuple[int, int], scale: float) -> Picture:
        """Another view of the picture, one pixel of which covers about `scale` of the picture's."""
        level = self._level(scale * 1.4)
        from_level = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 0.5**level]])
        view = cv2.warpPerspective(self._levels[level], to_view @ from_level, size, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(cv2.LUT(view, _LIFT), np.uint8)

    def sample(self, x: Floats, y: Floats, spacing: Floats) -> Picture:
        """The colours at these points. Each row of the first axis has its own spacing, which sets the blur."""
        chosen = np.log2(spacing / _CLOSEST_SAMPLES).clip(0, len(self._levels) - 1).astype(int)
        colours = np.empty((*x.shape, 3), np.uint8)
        for level in set(chosen.tolist()):
            rows = np.flatnonzero(chosen == level)
            across, down = (values[rows].reshape(len(rows), -1) * 0.5**level - 0.5 for values in (x, y))
            found = cv2.remap(self._levels[level], across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            colours[rows] = cv2.LUT(found, _LIFT).reshape(-1, *colours.shape[1:])
        return colours

    def _level(self, scale: float) -> int:
        return int(np.clip(np.log2(scale), 0, len(self._levels) - 1))
