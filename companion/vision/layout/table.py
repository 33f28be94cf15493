"""The cards that lie flat on the table, and where."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.vision.layout.plane import CARD_HEIGHT, Place, Plane
from companion.vision.seen import SeenCard

# Anything else is held in a hand, printed on the box, or no card.
_SIZES_ON_THE_TABLE = (0.72, 1.35)
_STACKED_WITHIN = 0.5


@dataclass(frozen=True, eq=False)
class Lying:
    card: SeenCard
    place: Place

    @property
    def centre(self) -> complex:
        return self.place.centre


class Table:
    def __init__(self, cards: Sequence[SeenCard]) -> None:
        """There must be at least one card."""
        self.seen = tuple(cards)
        self.plane = Plane([card.outline for card in [card for card in cards if card.sure] or cards])
        self.cards: list[Lying] = []
        for card in sorted(cards, key=lambda card: (not card.sure, card.face is None)):
            if place := self._place_of(card):
                self._add(Lying(card, place))

    def runs_rightwards(self, direction: complex) -> bool:
        """Whether a row reads from left to right in the picture."""
        start, end = self.plane.in_picture(self.cards[0].centre + np.array([0, direction]))
        return bool(end[0] > start[0])

    def _place_of(self, card: SeenCard) -> Place | None:
        a, b, c, d = corners = self.plane.on_table(card.outline)
        short, long = sorted([(b - a + c - d) / 2, (d - a + c - b) / 2], key=abs)
        if not _SIZES_ON_THE_TABLE[0] < np.sqrt(abs(short) * abs(long) / CARD_HEIGHT) < _SIZES_ON_THE_TABLE[1]:
            return None
        return Place(complex(corners.mean()), cmath.rect(1, cmath.phase(short**2 - long**2) / 2))

    def _add(self, new: Lying) -> None:
        """Cards on top of each other count as one, which is unsure if they differ."""
        for index, old in enumerate(self.cards):
            if abs(old.centre - new.centre) < _STACKED_WITHIN:
                if new.card.sure and new.card.face != old.card.face:
                    self.cards[index] = replace(old, card=replace(old.card, sure=False))
                return
        self.cards.append(new)
