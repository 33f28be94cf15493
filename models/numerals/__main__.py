"""Build the templates of number decks: python -m models.numerals --fonts FOLDER... [--out FOLDER]"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageFont

from companion.vision.faces.matching import SHEET_COLUMNS
from companion.vision.faces.numbers.blobs import Grey
from companion.vision.faces.numbers.marks import (
    FOLDER,
    FOREIGN,
    GLYPHS,
    MIRRORED,
    OTHER,
    UNDERLINED_NINE,
    UNDERLINED_SIX,
    WORDS,
    Alphabet,
)
from models.numerals._cut_out import Sample, samples_of_a_card
from models.numerals._drawn import SIZE, glyphs, rough_tile, signs, words
from models.numerals._fit import maps_of, refined, typical, whitening
from models.numerals._fonts import font_families
from sample_photos.typefaces import Typeface

_CARDS = 16_000
_DRAWN_TILES = {GLYPHS: 700, WORDS: 2500}
"""For each mark, and more for those with many shapes."""
_TILES_PER_TEMPLATE = {GLYPHS: 40, WORDS: 22}
_STEPS = {GLYPHS: 1800, WORDS: 400}
_DIMENSIONS = 80
# What a mark is when it is turned upside down, where that matters.
_TURNED = {"6": "9", "9": "6", UNDERLINED_SIX: "6 turned", UNDERLINED_NINE: "9 turned"}

Tiles = list[tuple[int, Sample]]
"""Each with the number of its typeface."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, nargs="+", required=True, help="folders with the fonts below them")
    parser.add_argument("--out", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    families = font_families(arguments.fonts)
    arguments.out.mkdir(parents=True, exist_ok=True)
    cut_out = list(_cut_out(families))
    for alphabet in (GLYPHS, WORDS):
        build(
            alphabet,
            [*(one for one in cut_out if one[1].alphabet is alphabet), *_drawn(alphabet, families)],
            arguments.out,
        )


def _cut_out(families: Sequence[Sequence[Path]]) -> Iterator[tuple[int, Sample]]:
    typefaces = [[Typeface.of_font(file) for file in family] for family in families]
    drawn = signs([ImageFont.truetype(family[0], SIZE) for family in families])
    for seed in range(_CARDS):
        style, family = divmod(seed, len(families))
        for sample in samples_of_a_card(typefaces[family][style % len(typefaces[family])], drawn, seed):
            yield family, sample


def _drawn(alphabet: Alphabet, families: Sequence[Sequence[Path]]) -> Iterator[tuple[int, Sample]]:
    fonts = [ImageFont.truetype(family[-1], SIZE) for family in families]
    chance = np.random.default_rng(0)
    for mark in alphabet.marks:
        drawings = list((glyphs if alphabet is GLYPHS else words)(mark, fonts))
        for count in range(_DRAWN_TILES[alphabet] * {OTHER: 5, "1": 3}.get(mark, 1) if drawings else 0):
            drawing = count * 7919 % len(drawings)
            yield len(families) + drawing, Sample(alphabet, mark, rough_tile(alphabet, drawings[drawing], chance))


def build(alphabet: Alphabet, tiles: Tiles, folder: Path) -> None:
    handed = [(typeface, sample) for typeface, sample in tiles if sample.mark in ("2", "4", "5", "6", "7", "9")]
    tiles = tiles + [(typeface, Sample(alphabet, MIRRORED, one.tile[:, ::-1])) for typeface, one in handed[::12]]
    upright = np.array([sample.tile for _, sample in tiles])
    marks = np.array([sample.mark for _, sample in tiles])
    # The reader tries every tile both ways up.
    maps = maps_of(np.vstack([upright, upright[:, ::-1, ::-1]]))
    names = np.array([*marks, *(_TURNED.get(mark, mark) for mark in marks)])
    kinds = np.unique(names, return_inverse=True)[1]
    ways = 2 * kinds + (np.arange(len(kinds)) >= len(marks))
    weights = whitening(maps[::3], ways[::3], np.isin(names, (OTHER, FOREIGN, MIRRORED))[::3], _DIMENSIONS)
    if alphabet is GLYPHS:
        np.save(folder / "sign-weights.npy", weights.astype(np.float16))
    weights = refined(weights, maps, kinds, np.tile([typeface for typeface, _ in tiles], 2), _STEPS[alphabet])
    np.save(folder / f"{alphabet.name}-weights.npy", weights.astype(np.float16))
    for mark in alphabet.marks:
        (members,) = np.nonzero(marks == mark)
        chosen = typical(maps[members], weights, len(members) // _TILES_PER_TEMPLATE[alphabet])
        _write_sheet(folder / f"{alphabet.name}-{mark}.png", list(upright[members[chosen]]))


def _write_sheet(path: Path, tiles: list[Grey]) -> None:
    tiles = tiles + [np.zeros_like(tiles[0])] * (-len(tiles) % SHEET_COLUMNS)
    rows = [np.hstack(tiles[i : i + SHEET_COLUMNS]) for i in range(0, len(tiles), SHEET_COLUMNS)]
    # Sixteen greys are plenty, and halve the files.
    Image.fromarray(255 - (np.vstack(rows) >> 4) * 17).save(path, optimize=True)


if __name__ == "__main__":
    main()
