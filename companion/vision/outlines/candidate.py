"""One outline that may be a card, and the evidence for it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.game import Face
from companion.vision.outlines.quads import Quads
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
