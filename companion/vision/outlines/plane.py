"""The table, as the cards found so far reveal it. It tells how large any other card must be."""

from typing import cast

import cv2
import numpy as np

from companion.vision.outlines.quads import (
    Flags,
    Floats,
    Quads,
    areas,
    axes,
    dot,
    length,
    meet,
    rightward,
    unit,
    widths,
)
from companion.vision.outlines.tuning import Tuning

_ASPECTS = (1.4, 1.55)  # poker and bridge cards


class Plane:
    """Maps the picture to a view from above, in which a card is 1 wide. It is fitted to outlines, short side first."""

    def __init__(self, outlines: Quads) -> None:
        self.matrix = _without_perspective(outlines)
        short, long = axes(self.to_table(outlines))
        fits = []
        for aspect in _ASPECTS:
            # What a circle on the table looks like at each card, whichever way the card is turned.
            ellipses = short[:, :, None] * short[:, None] + long[:, :, None] * long[:, None] / aspect**2
            mean = ellipses.mean(axis=0)
            fits.append((float(np.abs(ellipses - mean).mean() / mean.trace()) + 0.01 * aspect, aspect, mean))
        _, self.aspect, ellipse = min(fits, key=lambda fit: fit[0])
        self.matrix[:2] = np.linalg.inv(np.linalg.cholesky(ellipse)) @ self.matrix[:2]
        short, _ = axes(self.to_table(outlines))
        turn = np.angle(((short[:, 0] + 1j * short[:, 1]) ** 2).sum()) / 2
        self.matrix[:2] = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) @ self.matrix[:2]

    def to_table(self, points: Floats) -> Floats:
        return _mapped(points, self.matrix)

    def to_picture(self, points: Floats) -> Floats:
        return _mapped(points, np.linalg.inv(self.matrix))

    def misfits(self, quads: Quads) -> Floats:
        """Shaped (n, 2): by what share a quad differs from a card, with its first or second side as the short one."""
        first, second = axes(self.to_table(quads))
        a, b = np.log(length(first) + 1e-6), np.log(length(second) + 1e-6)
        skew, long = np.abs(dot(unit(first), unit(second))), float(np.log(self.aspect))
        return np.stack([np.hypot(np.hypot(a, b - long), skew), np.hypot(np.hypot(a - long, b), skew)], axis=1)

    def could_be_sides(self, starts: Floats, ends: Floats) -> Flags:
        seen = length(self.to_table(ends) - self.to_table(starts))
        return (seen > Tuning.least_side) & (seen < self.aspect * 1.05)

    def cards_along(self, starts: Floats, ends: Floats) -> Quads:
        """Every card that has one of these segments as part of a side, with the card on the segment's right."""
        starts, ends = self.to_table(starts), self.to_table(ends)
        along, seen = unit(ends - starts), length(ends - starts)
        cards = []
        for side, depth in ((1.0, self.aspect), (self.aspect, 1.0)):
            slack = side - seen
            offsets = np.arange(0.03, side, Tuning.slide_step, dtype=np.float32)
            which, step = np.nonzero(offsets < slack[:, None] + 0.08)
            first = starts[which] - along[which] * offsets[step, None]
            across, down = along[which] * side, rightward(along[which]) * depth
            cards.append(np.stack([first, first + across, first + across + down, first + down], axis=1))
        return self.to_picture(np.concatenate(cards))


def fit_plane(outlines: Quads) -> Plane | None:
    """The plane that most of these cards agree on."""
    if not len(outlines):
        return None
    sizes = np.log(widths(outlines))
    outlines = outlines[np.abs(sizes - np.sort(sizes)[len(sizes) // 2]) < Tuning.size_spread]
    plane = Plane(outlines)
    misfits = plane.misfits(outlines)[:, 0]
    fitting = misfits <= max(Tuning.fair_misfit, np.sort(misfits)[len(misfits) // 2])
    return plane if fitting.all() else Plane(outlines[fitting])


def _mapped(points: Floats, matrix: Floats) -> Floats:
    if not points.size:
        return points
    return cast(Floats, cv2.perspectiveTransform(points.reshape(1, -1, 2), matrix).reshape(points.shape))


def _without_perspective(outlines: Quads) -> Floats:
    """Nearness to the camera is linear across the picture. Areas show it, and so does where the diagonals cross."""
    crossing = meet(outlines[:, 0], outlines[:, 2] - outlines[:, 0], outlines[:, 1], outlines[:, 3] - outlines[:, 1])
    arms = length(outlines - crossing[:, None])
    nearness = np.cbrt(areas(outlines))[:, None] * 2 * arms / (arms + np.roll(arms, 2, axis=1))
    nearness = nearness.ravel() / nearness.mean() - 1
    centre = outlines.mean(axis=(0, 1))
    offsets = (outlines - centre).reshape(-1, 2).astype(np.float64)
    slope = np.linalg.solve(
        offsets.T @ offsets + Tuning.slant_restraint * areas(outlines).mean() * np.eye(2), offsets.T @ nearness
    )
    return np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [*slope, 1 - slope @ centre]])
