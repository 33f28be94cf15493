"""The shape that a card has on a table seen at a slant."""

import numpy as np

from companion.vision.outlines.quads import Floats, Quads, cross, sides

CARD_ASPECT = 1.43


def axes(quads: Quads) -> tuple[Floats, Floats]:
    """The mean of the first and third sides, and of the second and fourth."""
    along = sides(quads)
    return (along[:, 0] - along[:, 2]) / np.float32(2), (along[:, 1] - along[:, 3]) / np.float32(2)


def slant_costs(quads: Quads) -> Floats:
    """Shaped (n, 2): how odd a view it takes for the first side, or the second, to be the short side of a card."""
    first, second = axes(quads)
    costs = []
    for short, long in ((first, second / CARD_ASPECT), (second, first / CARD_ASPECT)):
        # How a circle on the table would be drawn out: a camera held level squashes it from top to bottom.
        area = np.abs(cross(short, long)) + 1e-6
        wide = (short[:, 0] ** 2 + long[:, 0] ** 2 - short[:, 1] ** 2 - long[:, 1] ** 2) / area / 2
        skew = (short[:, 0] * short[:, 1] + long[:, 0] * long[:, 1]) / area
        costs.append(np.hypot(np.where(wide > 0, 0.4 * wide, 1.3 * wide), 0.6 * skew))
    return np.stack(costs, axis=1).astype(np.float32)
