"""Every outline found so far, and how they stand to each other."""

from collections.abc import Iterator, Sequence

import numpy as np

from companion.vision.outlines.candidate import Candidate
from companion.vision.outlines.looks import looks
from companion.vision.outlines.nesting import nesting_losses
from companion.vision.outlines.plane import Plane
from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import NEXT, NO_QUADS, Quads, covered, length
from companion.vision.outlines.shape import slant_costs

_MOST_OVERLAP = 0.4
_NEXT_CARD = 1.5  # card widths away
_USUAL_SLANT = 0.1
_USUAL_MISFIT = 0.035

# In a candidate's points.
_HOPELESS = -7
_SLANT_COST = 8
_MISFIT_COST = 30
_BEST_FIT = 2
_WORST_FIT = -9


class Pool:
    def __init__(self, pyramid: Pyramid) -> None:
        self._pyramid = pyramid
        self._quads = NO_QUADS
        self._margined = np.empty(0, bool)
        self._cards: list[Candidate] = []
        self._clashes = np.empty((0, 0), bool)

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self._cards)

    def add(self, quads: Quads) -> bool:
        """Whether any was worth keeping. Each comes in twice, because at a slant either side can be the short one."""
        if not len(quads):
            return False
        ratings, margined = looks(self._pyramid, quads)
        if not (kept := ratings > _HOPELESS).any():
            return False
        for place, (quad, rating) in enumerate(zip(quads[kept], ratings[kept].tolist(), strict=True), len(self._quads)):
            self._cards += [Candidate(quad, place, rating), Candidate(quad[NEXT], place, rating)]
        self._quads = np.concatenate([self._quads, quads[kept]])
        self._margined = np.concatenate([self._margined, margined[kept]])
        cover = covered(self._quads, self._quads)
        self._clashes = np.maximum(cover, cover.T) > _MOST_OVERLAP
        ratings = np.array([card.looks for card in self._cards[::2]], np.float32)
        nesting = nesting_losses(self._quads, ratings, self._margined, cover).tolist()
        for card in self._cards:
            card.nesting = nesting[card.place]
        return True

    def measure(self, plane: Plane | None, models: Sequence[Candidate]) -> None:
        """Rates each shape against the cards that the plane was fitted to, or else against how cameras are held."""
        points = -_SLANT_COST * np.maximum(slant_costs(self._quads) - _USUAL_SLANT, 0)
        if plane:
            # A card is no witness for itself or against its rivals, and a distant one is a poor witness.
            places = [card.place for card in models]
            centres = plane.to_table(self._quads.mean(axis=1))
            witnesses = ~self._clashes[places] / np.maximum(length(centres[places, None] - centres), _NEXT_CARD)
            trust = np.minimum(witnesses.sum(axis=0), 1)[:, None]
            fit = _BEST_FIT - _MISFIT_COST * np.maximum(plane.misfits(self._quads) - _USUAL_MISFIT, 0)
            points = trust * np.maximum(fit, _WORST_FIT) + (1 - trust) * points
        for card, shape in zip(self._cards, points.ravel().tolist(), strict=True):
            card.shape = shape

    def to_beat(self, cards: Sequence[Candidate]) -> list[float]:
        """For each place, the merit that it takes to push these cards aside."""
        merits = np.array([card.merit + card.hold for card in cards])
        return list((merits @ self._clashes[[card.place for card in cards]]).tolist())

    def best(self, cards: Sequence[Candidate]) -> list[Candidate]:
        """Those with the most merit that can lie on one table with each other."""
        taken = np.zeros(len(self._quads), bool)
        chosen = []
        for card in sorted(cards, key=lambda card: -card.merit):
            if not taken[card.place]:
                chosen.append(card)
                taken |= self._clashes[card.place]
        return chosen
