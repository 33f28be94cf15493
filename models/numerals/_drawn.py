"""Marks drawn by themselves: words, signs, and forms of the numerals that no font has."""

import random
import string
from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.vision.faces.numbers.blobs import Grey
from companion.vision.faces.numbers.marks import (
    BAR,
    GLYPHS,
    OTHER,
    UNDERLINED_NINE,
    UNDERLINED_SIX,
    Alphabet,
    glyph_tile,
    word_tile,
)
from models.numerals._shapes import shapes
from models.standard._strokes import drawn_glyphs, trimmed

Font = ImageFont.FreeTypeFont

SIZE = 128
_HEIGHT = 40
# Arrows, shapes and dingbats, but for the ranges that hold numerals.
_SIGNS = (
    range(0x2190, 0x2200),
    range(0x25A0, 0x2680),
    range(0x2690, 0x269C),
    range(0x270C, 0x2727),
    range(0x2729, 0x274B),
)
_SPELLINGS = {
    "wild": ("WILD", "Wild", "WILD!", "Wild!", "wild", "WILD CARD"),
    "garbage": ("GARBAGE", "Garbage", "GARBAGE!", "garbage"),
    "six": ("SIX", "Six", "six"),
    "nine": ("NINE", "Nine", "nine"),
}
_OTHER_WORDS = (
    "ONE TWO THREE FOUR FIVE SEVEN EIGHT TEN SKIP DRAW REVERSE JOKER CARD CARDS GAME GAMES PLAY WIN WIND WILL WORLD "
    "MILD CHILD GOLD GARDEN GRAB BAG BARGAIN PACKAGE"
)
_NONSENSE_WORDS = 250


def signs(fonts: list[Font]) -> list[Grey]:
    """What action cards print in place of a numeral."""
    font = next(font for font in fonts if font.getname() == ("DejaVu Sans", "Bold"))
    drawn = [_written(font, chr(code)) for codes in _SIGNS for code in codes]
    return [np.pad(sign, 16) for sign in (*drawn, *shapes()) if sign.size and 0.5 < sign.shape[1] / len(sign) < 2]


def glyphs(mark: str, fonts: list[Font]) -> Iterator[Grey]:
    if mark == BAR:
        yield from (np.full((90, width), 255, np.uint8) for width in (8, 14, 20, 27))
    elif mark == OTHER:
        yield from shapes()
    elif mark in (UNDERLINED_SIX, UNDERLINED_NINE):
        yield from (_underlined(_written(font, mark[0]), gap=2 + 6 * (i % 2)) for i, font in enumerate(fonts))
    elif mark.isdigit():
        yield from drawn_glyphs(mark)
        yield from (*_footed_ones(), *_written_ones()) if mark == "1" else ()


def words(mark: str, fonts: list[Font]) -> Iterator[Grey]:
    if mark == OTHER:
        chance = random.Random(0)
        nonsense = [
            "".join(chance.choices(string.ascii_uppercase, k=chance.randint(2, 8))) for _ in range(_NONSENSE_WORDS)
        ]
        for word in [*_OTHER_WORDS.split() * 4, *nonsense]:
            yield _written(chance.choice(fonts), word.title() if chance.random() < 0.3 else word)
        yield from (_written(chance.choice(fonts), sign * count) for sign in "O|*X-=/" for count in (3, 5, 8))
        return
    for index, font in enumerate(fonts):
        yield from (_written(font, spelling, (-0.03, 0.03, 0.12)[index % 3]) for spelling in _SPELLINGS[mark])
        if mark in ("wild", "garbage"):
            yield _arched(_written(font, mark.upper()), rise=(0.35, 0.7, -0.5)[index % 3])
            yield _stacked(font, mark.upper())


