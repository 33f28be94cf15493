"""What counts for and against a way of fitting a tableau to the cards. Only the differences matter."""

from companion.game import Face, Rules
from companion.vision.seen import SeenCard

CARD = 3.0
GAP = 3.1
LONG_ROW = 1.0
MIRRORED = 1.0
LIKE_PILES = 2.0
OWN_NUMBER = 3.0
# From one row to the next, in card heights.
USUAL_ROWS_UP_TO = 1.45

# A fit this close to the best might be the true one. It is less than one card that shows its own number.
RIVAL_WITHIN = 1.9
# The same, for fits that differ in a card or two and are compared with no regard to faces.
RIVAL_SHAPE_WITHIN = 1.5


def face(card: SeenCard, slot: int, rules: Rules) -> float:
    """How much this card suggests that it lies in this slot. This never changes what was read."""
    own_number = card.face is not None and card.face.number == slot
    if not card.sure:
        return 1.5 if own_number else 1.0
    if own_number:
        return OWN_NUMBER
    return 1.5 if card.face in rules.wild else 1.0 if card.face is Face.BACK else 0.0


def uneven_gap(pitches_off: float) -> float:
    return _rising(abs(pitches_off), free=0.1, one_card=0.45, most=6)


def wide_pitch(card_widths: float) -> float:
    return _rising(card_widths, free=1.8, one_card=2.4, most=6)


def far_row(card_heights: float) -> float:
    return _rising(card_heights, free=USUAL_ROWS_UP_TO, one_card=1.75, most=7)


def misaligned_row(columns: float, overhang: float) -> float:
    """A short row may lie anywhere below the first at little cost, but should not stick out."""
    return _rising(columns, free=0.25, one_card=0.8, most=2) + _rising(overhang, free=0.3, one_card=0.9, most=4)


def _rising(value: float, free: float, one_card: float, most: float) -> float:
    """Nothing up to `free`, and as much as a card is worth at `one_card`."""
    return min(CARD * (max(value - free, 0) / (one_card - free)) ** 2, most)
