"""From the numerals and words seen on a card to its face."""

import math
from typing import NamedTuple

from companion.game import Face
from companion.vision.faces.matching import ramp
from companion.vision.faces.numbers.blobs import CARD
from companion.vision.faces.numbers.marks import BAR
from companion.vision.faces.numbers.numerals import IN_A_MIRROR, NOT_A_FACE, SIX_OR_NINE, Sighting
from companion.vision.faces.numbers.places import CENTRE
from companion.vision.faces.numbers.six_or_nine import six_or_nine
from companion.vision.faces.numbers.tuning import Tuning
from companion.vision.faces.numbers.words import Word


class Guess(NamedTuple):
    face: Face | None
    sure: bool = False
    evidence: float = 0
    mirrored: bool = False
    settled: bool = False
    """Whether no other view of the card could change it."""
    central: bool = False
    """Whether a numeral in the centre bears it out."""


def weigh(sightings: list[Sighting], words: list[Word]) -> Guess:
    number = _number(sightings, words)
    wild, garbage = (max((w.strength for w in words if w.mark == mark), default=0) for mark in ("wild", "garbage"))
    # GARBAGE is also the name of the game, which any card may carry. So it gives way to WILD and to a numeral.
    if wild >= Tuning.sure or (wild > Tuning.guess and not number.sure):
        sure = wild >= Tuning.sure and number.evidence < Tuning.sure
        return Guess(Face.WILD, sure, wild - number.evidence / 2, settled=sure and wild >= Tuning.strong)
    if garbage > Tuning.guess and number.evidence < Tuning.numeral_over_word:
        return Guess(Face.GARBAGE, garbage >= Tuning.sure, garbage)
    if garbage > Tuning.guess and number.face in (Face.SIX, Face.NINE) and not number.central:
        return number._replace(sure=False)  # Those indices may be a G.
    return number


def _number(sightings: list[Sighting], words: list[Word]) -> Guess:
    whole = [one for one in sightings if not any(_gives_way(one, other) for other in sightings)]
    by_shape = {shape: _witnesses([one for one in whole if one.shape == shape]) for shape in {s.shape for s in whole}}
    evidence = {shape: sum(map(_weight, witnesses)) for shape, witnesses in by_shape.items()}
    shape = max(evidence, key=evidence.__getitem__, default=0)
    support = evidence.pop(shape, 0)
    if support < Tuning.guess or shape in (IN_A_MIRROR, NOT_A_FACE):
        mirrored = shape == IN_A_MIRROR and support >= Tuning.sure
        return Guess(None, False, support if mirrored else 0, mirrored, settled=support >= Tuning.certain)
    against = max((_against(by_shape[rival]) for rival in evidence), default=0)
    lead = max(support - Tuning.rival_weight * against, 0)
    clear = [one for one in by_shape[shape] if one.strength > Tuning.guess]
    face, known = six_or_nine(clear, words) if shape == SIX_OR_NINE else (Face(str(shape)), True)
    central = any(one.place == CENTRE and _weight(one) >= Tuning.central for one in clear)
    # A centre numeral and an index differ in size and ground, so each confirms the other even if neither is clear.
    fair = Tuning.fair_together if central and len(clear) > 1 else Tuning.fair
    confirmed = any(one.strength >= fair for one in clear) and (len(clear) > 1 or _can_stand_alone(clear[0]))
    # Two indices are the same print twice, so they are wrong together and need more than an index and a centre.
    confirmed &= central or len(clear) == 1 or support >= Tuning.sure_by_indices
    sure = known and confirmed and lead >= Tuning.sure
    return Guess(face, sure, lead, settled=sure and central and lead >= Tuning.certain, central=central)


def _witnesses(sightings: list[Sighting]) -> list[Sighting]:
    """The best in the centre, and the best two indices. More of those only repeat the same print."""
    best = {one.place: one for one in sorted(sightings, key=_weight)}
    centre = [best.pop(CENTRE)] if CENTRE in best else []
    indices = sorted(best.values(), key=_weight, reverse=True)
    alike = [one for one in indices[1:] if abs(math.log(one.box[3] / indices[0].box[3])) < Tuning.index_pair]
    return centre + indices[:1] + alike[:1]


def _against(rivals: list[Sighting]) -> float:
    """Strokes are everywhere, so they count for a 1 and not against another number."""
    rivals = [one for one in rivals if one.strength and one.mark()[0] != BAR]
    evidence = sum(_weight(one) / one.strength * ramp(one.strength, Tuning.rival_strength) for one in rivals)
    if len(rivals) != 1:
        return evidence
    (lone,) = rivals
    return evidence * (ramp(lone.box[3] / CARD[1], Tuning.rival_size) if lone.place == CENTRE else Tuning.lone_rival)


def _can_stand_alone(sighting: Sighting) -> bool:
    """An index can only if the other end of the card is bare. Otherwise what is there should have been read too."""
    if sighting.place == CENTRE:
        return _weight(sighting) >= Tuning.strong
    x, y, width, height = sighting.box
    view = sighting.cuts[0].blobs.view
    own, opposite = (end[y : y + height, x : x + width] for end in (view, view[::-1, ::-1]))
    return bool(opposite.std() < Tuning.bare * own.std())


def _weight(sighting: Sighting) -> float:
    x, y, width, height = sighting.box
    if sighting.place == CENTRE:
        across, down = abs(x + (width - CARD[0]) / 2) / CARD[0], abs(y + (height - CARD[1]) / 2) / CARD[1]
        # The 2 of a "-2" is off the middle, and that makes it no less telling.
        weight = ramp(across * (sighting.shape != NOT_A_FACE), Tuning.off_centre) * ramp(down, Tuning.above_centre)
        weight *= Tuning.centre_weight * ramp(height / CARD[1], Tuning.centre_size)
    else:
        weight = (Tuning.corner_weight if sighting.place[0] else Tuning.edge_weight) * ramp(height, Tuning.index_size)
    return sighting.strength * weight * (Tuning.bar_weight if sighting.shape == 1 and sighting.mark()[0] == BAR else 1)


def _gives_way(one: Sighting, other: Sighting) -> bool:
    """Of two sightings inside each other, only one is the numeral."""
    if one.shape == other.shape or other.strength < Tuning.guess:
        return False
    return _frames(one, other) or (_holds(other, one) and not _frames(other, one))


def _frames(outer: Sighting, inner: Sighting) -> bool:
    """A ring or plate round a numeral looks like a 0, but is taller than the numeral and less clear."""
    clear = inner.strength >= Tuning.fair and inner.strength >= outer.strength and inner.mark()[0] != BAR
    # Only a 10 or a 12 holds another numeral of its own height.
    any_height = inner.shape > 0 and outer.shape not in (10, NOT_A_FACE)
    return clear and _holds(outer, inner) and (any_height or inner.box[3] < Tuning.framed_height * outer.box[3])


def _holds(whole: Sighting, part: Sighting) -> bool:
    """As a 10 holds a 1, an 8 its holes, and any numeral slivers of its shadow."""
    x, y, width, height = part.box
    left, top, across, down = whole.box
    inside = left <= x + width / 2 <= left + across and top <= y + height / 2 <= top + down
    return inside and width * height < Tuning.part_area * across * down
