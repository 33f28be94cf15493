"""Where cards lie on the table."""

import random
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from companion.game import Face, parse_cards
from sample_photos.ink import CARD_MM

Rows = Literal["left", "centred", "long"]
"""Five on top and the rest below, at the left or centred; or one long row."""


@dataclass(frozen=True)
class Laid:
    """A card's centre in millimetres, x to the player's right and y towards them, and its turn in degrees."""

    face: Face
    x: float = 0
    y: float = 0
    angle: float = 0

    @property
    def corners(self) -> NDArray[np.float64]:
        half = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
        points = (half.real * CARD_MM[0] + 1j * half.imag * CARD_MM[1]) / 2 * np.exp(1j * np.radians(self.angle))
        return np.column_stack([points.real + self.x, points.imag + self.y])


def tableau(
    cards: str,
    rows: Rows = "left",
    *,
    gap: float = 14,
    row_gap: float | None = None,
    mess: float = 1,
    at: tuple[float, float] = (0, 0),
    seed: int = 0,
) -> list[Laid]:
    """Typed cards ("A 2 ? - J") laid out with slot 1 `at` that place. A mess of 0 is ruled, and 3 is sloppy."""
    faces = parse_cards(cards)
    chance = random.Random(seed)
    laid = []
    for index, face in enumerate(faces):
        row, column = (0, index) if rows == "long" else divmod(index, 5)
        indent = (10 - len(faces)) / 2 if row and rows == "centred" else 0
        x = at[0] + (column + indent) * (CARD_MM[0] + gap) + mess * chance.uniform(-2, 2)
        y = at[1] + row * (CARD_MM[1] + (gap if row_gap is None else row_gap)) + mess * chance.uniform(-3, 3)
        angle = mess * chance.uniform(-4, 4)
        if face:
            laid.append(Laid(face, x, y, angle))
    return laid
