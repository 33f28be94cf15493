"""This deck's back, learned from the table: it is the one print that many cards share and that is no face."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game import Face
from companion.vision.flatten import flatten
from companion.vision.seen import Outline, Picture, SeenCard
from companion.vision.whole_table.tuning import Tuning

_SIZE = (24, 34)
_MIDDLE = np.s_[3:-3, 3:-3]
_BLACK_LEVEL = 30
_NOISE = 0.05
_HUE_WEIGHT = 1.5
_MOST_PRINTS = 4


@dataclass(frozen=True, eq=False)
class Print:
    """What is printed on a card, a few pixels large, without the light that falls on it."""

    detail: NDArray[np.float32]
    hue: NDArray[np.float32]
    strength: float

    @classmethod
    def of(cls, picture: Picture, outline: Outline) -> Self:
        flat = np.log(flatten(picture, outline, _SIZE) + np.float32(_BLACK_LEVEL))[1:-1, 1:-1]
        detail = np.asarray(cv2.GaussianBlur(flat, (0, 0), 1.1) - cv2.blur(flat, (13, 13)), np.float32)
        colour = flat[_MIDDLE].mean(axis=(0, 1))
        return cls(detail, colour - colour.mean(), float(np.sqrt((detail[_MIDDLE] ** 2).mean())))

    def difference(self, other: "Print") -> float:
        """0 for the same print, either way up and a little shifted, and about 1 for unrelated ones."""
        hue = _HUE_WEIGHT * float(np.abs(self.hue - other.hue).max())
        scale = float(np.hypot(self.strength, other.strength)) + _NOISE
        if (least := float(np.hypot(hue, (self.strength - other.strength) / scale))) > Tuning.same_back:
            return least
        middle = other.detail[_MIDDLE]
        apart = min(cv2.matchTemplate(self.detail, way, cv2.TM_SQDIFF).min() for way in (middle, cv2.flip(middle, -1)))
        return float(np.hypot(hue, np.sqrt(max(apart, 0) / middle.size) / scale))


class Backs:
    def __init__(self) -> None:
        self._packs: list[list[Print]] = []

    @property
    def known(self) -> bool:
        return bool(self._packs)

    def shows(self, seen: Print) -> bool:
        return any(seen.difference(back) < Tuning.same_back for pack in self._packs for back in pack)

    def learn(self, cards: Sequence[SeenCard], prints: Sequence[Print]) -> None:
        """From all the cards that lie on the table at one time."""
        is_face = [card.sure and card.face is not Face.BACK for card in cards]
        # Two cards that hint at a face may well be two of a kind. On a fresh deal nothing else is there.
        seeds = [i for i, card in enumerate(cards) if card.face in (None, Face.BACK)] or range(min(len(cards), 3))
        taken: set[int] = set()
        for seed in seeds:
            if seed in taken:
                continue
            alike = [i for i, other in enumerate(prints) if prints[seed].difference(other) < Tuning.same_back]
            fresh = len(alike) >= max(Tuning.fresh_share * len(cards), 4)
            faceless = sum(cards[i].face in (None, Face.BACK) for i in alike)
            if fresh or (len(alike) > 1 and 2 * faceless > len(alike) and not any(is_face[i] for i in alike)):
                taken.update(alike)
                self._keep([prints[i] for i in alike[:: -(-len(alike) // _MOST_PRINTS)]])
        # Cards that were once too blurred to read may have been taken for backs.
        faces = [seen for i, seen in enumerate(prints) if is_face[i] and i not in taken]
        self._packs = [pack for pack in self._packs if all(pack[0].difference(f) >= Tuning.same_back for f in faces)]

    def read(self, card: SeenCard, seen: Print) -> SeenCard:
        return replace(card, face=Face.BACK, sure=True) if self.shows(seen) else card

    def _keep(self, pack: list[Print]) -> None:
        others = [known for known in self._packs if pack[0].difference(known[0]) >= Tuning.same_back]
        self._packs = [pack, *others][: Tuning.most_backs]
