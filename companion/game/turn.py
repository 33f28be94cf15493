"""The one ruling on a card in hand: where it may go, or why the turn ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import Face
from companion.game.refusal import Refusal
from companion.game.rules import Rules
from companion.game.text import counted, join_words
from companion.game.verdict import Verdict, judge, require_size

Tableau = Sequence[Face | None]
"""The cards of slots 1, 2, 3 and so on. None is an empty slot."""


class Reason(StrEnum):
    """Why a card has a place, or has none."""

    OWN_SLOT = "own-slot"
    DISPLACES_WILD = "displaces-wild"
    WILD = "wild"
    GARBAGE = "garbage"
    DUPLICATE = "duplicate"
    TOO_HIGH = "too-high"
    WILD_STAYS = "wild-stays"
    NO_ROOM = "no-room"


@dataclass(frozen=True)
class Move:
    card: Face
    tableau: tuple[Face | None, ...]
    rules: Rules
    slots: tuple[int, ...]
    """Where the card may go."""
    reason: Reason

    @property
    def ends_turn(self) -> bool:
        return not self.slots

    @property
    def displaces_wild(self) -> bool:
        return self.reason is Reason.DISPLACES_WILD

    @property
    def may_take(self) -> bool:
        """Whether this player may take the card from the top of the discards."""
        return bool(self.slots)

    @property
    def finishes(self) -> bool:
        """Whether placing the card completes the tableau."""
        return bool(self.slots) and is_complete(self.after(self.slots[0]), self.rules)

    def after(self, slot: int) -> tuple[Face | None, ...]:
        """The tableau with the card in one of its slots."""
        return (*self.tableau[: slot - 1], self.card, *self.tableau[slot:])

    @property
    def why(self) -> str:
        told = f"{self._where()} {self._what_next()}" if self.slots else f"{self._why_not()} {_DISCARD}"
        if is_complete(self.tableau, self.rules):
            return f"{told} This tableau is already complete."
        return " ".join([told, *self._strays()])

    @property
    def from_discards(self) -> str:
        """The ruling on the same card if it lies on top of the discards."""
        if self.may_take:
            return "From the top of the discards, this card may be taken."
        return "From the top of the discards, this card may not be taken."

    def _where(self) -> str:
        if self.reason is Reason.WILD:
            slots = join_words(self.slots, "or")
            if self.card is Face.WILD:
                return f"A Wild card goes in slot {slots}."
            return f"The {self.card.noun} is wild, and goes in slot {slots}."
        if self.displaces_wild:
            return f"The {self.card} goes in slot {self.card} and pushes the wild out."
        return f"The {self.card} goes in slot {self.card}."

    def _what_next(self) -> str:
        if self.finishes:
            return "That completes the tableau!"
        if self.displaces_wild:
            if room := _open_slots(self.tableau):
                return f"Play the wild again at once, in slot {join_words(room, 'or')}."
            return "No face-down slot is left for the wild, so discard it."
        lying = {self.tableau[slot - 1] for slot in self.slots}
        if lying == {None}:
            return "No card lies there to lift."
        return "Lift the card that lies there, and play it next."

    def _why_not(self) -> str:
        card = self.card
        match self.reason:
            case Reason.DUPLICATE:
                return f"Slot {card} already has its {card}."
            case Reason.TOO_HIGH:
                return f"This tableau has {counted(len(self.tableau), 'slot')}, so there is no slot {card}."
            case Reason.WILD_STAYS:
                return f"Slot {card} holds a wild, and under these rules a wild stays where it is."
            case Reason.NO_ROOM:
                return "A wild needs a face-down slot, and none is left."
        if card is Face.GARBAGE:
            return "A Garbage card has no slot."
        if card is Face.WILD and not self.rules.regal_deck:
            return "The Wild card is garbage under these rules, which are for standard cards and not for Regal's."
        return f"The {card.noun} is garbage under these rules."

    def _strays(self) -> list[str]:
        """Face-up cards that no legal play could have put where they lie."""
        return [
            f"The {card.noun} in slot {slot} does not belong there."
            for slot, card in enumerate(self.tableau, 1)
            if card and (self.rules.is_garbage(card) or card.number not in (None, slot))
        ]


_DISCARD = "Discard it: the turn ends."


def rule_on(card: Face, tableau: Tableau, rules: Rules) -> Move:
    """Rule on a card that was drawn or lifted, or that lies on top of the discards."""
    require_size(len(tableau))
    if card is Face.BACK:
        raise Refusal("The card in hand is face down.", "Turn it over, and name it.")
    return Move(card, tuple(tableau), rules, *_places(card, tableau, rules))


def is_complete(tableau: Tableau, rules: Rules) -> bool:
    # Most tableaux still have a face-down card, and whole deals are played through here.
    return Face.BACK not in tableau and judge(tableau, rules).verdict is Verdict.COMPLETE


def _places(card: Face, tableau: Tableau, rules: Rules) -> tuple[tuple[int, ...], Reason]:
    if card in rules.wild:
        room = _open_slots(tableau)
        return room, Reason.WILD if room else Reason.NO_ROOM
    if (slot := card.number) is None:
        return (), Reason.GARBAGE
    if slot > len(tableau):
        return (), Reason.TOO_HIGH
    if tableau[slot - 1] is card:
        return (), Reason.DUPLICATE
    if tableau[slot - 1] in rules.wild:
        return ((slot,), Reason.DISPLACES_WILD) if rules.wild_move else ((), Reason.WILD_STAYS)
    return (slot,), Reason.OWN_SLOT


def _open_slots(tableau: Tableau) -> tuple[int, ...]:
    return tuple(slot for slot, card in enumerate(tableau, 1) if card is Face.BACK or card is None)
