"""The one judge of a tableau, whether it was typed or photographed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from companion.game.cards import MAX_SIZE, Face
from companion.game.refusal import Refusal
from companion.game.rules import Rules, WildFinish
from companion.game.text import counted

MARKS = {True: "✓", False: "✗", None: "?"}
"""For a slot that is right, wrong or in doubt, so that nothing rests on colour."""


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


class Finding(StrEnum):
    """Why a slot is right or wrong."""

    RIGHT = "right"
    WILD_MAY_STAY = "wild-may-stay"
    EMPTY = "empty"
    FACE_DOWN = "face-down"
    WRONG_NUMBER = "wrong-number"
    GARBAGE = "garbage"
    WILD_MUST_GO = "wild-must-go"
    DOUBT = "doubt"


@dataclass(frozen=True)
class SlotVerdict:
    slot: int
    face: Face | None
    ok: bool | None
    """None when the slot is in doubt."""
    why: str
    reason: Finding = field(default=Finding.DOUBT, compare=False)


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
        reason, why = Finding.EMPTY, f"Slot {slot} is empty."
    elif card is Face.BACK:
        reason, why = Finding.FACE_DOWN, f"Slot {slot} is still face down."
    elif card.number == slot:
        reason, why = Finding.RIGHT, f"Slot {slot} has its {slot}."
    elif card.number:
        reason, why = Finding.WRONG_NUMBER, f"Slot {slot} has {card.spoken}, and needs the {slot}."
    elif card is Face.GARBAGE:
        reason, why = Finding.GARBAGE, f"Slot {slot} has a Garbage card, and needs the {slot}."
    elif rules.is_garbage(card):
        reason = Finding.GARBAGE
        why = f"Slot {slot} has {card.spoken}, which is garbage under these rules, and needs the {slot}."
    elif rules.wild_may_stay(size):
        reason, why = Finding.WILD_MAY_STAY, f"Slot {slot} has a wild, which may stay."
    elif rules.wild_finish is WildFinish.EXCEPT_LAST:
        reason, why = Finding.WILD_MUST_GO, f"Slot {slot} has a wild, and the last round needs the real {slot}."
    else:
        reason, why = Finding.WILD_MUST_GO, f"Slot {slot} has a wild, and these rules need the real {slot}."
    return SlotVerdict(slot, card, reason in (Finding.RIGHT, Finding.WILD_MAY_STAY), why, reason)
