"""Which taught card a card is nearest to, and how clearly."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.vision.standard.tiles import Floats

_WORST_PATCHES = 3
# Keeps two faces that differ by next to nothing from giving either a lead.
_TRIFLE = 0.05

_SAME_WORST = 0.2
_CLEAR_LEAD = 0.55
_NEAR_OVERALL = 0.3
_FAR_AHEAD = 1.7


@dataclass(frozen=True)
class Match:
    example: int
    overall: float
    """The difference over all patches."""
    worst: float
    """The difference where it is largest. Cards of one deck share most of their art, so this tells them apart."""
    lead: float
    """From -1 to 1: where this example and the next face differ, how much of that speaks for this one."""
    ratio: float
    """How many times further off the next face is."""

    @property
    def same(self) -> bool:
        return self.worst <= _SAME_WORST

    @property
    def near(self) -> bool:
        return self.overall <= _NEAR_OVERALL

    @property
    def clear(self) -> bool:
        return self.lead >= _CLEAR_LEAD

    @property
    def far_ahead(self) -> bool:
        """Not the same, as under glare, but much nearer than any other face."""
        return self.near and self.clear and self.ratio >= _FAR_AHEAD


def nearest(differences: Floats, faces: NDArray[np.str_]) -> Match:
    squares = np.square(differences).reshape(2 * len(faces), -1)
    overall = np.sqrt(squares.mean(axis=1))
    best = int(overall.argmin())
    rivals = np.repeat(faces != faces[best // 2], 2)
    edge = squares[rivals] - squares[best]
    return Match(
        best // 2,
        float(overall[best]),
        float(np.sqrt(np.sort(squares[best])[-_WORST_PATCHES:]).mean()),
        float((edge.sum(axis=1) / (np.abs(edge).sum(axis=1) + _TRIFLE)).min(initial=1)),
        float(overall[rivals].min() / (overall[best] + 1e-3)) if rivals.any() else 1,
    )
