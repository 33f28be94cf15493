"""What a camera makes of a glyph: the tile that the reader would cut from it."""

import cv2
import numpy as np

from companion.vision.faces.matching import TILE, Box, cut_tile
from models.standard._strokes import Ink

_HEIGHT = 28
_MARGIN = 14
# The reader draws its boxes where the ink falls to about this share of its peak.
_BOX_LEVEL = 0.45


def clean_tile(glyph: Ink, blur: float, exposure: float = 1, size: tuple[int, int] = TILE) -> Ink:
    """`blur` is a share of the glyph's height. An `exposure` above 1 eats the thin strokes."""
    height = size[1]
    page = _brightened(cv2.GaussianBlur(_page(glyph, height), (0, 0), blur * height).astype(np.uint8))
    return cut_tile((255 * (page / 255) ** exposure).astype(np.uint8), _box(page, _BOX_LEVEL), size)


def rough_tile(glyph: Ink, signs: list[Ink], rng: np.random.Generator) -> Ink:
    """The glyph skewed, blurred, noisy and badly framed, often with a suit sign below and other print beside it."""
    page = _page(glyph)
    height, width = page.shape
    clutter = np.zeros_like(page)
    if rng.random() < 0.8:
        sign = cv2.resize(signs[rng.integers(len(signs))], (16, 20), interpolation=cv2.INTER_AREA)
        top = _MARGIN + _HEIGHT + rng.integers(1, 7)
        clutter[top:, width // 2 - 8 : width // 2 + 8] = sign[: height - top]
    if rng.random() < 0.4:
        left = width - _MARGIN + rng.integers(1, 6)
        clutter[rng.integers(_MARGIN + _HEIGHT) :, left : left + rng.integers(1, 6)] = rng.integers(80, 255)
    skew = np.eye(2) + rng.normal(0, 0.035, (2, 2))
    matrix = np.column_stack([skew, (np.eye(2) - skew) @ [width / 2, height / 2]])
    blur = rng.uniform(0.02, 0.13) * _HEIGHT * rng.uniform(0.75, 1.25, 2)
    alone, beside = (
        cv2.GaussianBlur(
            cv2.warpAffine(ink, matrix, (width, height)).astype(np.float32), (0, 0), blur[0], None, blur[1]
        )
        for ink in (page, clutter)
    )
    grain = cv2.GaussianBlur(rng.normal(size=page.shape), (0, 0), float(blur.mean()) * 0.7)
    grain *= rng.uniform(0, 0.09) / grain.std()
    box = _box(_brightened(alone.astype(np.uint8)), rng.uniform(0.3, 0.6))
    # Overexposure eats the thin strokes first.
    exposed = ((alone + beside) / alone.max()) ** rng.uniform(0.8, 1.7)
    seen = np.clip((exposed + grain) * 160, 0, 255).astype(np.uint8)
    return cut_tile(seen, Box(*(box + rng.normal(0, 0.03 * _HEIGHT, 4))))


def _page(glyph: Ink, height: int = _HEIGHT) -> Ink:
    width = max(round(glyph.shape[1] * height / glyph.shape[0]), 1)
    return np.pad(cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA), _MARGIN).astype(np.uint8)


def _brightened(page: Ink) -> Ink:
    return np.asarray(page * (255 / page.max()), np.uint8)


def _box(page: Ink, level: float) -> Box:
    x, y, width, height = cv2.boundingRect((page > 255 * level).astype(np.uint8))
    return Box(x, y, x + width, y + height)
