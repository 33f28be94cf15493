"""The outlines that may be cards, the evidence for each, and which of them exclude each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from companion.game import Face
from companion.vision.outlines.looks import looks
from companion.vision.outlines.plane import Plane
from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import NEXT, NO_QUADS, Flags, Floats, Quads, covered, length, slant_costs, widths
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Outline, Reading


@dataclass(eq=False)
class Candidate:
    """Evidence is counted in points, roughly log odds: above 0, it is more likely a card than not."""

    outline: Outline
    place: int
    """The same for both ways of turning one quad."""
    looks: float
    shape: float = 0
    as_frame: float = 0
    """Lost for lying in a likelier card, as a printed frame does."""
    as_mat: float = 0
    """Lost for having likelier cards on it."""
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
        return self.looks + self.shape + min(self.as_frame, self.as_mat)

    @property
    def merit(self) -> float:
        if self.reading is None:
            return self.prior
        if not self.sure_face:
            return self.prior + Tuning.sure_back * self.sure + Tuning.per_score * self.reading.score
        # Two packs can share a table, so a wrong size never outweighs a clear face. Nor do pips that look like cards.
        shape = max(self.shape, -Tuning.most_lost_for_size)
        return self.looks + shape + self.as_frame + Tuning.sure_face + Tuning.sure_face_per_score * self.reading.score

    @property
    def settled(self) -> bool:
        """So plainly a card, and so well outlined, that no better outline is looked for."""
        return self.sure and self.prior > Tuning.settled

    @property
    def hold(self) -> float:
        """Extra points that a rival must beat to be read. If many were read, one would be sure by chance."""
        if self.sure_face:
            return 0
        return Tuning.clean_outline_hold if self.prior > Tuning.clean_outline else Tuning.sure_back_hold * self.sure


def outlines_of(cards: Sequence[Candidate]) -> Quads:
    return np.array([card.outline for card in cards], np.float32).reshape(-1, 4, 2)


def nesting_losses(quads: Quads, ratings: Floats, margined: Flags, cover: Floats) -> tuple[Floats, Floats]:
    """What each quad loses for being the frame printed on a card, and for being the mat that a card lies on."""
    centres, sizes = quads.mean(axis=1), widths(quads)
    # The rows are the outer quads and the columns the inner ones.
    outer, ratio = ratings[:, None], sizes / sizes[:, None]
    nested = (cover > Tuning.inside) & (outer > Tuning.passable_looks)
    centred = length(centres[:, None] - centres) < Tuning.centred * sizes[:, None]
    # A large quad with its own paper margin is the card, and the one around it has strayed onto the table.
    largest = np.where(margined, Tuning.largest_on_mat, Tuning.largest_frame)
    framed = nested & centred & (ratio > Tuning.smallest_frame) & (ratio < largest)
    framed &= (outer > Tuning.good_looks) | ((outer > 0) & (outer > ratings - Tuning.most_behind))
    on_mat = nested & ~framed & (ratio < Tuning.largest_on_mat) & (ratings > Tuning.good_looks) & margined
    on_mat |= (
        nested
        & (ratio < Tuning.smaller_than_a_pip)
        & (ratings > Tuning.passable_looks)
        & (outer < Tuning.flawless_looks)
    )
    framed &= ~on_mat.any(axis=1, keepdims=True)
    as_frame = np.where(framed, outer - ratings - Tuning.nesting_lead, 0).min(axis=0, initial=0)
    as_mat = np.where(on_mat, ratings - outer - Tuning.nesting_lead, 0).min(axis=1, initial=0)
    return as_frame, as_mat


class Pool:
    def __init__(self, pyramid: Pyramid) -> None:
        self._pyramid = pyramid
        self._quads = NO_QUADS
        self._margined = np.empty(0, bool)
        self._cards: list[Candidate] = []
        self._overlaps: Floats = np.empty((0, 0), np.float32)
        self._clashes = np.empty((0, 0), bool)

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self._cards)

    def add(self, quads: Quads, least_looks: float = Tuning.hopeless) -> list[Candidate]:
        """Those worth keeping. Each comes in twice, because at a slant either side can be the short one."""
        if not len(quads):
            return []
        ratings, margined = looks(self._pyramid, quads)
        ratings = np.maximum(ratings, least_looks)
        if not (kept := ratings > Tuning.hopeless).any():
            return []
        for place, (quad, rating) in enumerate(zip(quads[kept], ratings[kept].tolist(), strict=True), len(self._quads)):
            self._cards += [Candidate(quad, place, rating), Candidate(quad[NEXT], place, rating)]
        self._quads = np.concatenate([self._quads, quads[kept]])
        self._margined = np.concatenate([self._margined, margined[kept]])
        cover = covered(self._quads, self._quads)
        self._overlaps = np.maximum(cover, cover.T)
        self._clashes = self._overlaps > Tuning.most_overlap
        ratings = np.array([card.looks for card in self._cards[::2]], np.float32)
        as_frame, as_mat = (loss.tolist() for loss in nesting_losses(self._quads, ratings, self._margined, cover))
        for card in self._cards:
            card.as_frame, card.as_mat = as_frame[card.place], as_mat[card.place]
        return self._cards[-2 * int(kept.sum()) :]

    def measure(self, plane: Plane | None, models: Sequence[Candidate]) -> None:
        """Rates each shape by its fit to the plane or, with no plane, by how odd a camera angle it would need."""
        points = -Tuning.slant_cost * np.maximum(slant_costs(self._quads) - Tuning.usual_slant, 0)
        if plane:
            # The plane is trusted as far as other cards lie near. The card itself and its rivals do not count.
            places = [card.place for card in models]
            centres = plane.to_table(self._quads.mean(axis=1))
            witnesses = ~self._clashes[places] / np.maximum(length(centres[places, None] - centres), Tuning.next_card)
            trust = np.minimum(witnesses.sum(axis=0), 1)[:, None]
            fit = Tuning.best_fit - Tuning.misfit_cost * np.maximum(plane.misfits(self._quads) - Tuning.usual_misfit, 0)
            points = trust * np.maximum(fit, Tuning.worst_fit) + (1 - trust) * points
        for card, shape in zip(self._cards, points.ravel().tolist(), strict=True):
            card.shape = shape

    def to_beat(self, cards: Sequence[Candidate]) -> list[float]:
        """For each place, the merit that it takes to push these cards aside."""
        merits = np.array([card.merit + card.hold for card in cards])
        return list((merits @ self._clashes[np.array([card.place for card in cards], int)]).tolist())

    def best(self, cards: Sequence[Candidate]) -> list[Candidate]:
        """Those with the most merit that can lie on one table with each other."""
        taken = np.zeros(len(self._quads), bool)
        chosen: list[Candidate] = []
        for card in sorted(cards, key=lambda card: -card.merit):
            if not taken[card.place] or self._lies_on_top(card, chosen):
                chosen.append(card)
                taken |= self._clashes[card.place]
        return chosen

    def _lies_on_top(self, card: Candidate, chosen: Sequence[Candidate]) -> bool:
        """A half-covered card can be read from its index, and must not push aside the whole one that covers it."""
        if not card.sure or card.prior < Tuning.likely or card.shape <= 0:
            return False
        under = (other for other in chosen if self._clashes[card.place, other.place])
        return all(
            other.sure_face
            and other.face is not card.face
            and self._overlaps[card.place, other.place] < Tuning.most_covered
            for other in under
        )
