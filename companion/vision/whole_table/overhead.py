"""The table as seen from straight above. A point on it is a complex number, in card widths.

Multiplying by 1j turns clockwise on screen.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.game import Face
from companion.vision.outlines.plane import fit_plane
from companion.vision.seen import Outline, SeenCard
from companion.vision.whole_table.tuning import Tuning

Matrix = NDArray[np.float64]
Points = NDArray[np.complex128]

_LENS = 0.85
"""The focal length of a phone or a webcam, as a share of the picture's long side."""


@dataclass(frozen=True)
class Lying:
    """A card on the table. `across` is the direction of its short sides, either way."""

    card: SeenCard
    centre: complex
    across: complex

    @property
    def face(self) -> Face | None:
        """The face, if that is sure."""
        return self.card.face if self.card.sure else None


@dataclass(frozen=True, eq=False)
class Overhead:
    matrix: Matrix
    """From pixels to the table."""
    height: float
    """Of a card."""

    @classmethod
    def of(cls, cards: Sequence[SeenCard]) -> Self | None:
        """From the cards' own outlines. Faces are trusted first, since only they prove that something is a card."""
        faces = [card for card in cards if card.sure and card.face is not Face.BACK]
        models = faces if len(faces) > 2 else [card for card in cards if card.sure] or cards
        view = None
        for _ in range(2):
            if plane := fit_plane(np.array([card.outline for card in models], np.float32).reshape(-1, 4, 2)):
                view = cls(np.asarray(plane.matrix, np.float64), plane.aspect)
                models = [card for card in cards if view.fits(card.outline, slack=1.3)]
        return view

    @classmethod
    def tilted(cls, degrees: float, shape: Sequence[int], outlines: Outline, height: float, shrink: float) -> Self:
        """For a level camera with a usual lens, at the distance where these outlines, shrunk, are cards."""
        cosine, sine, focal = np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), _LENS * max(shape)
        camera = np.array([[focal, 0, shape[1] / 2], [0, focal, shape[0] / 2], [0, 0, 1]])
        matrix = np.linalg.inv(camera @ [[1, 0, 0], [0, cosine, 0], [0, -sine, 1]])
        scale = np.sqrt(height / np.median([cv2.contourArea(outline) for outline in mapped(outlines, matrix)])) / shrink
        return cls(np.diag([scale, scale, 1]) @ matrix, height)

    def on_table(self, pixels: ArrayLike) -> Points:
        points: Points = mapped(pixels, self.matrix).astype(np.float64) @ np.array([1, 1j])
        return points

    def in_picture(self, points: ArrayLike) -> Outline:
        flat = np.asarray(points, np.complex128)
        return mapped(np.stack([flat.real, flat.imag], axis=-1), np.linalg.inv(self.matrix))

    def corners(self, centre: complex, across: complex, margin: float = 0) -> Points:
        half = complex(0.5 + margin, self.height / 2 + margin)
        return np.array([centre + across * corner for corner in (-half, half.conjugate(), half, -half.conjugate())])

    def outline(self, centre: complex, across: complex, margin: float = 0) -> Outline:
        return self.in_picture(self.corners(centre, across, margin))

    def fits(self, outline: Outline, slack: float = 1) -> bool:
        """Whether it has a card's size and shape, short side first."""
        a, b, c, d = self.on_table(outline).tolist()
        short, long = (b - a + c - d) / 2, (d - a + c - b) / 2 / self.height
        if not short or not long:
            return False
        skew = abs(cmath.phase(long / short / 1j))
        return bool(np.linalg.norm([abs(short) - 1, abs(long) - 1, skew]) < slack * Tuning.misfit)

    def lying(self, card: SeenCard) -> Lying:
        a, b, c, d = self.on_table(card.outline).tolist()
        short, long = (b - a + c - d) / 2, (d - a + c - b) / 2
        return Lying(card, (a + b + c + d) / 4, cmath.rect(1, cmath.phase(short**2 - long**2) / 2))

    def after(self, motion: Matrix) -> "Overhead":
        """For a picture whose pixels have moved like this."""
        return Overhead(self.matrix @ np.linalg.inv(motion), self.height)


def mapped(points: ArrayLike, matrix: ArrayLike) -> Outline:
    given = np.asarray(points, np.float64)
    if not given.size:
        return given.astype(np.float32)
    return np.asarray(cv2.perspectiveTransform(given.reshape(1, -1, 2), np.asarray(matrix)), np.float32).reshape(
        given.shape
    )


def overlap(one: Outline, other: Outline) -> float:
    """The share of the smaller outline that the two have in common."""
    if (one.min(axis=0) > other.max(axis=0)).any() or (other.min(axis=0) > one.max(axis=0)).any():
        return 0
    common = cv2.intersectConvexConvex(one, other)[0]
    return float(common / max(min(cv2.contourArea(one), cv2.contourArea(other)), 1))
