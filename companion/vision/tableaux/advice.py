"""Why something could not be read, and what would help."""

from collections.abc import Sequence
from enum import Enum
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game import Doubt, Face
from companion.vision.flatten import card_width, flatten
from companion.vision.seen import Outline, Picture, SeenCard

_CARD_PIXELS = (90, 126)
_SMALL_CARD = 62
# Grey levels of the brightest parts.
_DARK = 75
_BURNT_OUT = 250
# The same of the darkest part.
_WASHED_OUT = 150
# Shares of a card.
_GLARE = 0.12
_ALL_GLARE = 0.6
# The steepest step from one pixel to the next, as a share of the contrast.
_BLURRED = 0.2
# The height of a card as seen, to its true height, or the same of its width.
_STEEP = 0.55
_POKER_HEIGHT = 1.4


class Cause(Enum):
    """What is the matter with a slot, and the advice for it. Earlier ones are the more useful to hear."""

    DARK = ("is too dark to read", "Add more light.")
    GOES_ON = ("has more cards beyond it", "There are more cards than slots. Check the size, or move the piles away.")
    MAY_GO_ON = ("may not be the last one", "Something beside the tableau might be one more slot. Give the size.")
    CUT_OFF = ("is cut off by the edge", "The picture's edge cuts off {slots}. Move the camera back, or aim it.")
    SMALL = ("is too small to read", "Move the camera closer.")
    GLARE = ("has glare on it", "There is glare on {slots}. Move the lamp or the camera a little.")
    BLURRED = ("is blurred", "The picture is blurred. Hold the camera still, and let it focus.")
    STEEP = ("is seen at too low an angle", "Hold the camera higher, so that it looks down on the cards.")
    ELSEWHERE = ("seems to lie somewhere else", "Lay slots 1 to 5 in one row, and the rest in a row below.")
    STRAY = ("has no card squarely in it", "Straighten {slots}, and keep the piles away from the tableau.")
    AMBIGUOUS = ("could be more than one place", "Straighten the rows, and keep other cards away from the tableau.")
    NOT_FOUND = ("has something in it that I can't make out", "Uncover {slots}, and leave a gap between the cards.")
    UNREAD = ("has a card that I can't read", "Check that nothing covers {slots}, or move the camera closer.")

    def doubt(self, slot: int, guess: Face | None = None) -> Doubt:
        return Doubt(f"Slot {slot} {self.value[0]}.", guess)

    def advice(self, slots: str = "the cards") -> str:
        advice: str = self.value[1]
        return advice.format(slots=slots)


def why_unread(picture: Picture, card: SeenCard, others: Sequence[SeenCard]) -> Cause:
    if (card.outline < 0).any() or (card.outline > picture.shape[1::-1]).any():
        return Cause.CUT_OFF
    if has_glare(picture, card.outline, others):
        return Cause.GLARE
    return poor_view(picture, [card]) or Cause.UNREAD


def has_glare(picture: Picture, outline: Outline, others: Sequence[SeenCard]) -> bool:
    grey = _grey(picture, outline)
    if (burnt := _burnt(grey)) <= _GLARE:
        return False
    # Where every card is pure white, that is the exposure and not a reflection, unless it washes the ink out too.
    usual = median([_burnt(_grey(picture, other.outline)) for other in others if other.sure] or [0])
    return burnt > _GLARE + usual or (burnt > _ALL_GLARE and bool(grey.min() > _WASHED_OUT))


def poor_view(picture: Picture, cards: Sequence[SeenCard]) -> Cause | None:
    """What is wrong with the light, distance, focus or angle, going by these cards or else by the whole picture."""
    if not cards:
        step = max(picture.shape) // 200 + 1
        sample = picture[::step, ::step]
        if np.percentile(sample.max(axis=2), 99) < _DARK:
            return Cause.DARK
        return Cause.GLARE if _burnt(sample.min(axis=2)) > _ALL_GLARE else None
    greys = [_grey(picture, card.outline) for card in cards]
    if median(float(np.percentile(grey, 95)) for grey in greys) < _DARK:
        return Cause.DARK
    if median(card_width(card.outline) for card in cards) < _SMALL_CARD:
        return Cause.SMALL
    if median(map(_squash, cards)) < _STEEP:
        return Cause.STEEP
    return Cause.BLURRED if median(map(_sharpness, greys)) < _BLURRED else None


def _grey(picture: Picture, outline: Outline) -> NDArray[np.uint8]:
    return np.asarray(cv2.cvtColor(flatten(picture, outline, _CARD_PIXELS), cv2.COLOR_BGR2GRAY)[4:-4, 4:-4])


def _burnt(grey: NDArray[np.uint8]) -> float:
    return float((grey >= _BURNT_OUT).mean())


def _sharpness(grey: NDArray[np.uint8]) -> float:
    darkest, brightest = np.percentile(grey, [0.5, 95])
    # The worse direction counts, because a shaken camera smears only one.
    steepest = min(np.percentile(np.abs(np.gradient(grey.astype(np.float32), axis=axis)), 99.7) for axis in (0, 1))
    return float(steepest / max(brightest - darkest, 1))


def _squash(card: SeenCard) -> float:
    a, b, c, d = card.outline
    most, least = np.linalg.svd([b - a + c - d, (d - a + c - b) / _POKER_HEIGHT], compute_uv=False)
    return float(least / most)
