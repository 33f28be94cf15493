"""The one judge of a tableau, whether it was typed or photographed."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import MAX_SIZE, Face
from companion.game.refusal import Refusal
from companion.game.rules import Rules, WildFinish
from companion.game.text import counted


class Verdict(StrEnum):
    COMPLETE = "complete"
    INCOMPLETE = "incomplete"
    UNSURE = "unsure"

    @property
    def headline(self) -> str:
        return {"complete": "Complete", "incomplete": "Not yet", "unsure": "Can't tell"}[self]


@dataclass(frozen=True)
class Doubt:
    """A slot that could not be read. The guess is shown, and never judged."""

    why: str
    guess: Face | None = None


@dataclass(frozen=True)
class SlotVerdict:
    slot: int
    face: Face | None
    ok: bool | None
    """None when the slot is in doubt."""
    why: str


@dataclass(frozen=True)
class Judgement:
    slots: tuple[SlotVerdict, ...]

    @property
    def faults(self) -> tuple[SlotVerdict, ...]:
        return tuple(slot for slot in self.slots if slot.ok is False)

    @property
    def doubts(self) -> tuple[SlotVerdict, ...]:
        return tuple(slot for slot in self.slots if slot.ok is None)

    @property
    def verdict(self) -> Verdict:
        if self.faults:
            return Verdict.INCOMPLETE
        return Verdict.UNSURE if self.doubts else Verdict.COMPLETE


def judge(tableau: Sequence[Face | Doubt | None], rules: Rules, size: int | None = None) -> Judgement:
    """Judge the cards of slots 1, 2, 3 and so on. None is an empty slot, and so is any slot left unnamed."""
    if size is None:
        size = len(tableau)
    require_size(size)
    if len(tableau) > size:
        raise Refusal(
            f"That is {counted(len(tableau), 'card')}, and this tableau has {counted(size, 'slot')}.",
            "Name one card for each slot.",
        )
    cards = [*tableau, *[None] * (size - len(tableau))]
    return Judgement(tuple(_judge_slot(slot, card, rules, size) for slot, card in enumerate(cards, 1)))


def require_size(size: int) -> None:
    if not 1 <= size <= MAX_SIZE:
        raise Refusal(f"A tableau cannot have {counted(size, 'card')}.", f"It has from 1 to {MAX_SIZE}.")


def _judge_slot(slot: int, card: Face | Doubt | None, rules: Rules, size: int) -> SlotVerdict:
    if isinstance(card, Doubt):
        return SlotVerdict(slot, card.guess, None, card.why)
    if card is None:
        ok, why = False, "is empty"
    elif card is Face.BACK:
        ok, why = False, "is still face down"
    elif card.number == slot:
        ok, why = True, f"has its {slot}"
    elif card.number:
        ok, why = False, f"has {card.spoken}, and needs the {slot}"
    elif card is Face.GARBAGE:
        ok, why = False, f"has a Garbage card, and needs the {slot}"
    elif rules.is_garbage(card):
        ok, why = False, f"has {card.spoken}, which is garbage under these rules, and needs the {slot}"
    elif rules.wild_may_stay(size):
        ok, why = True, "has a wild, which may stay"
    elif rules.wild_finish is WildFinish.EXCEPT_LAST:
        ok, why = False, f"has a wild, and the last round needs the real {slot}"
    else:
        ok, why = False, f"has a wild, and these rules need the real {slot}"
    return SlotVerdict(slot, card, ok, f"Slot {slot} {why}.")
