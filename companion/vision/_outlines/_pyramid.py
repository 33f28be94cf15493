"""A picture at every scale, so that a card can be looked at in the detail that suits its size."""

import cv2
import numpy as np

from companion.vision._outlines._quads import Floats
from companion.vision._seen import Picture

_LARGEST = 2000
_SMALLEST = 120
# Lifts the shadows, so that an edge is about as strong there as under the lamp.
_LIFT = (255 * np.log1p(np.arange(256) / 60) / np.log1p(255 / 60)).astype(np.uint8)


class Pyramid:
    """Points are in pixels of the whole picture, where the first pixel spans 0 to 1."""

    def __init__(self, picture: Picture) -> None:
        self.size = np.array(picture.shape[1::-1], np.float32)
        self.levels = [picture]
        while max(picture.shape) > _SMALLEST and min(picture.shape[:2]) > 8:
            height, width = picture.shape[0] // 2, picture.shape[1] // 2
            picture = cv2.resize(picture[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
            self.levels.append(picture)

    def level_within(self, pixels: int) -> int:
        """The first level with no side longer than this."""
        return min(sum(max(level.shape) > pixels for level in self.levels), len(self.levels) - 1)

    def lifted(self, level: int) -> Picture:
        return cv2.LUT(self.levels[level], _LIFT)

    def sample(self, x: Floats, y: Floats, spacing: Floats) -> Picture:
        """The lifted colours at these points. Each row of the first axis has its own spacing, which sets the blur."""
        chosen = np.log2(spacing / 0.75).clip(0, len(self.levels) - 1).astype(int)
        colours = np.empty((*x.shape, 3), np.uint8)
        for level in set(chosen.tolist()):
            rows = np.flatnonzero(chosen == level)
            across, down = (values[rows].reshape(len(rows), -1) * 0.5**level - 0.5 for values in (x, y))
            found = cv2.remap(self.levels[level], across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            colours[rows] = cv2.LUT(found, _LIFT).reshape(-1, *colours.shape[1:])
        return colours
