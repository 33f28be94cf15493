"""Numerals that stand alone at an end of a card or in its centre."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.matching import Floats, ramp
from companion.vision.faces.numbers.blobs import CARD, Blobs
from companion.vision.faces.numbers.marks import (
    BAR,
    FOREIGN,
    GLYPHS,
    MIRRORED,
    UNDERLINED_NINE,
    UNDERLINED_SIX,
    glyph_tile,
    match,
)
from companion.vision.faces.numbers.places import CENTRE, Box, Candidate, Place, find_candidates
from companion.vision.faces.numbers.tuning import Tuning

SIX_OR_NINE = 6
"""The shape of both, until it is known which way up the card is."""
IN_A_MIRROR = -1
"""The shape of any numeral that is the wrong way round."""
NOT_A_FACE = -2
"""The shape of a 0, a 12, a "+2" or a letter. It counts against every number."""

_SHAPE_OF_MARK = {
    **{str(number): number for number in range(1, 11)},
    **dict.fromkeys(("9", UNDERLINED_SIX, UNDERLINED_NINE), SIX_OR_NINE),
    BAR: 1,
    MIRRORED: IN_A_MIRROR,
    FOREIGN: NOT_A_FACE,
}
_SHAPES = sorted(set(_SHAPE_OF_MARK.values()))
_IS_OF_SHAPE = np.array([[_SHAPE_OF_MARK.get(mark) == shape for shape in _SHAPES] for mark in GLYPHS.marks], np.float32)
_NUMBERS = np.greater(_SHAPES, 0)
_OF_TWO_BLOBS = np.isin(_SHAPES, (10, NOT_A_FACE))


@dataclass(frozen=True)
class Cut:
    """A piece of print as one level of one view cuts it out."""

    blobs: Blobs
    candidate: Candidate
    marks: Floats
    """Shares of the votes, as [upright or upside down, mark]."""
    shapes: Floats
    """The same by shape. What is missing to 1 speaks for a scrap."""
    weight: float
    """Among the cuts of one piece of print: more if it is clear, and if several levels gave it."""


@dataclass(frozen=True)
class Sighting:
    """What a piece of print may be, by all its cuts together."""

    shape: int
    """The number, or one of the shapes above."""
    strength: float
    """From 0 to 1."""
    cuts: list[Cut]
    """Those that speak for this shape, the clearest first."""

    @property
    def place(self) -> Place:
        return self.cuts[0].candidate.place

    @property
    def box(self) -> Box:
        return self.cuts[0].candidate.box

    def mark(self, cut: Cut | None = None) -> tuple[str, bool]:
        """The mark of this shape that a cut is most like, and whether upside down. By default, the clearest cut."""
        shares = (cut or self.cuts[0]).marks * _IS_OF_SHAPE[:, _SHAPES.index(self.shape)]
        way, index = divmod(int(shares.argmax()), len(GLYPHS.marks))
        return GLYPHS.marks[index], way == 1


def find_cuts(blobs: Blobs) -> list[Cut]:
    if not (candidates := find_candidates(blobs)):
        return []
    shares = match(GLYPHS, [glyph_tile(blobs.ink(candidate.members)[0]) for candidate in candidates])
    return [_cut(blobs, one, marks) for one, marks in zip(candidates, shares, strict=True)]


def find_numerals(cuts: Sequence[Cut]) -> list[Sighting]:
    """The cuts of one piece of print are averaged, because among many, one will look like something by chance."""
    if not cuts:
        return []
    shapes = np.array([cut.shapes for cut in cuts])
    clearest = shapes.max(axis=1)
    weights = np.array([cut.weight for cut in cuts])
    same = _overlaps(np.array([cut.candidate.box for cut in cuts])) > Tuning.same_print
    sightings, free = [], np.ones(len(cuts), bool)
    for first in np.argsort(-clearest)[: np.count_nonzero(clearest > Tuning.least_share)]:
        if free[first]:
            (group,) = np.nonzero(same[first] & free)
            free[group] = False
            doubt = Tuning.lone_cut if cuts[first].candidate.place == CENTRE else Tuning.lone_index_cut
            shares = weights[group] @ shapes[group] / (weights[group].sum() + doubt)
            # Print that may be either of two numerals is a weak sighting of each, for the rest of the card to settle.
            for shape in np.flatnonzero(shares > Tuning.least_share):
                speaking = [
                    cuts[n] for n in group[np.argsort(-shapes[group, shape])] if shapes[n, shape] > Tuning.least_share
                ]
                sightings.append(Sighting(_SHAPES[shape], ramp(shares[shape], Tuning.numeral_share), speaking))
    return sightings


def _overlaps(boxes: NDArray[np.int_]) -> NDArray[np.float64]:
    """For each pair of boxes, the area that they share as a part of what they cover together."""
    starts, ends, areas = boxes[:, :2], boxes[:, :2] + boxes[:, 2:], boxes[:, 2:].prod(axis=1)
    shared = (np.minimum(ends[:, None], ends) - np.maximum(starts[:, None], starts)).clip(0).prod(axis=2)
    return np.asarray(shared / (areas[:, None] + areas - shared))


def _cut(blobs: Blobs, candidate: Candidate, marks: Floats) -> Cut:
    """The votes, corrected for where the blob stands and for what stands beside it."""
    marks = marks.copy()
    marks[:, GLYPHS.marks.index(FOREIGN)] *= Tuning.foreign_votes
    if candidate.place != CENTRE:
        marks[int(candidate.place[1] < 0)] *= Tuning.turned_index
    marks /= marks.sum()
    shapes = marks.sum(axis=0) @ _IS_OF_SHAPE
    if len(candidate.members) > 1:
        shapes *= _OF_TWO_BLOBS
    weight = max(float(shapes.max()), Tuning.scrap_weight) ** 2 * candidate.levels
    if shapes[_NUMBERS].sum() > Tuning.least_share:
        # Many numerals look much the same both ways up, so for an index its place says more than the match does.
        upside_down = marks[1].sum() > marks[0].sum() if candidate.place == CENTRE else candidate.place[1] > 0
        if _follows_a_sign(blobs, candidate, upside_down):
            shapes[_SHAPES.index(NOT_A_FACE)] += shapes[_NUMBERS].sum()
            shapes[_NUMBERS] = 0
        elif shapes[_SHAPES.index(1)] > Tuning.least_share and _hides_a_digit(blobs, candidate, upside_down):
            shapes[_SHAPES.index(1)] = 0
    return Cut(blobs, candidate, marks, shapes, weight)


def _hides_a_digit(blobs: Blobs, candidate: Candidate, turned: bool) -> bool:
    """Whether a second digit could be after it, run together with other print."""
    x, y, width, height = candidate.box
    if candidate.place == CENTRE and abs(x + (width - CARD[0]) / 2) < Tuning.dead_centre * CARD[0]:
        return False  # The first of two digits would stand to one side.
    middle = slice(height // 5, -(height // 4))
    beside = _beside(blobs, candidate, Tuning.digit_reach, on_left=turned)[middle]
    own = blobs.strip(candidate.layer, slice(y, y + height), slice(x, x + width))[middle]
    return bool((beside >= 0).sum() > Tuning.max_print_beside * (own >= 0).sum())


def _follows_a_sign(blobs: Blobs, candidate: Candidate, turned: bool) -> bool:
    """Whether a level bar stands before it at half height, with bare ground above and below."""
    x, y, width, height = candidate.box
    strip = _beside(blobs, candidate, Tuning.sign_reach, on_left=not turned)
    own = blobs.strip(candidate.layer, slice(y, y + height), slice(x, x + width))
    ground = np.maximum(np.minimum.accumulate(strip), np.minimum.accumulate(strip[::-1])[::-1])
    inked = (strip - ground > Tuning.sign_contrast * np.ptp(own)) & (own.max() - strip < Tuning.sign_tone * np.ptp(own))
    level_bar = (inked & (inked.sum(axis=0) < Tuning.sign_height * height))[height // 3 : -(height // 4)]
    return bool(level_bar.sum(axis=1).max() >= Tuning.sign_width * height)


def _beside(blobs: Blobs, candidate: Candidate, reach: float, on_left: bool) -> Floats:
    x, y, width, height = candidate.box
    span = round(reach * height)
    columns = slice(max(x - span, 0), x) if on_left else slice(x + width, x + width + span)
    return blobs.strip(candidate.layer, slice(y, y + height), columns)
