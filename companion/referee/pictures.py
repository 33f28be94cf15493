"""The rulebook's pictures: a named one, or cards as in "1 ? [W] 4", where brackets pick a slot out."""

from collections.abc import Callable

from companion.game.cards import NUMBERS, Face, parse_cards
from companion.game.verdict import require_size
from companion.referee.example import example_turn
from companion.referee.ruling import Picture
from companion.referee.situation import Situation

_NAMED: dict[str, Callable[[Situation], Picture]] = {
    "layout": lambda s: Picture(NUMBERS[: s.size], frozenset({s.number} if s.number and s.number <= s.size else ())),
    "face-down": lambda s: Picture((Face.BACK,) * s.size),
    "first-deal": lambda s: Picture((Face.BACK,) * s.rules.start),
    "first-layout": lambda s: Picture(NUMBERS[: s.rules.start]),
    "example-turn": lambda s: example_turn(s.rules)[1],
}


def draw(notation: str, situation: Situation) -> Picture | None:
    if notation in _NAMED:
        return _NAMED[notation](situation)
    if not notation:
        return None
    cards = parse_cards(notation)
    require_size(len(cards))
    if Face.WILD in cards and not situation.wilds:
        return None
    marked = frozenset(slot for slot, word in enumerate(notation.split(), 1) if word.startswith("["))
    return Picture(tuple(situation.wilds[0] if card is Face.WILD else card for card in cards), marked)
