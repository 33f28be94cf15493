"""Cards that a fit takes into a slot although they lie so far out of line that they might be a pile."""

from collections.abc import Iterator
from statistics import median

from companion.game import Face
from companion.vision.tableaux.fits import Fit, Run, misalignment, row_spacing
from companion.vision.tableaux.rows import angle_between
from companion.vision.tableaux.table import CARD_HEIGHT, Table
from companion.vision.tableaux.tuning import Tuning

_OUT_OF_LINE = Tuning.out_of_line * CARD_HEIGHT


def stray_slots(fit: Fit, table: Table) -> frozenset[int]:
    strays = {
        first_slot + index
        for first_slot, run in zip((1, fit.second_row), fit.runs, strict=False)
        for index in (*_out_of_line(run, fit), *_set_apart(run, fit))
    }
    if fit.bottom and _adrift(fit, fit.bottom, table):
        strays.update(range(fit.second_row, fit.size + 1))
    return frozenset(slot for slot in strays if fit.cards[slot - 1])


def _out_of_line(run: Run, fit: Fit) -> Iterator[int]:
    direction = run.direction if len(run.found) > 2 else fit.top.direction
    for index, card in enumerate(run.cards):
        if card:
            neighbours = sorted((other.centre - card.centre for other in run.found if other is not card), key=abs)[:2]
            offset = min((abs((to / direction).imag) for to in neighbours), default=0)
            if offset > _OUT_OF_LINE or angle_between(card.place.across, direction) > Tuning.crooked:
                yield index


def _set_apart(run: Run, fit: Fit) -> Iterator[int]:
    pitches = run.pitches()
    ends = (min(pitches)[0], max(pitches)[1]) if pitches else ()
    for (left, right), pitch in pitches.items():
        rest = [p for part in fit.runs for pair, p in part.pitches().items() if part is not run or pair[0] != left]
        if not rest:
            yield from (left, right) if pitch > Tuning.room_for_a_card else ()
            continue
        last_step = 1 + (right - left) * (pitch / median(rest) - 1)
        if left in ends or right in ends:
            yield from (index for index in (left, right) if index in ends and last_step > Tuning.set_apart)
        elif last_step > Tuning.skips_a_column and pitch > Tuning.room_for_a_card:
            yield right


def _adrift(fit: Fit, bottom: Run, table: Table) -> bool:
    """Whether the whole second row might be something else."""
    if abs(row_spacing(fit.top, bottom)) > Tuning.far_row and (
        len(bottom.found) < 3 or bottom.faces < 2 * Tuning.own_number
    ):
        return True
    if len(bottom.found) != 1:
        return False
    if fit.other_rows and row_spacing(fit.top, bottom) < 0:
        return True  # Beyond a short row is where the discards lie.
    (lone,) = bottom.found
    backs = (other for other in table.cards if other.card.face is Face.BACK and other not in fit.found)
    offsets = ((back.centre - lone.centre) / fit.top.direction for back in backs)
    beside_stock = any(abs(to.real) < Tuning.beside_the_stock and abs(to.imag) < CARD_HEIGHT / 2 for to in offsets)
    return beside_stock or misalignment(fit.top, bottom) > Tuning.off_its_place
