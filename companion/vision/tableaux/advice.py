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
from companion.vision.tableaux.tuning import Tuning

_CARD_PIXELS = (90, 126)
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
    ELSEWHERE = ("seems to lie somewhere else", "Lay the cards in order, in one row or in two.")
    STRAY = ("has no card squarely in it", "Straighten {slots}, and keep the piles away from the tableau.")
    AMBIGUOUS = ("could be more than one place", "Straighten the rows, and keep other cards away from the tableau.")
    NOT_FOUND = ("has something in it that I can't make out", "Uncover {slots}, and leave a gap between the cards.")
    UNREAD = ("has a card that I can't read", "Check that nothing covers {slots}, or move the camera closer.")
    UNKNOWN = ("has a card that I can't read", "Check that nothing covers {slots}. If not, teach me that card.")

    def doubt(self, slot: int, guess: Face | None = None) -> Doubt:
        return Doubt(f"Slot {slot} {self.value[0]}.", guess)

    def advice(self, slots: str = "the cards") -> str:
        advice: str = self.value[1]
        return advice.format(slots=slots)


SPREAD_OUT = "Some cards lie on each other. Spread them out, with a gap between them."
MOVE_BACK = "The camera is too close to see a whole card. Move it back."


def is_cut_off(picture: Picture, card: SeenCard) -> bool:
    return bool((card.outline < 0).any() or (card.outline > picture.shape[1::-1]).any())


def why_unread(picture: Picture, card: SeenCard, others: Sequence[SeenCard]) -> Cause:
    if is_cut_off(picture, card):
        return Cause.CUT_OFF
    if has_glare(picture, card.outline, others):
        return Cause.GLARE
    cause = poor_view(picture, [card])
    if cause is Cause.BLURRED and _only_its_print_is_soft(picture, others):
        cause = None
    return cause or (Cause.UNKNOWN if card_width(card.outline) > Tuning.near_enough else Cause.UNREAD)


def _only_its_print_is_soft(picture: Picture, others: Sequence[SeenCard]) -> bool:
    read = [other for other in others if other.sure]
    return 2 * len(read) > len(others) and poor_view(picture, read) is None


def has_glare(picture: Picture, outline: Outline, others: Sequence[SeenCard]) -> bool:
    grey = _grey(picture, outline)
    if (burnt := _burnt(grey)) <= Tuning.glare:
        return False
    # Where every card is pure white, that is the exposure and not a reflection, unless it washes the ink out too.
    usual = median([_burnt(_grey(picture, other.outline)) for other in others if other.sure] or [0])
    return burnt > Tuning.glare + usual or (burnt > Tuning.all_glare and bool(grey.min() > Tuning.washed_out))


def poor_view(picture: Picture, cards: Sequence[SeenCard]) -> Cause | None:
    """What is wrong with the light, distance, focus or angle, going by these cards or else by the whole picture."""
    if not cards:
        step = max(picture.shape) // 200 + 1
        sample = picture[::step, ::step]
        if np.percentile(sample.max(axis=2), 99) < Tuning.dark:
            return Cause.DARK
        return Cause.GLARE if _burnt(sample.min(axis=2)) > Tuning.all_glare else None
    greys = [_grey(picture, card.outline) for card in cards]
    if median(float(np.percentile(grey, 95)) for grey in greys) < Tuning.dark:
        return Cause.DARK
    if median(card_width(card.outline) for card in cards) < Tuning.small_card:
        return Cause.SMALL
    if median(map(_squash, cards)) < Tuning.steep:
        return Cause.STEEP
    return Cause.BLURRED if median(map(_sharpness, greys)) < Tuning.blurred else None


def _grey(picture: Picture, outline: Outline) -> NDArray[np.uint8]:
    return np.asarray(cv2.cvtColor(flatten(picture, outline, _CARD_PIXELS), cv2.COLOR_BGR2GRAY)[4:-4, 4:-4])


def _burnt(grey: NDArray[np.uint8]) -> float:
    return float((grey >= Tuning.glare_level).mean())


def _sharpness(grey: NDArray[np.uint8]) -> float:
    darkest, brightest = np.percentile(grey, [0.5, 95])
    # The worse direction counts, because a shaken camera smears only one.
    steepest = min(np.percentile(np.abs(np.gradient(grey.astype(np.float32), axis=axis)), 99.7) for axis in (0, 1))
    return float(steepest / max(brightest - darkest, 1))


def _squash(card: SeenCard) -> float:
    a, b, c, d = card.outline
    most, least = np.linalg.svd([b - a + c - d, (d - a + c - b) / _POKER_HEIGHT], compute_uv=False)
    return float(least / most)
