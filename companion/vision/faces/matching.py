"""Template matching as every deck does it: glyphs cut to one size, compared by the directions of their edges."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

_PACKAGE = Path(__file__).resolve().parents[2]

# A wheel carries them inside the package. A checkout has them one level up.
TEMPLATES = _PACKAGE / "_models" if (_PACKAGE / "_models").is_dir() else _PACKAGE.parent / "models" / "templates"


Ink = NDArray[np.uint8]
"""0 on bare paper, up to 255 on black ink."""

Floats = NDArray[np.float32]

TILE = (20, 28)
"""Width and height of a rank's tile."""
_RIM = 2.5
_CELL = 3.5
# A bare 1 is not stretched into a block.
_MIN_ASPECT = 0.4
SHEET_COLUMNS = 24
STEEPNESS = 25
"""Of a vote. The weights of the templates that vote are fitted to it."""
# Small batches stay in the processor's cache.
_BATCH = 32


class Templates:
    """The templates of some marks: a sheet of tiles for each."""

    def __init__(self, weights: Path, sheets: Sequence[Path], size: tuple[int, int]) -> None:
        self.weights: Floats = np.load(weights).astype(np.float32)
        by_mark = [read_sheet(sheet, size) for sheet in sheets]
        tiles = np.vstack(by_mark)
        self.rows = np.vstack([weighted(tiles[n : n + _BATCH], self.weights) for n in range(0, len(tiles), _BATCH)])
        self._starts = np.cumsum([0, *map(len, by_mark[:-1])])

    def match(self, tiles: Ink) -> Floats:
        """Each tile's correlation with the nearest template of each mark."""
        return np.maximum.reduceat(weighted(tiles, self.weights) @ self.rows.T, self._starts, axis=1)

    def votes(self, tiles: Ink) -> Floats:
        """For each tile and mark, the sum of its templates' votes."""
        return np.add.reduceat(vote(weighted(tiles, self.weights) @ self.rows.T), self._starts, axis=1)


def vote(correlation: Floats | np.float32) -> Floats:
    """What one template says for its mark: 1 for a perfect match, and falling steeply."""
    return cast(Floats, np.exp(STEEPNESS * (correlation - 1)))


def weighted(tiles: Ink, weights: Floats) -> Floats:
    """The weights play down how one mark varies with font, blur and framing. Their last row is an offset."""
    return unit_rows(edge_maps(tiles) @ weights[:-1] + weights[-1])


def read_sheet(path: Path, size: tuple[int, int]) -> Ink:
    """The tiles of a sheet, which shows them as dark ink on white."""
    # imread cannot open every Unicode path on Windows.
    sheet = 255 - np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_GRAYSCALE))
    tiles: Ink = sheet.reshape(-1, size[1], SHEET_COLUMNS, size[0]).swapaxes(1, 2).reshape(-1, size[1], size[0])
    return tiles[tiles.any(axis=(1, 2))]


def ramp(value: float | np.floating, ends: tuple[float, float]) -> float:
    """0 at the first end and 1 at the second, whichever is higher."""
    return min(max((float(value) - ends[0]) / (ends[1] - ends[0]), 0.0), 1.0)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def cut_tile(ink: Ink, box: Box, size: tuple[int, int] = TILE) -> Ink:
    """What is in the box, stretched to fill a tile up to its rim."""
    width = max(box.width, _MIN_ASPECT * box.height) if size == TILE else box.width
    across, down = width / (size[0] - 2 * _RIM), box.height / (size[1] - 2 * _RIM)
    left = (box.left + box.right - 1 - across * (size[0] - 1)) / 2
    top = (box.top + box.bottom - 1 - down * (size[1] - 1)) / 2
    matrix = np.array([[across, 0, left], [0, down, top]])
    return cast(Ink, cv2.warpAffine(ink, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP))


def edge_maps(tiles: Ink) -> Floats:
    """For each tile, how much edge faces each of eight ways in each cell, as a row of unit length.

    Edges, unlike grey levels, change little with the weight of the pen and with the light.
    """
    count, height, width = tiles.shape
    stack = np.concatenate([tiles[:, :1], tiles, tiles[:, -1:]], axis=1).reshape(-1, width)
    across, down = cv2.Sobel(stack, cv2.CV_32F, 1, 0), cv2.Sobel(stack, cv2.CV_32F, 0, 1)
    ways = np.empty((8, *stack.shape), np.float32)
    flat, steep = np.abs(across), np.abs(down)
    ways[0], ways[1], ways[2], ways[3] = across - steep, -across - steep, down - flat, -down - flat
    across, down = across * 2**0.5, down * 2**0.5
    for way, (x, y) in enumerate([(across, down), (across, -down), (-across, down), (-across, -down)], start=4):
        np.minimum(x, y, out=ways[way])
    np.maximum(ways, 0, out=ways)
    columns = (ways.reshape(-1, width) @ _pooling(width).T).reshape(8, count, height + 2, -1)
    cells = (_pooling(height) @ columns[:, :, 1:-1]).transpose(1, 0, 2, 3).reshape(count, -1)
    return unit_rows(np.sqrt(cells))


def unit_rows(rows: Floats) -> Floats:
    return cast(Floats, rows / (np.linalg.norm(rows, axis=1, keepdims=True) + np.float32(1e-6)))


@cache
def _pooling(length: int) -> Floats:
    """Each cell's weights along one side. Cells overlap, so that a small shift changes little."""
    cells = round(length / _CELL)
    centres = (np.arange(cells) + 0.5) * length / cells - 0.5
    return cast(Floats, np.exp(-(((np.arange(length) - centres[:, None]) / (0.65 * _CELL)) ** 2)).astype(np.float32))
