"""What counts for and against a way of fitting a tableau to the cards. Only the differences matter."""

from companion.game import Face, Rules
from companion.vision.seen import SeenCard
from companion.vision.tableaux.tuning import Tuning


def face(card: SeenCard, slot: int, rules: Rules) -> float:
    """How much this card suggests that it lies in this slot. This never changes what was read."""
    own_number = card.face is not None and card.face.number == slot
    if not card.sure:
        return Tuning.own_number_guessed if own_number else Tuning.unread_card
    if own_number:
        return Tuning.own_number
    return Tuning.wild_card if card.face in rules.wild else Tuning.face_down_card if card.face is Face.BACK else 0.0


def uneven_gap(pitches_off: float) -> float:
    return _rising(abs(pitches_off), *Tuning.uneven_gap)


def wide_pitch(card_widths: float) -> float:
    return _rising(card_widths, *Tuning.wide_pitch)


def far_row(card_heights: float) -> float:
    return _rising(card_heights, *Tuning.far_rows)


def misaligned_row(columns: float, overhang: float) -> float:
    """A short row may lie anywhere below the first at little cost, but should not stick out."""
    return _rising(columns, *Tuning.misaligned_row) + _rising(overhang, *Tuning.overhanging_row)


def _rising(value: float, free: float, one_card: float, most: float) -> float:
    """Nothing up to `free`, and as much as a card is worth at `one_card`."""
    return min(Tuning.card * (max(value - free, 0) / (one_card - free)) ** 2, most)
