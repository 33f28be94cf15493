"""Straight pieces of edge."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.outlines.quads import Flags, Floats

_SHORTEST_SEGMENT = 8


@dataclass(frozen=True)
class Segments:
    """Straight pieces of edge, longest first. Each has its brighter side on the right, as a white card's sides do."""

    starts: Floats
    directions: Floats
    lengths: Floats

    @property
    def ends(self) -> Floats:
        return self.starts + self.directions * self.lengths[:, None]

    @property
    def middles(self) -> Floats:
        return self.starts + self.directions * self.lengths[:, None] / np.float32(2)

    def __getitem__(self, which: Flags | NDArray[np.intp] | slice) -> "Segments":
        return Segments(self.starts[which], self.directions[which], self.lengths[which])

    def __add__(self, other: "Segments") -> "Segments":
        lengths = np.concatenate([self.lengths, other.lengths])
        starts, directions = (
            np.concatenate([self.starts, other.starts]),
            np.concatenate([self.directions, other.directions]),
        )
        return Segments(starts, directions, lengths)[np.argsort(-lengths)]

    def both_ways(self) -> "Segments":
        """Each segment followed by its reverse, for a card that may be darker than the table."""
        return Segments(
            np.stack([self.starts, self.ends], axis=1).reshape(-1, 2),
            np.stack([self.directions, -self.directions], axis=1).reshape(-1, 2),
            self.lengths.repeat(2),
        )


def trace(
    shape: tuple[int, ...],
    pixels: NDArray[np.intp],
    points: NDArray[np.int32],
    gradients: Floats,
    sixteenths: NDArray[np.uint8],
) -> Segments:
    """Burns's method: a run of edge pixels that face into the same eighth of the circle is a line.

    The circle is cut in two ways, so that no line falls on a cut in both. Each pixel votes for its longer run.
    """
    first = _runs(shape, pixels, sixteenths >> 1)
    second = _runs(shape, pixels, (sixteenths + 1 & 15) >> 1)
    runs = np.stack([first, np.where(second, second + first.max(initial=0), 0)])
    sizes = np.bincount(runs.ravel(), minlength=1)
    sizes[0] = 0
    votes = np.bincount(np.where(sizes[runs[0]] >= sizes[runs[1]], runs[0], runs[1]), minlength=len(sizes))
    kept = (sizes >= 0.7 * _SHORTEST_SEGMENT) & (2 * votes > sizes)
    runs = runs.ravel()
    members = np.flatnonzero(kept[runs])
    run = (np.cumsum(kept) - 1)[runs[members]]
    members %= max(len(pixels), 1)
    x, y = points.take(members, axis=0).T.astype(np.float64)
    gx, gy = gradients.take(members, axis=0).T
    mx, my, xx, xy, yy, gx, gy = (
        np.bincount(run, value) / sizes[kept] for value in (x, y, x * x, x * y, y * y, gx, gy)
    )
    xx, xy, yy = xx - mx * mx, xy - mx * my, yy - my * my
    spread = np.hypot(xx - yy, 2 * xy)
    lengths = np.sqrt(6 * (xx + yy + spread))
    wobble = np.sqrt(np.maximum(xx + yy - spread, 0) / 2)
    angle = np.arctan2(2 * xy, xx - yy) / 2
    angle += np.pi * (np.cos(angle) * gy < np.sin(angle) * gx)
    directions = np.stack([np.cos(angle), np.sin(angle)], axis=1)
    starts = np.stack([mx, my], axis=1) - directions * lengths[:, None] / 2
    order = np.argsort(-lengths)
    order = order[((lengths >= _SHORTEST_SEGMENT) & (wobble < 0.45 + 0.012 * lengths))[order]]
    return Segments(*(values[order].astype(np.float32) for values in (starts, directions, lengths)))


def _runs(shape: tuple[int, ...], pixels: NDArray[np.intp], eighths: NDArray[np.integer[Any]]) -> NDArray[np.intp]:
    """A number for each pixel's run, or 0 for the pixels that are dropped to part two runs."""
    image = np.zeros(shape, np.uint8)
    image.ravel()[pixels] = eighths + 1
    parted = cv2.dilate(image, np.ones((3, 3), np.uint8)).take(pixels) != eighths + 1
    image.ravel()[pixels[parted]] = 0
    return cv2.connectedComponents(image)[1].take(pixels).astype(np.intp)
