"""The colours on both sides of a quad's edges."""

import cv2
import numpy as np

from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import Floats, Quads, rightward, sides, unit, widths
from companion.vision.seen import Picture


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
