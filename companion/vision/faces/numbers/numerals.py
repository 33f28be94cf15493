"""Numerals that stand alone at an end of a card or in its centre."""

from dataclasses import dataclass

import numpy as np

from companion.vision.faces.matching import Floats, ramp
from companion.vision.faces.numbers.blobs import Blobs
from companion.vision.faces.numbers.marks import (
    BAR,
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
NOT_ALONE = -2
"""The shape of a numeral that is part of something else, as in "+2" or "12". It counts against every number."""


_SHAPE_OF_MARK = {
    **{str(number): number for number in range(1, 11)},
    **dict.fromkeys(("9", UNDERLINED_SIX, UNDERLINED_NINE), SIX_OR_NINE),
    BAR: 1,
    MIRRORED: IN_A_MIRROR,
}
_SHAPES = np.array([_SHAPE_OF_MARK.get(mark, 0) for mark in GLYPHS.marks])


@dataclass(frozen=True)
class Sighting:
    shape: int
    """The number, or one of the shapes above."""
    mark: str
    upside_down: bool
    strength: float
    """From 0 to 1."""
    place: Place
    box: Box
    blobs: Blobs
    layer: int


def find_numerals(blobs: Blobs) -> list[Sighting]:
    candidates = find_candidates(blobs)
    if not candidates:
        return []
    scores = match(GLYPHS, [glyph_tile(blobs.ink(candidate.members)[0]) for candidate in candidates])
    sightings = (_sighting(blobs, *pair) for pair in zip(candidates, scores, strict=True))
    return [sighting for sighting in sightings if sighting]


def _sighting(blobs: Blobs, candidate: Candidate, scores: Floats) -> Sighting | None:
    way, index = divmod(int(scores.argmax()), len(_SHAPES))
    shape, best = int(_SHAPES[index]), float(scores[way, index])
    if len(candidate.members) > 1 and shape != 10:
        shape = NOT_ALONE if best > Tuning.other_pair and not shape else 0
    if not shape or best <= Tuning.match[0]:
        return None
    strength = ramp(best, Tuning.plain_match if shape in (1, 7, 8) else Tuning.match)
    rivals = _SHAPES[index] != _SHAPES
    strength *= ramp(
        best - float(scores[:, rivals].max()), Tuning.lead if candidate.place == CENTRE else Tuning.index_lead
    )
    # Many numerals look much the same both ways up, so for an index its place says more than the match does.
    turned = way == 1 if candidate.place == CENTRE else candidate.place[1] > 0
    if GLYPHS.marks[index] == "1" and candidate.box[2] < Tuning.min_one_width * candidate.box[3]:
        index = GLYPHS.marks.index(BAR)
    if shape == 1 and _hides_a_zero(blobs, candidate, turned):
        return None
    if shape > 0 and _follows_a_sign(blobs, candidate, turned):
        shape = NOT_ALONE
    return Sighting(
        shape, GLYPHS.marks[index], way == 1, strength, candidate.place, candidate.box, blobs, candidate.layer
    )


def _hides_a_zero(blobs: Blobs, candidate: Candidate, turned: bool) -> bool:
    """Whether the 0 of a 10 could be after it, run together with other print."""
    strip = _beside(blobs, candidate, Tuning.zero_reach, on_left=turned)
    middle = strip[len(strip) // 5 : -(len(strip) // 4)]
    return bool(middle.size and (middle >= 0).mean() > Tuning.max_print_beside)


def _follows_a_sign(blobs: Blobs, candidate: Candidate, turned: bool) -> bool:
    """Whether a level bar stands before it at half height, with bare ground above and below."""
    x, y, width, height = candidate.box
    strip = _beside(blobs, candidate, Tuning.sign_reach, on_left=not turned)
    own = blobs.strip(candidate.layer, slice(y, y + height), slice(x, x + width))
    ground = np.maximum(np.minimum.accumulate(strip), np.minimum.accumulate(strip[::-1])[::-1])
    level_bar = (strip - ground > Tuning.sign_contrast * np.ptp(own))[height // 3 : -(height // 4)]
    return bool(level_bar.sum(axis=1).max() >= Tuning.sign_width * height)


def _beside(blobs: Blobs, candidate: Candidate, reach: float, on_left: bool) -> Floats:
    x, y, width, height = candidate.box
    span = round(reach * height)
    columns = slice(max(x - span, 0), x) if on_left else slice(x + width, x + width + span)
    return blobs.strip(candidate.layer, slice(y, y + height), columns)
