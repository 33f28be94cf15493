"""Verifying frame after frame. Searching for the cards is the slow part, so it is skipped while they lie still."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.game import Rules, Verdict
from companion.vision.flatten import card_width
from companion.vision.live.tuning import Tuning
from companion.vision.seen import Deck, Outline, Picture, SeenCard, Verification
from companion.vision.tableaux.verify import verify


class Landmarks:
    def __init__(self, picture: Picture, outlines: Sequence[Outline]) -> None:
        self._shape = picture.shape
        self._grey = _reduced(picture)
        self._scale = np.divide(self._grey.shape[::-1], picture.shape[1::-1])
        self._corners = (np.concatenate(outlines) + 0.5) * self._scale - 0.5
        reach = Tuning.surroundings * max(map(card_width, outlines)) * self._scale[0]
        self._around = self._box(reach)
        self._points = cv2.goodFeaturesToTrack(self._grey, Tuning.follow_points, 0.05, 6, mask=self._box(3))
        near = np.ones((3, 3), np.uint8)
        self._lightest = cv2.dilate(self._grey, near).astype(np.int16) + Tuning.follow_change
        self._darkest = cv2.erode(self._grey, near).astype(np.int16) - Tuning.follow_change

    def _box(self, margin: float) -> cv2.typing.MatLike:
        box = np.zeros_like(self._grey)
        left, top = (self._corners.min(axis=0) - margin).clip(0).astype(int)
        right, bottom = (self._corners.max(axis=0) + margin).clip(0).astype(int)
        box[top : bottom + 1, left : right + 1] = 1
        return box

    def follow(self, picture: Picture) -> list[Outline] | None:
        """The same outlines in a later picture, or None if anything on or near the cards has changed."""
        if picture.shape != self._shape or self._points is None:
            return None
        grey = _reduced(picture)
        moved, status, _ = cv2.calcOpticalFlowPyrLK(self._grey, grey, self._points, self._points.copy())
        found = status.ravel() == 1
        if found.sum() < Tuning.fewest_points:
            return None
        motion, _ = cv2.findHomography(self._points[found], moved[found], cv2.RANSAC, Tuning.slip)
        if motion is None:
            return None
        size, backwards = grey.shape[::-1], cv2.WARP_INVERSE_MAP
        aligned = cv2.warpPerspective(grey, motion, size, flags=backwards | cv2.INTER_LINEAR)
        in_view = cv2.warpPerspective(np.full_like(grey, 255), motion, size, flags=backwards | cv2.INTER_LINEAR) == 255
        strays = ((aligned > self._lightest) | (aligned < self._darkest)) & in_view & (self._around > 0)
        corners = cv2.perspectiveTransform(self._corners[None], motion)[0]
        crossed_the_edge = (_outside(corners, size) != _outside(self._corners, size)).any()
        if crossed_the_edge or strays.sum() > Tuning.follow_strays:
            return None
        return list(((corners + 0.5) / self._scale - 0.5).astype(np.float32).reshape(-1, 4, 2))


def _outside(corners: cv2.typing.MatLike, size: Sequence[int]) -> cv2.typing.MatLike:
    return np.asarray((corners < 0) | (corners > np.asarray(size)))


def _reduced(picture: Picture) -> cv2.typing.MatLike:
    height = max(round(picture.shape[0] * Tuning.follow_width / picture.shape[1]), 1)
    # Bilinear to twice the size and then averaged: far quicker than averaging every pixel of the frame.
    double = cv2.cvtColor(cv2.resize(picture, (2 * Tuning.follow_width, 2 * height)), cv2.COLOR_BGR2GRAY)
    return cv2.resize(double, (Tuning.follow_width, height), interpolation=cv2.INTER_AREA)


class FrameReader:
    def __init__(self, deck: Deck, rules: Rules, size: int | None) -> None:
        self._deck, self._rules, self._size = deck, rules, size
        self._searched: tuple[Verification, Landmarks] | None = None
        self._followed = 0

    def __call__(self, picture: Picture) -> Verification:
        if followed := self._follow(picture):
            return followed
        found = verify(picture, self._deck, self._rules, self._size)
        self._searched = (found, Landmarks(picture, [card.outline for card in found.cards])) if found.cards else None
        self._followed = 0
        return found

    def _follow(self, picture: Picture) -> Verification | None:
        """The last search's result moved to this frame, if the pixels and the deck both bear it out."""
        if self._searched is None:
            return None
        found, landmarks = self._searched
        self._followed += 1
        in_doubt = found.judgement.verdict is Verdict.UNSURE
        if self._followed > (Tuning.followed_frames_in_doubt if in_doubt else Tuning.followed_frames):
            return None
        if (outlines := landmarks.follow(picture)) is None:
            return None
        moved = {card: replace(card, outline=outline) for card, outline in zip(found.cards, outlines, strict=True)}
        laid = (card for tableau in (found, *found.rivals) for card in tableau.slot_cards)
        due = self._due([moved[card] for card in laid if card and card.sure])
        readings = self._deck.read(picture, [card.outline for card in due])
        if any(not again.sure or again.face is not card.face for card, again in zip(due, readings, strict=True)):
            return None
        return _moved(found, moved)

    def _due(self, cards: list[SeenCard]) -> list[SeenCard]:
        if self._followed < Tuning.agreeing_frames or len(cards) <= Tuning.cards_in_turn:
            return cards
        return [
            cards[(self._followed * Tuning.cards_in_turn + offset) % len(cards)]
            for offset in range(Tuning.cards_in_turn)
        ]


def _moved(found: Verification, moved: dict[SeenCard, SeenCard]) -> Verification:
    slot_cards = tuple(card and moved[card] for card in found.slot_cards)
    rivals = tuple(_moved(rival, moved) for rival in found.rivals)
    return replace(found, cards=tuple(moved.values()), slot_cards=slot_cards, rivals=rivals)
