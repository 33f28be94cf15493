"""A taught card known by its index alone, for decks in which each colour or suit has a picture of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game import Face
from companion.vision.faces.matching import Floats, weighted
from companion.vision.faces.numbers.blobs import CARD, blobs_by_view
from companion.vision.faces.numbers.marks import FOLDER, glyph_tile
from companion.vision.faces.numbers.places import find_candidates
from companion.vision.faces.taught.tuning import Tuning
from companion.vision.seen import Picture


@dataclass(frozen=True)
class IndexMatch:
    example: int
    sure: bool
    recognised: bool
    alike: NDArray[np.bool_]
    """For each example, whether its index resembles this one, or it has none."""
    foremost: NDArray[np.bool_]
    """For each example, whether its index is also as near as any."""


@dataclass(frozen=True)
class _Index:
    """The print nearest to one corner, as cut out at several levels."""

    rows: Floats
    boxes: NDArray[np.int64]

    def likeness(self, other: "_Index") -> float:
        in_place = np.abs(self.boxes[:, None] - other.boxes).max(axis=2) <= Tuning.stray
        return float(((self.rows @ other.rows.T) * in_place).max())


class Indices:
    def __init__(self, faces: Sequence[Face], crops: Sequence[Picture]) -> None:
        self._faces = np.array(faces)
        self._examples = [_indices(crop) for crop in crops]

    def match(self, card: Picture) -> IndexMatch | None:
        """None unless this card and some example show an index at both ends."""
        ends = _indices(card)
        if not ends or not any(self._examples):
            return None
        likeness = np.array(
            [
                np.mean([max((end.likeness(known) for known in example), default=0) for end in ends])
                for example in self._examples
            ]
        )
        unknown = np.array([not example for example in self._examples])
        alike = unknown | (likeness >= Tuning.alike_index)
        foremost = unknown | (likeness >= max(Tuning.alike_index, likeness.max() - Tuning.index_tie))
        best = int(likeness.argmax())
        rival = likeness[self._faces != self._faces[best]].max(initial=0)
        recognised = bool(likeness[best] >= Tuning.same_index)
        return IndexMatch(
            best, recognised and bool(likeness[best] >= rival + Tuning.index_lead), recognised, alike, foremost
        )


@cache
def _weights() -> Floats:
    """Unlike the numerals' own weights, these keep signs of any shape apart."""
    return np.asarray(np.load(FOLDER / "sign-weights.npy"), np.float32)


def _indices(card: Picture) -> list[_Index]:
    """The top left index, and the bottom right one turned upright; or nothing."""
    for blobs in blobs_by_view(np.asarray(cv2.resize(card, CARD, interpolation=cv2.INTER_AREA), np.uint8)):
        candidates = find_candidates(blobs)
        ends = []
        for way in (1, -1):
            corner = [candidate for candidate in candidates if candidate.place == (-way, -way)]
            if corner:
                boxes = np.array([candidate.box for candidate in corner])
                if way < 0:
                    boxes[:, :2] = CARD - boxes[:, :2] - boxes[:, 2:]
                depths = boxes[:, :2].sum(axis=1)
                outermost = np.flatnonzero(depths <= depths.min() + Tuning.outermost)
                tiles = np.array([glyph_tile(blobs.ink(corner[one].members)[0])[::way, ::way] for one in outermost])
                ends.append(_Index(weighted(tiles, _weights()), boxes[outermost]))
        if len(ends) == 2:
            return ends
    return []