def _written(font: Font, text: str, spacing: float = 0) -> Grey:
    page = Image.new("L", ((len(text) + 1) * SIZE * 5 // 4, 2 * SIZE))
    x = SIZE / 2
    for letter in text:
        ImageDraw.Draw(page).text((x, SIZE * 1.4), letter, 255, font, anchor="ls")
        x += font.getlength(letter) + spacing * SIZE
    return trimmed(np.array(page))


def _footed_ones() -> list[Grey]:
    """Heavy ones with a slanted flag and a foot, which none of the fonts has."""
    ones = []
    for stem, reach, foot in product((20, 28), (20, 28), (16, 24)):
        page = np.zeros((SIZE, SIZE), np.uint8)
        page[:100, 50 : 50 + stem] = page[100 - foot : 100, 50 - reach : 50 + stem + reach] = 255
        cv2.fillPoly(page, [np.array([[54, 0], [46 - reach, 22], [56 - reach, 24 + foot], [54, 8 + foot]])], (255,))
        ones.append(trimmed(page))
    return ones


def _written_ones() -> Iterator[Grey]:
    """Ones with an upstroke, as by hand. When they lean, only its slope tells them from a 7."""
    for lean, reach, drop, pen in product((0, 25, 45), (20, 32), (18, 32), (8, 15, 22)):
        page = np.zeros((2 * SIZE, 2 * SIZE), np.uint8)
        path = np.array([[100 - reach - lean * drop // 100, 40 + drop], [100, 40], [100 - lean, 140]], np.int32)
        yield trimmed(np.asarray(cv2.polylines(page, [path], False, (255,), pen), np.uint8))


def _underlined(glyph: Grey, gap: int) -> Grey:
    return np.pad(np.pad(glyph, ((0, gap), (0, 0))), ((0, len(glyph) // 7), (0, 0)), constant_values=255)


def _arched(word: Grey, rise: float) -> Grey:
    page = np.pad(word, ((len(word), len(word)), (0, 0)))
    columns, rows = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in page.shape[::-1]))
    sag = rise * len(word) * (2 * columns / page.shape[1] - 1) ** 2
    return trimmed(np.asarray(cv2.remap(page, columns, (rows - sag).astype(np.float32), cv2.INTER_LINEAR)))


def _stacked(font: Font, word: str) -> Grey:
    """Upright letters, one below the other, laid on their side like any other line."""
    letters = [_written(font, letter) for letter in word]
    widest = max(letter.shape[1] for letter in letters)
    spare = [widest - letter.shape[1] for letter in letters]
    rows = [np.pad(letter, ((0, 14), (n // 2, n - n // 2))) for letter, n in zip(letters, spare, strict=True)]
    return trimmed(np.rot90(np.vstack(rows)))


def rough_tile(alphabet: Alphabet, drawing: Grey, chance: np.random.Generator) -> Grey:
    """The tile that the reader would cut from a photo of it: leaning, blurred, thin or fat, and perhaps shadowed."""
    size = (max(round(drawing.shape[1] * _HEIGHT / len(drawing)), 2), _HEIGHT)
    page = np.pad(cv2.resize(drawing, size, interpolation=cv2.INTER_AREA), _HEIGHT // 2)
    if chance.random() < 0.3:
        page = np.maximum(page, np.roll(page, chance.integers(-3, 4, 2), (0, 1)))
    skew = np.eye(2) + chance.normal(0, 0.05 if alphabet is GLYPHS else 0.01, (2, 2))
    skew[0, 1] -= chance.uniform(-0.05, 0.2)
    matrix = np.column_stack([skew, (np.eye(2) - skew) @ page.shape[::-1] / 2])
    leaning = cv2.warpAffine(page, matrix, page.shape[::-1]).astype(np.float32)
    seen = cv2.GaussianBlur(leaning, (0, 0), chance.uniform(0.015, 0.07) * _HEIGHT)
    ink = np.clip(128 + (seen / seen.max() - chance.uniform(0.25, 0.65)) * 640, 0, 255).astype(np.uint8)
    return glyph_tile(ink) if alphabet is GLYPHS else word_tile(ink, np.argwhere(ink > 127)[:, ::-1].astype(np.int32))
