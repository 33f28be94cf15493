"""Cards that a fit takes into a slot although they lie so far out of line that they might be a pile."""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from companion.game import Face
from companion.game._cards import ROW_LENGTH
from companion.vision._layout._fits import Fit, Run, misalignment, row_spacing
from companion.vision._layout._plane import CARD_HEIGHT
from companion.vision._layout._rows import ROOM_FOR_A_CARD, SKIPS_A_COLUMN, angle_between
from companion.vision._layout._table import Table
from companion.vision._layout._weights import OWN_NUMBER

_CROOKED = math.radians(35)
_OUT_OF_LINE = 0.4 * CARD_HEIGHT
# In pitches, for a card at the end of a row.
_SET_APART = 1.42
# In card heights.
_FAR_ROW = 1.7
# In columns.
_OFF_ITS_PLACE = 0.65
# In card widths.
_BESIDE_THE_STOCK = 2.6


def stray_slots(fit: Fit, table: Table) -> frozenset[int]:
    strays = {1 + index for index in _out_of_line(fit.top, fit)}
    if fit.bottom:
        adrift = _adrift(fit, fit.bottom, table)
        indices = range(len(fit.bottom.cards)) if adrift else _out_of_line(fit.bottom, fit)
        strays |= {ROW_LENGTH + 1 + index for index in indices}
    return frozenset(slot for slot in strays if fit.cards[slot - 1])


def _out_of_line(run: Run, fit: Fit) -> Iterator[int]:
    found = [(index, card) for index, card in enumerate(run.cards) if card]
    direction = run.direction if len(found) > 2 else fit.top.direction
    for index, card in found:
        others = sorted((abs(i - index), other.centre.real, other.centre.imag) for i, other in found if i != index)[:2]
        offsets = [abs(((complex(x, y) - card.centre) / direction).imag) for _, x, y in others]
        if angle_between(card.place.across, direction) > _CROOKED or min(offsets, default=0) > _OUT_OF_LINE:
            yield index
    for (left, one), (right, other) in pairwise(found):
        gap = abs(other.centre - one.centre)
        rest = [pitch for part in fit.runs for index, pitch in _pitches(part) if part is not run or index != left]
        if not rest:
            if gap / (right - left) > ROOM_FOR_A_CARD:
                yield from (left, right)
            continue
        excess = gap / median(rest) - (right - left - 1)
        ends = [index for index in (left, right) if index in (found[0][0], found[-1][0])]
        if excess > _SET_APART:
            yield from ends
        if excess > SKIPS_A_COLUMN and gap > ROOM_FOR_A_CARD and not ends:
            yield right


def _pitches(run: Run) -> list[tuple[int, float]]:
    found = [(index, card.centre) for index, card in enumerate(run.cards) if card]
    return [(left, abs(other - one) / (right - left)) for (left, one), (right, other) in pairwise(found)]


def _adrift(fit: Fit, bottom: Run, table: Table) -> bool:
    """Whether the whole second row might be something else."""
    if abs(row_spacing(fit.top, bottom)) > _FAR_ROW and (len(bottom.found) < 3 or bottom.faces < 2 * OWN_NUMBER):
        return True
    if len(bottom.found) != 1:
        return False
    (lone,) = bottom.found
    backs = (other for other in table.cards if other.card.face is Face.BACK and other not in fit.found)
    offsets = ((back.centre - lone.centre) / fit.top.direction for back in backs)
    beside_stock = any(abs(to.real) < _BESIDE_THE_STOCK and abs(to.imag) < CARD_HEIGHT / 2 for to in offsets)
    return beside_stock or misalignment(fit.top, bottom) > _OFF_ITS_PLACE
