"""Where in a corner the rank may stand. Sizes are in pixels of the flattened card."""

from itertools import permutations, product

import cv2
import numpy as np

from companion.vision.faces.matching import Box, Ink
from companion.vision.faces.standard.card import HEIGHT, MARGIN, WIDTH
from companion.vision.faces.standard.tuning import Tuning

_MIN_HEIGHT, _MAX_HEIGHT = Tuning.least_rank_height * HEIGHT, Tuning.most_rank_height * HEIGHT
_MAX_WIDTH = Tuning.most_rank_width * WIDTH
_MAX_TOP = MARGIN + Tuning.lowest_rank * HEIGHT
_MAX_LEFT = MARGIN + Tuning.innermost_rank * WIDTH

_NEARBY = np.ones((9, 13), np.uint8)
_CLOSE_BY = np.ones((5, 5), np.uint8)

_MIN_SIGN_TOP = MARGIN + 0.1 * HEIGHT
_SAME_PLACE = 3

_THICKER_THAN_TEXT = np.ones((4, 4), np.uint8)
# In heights of the rank.
_SIGN_ASIDE, _SIGN_BELOW = 0.2, (0.2, 0.8)
_SIGN_ZONE = np.s_[MARGIN + 22 : MARGIN + 56, MARGIN + 6 : MARGIN + 20]


def plain_boxes(ink: Ink, levels: tuple[float, ...]) -> list[Box]:
    """Blots of the size of a rank, and pairs of them that may be a 10."""
    floor = max(Tuning.least_rank_ink, int(ink.max()) // 4)
    return _ranks(blots(ink, floor, levels))


def faint_boxes(ink: Ink) -> list[Box]:
    """More boxes, for a rank that is faint beside its suit sign, or runs into other print."""
    # Blurring joins a thin letter of which only the serifs are left.
    levels = blots(np.asarray(cv2.GaussianBlur(ink, (0, 0), 1.5), np.uint8), Tuning.min_faint_ink, (0.3, 0.5))
    levels += blots(ink, Tuning.min_faint_ink, (0.7,), _CLOSE_BY)
    found = sorted((blot for level in levels for blot in level), key=lambda blot: blot.left + blot.top)
    found = [blot for blot in found if MARGIN < blot.left <= _MAX_LEFT and blot.width >= _MIN_HEIGHT / 2]
    starts = _apart([blot for blot in found if MARGIN < blot.top <= _MAX_TOP])
    signs = _apart(
        [blot for blot in found if blot.top >= _MIN_SIGN_TOP and blot.height <= Tuning.max_sign * blot.width]
    )
    boxes = _ranks(levels)
    for height, aspect in product(Tuning.usual_heights, Tuning.usual_aspects):
        width = aspect * height
        boxes += [
            Box(b.left, b.top, b.left + width, b.top + height) for b in starts if height <= b.height + _SAME_PLACE
        ]
        # The solid suit sign shows even where the rank above it hardly does.
        for sign in signs[:1]:
            left, bottom = (sign.left + sign.right - width) / 2, sign.top - Tuning.sign_gap * height
            boxes.append(Box(left, bottom - height, left + width, bottom))
    return [box for box in boxes if _fits(box)]


def _apart(boxes: list[Box]) -> list[Box]:
    """The first few that start in different places."""
    kept: list[Box] = []
    for box in boxes:
        if all(abs(box.left - other.left) + abs(box.top - other.top) > _SAME_PLACE for other in kept):
            kept.append(box)
    return kept[: Tuning.max_anchors]


def has_suit_sign(ink: Ink, rank: Box | None) -> bool:
    """Whether there is solid ink below the rank, or close to the card's edge if no rank was found."""
    solid = cv2.erode(ink, _THICKER_THAN_TEXT)
    if rank is not None:
        x, reach = round((rank.left + rank.right) / 2), round(_SIGN_ASIDE * rank.height)
        top, bottom = (round(rank.bottom + share * rank.height) for share in _SIGN_BELOW)
        zone = solid[top:bottom, max(x - reach, 0) : x + reach]
    else:
        zone = solid[_SIGN_ZONE]
    return bool(zone.max(initial=0) >= max(Tuning.min_faint_ink, Tuning.min_sign_ink * int(ink.max())))


def nudged(box: Box) -> list[Box]:
    """The box with one of its sides moved a little, each way."""
    step = Tuning.nudge * box.height
    moved = (
        Box(*(edge + way * (i == side) for i, edge in enumerate(box))) for side in range(4) for way in (-step, step)
    )
    return [box for box in moved if _fits(box)]


def blots(ink: Ink, floor: int, levels: tuple[float, ...], nearby: Ink = _NEARBY) -> list[list[Box]]:
    """For each level, the connected ink that is tall enough for a rank. Ink paler than `floor` counts as no peak."""
    share = cv2.divide(ink, np.maximum(cv2.dilate(ink, nearby), floor), scale=255)
    found = []
    for level in levels:
        mask = cv2.threshold(share, level * 255, 1, cv2.THRESH_BINARY)[1]
        # RETR_EXTERNAL would lose an index inside a frame, so holes are told by the way in which they wind.
        contours = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        found.append(
            [
                Box(x, y, x + width, y + height)
                for contour, (x, y, width, height) in zip(contours, map(cv2.boundingRect, contours), strict=True)
                if height >= _MIN_HEIGHT and cv2.contourArea(contour, oriented=True) <= 0
            ]
        )
    return found


def _ranks(levels: list[list[Box]]) -> list[Box]:
    boxes = []
    for level in levels:
        tall = [blot for blot in level if blot.top <= _MAX_TOP]
        boxes += tall + [
            Box(one.left, min(one.top, zero.top), zero.right, max(one.bottom, zero.bottom))
            for one, zero in permutations(tall, 2)
            if -2 <= zero.left - one.right < Tuning.ten_gap * one.height
            and abs(one.top - zero.top) + abs(one.bottom - zero.bottom) < Tuning.ten_off_line * one.height
        ]
    return sorted(filter(_fits, dict.fromkeys(boxes)), key=lambda box: box.left + box.top)[: Tuning.max_boxes]


def _fits(box: Box) -> bool:
    height = box.height
    return (
        0 < box.left <= _MAX_LEFT
        and 0 < box.top <= _MAX_TOP
        and box.right > 2 * MARGIN + 2
        and _MIN_HEIGHT <= height <= _MAX_HEIGHT
        and Tuning.least_rank_aspect * height <= box.width <= min(_MAX_WIDTH, Tuning.most_rank_aspect * height)
    )
