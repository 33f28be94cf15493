"""The numerals and words that number cards print, cut to the size of their templates and matched."""

from dataclasses import dataclass
from functools import cache
from typing import cast

import cv2
import numpy as np

from companion.vision.faces.matching import TEMPLATES, Floats, Templates, vote
from companion.vision.faces.numbers.blobs import Contour, Grey
from companion.vision.faces.numbers.tuning import Tuning

GLYPH_TILE = (24, 28)
WORD_TILE = (63, 18)
_RIM = 2
_INK = 127
FOLDER = TEMPLATES / "numerals"
OTHER = "other"
"""Scraps of pictures and patterns, which say nothing about the card."""
FOREIGN = "foreign"
"""A 0, an 11, a "+2" or a letter: print that speaks against every number from 1 to 10."""
BAR = "bar"
"""A 1 with no flag or foot, or any other upright stroke."""
MIRRORED = "mirrored"
"""The numerals that look different in a mirror, as seen in one."""
UNDERLINED_SIX, UNDERLINED_NINE = "6-underlined", "9-underlined"


def glyph_tile(ink: Grey) -> Grey:
    """The glyph at full height. Narrow and wide type are brought closer, but a 1 stays narrower than a 10."""
    x, y, width, height = cv2.boundingRect(cv2.threshold(ink, _INK, 255, cv2.THRESH_BINARY)[1])
    tile = np.zeros(GLYPH_TILE[::-1], np.uint8)
    if height:
        aspect, room = width / height, GLYPH_TILE[0] // 2 - _RIM
        half = max(round(room * min(aspect**0.5, 1.7 * aspect, 1)), 1)
        size = (2 * half, GLYPH_TILE[1] - 2 * _RIM)
        how = cv2.INTER_AREA if height > 1.5 * size[1] else cv2.INTER_LINEAR
        left = _RIM + room - half
        tile[_RIM:-_RIM, left : left + size[0]] = cv2.resize(
            ink[y : y + height, x : x + width], size, interpolation=how
        )
    return tile


def line_box(points: Contour) -> tuple[tuple[float, float], float, float, float]:
    """The centre, length, thickness and angle of a line of print. The angle is in degrees, from -90 to 90."""
    (x, y), (length, thickness), angle = cv2.minAreaRect(points)
    if thickness > length:
        length, thickness, angle = thickness, length, angle + 90
    return (x, y), length + 1, thickness + 1, (angle + 90) % 180 - 90


def word_tile(ink: Grey, points: Contour) -> Grey:
    """The line of print around these points, turned level and stretched to fill a tile."""
    centre, length, thickness, angle = line_box(points)
    size = np.multiply(WORD_TILE, 2)
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    steps = np.array([[cos, -sin], [sin, cos]]) * ((length, thickness) / (size - 4 * _RIM))
    matrix = np.column_stack([steps, centre - steps @ (size - 1) / 2])
    double = cv2.warpAffine(ink, matrix, size.tolist(), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return cast(Grey, cv2.resize(double, WORD_TILE, interpolation=cv2.INTER_AREA))


@dataclass(frozen=True)
class Alphabet:
    name: str
    tile: tuple[int, int]
    marks: tuple[str, ...]


GLYPHS = Alphabet(
    "glyph", GLYPH_TILE, (*map(str, range(1, 11)), UNDERLINED_SIX, UNDERLINED_NINE, BAR, MIRRORED, FOREIGN, OTHER)
)
WORDS = Alphabet("word", WORD_TILE, ("wild", "garbage", "six", "nine", OTHER))


def match(alphabet: Alphabet, tiles: list[Grey]) -> Floats:
    """Each mark's share of a tile's votes, as [tile, upright or upside down, mark]."""
    both_ways = np.array([tile[::way, ::way] for tile in tiles for way in (1, -1)])
    votes = templates(alphabet).votes(both_ways).reshape(len(tiles), 2, -1)
    # A tile that is like no template at all is a scrap.
    votes[:, :, -1] += vote(np.float32(Tuning.least_match))
    return cast(Floats, votes / votes.sum(axis=(1, 2), keepdims=True))


@cache
def templates(alphabet: Alphabet) -> Templates:
    sheets = [FOLDER / f"{alphabet.name}-{mark}.png" for mark in alphabet.marks]
    return Templates(FOLDER / f"{alphabet.name}-weights.npy", sheets, alphabet.tile)
