"""A position with its gaps filled: from the camera, then from the open game, and last by assuming the usual."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from companion.game.cards import MAX_SIZE, NUMBERS, ROW_LENGTH, Face
from companion.game.players import Seat
from companion.game.rules import Rules
from companion.game.text import counted, join_words
from companion.game.turn import Move, Reason, rule_on
from companion.referee.ruling import Finding, Picture
from companion.referee.situation import Situation
from companion.referee.story.english import ME, WE, first_name
from companion.referee.story.position import Position, Source

LIFT = "Lift the card that lies there, and play on."
_HELD = {
    Source.DRAWN: "{} in hand",
    Source.LIFTED: "{} just lifted",
    Source.PUSHED_OUT: "{} just pushed out",
    Source.DISCARDS: "{} on top of the discards",
}
_UNNAMED = {ME: "You", WE: "You"}


@dataclass(frozen=True)
class Scene:
    told: Position
    situation: Situation
    seat: Seat | None
    size: int
    size_known: bool
    watched: bool
    """Whether the camera gave the slots that the story did not."""

    @classmethod
    def of(cls, told: Position, situation: Situation) -> Self | None:
        """None for a position that cannot be."""
        standings = situation.standings
        playing = standings.playing if standings else ()
        seats = [seat for seat in playing if first_name(seat) == told.person]
        seats = seats or [seat for seat in playing if told.person == ME and seat.size == told.size]
        seat = seats[0] if len(seats) == 1 else None
        size = told.size or (seat.size if seat else standings.common_size if standings else None)
        seen = situation.tableaux.get(seat.id, ()) if seat else ()
        if watched := len(seen) == size and not told.others_up:
            told = replace(told, slots={slot: card for slot, card in enumerate(seen, 1) if card} | told.slots)
        filled = max((slot for slot, card in told.slots.items() if card is not Face.BACK), default=0)
        wilds = Face.WILD in (told.hand, *told.showing, *told.slots.values())
        if filled > (size or MAX_SIZE) or (wilds and not situation.rules.wild):
            return None
        assumed = told.largest or max(situation.largest, *told.slots, 1)
        if told.bottom_up:
            told = replace(
                told, slots=dict(enumerate(NUMBERS[ROW_LENGTH : size or assumed], ROW_LENGTH + 1)) | told.slots
            )
        return cls(told, situation, seat, size or assumed, size is not None, watched)

    @property
    def rules(self) -> Rules:
        return self.situation.rules

    @property
    def whole(self) -> bool:
        """Whether enough is known to say that the tableau is complete."""
        return self.told.others_up or self.told.room is not None or len(self.told.slots) >= self.size or self.size == 1

    @property
    def falls_short(self) -> bool:
        """Whoever says "I have 1 to 9" of a tableau of ten has named all that is there."""
        named = sorted(self.told.slots)
        return self.size_known and not self.told.hand and 1 < len(named) == named[-1] < self.size

    @property
    def unplaced(self) -> list[Face]:
        return [card for card in self.told.showing if card not in self.told.slots.values()]

    @cached_property
    def tableau(self) -> tuple[Face, ...]:
        told, slots = self.told, range(1, self.size + 1)
        cards = {slot: card for slot, card in told.slots.items() if slot in slots}
        # The slot of the card in hand is the first to be face down, and the last to hold something else.
        free = sorted(
            (slot for slot in slots if slot not in cards), key=lambda slot: NUMBERS[slot - 1] is not told.hand
        )
        room = max((told.room or 0) - list(cards.values()).count(Face.BACK), 0)
        cards |= dict.fromkeys(free[:room], Face.BACK) | dict(zip(reversed(free), self.unplaced, strict=False))
        up = told.others_up or told.room is not None
        return tuple(cards.get(slot, NUMBERS[slot - 1] if up else Face.BACK) for slot in slots)

    @property
    def move(self) -> Move | None:
        return rule_on(self.told.hand, self.tableau, self.rules) if self.told.hand else None

    @property
    def played(self) -> tuple[Face | None, ...]:
        """The tableau once the card in hand is placed, if it can be."""
        move = self.move if self.told.source is not Source.DISCARDS else None
        return move.after(move.slots[0]) if move and move.slots else self.tableau

    def where(self, move: Move) -> str:
        """Where the card goes, or why it has no place. Only slots that are known are named."""
        card = move.card
        lying = move.tableau[card.number - 1] if card.number and card.number <= self.size else None
        match move.reason:
            case Reason.OWN_SLOT:
                shrunk = self.size_known and 1 < self.size < MAX_SIZE and card.number not in self.told.slots
                still = f"A tableau of {self.size} cards still has a slot {card}. " * shrunk
                return f"{still}The {card} goes in slot {card}."
            case Reason.WILD:
                return f"{the_wild(card)} goes in {self._room(move)}."
            case Reason.DISPLACES_WILD if lying:
                return f"The {card} goes in slot {card} and pushes the {lying.noun} out."
            case Reason.WILD_STAYS if lying:
                return f"Under these rules the {lying.noun} stays in slot {card}, so the {card} has no place."
            case Reason.DUPLICATE:
                return f"Slot {card} already has its {card}, so this one has no place."
            case Reason.TOO_HIGH:
                return self.no_slot(int(card))
            case Reason.NO_ROOM:
                return f"The {card.noun} needs a face-down slot, and none is left."
        if card is Face.GARBAGE:
            return "A Garbage card has no slot."
        return f"The {card.noun} is garbage under these rules, and has no slot."

    def what_next(self, move: Move) -> str:
        if move.ends_turn:
            return "Discard it, and the turn ends."
        if move.finishes and self.whole:
            return "That completes the tableau!"
        if not move.displaces_wild:
            return LIFT
        if Face.BACK in move.tableau:
            return f"Play the wild again at once, in {self._room(move)}."
        return "No face-down slot is left for the wild, so discard it."

    def no_slot(self, slot: int) -> str:
        return f"A tableau of {counted(self.size, 'card')} has no slot {slot}."

    def finding(self, answer: str, says: str, reply: bool | None, marked: Sequence[int], *notes: str) -> Finding:
        known = [slot for slot in marked if slot in self.told.slots or len(marked) == 1 or self.whole]
        picture = Picture(self.tableau, frozenset(slot for slot in known if slot <= self.size))
        if self.seat and self.seat.size != self.size and not self.told.won_on:
            notes = (f"But the board has {self.seat.called} on {counted(self.seat.size, 'card')}.", *notes)
        return Finding(answer, says, reply, notes, self._understood(), picture, self.told.hand)

    def _room(self, move: Move) -> str:
        room = [slot for slot, lying in enumerate(move.tableau, 1) if lying is Face.BACK]
        if not (known := [slot for slot in room if slot in self.told.slots]):
            return "any face-down slot"
        return f"slot {join_words(known, 'or')}{', or any other that is face down' * (known != room)}"

    def _understood(self) -> str:
        told, slots = self.told, [(slot, card) for slot, card in sorted(self.told.slots.items()) if slot <= self.size]
        up = [slot for slot, card in slots if card.number == slot]
        down = [slot for slot, card in slots if card is Face.BACK]
        parts = [counted(self.size, "card") + " (assumed)" * (not self.size_known)]
        parts += [f"{card.spoken} in slot {slot}" for slot, card in slots if slot not in (*up, *down)]
        parts += [f"{card.spoken} showing" for card in dict.fromkeys(self.unplaced)]
        parts += [f"{join_words(up)} face up"] * bool(up and not told.others_up)
        parts += [f"{join_words(down)} face down"] * bool(down and not self.watched)
        if told.room not in (None, MAX_SIZE, len(down)):
            parts.append(f"{counted(told.room or 0, 'card')} face down")
        parts += ["the rest face up" if len(parts) > 1 else "all face up"] * told.others_up
        parts += [_HELD[told.source].format(told.hand.spoken)] if told.hand else []
        who = self.seat.called if self.seat else _UNNAMED.get(told.person, told.person.capitalize())
        return f"{who} on {'; '.join(parts)}{' (with what the camera sees)' * self.watched}."


def the_wild(card: Face) -> str:
    """The start of a sentence about where it goes."""
    return "The Wild card" if card is Face.WILD else f"The {card.noun} is wild, and"
