"""Our own drawings of what else stands in a card's corner: suit signs, and the stars of jokers."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from models.standard._strokes import HEIGHT, Ink, trimmed

_TURN = np.linspace(0, 2 * np.pi, 72, endpoint=False)


def suit_signs() -> Iterator[Ink]:
    """The four suits, slim and plump."""
    heart = np.stack([np.sin(_TURN) ** 3, -np.cos(np.outer(_TURN, [1, 2, 3, 4])) @ [13, -5, -2, -1] / 15 - 0.15], 1)
    stem = np.array([[0, 0], [0.08, 0.7], [0.35, 1], [-0.35, 1], [-0.08, 0.7]])
    circle = np.stack([np.cos(_TURN), np.sin(_TURN)], 1)
    club = [stem, *(circle * 0.44 + centre for centre in ([0, -0.56], [-0.54, 0.2], [0.54, 0.2]))]
    spade = [stem, heart * [1, -0.8] - [0, 0.2]]
    diamonds = [[np.sign(circle) * np.abs(circle) ** power] for power in (2, 2.6)]
    for shapes, width in product([[heart], spade, spade[1:], club, *diamonds], (0.7, 0.95)):
        yield _filled([shape * [width, 1] for shape in shapes])


def stars() -> Iterator[Ink]:
    """Five-pointed stars: solid, ringed, and white on a disc."""
    angles = np.arange(10) * np.pi / 5
    for waist in (0.38, 0.5):
        star = np.stack([np.sin(angles), -np.cos(angles)], 1) * np.tile([1, waist], 5)[:, None]
        yield _filled([star])
        for ring in (4, 9, cv2.FILLED):
            ink = np.zeros((2 * HEIGHT, 2 * HEIGHT), np.uint8)
            cv2.circle(ink, (HEIGHT, HEIGHT), HEIGHT // 2, (255,), ring)
            cv2.fillPoly(ink, [_pixels(star * 0.92)], (0 if ring == cv2.FILLED else 255,))
            yield trimmed(ink)


def _filled(shapes: list[NDArray[np.float64]]) -> Ink:
    ink = np.zeros((2 * HEIGHT, 2 * HEIGHT), np.uint8)
    for shape in shapes:
        cv2.fillPoly(ink, [_pixels(shape)], (255,))
    return trimmed(ink)


def _pixels(shape: NDArray[np.float64]) -> NDArray[np.int32]:
    return np.round(shape * HEIGHT / 2 + HEIGHT).astype(np.int32)
