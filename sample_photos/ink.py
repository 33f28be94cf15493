"""What every drawn card is made with: a blank, lettering and suit signs."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.vision.seen import Picture

Colour = tuple[int, int, int]
"""Red, green, blue."""

CARD_MM = (63.0, 88.0)
PIXELS_PER_MM = 6
PAPER: Colour = (244, 243, 238)
BLACK: Colour = (24, 22, 26)
RED: Colour = (200, 28, 40)
BLUE: Colour = (36, 70, 150)
GOLD: Colour = (232, 182, 48)

_STAMP_PX = 240


class Suit(StrEnum):
    SPADES = "spades"
    HEARTS = "hearts"
    CLUBS = "clubs"
    DIAMONDS = "diamonds"

    @property
    def colour(self) -> Colour:
        return RED if self in (Suit.HEARTS, Suit.DIAMONDS) else BLACK


class Card:
    """A card being printed. All places and sizes are in millimetres from its top left corner."""

    def __init__(self, colour: Colour = PAPER, letters: Callable[[str], Image.Image] | None = None) -> None:
        self._letters = letters or lettering
        self._image = Image.new("RGB", (_px(CARD_MM[0]), _px(CARD_MM[1])), colour)

    def stamp(self, shape: Image.Image, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        """Print a shape, stretched to this size, around this centre."""
        mask = shape.resize((_px(width), _px(height)), Image.Resampling.LANCZOS)
        self._image.paste(colour, (_px(x - width / 2), _px(y - height / 2)), mask)

    def write(self, text: str, x: float, y: float, height: float, widest: float, colour: Colour) -> None:
        shape = self._letters(text)
        self.stamp(shape, x, y, min(height * shape.width / shape.height, widest), height, colour)

    def polygon(self, points: list[tuple[float, float]], fill: Colour, line: Colour | None = BLACK) -> None:
        ImageDraw.Draw(self._image).polygon([(_px(x), _px(y)) for x, y in points], fill, line, width=2)

    def oval(self, x: float, y: float, width: float, height: float, fill: Colour, line: Colour | None = BLACK) -> None:
        box = [_px(x - width / 2), _px(y - height / 2), _px(x + width / 2), _px(y + height / 2)]
        ImageDraw.Draw(self._image).ellipse(box, fill, line, width=2)

    def line(self, points: list[tuple[float, float]], colour: Colour, width: float = 0.35) -> None:
        ImageDraw.Draw(self._image).line([(_px(x), _px(y)) for x, y in points], colour, _px(width))

    def panel(self, left: float, top: float, fill: Colour | None, line: Colour | None = None) -> None:
        """A rounded rectangle with these margins all round."""
        box = [_px(left), _px(top), _px(CARD_MM[0] - left), _px(CARD_MM[1] - top)]
        ImageDraw.Draw(self._image).rounded_rectangle(box, _px(1.5), fill, line, width=2)

    def turn(self) -> None:
        """Turn the card end for end, to print its other half."""
        self._image = self._image.rotate(180)

    def picture(self) -> Picture:
        pixels = np.ascontiguousarray(np.asarray(self._image)[..., ::-1])
        pixels.flags.writeable = False  # Cards are cached and shared.
        return pixels


@cache
def lettering(text: str) -> Image.Image:
    """Pillow's own font, thickened and cropped to the ink."""
    image = Image.new("L", (_STAMP_PX * (len(text) + 1), 2 * _STAMP_PX))
    font = ImageFont.load_default(_STAMP_PX)
    x = _STAMP_PX / 4
    for letter in text:
        ImageDraw.Draw(image).text((x, _STAMP_PX / 4), letter, 255, font, stroke_width=_STAMP_PX // 30)
        # Cards print the 1 of a 10 close up to the 0.
        x += font.getlength(letter) * (0.9 if letter == "1" else 1.08)
    return image.crop(image.getbbox())


@cache
def suit_sign(suit: Suit) -> Image.Image:
    image = Image.new("L", (_STAMP_PX, _STAMP_PX))
    for part in _suit_parts(suit):
        ImageDraw.Draw(image).polygon([(x, y) for x, y in (part + 1) * _STAMP_PX / 2], 255)
    return image.crop(image.getbbox())


def _suit_parts(suit: Suit) -> list[np.ndarray]:
    """Polygons within the square from -1 to 1."""
    angle = np.linspace(0, 2 * np.pi, 120)
    circle = np.column_stack([np.sin(angle), np.cos(angle)])
    drop = -13 * np.cos(angle) + 5 * np.cos(2 * angle) + 2 * np.cos(3 * angle) + np.cos(4 * angle)
    heart = np.column_stack([np.sin(angle) ** 3, (drop - 2.5) / 14.6])
    stem = np.array([[0.05, 0], [0.1, 0.7], [0.33, 1], [-0.33, 1], [-0.1, 0.7], [-0.05, 0]])
    if suit is Suit.HEARTS:
        return [heart]
    if suit is Suit.SPADES:
        return [heart * (1, -0.84) - (0, 0.16), stem]
    if suit is Suit.DIAMONDS:
        return [np.sign(circle) * np.abs(circle) ** 2.25]
    return [stem, circle * 0.25, *(circle * 0.44 + leaf for leaf in ((0, -0.55), (-0.55, 0.2), (0.55, 0.2)))]


def _px(millimetres: float) -> int:
    return round(millimetres * PIXELS_PER_MM)
