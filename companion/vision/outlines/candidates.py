"""The outlines that may be cards, the evidence for each, and which of them exclude each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from companion.game import Face
from companion.vision.outlines.looks import looks
from companion.vision.outlines.plane import Plane
from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import NEXT, NO_QUADS, Flags, Floats, Quads, covered, length, slant_costs, widths
from companion.vision.seen import Outline, Reading

# A reading earns these points, and more for each unit of its score.
_SURE_FACE, _SURE_FACE_PER_SCORE = 3, 7
_SURE_BACK, _PER_SCORE = 1, 3  # little, because much that is no card passes for a back
_MOST_LOST_FOR_SIZE = 5
_CLEAN_OUTLINE = 4
_CLEAN_OUTLINE_HOLD = 5
_SURE_BACK_HOLD = 3


@dataclass(eq=False)
class Candidate:
    """Evidence is counted in points, roughly log odds: above 0, it is more likely a card than not."""

    outline: Outline
    place: int
    """The same for both ways of turning one quad."""
    looks: float
    shape: float = 0
    nesting: float = 0
    reading: Reading | None = None

    @property
    def face(self) -> Face | None:
        return self.reading.face if self.reading else None

    @property
    def sure(self) -> bool:
        return self.reading is not None and self.reading.sure

    @property
    def sure_face(self) -> bool:
        return self.sure and self.face is not Face.BACK

    @property
    def prior(self) -> float:
        """The evidence before any reading."""
        return self.looks + self.shape + self.nesting

    @property
    def merit(self) -> float:
        if self.reading is None:
            return self.prior
        if not self.sure_face:
            return self.prior + _SURE_BACK * self.sure + _PER_SCORE * self.reading.score
        # Two packs of different sizes can share a table, so a wrong size alone never outweighs a clear face.
        shape = max(self.shape, -_MOST_LOST_FOR_SIZE)
        return self.looks + shape + self.nesting + _SURE_FACE + _SURE_FACE_PER_SCORE * self.reading.score

    @property
    def hold(self) -> float:
        """Extra points that keep poorer rivals from being read. Given enough tries, a deck is sure of anything."""
        if self.sure_face:
            return 0
        return _CLEAN_OUTLINE_HOLD if self.prior > _CLEAN_OUTLINE else _SURE_BACK_HOLD * self.sure


def outlines_of(cards: Sequence[Candidate]) -> Quads:
    return np.array([card.outline for card in cards], np.float32).reshape(-1, 4, 2)


_INSIDE = 0.9

# As shares of the outer quad's width.
_CENTRED = 0.1
_SMALLER_THAN_A_PIP = 0.15
_SMALLEST_FRAME = 0.3
_LARGEST_ON_MAT = 0.75
_LARGEST_FRAME = 0.93

# In points for looks.
_PASSABLE = -1
_GOOD = 1
_FLAWLESS = 5.5
_MOST_BEHIND = 3
_LEAD = 2  # by which the likelier quad of a pair ends up ahead


def nesting_losses(quads: Quads, ratings: Floats, margined: Flags, cover: Floats) -> Floats:
    """What each quad loses for being the frame printed on a card, or the mat that a card lies on."""
    centres, sizes = quads.mean(axis=1), widths(quads)
    # The rows are the outer quads and the columns the inner ones.
    outer, ratio = ratings[:, None], sizes / sizes[:, None]
    nested = (cover > _INSIDE) & (outer > _PASSABLE)
    centred = length(centres[:, None] - centres) < _CENTRED * sizes[:, None]
    # A large quad with its own paper margin is the card, and the one around it has strayed onto the table.
    largest = np.where(margined, _LARGEST_ON_MAT, _LARGEST_FRAME)
    framed = nested & centred & (ratio > _SMALLEST_FRAME) & (ratio < largest)
    framed &= (outer > _GOOD) | ((outer > 0) & (outer > ratings - _MOST_BEHIND))
    on_mat = nested & ~framed & (ratio < _LARGEST_ON_MAT) & (ratings > _GOOD) & margined
    on_mat |= nested & (ratio < _SMALLER_THAN_A_PIP) & (ratings > _PASSABLE) & (outer < _FLAWLESS)
    framed &= ~on_mat.any(axis=1, keepdims=True)
    as_frame = np.where(framed, outer - ratings - _LEAD, 0).min(axis=0, initial=0)
    as_mat = np.where(on_mat, ratings - outer - _LEAD, 0).min(axis=1, initial=0)
    losses: Floats = np.minimum(as_frame, as_mat)
    return losses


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
