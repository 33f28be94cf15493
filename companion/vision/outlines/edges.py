"""The straight edges of a picture."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.vision.outlines.joins import with_joins
from companion.vision.outlines.quads import Floats, Quads, rightward, sides, unit, widths
from companion.vision.outlines.segments import Segments, trace
from companion.vision.seen import Picture

_FAINTEST_EDGE = 5
_PLAIN_EDGE = 45
_EDGE_OVER_TEXTURE = 1.6
_USUAL_SHARE = 0.4  # of the pixels have a weaker gradient than the usual one
_SAMPLES = np.linspace(0.1, 0.9, 10, dtype=np.float32)[:, None]

# An edge that runs on past the corners belongs to the table's pattern, and counts against a quad.
_WITH_BEYOND = np.array([-0.1, 1.1, *_SAMPLES.ravel()], np.float32)[:, None, None]
_SUPPORT_WEIGHTS = np.array([-0.12, -0.12, *[1 / len(_SAMPLES)] * len(_SAMPLES)], np.float32)
_QUARTERS = np.full(4, 0.25, np.float32)


class Edges:
    def __init__(self, picture: Picture, scale: float) -> None:
        """The picture comes reduced by `scale`. Segments and quads are in pixels of the whole picture."""
        self._picture, self.scale = picture, scale
        dx, dy, texture = _gradients(picture)
        low = float(np.clip(_EDGE_OVER_TEXTURE * texture, _FAINTEST_EDGE, _PLAIN_EDGE))
        found = cv2.findNonZero(cv2.Canny(dx, dy, low, 2 * low, L2gradient=True))
        points = np.empty((0, 2), np.int32) if found is None else np.asarray(found, np.int32).reshape(-1, 2)
        pixels = points[:, 1].astype(np.intp) * dx.shape[1] + points[:, 0]
        gradients = np.stack([dx.take(pixels), dy.take(pixels)], axis=1).astype(np.float32)
        sixteenths = _sixteenths(gradients)
        lines = with_joins(trace(dx.shape, pixels, points, gradients, sixteenths), picture)
        self.segments = Segments((lines.starts + 0.5) * self.scale, lines.directions, lines.lengths * self.scale)
        self._facing = _facing_map(dx.shape, pixels, sixteenths)

    def evenness(self, quads: Quads) -> Floats:
        """From 0 to 1: how little the colour changes along the margin just inside the sides."""
        if not len(quads):
            return np.empty(0, np.float32)
        quads = quads / self.scale
        along = sides(quads)
        starts = quads + rightward(unit(along)) * (1 + 0.025 * widths(quads))[:, None, None] - 0.5
        x, y = (starts[..., k].ravel() + _SAMPLES * along[..., k].ravel() for k in (0, 1))
        margin = cv2.remap(self._picture, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        change = cv2.cvtColor(cv2.absdiff(margin[1:], margin[:-1]), cv2.COLOR_BGR2GRAY).astype(np.float32)
        evenness: Floats = (12 / (12 + change)).mean(axis=0).reshape(-1, 4).mean(axis=1)
        return evenness

    def support(self, quads: Quads, either_way: bool) -> Floats:
        """The share of each outline that runs along an edge. A quick test, good to a pixel or two."""
        quads = quads / self.scale
        along = sides(quads)
        height, width = self._facing.shape
        x = (quads[..., 0] + _WITH_BEYOND * along[..., 0]).astype(np.int32)
        y = (quads[..., 1] + _WITH_BEYOND * along[..., 1]).astype(np.int32)
        facing = self._facing.take(y.clip(0, height - 1) * width + x.clip(0, width - 1))
        nearest = (_sixteenths(rightward(along)) + 1) // 2
        wanted = (1 << nearest % 8) | (1 << (nearest - 1) % 8)
        if either_way:
            wanted |= wanted << 4 | wanted >> 4
        share: Floats = (_SUPPORT_WEIGHTS @ (facing & wanted != 0).reshape(len(facing), -1)).reshape(-1, 4) @ _QUARTERS
        return share


def _gradients(picture: Picture) -> tuple[NDArray[np.int16], NDArray[np.int16], float]:
    """The gradient of whichever colour changes most at each pixel, and its usual size."""
    best, *others = map(_gradient, cv2.split(picture))
    for other in others:
        stronger = cv2.compare(other[2], best[2], cv2.CMP_GT)
        for new, kept in zip(other, best, strict=True):
            cv2.copyTo(new, stronger, kept)
    dx, dy, size = (np.asarray(part, np.int16) for part in best)
    sample = size[::8, ::8]
    return dx, dy, float(np.sort(sample, axis=None)[round(_USUAL_SHARE * (sample.size - 1))])


def _gradient(channel: MatLike) -> tuple[MatLike, MatLike, MatLike]:
    dx, dy = cv2.spatialGradient(cv2.GaussianBlur(channel, (3, 3), 0))
    return dx, dy, np.abs(dx) + np.abs(dy)


def _sixteenths(vectors: Floats) -> NDArray[np.uint8]:
    """Which sixteenth of the circle each vector points into."""
    return (np.arctan2(vectors[..., 1], vectors[..., 0]) * np.float32(8 / np.pi) + 16).astype(np.uint8) & np.uint8(15)


def _facing_map(shape: tuple[int, ...], pixels: NDArray[np.intp], sixteenths: NDArray[np.uint8]) -> Picture:
    """At each pixel, one bit for each eighth of the circle that an edge within two pixels faces."""
    facing = np.zeros(shape, np.uint8)
    flat = facing.ravel()
    flat[pixels] = 1 << (sixteenths >> 1)
    for step in (1, shape[1]):
        for _ in range(2):
            before = flat.copy()
            flat[step:] |= before[:-step]
            flat[:-step] |= before[step:]
    return facing
