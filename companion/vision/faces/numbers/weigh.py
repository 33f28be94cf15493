"""From the numerals and words seen on a card to its face."""

from collections import defaultdict
from typing import NamedTuple

from companion.game import Face
from companion.vision.faces.matching import ramp
from companion.vision.faces.numbers.blobs import CARD
from companion.vision.faces.numbers.marks import BAR
from companion.vision.faces.numbers.numerals import IN_A_MIRROR, NOT_ALONE, SIX_OR_NINE, Sighting
from companion.vision.faces.numbers.places import CENTRE
from companion.vision.faces.numbers.six_or_nine import six_or_nine
from companion.vision.faces.numbers.tuning import Tuning
from companion.vision.faces.numbers.words import Word


class Guess(NamedTuple):
    face: Face | None
    sure: bool = False
    evidence: float = 0
    mirrored: bool = False


def weigh(sightings: list[Sighting], words: list[Word]) -> Guess:
    number = _number(sightings, words)
    wild, garbage = (max((w.strength for w in words if w.mark == mark), default=0) for mark in ("wild", "garbage"))
    # GARBAGE is also the name of the game, which any card may carry. So it gives way to WILD and to a numeral.
    if wild >= Tuning.sure or (wild > Tuning.guess and not number.sure):
        return Guess(Face.WILD, wild >= Tuning.sure and number.evidence < Tuning.sure, wild - number.evidence / 2)
    if garbage > Tuning.guess and number.evidence < Tuning.sure / 2:
        return Guess(Face.GARBAGE, garbage >= Tuning.sure, garbage)
    return number


def _number(sightings: list[Sighting], words: list[Word]) -> Guess:
    best = {
        sighting.place: sighting
        for sighting in sorted(
            sightings, key=lambda one: (one.shape == NOT_ALONE and one.strength > Tuning.guess, _weight(one))
        )
        if not any(_is_part_of(sighting, other) for other in sightings)
    }
    evidence: dict[int, float] = defaultdict(float)
    for sighting in best.values():
        evidence[sighting.shape] += _weight(sighting)
    shape = max(evidence, key=evidence.__getitem__, default=0)
    support = evidence.pop(shape, 0)
    if support < Tuning.guess or shape in (IN_A_MIRROR, NOT_ALONE):
        mirrored = shape == IN_A_MIRROR and support >= Tuning.sure
        return Guess(None, False, support if mirrored else 0, mirrored)
    lead = max(support - Tuning.rival_weight * max(evidence.values(), default=0), 0)
    clear = [one for one in best.values() if one.shape == shape and one.strength > Tuning.guess]
    face, known = Face(str(shape)), True
    if shape == SIX_OR_NINE:
        face, known = six_or_nine(clear, words)
    confirmed = len(clear) > 1 or any(_can_stand_alone(one) for one in clear)
    confirmed &= any(one.strength >= Tuning.fair for one in clear)
    return Guess(face, known and confirmed and lead >= Tuning.sure, lead)


def _can_stand_alone(sighting: Sighting) -> bool:
    """An index can only if the other end of the card is bare. Otherwise what is there should have been read too."""
    if sighting.place == CENTRE:
        return _weight(sighting) >= Tuning.strong
    x, y, width, height = sighting.box
    own, opposite = (
        view[y : y + height, x : x + width] for view in (sighting.blobs.view, sighting.blobs.view[::-1, ::-1])
    )
    return bool(opposite.std() < Tuning.bare * own.std())


def _weight(sighting: Sighting) -> float:
    x, y, width, height = sighting.box
    if sighting.place == CENTRE:
        off_centre = abs(complex(x + (width - CARD[0]) / 2, (y + (height - CARD[1]) / 2) / 2)) / CARD[0]
        weight = Tuning.centre_weight * ramp(off_centre, Tuning.off_centre) * ramp(height / CARD[1], Tuning.centre_size)
    else:
        weight = Tuning.corner_weight if sighting.place[0] else Tuning.edge_weight
    return sighting.strength * weight * (Tuning.bar_weight if sighting.mark == BAR else 1)


def _is_part_of(part: Sighting, whole: Sighting) -> bool:
    """The 1 of a 10, the hole in an 8, or a sliver of a numeral's shadow."""
    if whole.shape == part.shape or whole.strength < Tuning.guess:
        return False
    x, y, width, height = part.box
    left, top, across, down = whole.box
    inside = left <= x + width / 2 <= left + across and top <= y + height / 2 <= top + down
    return inside and width * height < Tuning.part_area * across * down
