"""The marks that number cards print, and their templates."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.models import TEMPLATES
from companion.vision.numbers.blobs import Grey
from companion.vision.numbers.tiles import GLYPH_TILE, WORD_TILE
from companion.vision.standard.tiles import Floats, edge_maps, unit_rows

FOLDER = TEMPLATES / "numerals"
SHEET_COLUMNS = 24
# Small batches stay in the processor's cache.
_BATCH = 32

OTHER = "other"
"""Letters, signs and shapes: whatever is nearer to one of these is not read."""
BAR = "bar"
"""A 1 with no flag or foot, or any other upright stroke."""
MIRRORED = "mirrored"
"""The numerals that look different in a mirror, as seen in one."""
UNDERLINED_SIX, UNDERLINED_NINE = "6-underlined", "9-underlined"


@dataclass(frozen=True)
class Alphabet:
    name: str
    tile: tuple[int, int]
    marks: tuple[str, ...]


GLYPHS = Alphabet("glyph", GLYPH_TILE, (*map(str, range(1, 11)), UNDERLINED_SIX, UNDERLINED_NINE, BAR, MIRRORED, OTHER))
WORDS = Alphabet("word", WORD_TILE, ("wild", "garbage", "six", "nine", OTHER))


def match(alphabet: Alphabet, tiles: list[Grey]) -> Floats:
    """Each tile's correlation with the nearest template of each mark, as [tile, upright or upside down, mark]."""
    weights, rows, starts = templates(alphabet)
    both_ways = np.array([tile[::way, ::way] for tile in tiles for way in (1, -1)])
    nearest = np.maximum.reduceat(weighted(both_ways, weights) @ rows.T, starts, axis=1)
    return nearest.reshape(len(tiles), 2, -1)


def weighted(tiles: Grey, weights: Floats) -> Floats:
    """The weights play down how one mark varies with font, blur and framing. Their last row is an offset."""
    return unit_rows(edge_maps(tiles) @ weights[:-1] + weights[-1])


@cache
def templates(alphabet: Alphabet) -> tuple[Floats, Floats, NDArray[np.intp]]:
    """The weights, one row for each template, and the row at which each mark begins."""
    weights = np.load(FOLDER / f"{alphabet.name}-weights.npy").astype(np.float32)
    sheets = [_read_sheet(alphabet, mark) for mark in alphabet.marks]
    tiles = np.vstack(sheets)
    rows = [weighted(tiles[first : first + _BATCH], weights) for first in range(0, len(tiles), _BATCH)]
    return weights, np.vstack(rows), np.cumsum([0, *map(len, sheets[:-1])])


def _read_sheet(alphabet: Alphabet, mark: str) -> Grey:
    # imread cannot open every Unicode path on Windows.
    encoded = np.fromfile(FOLDER / f"{alphabet.name}-{mark}.png", np.uint8)
    sheet = 255 - np.asarray(cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE))
    width, height = alphabet.tile
    tiles: Grey = sheet.reshape(-1, height, SHEET_COLUMNS, width).swapaxes(1, 2).reshape(-1, height, width)
    return tiles[tiles.any(axis=(1, 2))]
