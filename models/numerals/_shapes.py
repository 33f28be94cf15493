"""Our own drawings of shapes that pictures are made of."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from companion.vision.faces.numbers.blobs import Grey
from models.standard._strokes import trimmed

_PAGE = 200
_MIDDLE = (100, 100)
_BLOTS = 150


def shapes() -> Iterator[Grey]:
    for width, angle in product((30, 45, 60), (0, 25)):
        for pen in (cv2.FILLED, 6, 14, 22):
            yield trimmed(_oval(width, angle, pen))
        for pen, slope in product((10, 18), (-50, -25, 25, 50)):
            # Crossed-out rings come nearest to an 8.
            reach = np.array([np.cos(np.radians(slope)), np.sin(np.radians(slope))]) * (width + 60) / 2
            ring = _oval(width, angle, pen)
            cv2.line(ring, (_MIDDLE - reach).astype(int).tolist(), (_MIDDLE + reach).astype(int).tolist(), (255,), pen)
            yield trimmed(ring)
    for width, pen in product((40, 60, 90), (cv2.FILLED, 8)):
        box = np.zeros((_PAGE, _PAGE), np.uint8)
        cv2.rectangle(box, (50, 50), (50 + width, 140), (255,), pen)
        yield trimmed(box)
    chance = np.random.default_rng(0)
    for _ in range(_BLOTS):
        yield _blot(chance)


def _oval(width: int, angle: int, pen: int) -> Grey:
    page = np.zeros((_PAGE, _PAGE), np.uint8)
    cv2.ellipse(page, _MIDDLE, (width, 60), angle, 0, 360, (255,), pen)
    return page


def _blot(chance: np.random.Generator) -> Grey:
    """A few discs and polygons on top of each other."""
    page = np.zeros((_PAGE, _PAGE), np.uint8)
    for _ in range(chance.integers(1, 4)):
        if chance.random() < 0.5:
            centre, axes = chance.integers(70, 130, 2).tolist(), chance.integers(15, 50, 2).tolist()
            cv2.ellipse(page, centre, axes, chance.uniform(0, 180), 0, 360, (255,), cv2.FILLED)
        else:
            corners = chance.integers((60, 40), (140, 160), (chance.integers(4, 8), 2)).astype(np.int32)
            cv2.fillPoly(page, [cv2.convexHull(corners)], (255,))
    return trimmed(page)
