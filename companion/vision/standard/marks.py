"""The marks that indices print, and their templates."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game import Face
from companion.game.cards import NUMBERS
from companion.vision.models import TEMPLATES
from companion.vision.standard.tiles import TILE, Floats, Ink, edge_maps, unit_rows

FOLDER = TEMPLATES / "standard"
SHEET_COLUMNS = 24

# English A J Q K, French 1 V D R, German B D K, Dutch B V H, and Russian Т В Д К, whose Д is called "De".
FACE_OF_MARK = {
    **dict.fromkeys("AT", Face.ONE),
    **{str(face): face for face in NUMBERS},
    **dict.fromkeys("JVB", Face.JACK),
    **dict.fromkeys(("Q", "D", "De"), Face.QUEEN),
    **dict.fromkeys("KRH", Face.KING),
    "star": Face.JOKER,
}
SUIT = "suit"
"""What else stands in a corner and is no rank."""
MARKS = (*FACE_OF_MARK, SUIT)
# Any upright streak is one of these, so they count only beside their single pip.
STREAKS = ("1", "T")


@dataclass(frozen=True)
class MarkTemplates:
    weights: Floats
    """Plays down the ways in which one mark varies with font, blur and framing. Its last row is an offset."""
    templates: Floats
    starts: NDArray[np.intp]
    """Where each mark's templates begin."""

    def match(self, tiles: Ink) -> Floats:
        """Each tile's correlation with the nearest template of each mark."""
        return np.maximum.reduceat(weighted(tiles, self.weights) @ self.templates.T, self.starts, axis=1)


def weighted(tiles: Ink, weights: Floats) -> Floats:
    return unit_rows(edge_maps(tiles) @ weights[:-1] + weights[-1])


@cache
def mark_templates() -> MarkTemplates:
    weights = np.load(FOLDER / "weights.npy").astype(np.float32)
    sheets = [weighted(read_sheet(FOLDER / f"{mark}.png", TILE), weights) for mark in MARKS]
    return MarkTemplates(weights, np.vstack(sheets), np.cumsum([0, *map(len, sheets[:-1])]))


def read_sheet(path: Path, size: tuple[int, int]) -> Ink:
    """The tiles of a sheet, which shows them as dark ink on white."""
    # imread cannot open every Unicode path on Windows.
    sheet = 255 - np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_GRAYSCALE))
    tiles: Ink = sheet.reshape(-1, size[1], SHEET_COLUMNS, size[0]).swapaxes(1, 2).reshape(-1, size[1], size[0])
    return tiles[tiles.any(axis=(1, 2))]
