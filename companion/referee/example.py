"""The guide's example turn, played through the turn logic so that it is right for any rules."""

from companion.game.cards import NUMBERS, Face
from companion.game.rules import Rules
from companion.game.turn import rule_on
from companion.referee.ruling import Picture


def example_turn(rules: Rules) -> tuple[str, Picture]:
    """A chain that ends on a duplicate, and the tableau that it leaves."""
    first, second = (Face.THREE, Face.FIVE) if rules.start >= 5 else (Face.ONE, NUMBERS[rules.start - 1])
    tableau: tuple[Face | None, ...] = (Face.BACK,) * rules.start
    told: list[str] = []
    placed = set()
    for card in (first, second, first):
        move = rule_on(card, tableau, rules)
        got = f"You {'lift' if told else 'draw'} {f'another {card}' if card in tableau else card.spoken}"
        if move.ends_turn:
            told.append(f"{got}. {move.why}")
            break
        tableau = move.after(move.slots[0])
        placed.add(move.slots[0])
        told.append(f"{got}, and put it in slot {move.slots[0]}.")
        if move.finishes:
            told.append("That completes your tableau!")
            break
    return " ".join(told), Picture(tableau, frozenset(placed))
