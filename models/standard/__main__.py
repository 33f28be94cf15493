"""Build the templates of standard decks: python -m models.standard [--fonts FOLDER] [--out FOLDER]"""

import argparse
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageFont

from companion.vision.faces.matching import SHEET_COLUMNS, Floats, edge_maps, weighted
from companion.vision.faces.standard.jokers import WORD_TILE
from companion.vision.faces.standard.marks import FACE_OF_MARK, FOLDER, MARKS, SUIT
from models.standard._camera import clean_tile, rough_tile
from models.standard._fonts import font_glyphs, open_fonts
from models.standard._signs import stars, suit_signs
from models.standard._strokes import Ink, drawn_glyphs
from models.standard._words import joker_words

# Blur and exposure: sharp, soft, very soft, and washed out.
_LOOKS = ((0.035, 1), (0.08, 1), (0.125, 1), (0.075, 2.4))
# Templates that match each other this well are one.
_SAME = 0.95
_WHOLE_INDEX_STRIDE = 19
_WORD_BLUR = 0.012
_ROUGH_TILES_PER_MARK = 1000
_DIMENSIONS = 96
_DAMPING = 1.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"), help="a folder with the fonts below it")
    parser.add_argument("--out", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    fonts = open_fonts(arguments.fonts)
    arguments.out.mkdir(parents=True, exist_ok=True)
    glyphs = {mark: _glyphs(mark, fonts) for mark in MARKS}
    weights = _weights(glyphs)
    np.save(arguments.out / "weights.npy", weights.astype(np.float16))
    for mark, forms in glyphs.items():
        if mark == SUIT:
            forms = [*forms, *_whole_indices(glyphs)]
        tiles = [clean_tile(glyph, blur, exposure) for blur, exposure in _LOOKS for glyph in forms]
        _write_sheet(arguments.out / f"{mark}.png", _distinct(tiles, weights))
    words = [clean_tile(word, _WORD_BLUR, size=WORD_TILE) for word in joker_words(fonts)]
    _write_sheet(arguments.out / "joker.png", words)


def _glyphs(mark: str, fonts: list[ImageFont.FreeTypeFont]) -> list[Ink]:
    if mark == SUIT:
        return list(suit_signs())
    if mark == "star":
        return list(stars())
    if mark == "De":  # Most of the fonts have no Cyrillic.
        return list(drawn_glyphs(mark))
    return [*drawn_glyphs(mark), *font_glyphs(fonts, mark)]


def _whole_indices(glyphs: dict[str, list[Ink]]) -> Iterator[Ink]:
    """A rank run together with its suit sign is no rank, though it may look like one."""
    signs = cycle(glyphs[SUIT])
    for mark in FACE_OF_MARK:
        for rank in glyphs[mark][::_WHOLE_INDEX_STRIDE]:
            sign = cv2.resize(next(signs), (rank.shape[1], rank.shape[0] * 2 // 3)).astype(np.uint8)
            yield np.vstack([rank, np.zeros_like(rank[: len(rank) // 6]), sign])


def _weights(glyphs: dict[str, list[Ink]]) -> Floats:
    """The linear map that whitens how the edge maps of one mark vary, cut to the directions that say most."""
    rng = np.random.default_rng(0)
    maps = np.array(
        [
            edge_maps(
                np.array([rough_tile(forms[i % len(forms)], glyphs[SUIT], rng) for i in range(_ROUGH_TILES_PER_MARK)])
            )
            for forms in glyphs.values()
        ]
    )
    every = maps.reshape(-1, maps.shape[2])
    spreads, axes = np.linalg.eigh(np.cov((maps - maps.mean(axis=1, keepdims=True)).reshape(every.shape).T))
    whitening = axes / np.sqrt(spreads + _DAMPING * spreads.mean())
    _, axes = np.linalg.eigh(np.cov((every @ whitening).T))
    weights = whitening @ axes[:, -_DIMENSIONS:]
    # An eigenvector's sign is arbitrary, and builds should agree.
    weights *= np.sign(weights.sum(axis=0))
    return np.vstack([weights, -every.mean(axis=0) @ weights]).astype(np.float32)


def _distinct(tiles: list[Ink], weights: Floats) -> list[Ink]:
    rows = weighted(np.array(tiles), weights)
    kept: list[int] = []
    for i, row in enumerate(rows):
        if (rows[kept] @ row).max(initial=0) < _SAME:
            kept.append(i)
    return [tiles[i] for i in kept]


def _write_sheet(path: Path, tiles: list[Ink]) -> None:
    tiles = tiles + [np.zeros_like(tiles[0])] * (-len(tiles) % SHEET_COLUMNS)
    rows = [np.hstack(tiles[i : i + SHEET_COLUMNS]) for i in range(0, len(tiles), SHEET_COLUMNS)]
    Image.fromarray(255 - np.vstack(rows)).save(path, optimize=True)


if __name__ == "__main__":
    main()
