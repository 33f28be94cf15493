"""Finding and matching the rank in a card's corners."""

from dataclasses import dataclass
from itertools import permutations

import cv2
import numpy as np

from companion.vision._standard._card import HEIGHT, MARGIN, WIDTH
from companion.vision._standard._marks import mark_templates
from companion.vision._standard._tiles import Box, Floats, Ink, cut_tile

_MIN_HEIGHT, _MAX_HEIGHT = 0.045 * HEIGHT, 0.24 * HEIGHT
_MAX_TOP = MARGIN + 0.16 * HEIGHT
_MAX_LEFT = MARGIN + 0.19 * WIDTH
_MAX_WIDTH = 0.28 * WIDTH
_MIN_INK = 24
_NEARBY = np.ones((9, 13), np.uint8)
_LEVELS = (0.3, 0.5, 0.7)


@dataclass(frozen=True)
class Corner:
    ink: Ink
    boxes: list[Box]
    scores: Floats
    """For each box, the match with each mark."""


def read_corner(ink: Ink, boxes: list[Box]) -> Corner:
    templates = mark_templates()
    if not boxes:
        return Corner(ink, [], np.zeros((0, len(templates.starts)), np.float32))
    return Corner(ink, boxes, templates.match(np.array([cut_tile(ink, box) for box in boxes])))


def find_boxes(ink: Ink) -> list[Box]:
    """Where the rank may be: blots of the right size, at several levels of ink."""
    peak = cv2.max(cv2.dilate(ink, _NEARBY), np.full_like(ink, max(_MIN_INK, ink.max() // 4)))
    share = cv2.divide(ink, peak, scale=255)
    boxes: list[Box] = []
    for level in _LEVELS:
        mask = cv2.threshold(share, level * 255, 1, cv2.THRESH_BINARY)[1]
        contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        blots = [
            Box(x, y, x + w, y + h)
            for x, y, w, h in map(cv2.boundingRect, contours)
            if y <= _MAX_TOP and h >= _MIN_HEIGHT
        ]
        pairs = [
            Box(a.left, min(a.top, b.top), b.right, max(a.bottom, b.bottom))
            for a, b in permutations(blots, 2)
            if -2 <= b.left - a.right < 0.4 * a.height
            and abs(a.top - b.top) + abs(a.bottom - b.bottom) < 0.3 * a.height
        ]
        boxes += [box for box in blots + pairs if _fits(box)]
    return list(dict.fromkeys(boxes))


def _fits(box: Box) -> bool:
    return (
        box.left <= _MAX_LEFT
        and box.height <= _MAX_HEIGHT
        and 0.2 * box.height <= box.width <= min(_MAX_WIDTH, 1.5 * box.height)
    )
