"""The word JOKER as cards print it, always running down the page."""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import ImageFont

from models.standard._fonts import letter, side_by_side
from models.standard._strokes import HEIGHT, Ink, trimmed


def joker_words(fonts: list[ImageFont.FreeTypeFont]) -> Iterator[Ink]:
    for font in fonts:
        capitals = [_as_tall_as_the_rest(letter(font, character)) for character in "JOKER"]
        yield _stacked(capitals, HEIGHT // 8)
        yield _stacked(capitals, HEIGHT // 3)
        yield _stacked([letter(font, character) for character in "Joker"], HEIGHT // 5)
        line = side_by_side(capitals, HEIGHT // 8)
        yield np.ascontiguousarray(np.rot90(line, -1))
        yield np.ascontiguousarray(np.rot90(line))


def _as_tall_as_the_rest(ink: Ink) -> Ink:
    return cv2.resize(ink, (ink.shape[1], HEIGHT), interpolation=cv2.INTER_AREA).astype(np.uint8)


def _stacked(letters: list[Ink], gap: int) -> Ink:
    width = max(ink.shape[1] for ink in letters)
    spare = [width - ink.shape[1] for ink in letters]
    rows = [np.pad(ink, ((0, gap), (n // 2, n - n // 2))) for ink, n in zip(letters, spare, strict=True)]
    return trimmed(np.vstack(rows))
