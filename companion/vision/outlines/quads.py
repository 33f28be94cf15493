"""Geometry on many four-cornered shapes at once, and the shape that a card has when seen at a slant."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.vision.outlines.tuning import Tuning

Floats = NDArray[np.floating[Any]]
"""Mostly float32. NumPy's annotations lose track of the precision in arithmetic."""

Flags = NDArray[np.bool_]

Quads = Floats
"""Shaped (n, 4, 2): corners in pixels, clockwise on screen."""

NO_QUADS: Quads = np.empty((0, 4, 2), np.float32)
NEXT = np.array([1, 2, 3, 0])
PREVIOUS = np.array([3, 0, 1, 2])
_COMPASS = np.array([np.cos(np.arange(12) * np.pi / 6), np.sin(np.arange(12) * np.pi / 6)], np.float32)


def _complex(vectors: Floats) -> NDArray[np.complex64]:
    """NumPy is slow along an axis of two, and quick with the same memory as complex numbers."""
    return np.ascontiguousarray(vectors, np.float32).view(np.complex64)[..., 0]


def cross(a: Floats, b: Floats) -> Floats:
    """Positive where b points clockwise of a on screen."""
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def dot(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]


def length(vectors: Floats) -> Floats:
    return np.abs(_complex(vectors))


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(length(vectors), np.float32(1e-6))[..., None]


def rightward(vectors: Floats) -> Floats:
    """Turned a quarter clockwise: from a quad's side, that is inward."""
    return (_complex(vectors) * np.complex64(1j))[..., None].view(np.float32)


def sides(quads: Quads) -> Floats:
    """Side k runs from corner k to the next."""
    return quads.take(NEXT, axis=1) - quads


def areas(quads: Quads) -> Floats:
    return cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]) / np.float32(2)


def meet(point: Floats, direction: Floats, other_point: Floats, other_direction: Floats) -> Floats:
    """Where two lines cross. Parallel lines meet far away."""
    sine = cross(direction, other_direction)
    sine[np.abs(sine) < 1e-6] = 1e-6
    return point + direction * (cross(other_point - point, other_direction) / sine)[..., None]


def within(quads: Quads, points: Floats, slack: float = 0.0) -> Flags:
    """Shaped (quads, points): whether the point is inside the quad, or at most `slack` pixels outside."""
    inward = rightward(unit(sides(quads)))
    depth = (inward.reshape(-1, 2) @ points.T).reshape(len(quads), 4, len(points))
    depth -= dot(inward, quads)[..., None]
    inside: Flags = depth.min(axis=1) > -slack
    return inside


def grid(shares: list[float]) -> Floats:
    """Weights that turn a quad's corners into the points at these shares of its width and height."""
    u, v = (part.ravel() for part in np.meshgrid(shares, shares))
    return np.stack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v], axis=1).astype(np.float32)


_SPREAD = grid([0.125, 0.375, 0.625, 0.875])
_CORE = grid([0.22, 0.78])


def covered(quads: Quads, others: Quads) -> Floats:
    """Shaped (quads, others): about what share of the other quad lies inside this one."""
    inside = within(quads, (_SPREAD @ others).swapaxes(0, 1).reshape(-1, 2))
    share: Floats = inside.reshape(len(quads), len(_SPREAD), len(others)).mean(axis=1, dtype=np.float32)
    return share


def clear_of(cards: Quads, quads: Quads) -> Flags:
    """Whether each quad overlaps the cards at most by its rim."""
    inside = within(cards, (_CORE @ quads).swapaxes(0, 1).reshape(-1, 2))
    return ~np.asarray(inside.reshape(len(cards) * len(_CORE), len(quads)).any(axis=0))


def grown(quads: Quads, margins: Floats) -> Quads:
    """With the sides of each quad moved outward by its margin in pixels."""
    along = unit(sides(quads))
    moved = quads - rightward(along) * margins[:, None, None]
    return meet(moved, along, moved[:, PREVIOUS], along[:, PREVIOUS])


def widths(quads: Quads) -> Floats:
    """The width of a card of the same area."""
    return np.sqrt(np.maximum(areas(quads), 1) / np.float32(1.4))


def distinct(quads: Quads, tried: Quads, tolerance: float, most: int) -> Quads:
    """The first few quads that differ by this share of their width from each other, and from those already tried."""
    if not len(quads):
        return quads
    extents, limits = _extents(quads), tolerance * widths(quads)
    left = (np.abs(extents[:, None] - _extents(tried)[..., None]).max(axis=0) > limits).all(axis=0)
    kept: list[int] = []
    while len(kept) < most and left.any():
        kept.append(first := int(left.argmax()))
        left &= np.abs(extents - extents[:, first, None]).max(axis=0) > limits[first]
    return quads[kept]


def _extents(quads: Quads) -> Floats:
    """How far each quad reaches in several directions, which does not depend on which corner is first."""
    extents: Floats = (_COMPASS.T @ quads.transpose(1, 2, 0)).max(axis=0)
    return extents


def top(values: Floats, least: float, most: int) -> NDArray[np.intp]:
    """Where the highest values are, best first: only those above `least`, and `most` of them at most."""
    return np.argsort(-values)[: min(int(np.count_nonzero(values > least)), most)]


def axes(quads: Quads) -> tuple[Floats, Floats]:
    """The mean of the first and third sides, and of the second and fourth."""
    along = sides(quads)
    return (along[:, 0] - along[:, 2]) / np.float32(2), (along[:, 1] - along[:, 3]) / np.float32(2)


def slant_costs(quads: Quads) -> Floats:
    """Shaped (n, 2): how odd a view it takes for the first side, or the second, to be the short side of a card."""
    first, second = axes(quads)
    costs = []
    for short, long in ((first, second / Tuning.card_aspect), (second, first / Tuning.card_aspect)):
        # How a circle on the table would be drawn out: a camera held level squashes it from top to bottom.
        area = np.abs(cross(short, long)) + 1e-6
        wide = (short[:, 0] ** 2 + long[:, 0] ** 2 - short[:, 1] ** 2 - long[:, 1] ** 2) / area / 2
        skew = (short[:, 0] * short[:, 1] + long[:, 0] * long[:, 1]) / area
        costs.append(
            np.hypot(np.where(wide > 0, Tuning.squash_cost * wide, Tuning.stretch_cost * wide), Tuning.skew_cost * skew)
        )
    return np.stack(costs, axis=1).astype(np.float32)
