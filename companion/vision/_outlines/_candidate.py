"""One outline that may be a card, and the evidence for it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.game import Face
from companion.vision._outlines._quads import Quads
from companion.vision._seen import Outline, Reading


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
        if self.sure_face:
            # Two packs of different sizes can share a table, so a wrong size alone never outweighs a clear face.
            return self.looks + max(self.shape, -5) + self.nesting + 3 + 7 * self.reading.score
        # Much that is no card passes for a back, so being sure of one counts for little.
        return self.prior + 3 * self.reading.score + self.sure


def outlines_of(cards: Sequence[Candidate]) -> Quads:
    return np.array([card.outline for card in cards], np.float32).reshape(-1, 4, 2)
