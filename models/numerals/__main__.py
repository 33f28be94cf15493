"""Build the templates of number decks: python -m models.numerals [--fonts FOLDER] [--out FOLDER]"""

import argparse
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from companion.vision.faces.matching import SHEET_COLUMNS, Floats, edge_maps, weighted
from companion.vision.faces.numbers.blobs import Contour, Grey
from companion.vision.faces.numbers.marks import (
    BAR,
    FOLDER,
    GLYPHS,
    MIRRORED,
    OTHER,
    WORDS,
    Alphabet,
    glyph_tile,
    word_tile,
)
from models.numerals._print import glyphs, open_fonts, words

_HEIGHT = 40
# Upright, italic, and tipped either way.
_LEANS = ((0.0, 0.0), (0.2, 0.0), (0.14, 0.14), (-0.14, -0.14))
# How a mark is printed and seen: its blur as a share of its height, and the level at which it is cut out.
_PRESSINGS = ((0.02, 0.5), (0.045, 0.22), (0.07, 0.55))
_ROUGH_TILES_PER_MARK = 600
_DIMENSIONS = 80
_DAMPING = 1.5
# A template this close to an earlier one would only cost time.
_DUPLICATE = 0.935


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"), help="a folder with the fonts below it")
    parser.add_argument("--out", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    fonts = open_fonts(arguments.fonts)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for alphabet, draw in ((GLYPHS, glyphs), (WORDS, words)):
        drawings = {mark: [_on_page(drawing) for drawing in draw(mark, fonts)] for mark in alphabet.marks}
        weights = _weights(alphabet, drawings)
        np.save(arguments.out / f"{alphabet.name}-weights.npy", weights.astype(np.float16))
        for mark, pages in drawings.items():
            leans = _LEANS if alphabet is GLYPHS and mark not in (OTHER, MIRRORED, BAR) else _LEANS[:2]
            ways = product([np.array([[1, -across], [down, 1]]) for across, down in leans], _PRESSINGS, pages)
            tiles = [_tile(alphabet, page, skew, *pressing) for skew, pressing, page in ways]
            _write_sheet(arguments.out / f"{alphabet.name}-{mark}.png", _distinct(np.array(tiles), weights))


def _on_page(drawing: Grey) -> Grey:
    size = (max(round(drawing.shape[1] * _HEIGHT / len(drawing)), 2), _HEIGHT)
    return np.pad(cv2.resize(drawing, size, interpolation=cv2.INTER_AREA), _HEIGHT // 2).astype(np.uint8)


def _tile(alphabet: Alphabet, page: Grey, skew: Floats, blur: float, level: float) -> Grey:
    """The tile that the reader would cut from a photo of this mark."""
    size = page.shape[::-1]
    matrix = np.column_stack([skew, (np.eye(2) - skew) @ size / 2])
    seen = cv2.GaussianBlur(cv2.warpAffine(page, matrix, size).astype(np.float32), (0, 0), blur * _HEIGHT)
    ink = np.clip(128 + (seen / seen.max() - level) * 640, 0, 255).astype(np.uint8)
    if alphabet is GLYPHS:
        return glyph_tile(ink)
    points: Contour = np.argwhere(ink > 127)[:, ::-1].astype(np.int32)
    return word_tile(ink, points)


def _rough_tile(alphabet: Alphabet, page: Grey, chance: np.random.Generator) -> Grey:
    """The mark leaning, blurred, thin or fat, and sometimes with a shadow."""
    if chance.random() < 0.3:
        page = np.maximum(page, np.roll(page, chance.integers(-3, 4, 2), (0, 1)))
    skew = np.eye(2) + chance.normal(0, 0.04 if alphabet is GLYPHS else 0.01, (2, 2))
    skew[0, 1] -= chance.uniform(-0.05, 0.2)
    return _tile(alphabet, page, skew.astype(np.float32), chance.uniform(0.015, 0.08), chance.uniform(0.25, 0.65))


def _weights(alphabet: Alphabet, drawings: dict[str, list[Grey]]) -> Floats:
    """The linear map that whitens how the edge maps of one mark vary, cut to the directions that say most."""
    chance = np.random.default_rng(0)
    groups: dict[tuple[str, int], Floats] = {}
    for mark, pages in drawings.items():
        count = _ROUGH_TILES_PER_MARK * (4 if mark == OTHER else 1)
        tiles = np.array([_rough_tile(alphabet, pages[i % len(pages)], chance) for i in range(count)])
        groups |= {(mark, way): edge_maps(tiles[:, ::way, ::way]) for way in (1, -1)}
    every = np.vstack(list(groups.values()))
    # Only the variations of one mark are played down, and these two are many marks.
    variations = [maps - maps.mean(axis=0) for (mark, _), maps in groups.items() if mark not in (OTHER, MIRRORED)]
    spreads, axes = np.linalg.eigh(np.cov(np.vstack(variations).T))
    whitening = axes / np.sqrt(spreads + _DAMPING * spreads.mean())
    weights = whitening @ np.linalg.eigh(np.cov((every @ whitening).T))[1][:, -_DIMENSIONS:]
    # An eigenvector's sign is arbitrary, and builds should agree.
    weights *= np.sign(weights.sum(axis=0))
    return np.vstack([weights, -every.mean(axis=0) @ weights]).astype(np.float32)


def _distinct(tiles: Grey, weights: Floats) -> list[Grey]:
    rows = weighted(tiles, weights)
    kept = [0]
    for index in range(1, len(tiles)):
        if (rows[kept] @ rows[index]).max() < _DUPLICATE:
            kept.append(index)
    return list(tiles[kept])


def _write_sheet(path: Path, tiles: list[Grey]) -> None:
    tiles = tiles + [np.zeros_like(tiles[0])] * (-len(tiles) % SHEET_COLUMNS)
    rows = [np.hstack(tiles[i : i + SHEET_COLUMNS]) for i in range(0, len(tiles), SHEET_COLUMNS)]
    # Sixteen greys are plenty, and halve the files.
    Image.fromarray(255 - (np.vstack(rows) >> 4) * 17).save(path, optimize=True)


if __name__ == "__main__":
    main()
