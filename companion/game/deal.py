"""Whole deals, played card by card through the turn logic."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from companion.game.cards import NUMBERS, Face
from companion.game.rules import Rules
from companion.game.turn import is_complete, rule_on

_REGAL_BOX = (*NUMBERS * 8, *[Face.GARBAGE] * 16, *[Face.WILD] * 8)
_STANDARD_PACK = (*NUMBERS, Face.JACK, Face.QUEEN, Face.KING) * 4
_JOKERS = (Face.JOKER,) * 2


def all_cards(rules: Rules, players: int) -> list[Face]:
    """Every card that this many players shuffle together."""
    if rules.regal_deck:
        return list(_REGAL_BOX)
    return [*_STANDARD_PACK, *(_JOKERS if rules.uses_jokers else ())] * rules.packs(players)


@dataclass
class Hand:
    """One player's tableau, and what its face-down cards really are."""

    showing: list[Face]
    hidden: dict[int, Face]

    def swap(self, card: Face, slot: int) -> Face:
        lifted = self.hidden.pop(slot, None) or self.showing[slot - 1]
        self.showing[slot - 1] = card
        return lifted


@dataclass
class PlayedDeal:
    """Player 0 opens. Everybody takes a discard that they can place, and puts a wild in any slot that it may go in."""

    rules: Rules
    random: Random
    hands: list[Hand]
    stock: list[Face]
    discards: list[Face] = field(default_factory=list)
    turns: int = 0
    winners: list[int] = field(default_factory=list)

    @classmethod
    def dealt(cls, rules: Rules, sizes: Sequence[int], random: Random) -> "PlayedDeal":
        stock = all_cards(rules, len(sizes))
        random.shuffle(stock)
        hands = [Hand([Face.BACK] * size, {slot: stock.pop() for slot in range(1, size + 1)}) for size in sizes]
        return cls(rules, random, hands, stock, [stock.pop()] if rules.first_discard else [])

    @property
    def over(self) -> bool:
        """With a last turn, the deal ends when play comes round to the first finisher."""
        return bool(self.winners) and (not self.rules.last_turn or self.turns % len(self.hands) == self.winners[0])

    def play_out(self) -> "PlayedDeal":
        while not self.over:
            self.play_turn()
        return self

    def play_turn(self) -> None:
        player = self.turns % len(self.hands)
        hand = self.hands[player]
        self.turns += 1
        card = self._draw(hand)
        while slots := rule_on(card, hand.showing, self.rules).slots:
            card = hand.swap(card, self.random.choice(slots))
            if is_complete(hand.showing, self.rules):
                self.winners.append(player)
                break
        self.discards.append(card)

    def _draw(self, hand: Hand) -> Face:
        if self.discards and rule_on(self.discards[-1], hand.showing, self.rules).may_take:
            return self.discards.pop()
        if not self.stock:
            self.stock, self.discards = self.discards[:-1], self.discards[-1:]
            self.random.shuffle(self.stock)
        return self.stock.pop()
