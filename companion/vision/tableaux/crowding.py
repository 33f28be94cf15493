"""Two reasons why whole cards cannot be seen, each with its own cure: they overlap, or the camera is too close."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.flatten import card_width, flatten
from companion.vision.seen import Picture, SeenCard
from companion.vision.tableaux.advice import is_cut_off
from companion.vision.tableaux.tuning import Tuning

_SIZE, _MARGIN = (50, 70), 9
_STRIPS = np.s_[:7, 14:-14], np.s_[-7:, 14:-14], np.s_[14:-14, :7], np.s_[14:-14, -7:]
_WHOLE_PICTURE = 160  # pixels along its longer side


def overlap(picture: Picture, cards: Sequence[SeenCard], others: Sequence[SeenCard]) -> bool:
    """Whether one of these cards lies on or under a card that was not read. `others` is every card in view."""
    for card in cards:
        near = [other for other in others if other is not card and _shared(card, other, 1.3) > 0]
        if any(_shared(card, other) > Tuning.overlapping and not (card.sure and other.sure) for other in near):
            return True
        if card.face and _runs_on(picture, card, [other for other in near if other.sure]):
            return True
    return False


def _shared(card: SeenCard, other: SeenCard, grown: float = 1) -> float:
    outline = (card.centre + (card.outline - card.centre) * grown).astype(np.float32)
    return float(
        cv2.intersectConvexConvex(outline, other.outline.astype(np.float32))[0] / max(cv2.contourArea(outline), 1)
    )


def _runs_on(picture: Picture, card: SeenCard, read: Sequence[SeenCard]) -> bool:
    """Whether there is more paper or print just outside one side than outside the others."""
    view = flatten(picture, card.outline, _SIZE, _MARGIN).astype(np.float32)
    paper = np.percentile(view[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN], 92, axis=(0, 1))
    like_paper = (np.abs(view / (paper + 1) - 1).max(axis=2) < Tuning.like_paper).astype(np.float32)
    like_ink = ((view / (paper + 1)).min(axis=2) < Tuning.like_ink).astype(np.float32)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * _SIZE + _MARGIN
    to_view = cv2.getPerspectiveTransform(card.outline.astype(np.float32), corners.astype(np.float32))
    for other in read:
        outline = cv2.perspectiveTransform(other.outline[None], to_view).round().astype(np.int32)
        for shares in (like_paper, like_ink):
            cv2.fillConvexPoly(shares, outline, (0,))
    papers, inks = (np.sort([shares[strip].mean() for strip in _STRIPS]) for shares in (like_paper, like_ink))
    if papers[1] > Tuning.white_table:
        return bool(inks[3] > inks[1] + Tuning.more_ink)
    if _paper_all_round(picture, card, paper):
        return bool(papers[3] > Tuning.paper_on_checks)
    if papers[3] > Tuning.more_paper + 2 * papers[1]:
        return True
    # A coloured card shows paper only in its border, which runs on at both ends.
    ends = like_paper[:20], like_paper[-20:]
    beyond = (min(end[:, side].max(axis=0).mean() for end in ends) for side in (np.s_[:7], np.s_[-7:]))
    return bool(papers[1] < Tuning.more_paper / 4 and max(beyond) > Tuning.white_table)


def _paper_all_round(picture: Picture, card: SeenCard, paper: NDArray[np.float32]) -> bool:
    """Whether the table has patches of the paper's colour itself, as a checked cloth does."""
    far = 5 * _MARGIN
    view = flatten(picture, card.outline, _SIZE, far)
    # The light changes more over this distance.
    like_paper = np.abs(view / (paper + 1) - 1).max(axis=2) < 1.5 * Tuning.like_paper
    bands = like_paper[: far - 3], like_paper[3 - far :], like_paper[:, : far - 3], like_paper[:, 3 - far :]
    return sum(band.mean() > Tuning.more_paper / 4 for band in bands) > 2


def too_close(picture: Picture, cards: Sequence[SeenCard]) -> bool:
    """Whether the picture looks like a part of one card: huge print on an even ground. Its pips may pass for cards."""
    large = [card for card in cards if card_width(card.outline) > Tuning.larger_than_a_pip * min(picture.shape[:2])]
    if large:
        return all(is_cut_off(picture, card) for card in large)
    scale = _WHOLE_PICTURE / max(picture.shape)
    if min(picture.shape[:2]) * scale < _WHOLE_PICTURE / 4:
        return False
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.float32)
    paper = np.percentile(small, 85, axis=(0, 1)).astype(np.float32)
    pale = paper.min() > max(Tuning.dark, Tuning.like_ink * paper.max())
    if pale and (_unlike(small, paper) < Tuning.like_paper).mean() > Tuning.court_paper and _two_way(small / paper):
        return True
    ground = np.median(small, axis=(0, 1))
    unlike = _unlike(small, ground)
    if (unlike < Tuning.like_paper).mean() < Tuning.even_ground:
        return False
    on_paper_too = pale and np.abs(ground - paper).max() < Tuning.like_paper * paper.max()
    numerals, pips = _huge_print(unlike > 1 - Tuning.like_ink)
    return numerals == 1 or bool(on_paper_too and any(one > 0.8 * other for one, other in pairwise(sorted(pips))))


def _huge_print(ink: NDArray[np.bool_]) -> tuple[int, list[float]]:
    """How many blots could be a numeral, and the areas of those that could be pips."""
    numerals, pips = 0, []
    for blot in cv2.findContours(ink.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(blot)
        length = max(width, height) / min(ink.shape)
        if length < Tuning.huge_pip or min(left, top, ink.shape[1] - left - width, ink.shape[0] - top - height) < 1:
            continue
        area = cv2.contourArea(blot)
        solidity = area / max(cv2.contourArea(cv2.convexHull(blot)), 1)
        filled = ink[top : top + height, left : left + width].sum() > 0.8 * area
        numerals += bool(length > Tuning.huge_numeral and 0.3 < solidity < 0.85)
        if filled and solidity > 0.7 and max(width, height) < 1.6 * min(width, height):
            pips.append(area)
    return numerals, pips


def _unlike(view: NDArray[np.float32], colour: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(np.abs(view - colour).max(axis=2) / (colour.max() + 30), np.float32)


def _two_way(colours: NDArray[np.float32]) -> bool:
    """Whether the middle is found again upside down, in one part of the picture. A checked cloth is, everywhere."""
    height, width, _ = colours.shape
    middle = colours[height // 4 : -height // 4, width // 4 : -width // 4]
    if middle.std(axis=(0, 1)).max() < Tuning.bold_print:
        return False
    alike = cv2.matchTemplate(colours, middle[::-1, ::-1].copy(), cv2.TM_CCOEFF_NORMED)
    _, _, across, down = cv2.boundingRect((alike > Tuning.two_way).astype(np.uint8))
    return 0 < across * down < alike.size / 4
