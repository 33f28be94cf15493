"""Finding the word JOKER along a card's edge, where its first letter alone would pass for a jack."""

from functools import cache

import cv2
import numpy as np

from companion.vision.faces.matching import Box, Floats, Ink, cut_tile, edge_maps, read_sheet, unit_rows
from companion.vision.faces.standard.card import HEIGHT, MARGIN, SHRINK, WIDTH, FlatCard, ink_of
from companion.vision.faces.standard.marks import FOLDER
from companion.vision.faces.standard.rank_boxes import blots
from companion.vision.faces.standard.tuning import Tuning

WORD_TILE = (14, 56)

_STRIP_WIDTH = MARGIN + round(0.28 * WIDTH)
_STRIP_LENGTH = MARGIN + round(0.72 * HEIGHT)
_MIN_LENGTH, _MAX_START = 0.17 * HEIGHT, MARGIN + 0.24 * HEIGHT
_LETTER_GAPS = np.ones((5, 1), np.uint8), np.ones((15, 1), np.uint8)
_LONGER_THAN_A_WORD = np.ones((131, 1), np.uint8)
# In heights of the letter, from its top.
_SIGN_BELOW, _PAPER_BELOW = (1.2, 1.8), (2.4, 3.4)
_PAPER_NOISE = 0.08


def joker_match(card: FlatCard) -> float:
    """The best correlation with the word: down the left edge from either end, or across either end."""
    strips = [end[:_STRIP_LENGTH, :_STRIP_WIDTH] for end in card.ends]
    strips += [np.ascontiguousarray(np.rot90(end[:_STRIP_WIDTH], -1)) for end in card.ends]
    tiles = [tile for strip in strips for tile in _words(ink_of(strip))]
    return float((_centred(np.array(tiles)) @ _templates().T).max()) if tiles else 0.0


def stands_alone(card: FlatCard, rank: Box) -> bool:
    """Whether a letter has one sign below it and then bare paper, so that it starts no word."""
    column = card.small_ink[:, max(int((rank.left + rank.right) / 2 - MARGIN) // SHRINK, 0)]

    def darkest(start: float, stop: float) -> float:
        top, bottom = (round((rank.top + n * rank.height - MARGIN) / SHRINK) for n in (start, stop))
        return float(column[top:bottom].max(initial=0))

    return darkest(*_SIGN_BELOW) > Tuning.min_sign_to_paper * max(darkest(*_PAPER_BELOW), _PAPER_NOISE)


def _words(ink: Ink) -> list[Ink]:
    ink = np.asarray(cv2.subtract(ink, cv2.morphologyEx(ink, cv2.MORPH_OPEN, _LONGER_THAN_A_WORD)), np.uint8)
    joined = (np.asarray(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, gap), np.uint8) for gap in _LETTER_GAPS)
    boxes = {box for run in joined for level in blots(run, Tuning.least_word_ink, (0.35, 0.6)) for box in level}
    return [cut_tile(ink, box, WORD_TILE) for box in boxes if _fits(box)]


def _fits(box: Box) -> bool:
    return (
        box.top <= _MAX_START
        and box.height >= _MIN_LENGTH
        and Tuning.min_slenderness <= box.height / box.width <= Tuning.max_slenderness
    )


@cache
def _templates() -> Floats:
    return _centred(read_sheet(FOLDER / "joker.png", WORD_TILE))


def _centred(tiles: Ink) -> Floats:
    """Edge maps without what is the same all along the word, since any streak of ink has that."""
    maps = edge_maps(tiles).reshape(len(tiles), 8, -1, 4)
    return unit_rows((maps - maps.mean(axis=2, keepdims=True)).reshape(len(tiles), -1))
