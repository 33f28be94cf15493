"""Typefaces to print drawn cards in. Those in this folder went into no template, and are kept for measuring."""

import string
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Mask = NDArray[np.uint8]
"""255 where there is ink."""

FOLDER = Path(__file__).parent
CHARACTERS = string.digits + string.ascii_uppercase + "abdegilr+-?!"
SIZE = 100
"""Pixels to the em."""
_CELL = 160
_BASELINE = 116


@dataclass(frozen=True, eq=False)
class Typeface:
    letters: dict[str, Mask]
    """All of one height and on one baseline."""

    @classmethod
    def of_font(cls, file: Path) -> "Typeface":
        font, strip = ImageFont.truetype(file, SIZE), Image.new("L", (_CELL * len(CHARACTERS), _CELL))
        for cell, character in enumerate(CHARACTERS):
            ImageDraw.Draw(strip).text(((cell + 0.5) * _CELL, _BASELINE), character, 255, font, anchor="ms")
        return cls.of_strip(strip)

    @classmethod
    def of_strip(cls, strip: Image.Image) -> "Typeface":
        return cls(dict(zip(CHARACTERS, np.hsplit(np.array(strip.convert("L")), len(CHARACTERS)), strict=True)))

    def save(self, file: Path) -> None:
        Image.fromarray(np.hstack(list(self.letters.values())) > 127).save(file, optimize=True)

    def set(self, text: str, gap: int = 6) -> list[Mask]:
        """One mask for each character, all the size of the whole line's ink. `gap` is the space between them."""
        boxes = [cv2.boundingRect(self.letters[character]) for character in text]
        top, bottom = min(y for _, y, _, _ in boxes), max(y + height for _, y, _, height in boxes)
        starts = np.cumsum([0, *(width + gap for _, _, width, _ in boxes)])
        masks = np.zeros((len(text), bottom - top, starts[-1] - gap), np.uint8)
        for mask, character, start, (x, _, width, _) in zip(masks, text, starts, boxes, strict=False):
            mask[:, start : start + width] = self.letters[character][top:bottom, x : x + width]
        return list(masks)

    def lettering(self, text: str) -> Image.Image:
        return Image.fromarray(np.max(self.set(text), axis=0))


@cache
def unseen(name: str) -> Typeface:
    with Image.open(FOLDER / f"{name}.png") as strip:
        return Typeface.of_strip(strip)


def unseen_names() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.png"))
