"""Thousands of whole games, played card by card and all at once.

A set of games is one large integer with a bit for each, so one `&` asks a question of them all. The play is that of
`deal.PlayedDeal`, a hundred times as fast. Two facts keep it small:

- A card that nobody has seen is as good as any other, so lifting a card and drawing one are the same thing.
- Where a wild can be pushed out, it does not matter which slot it lies in. A card that has a place lifts one
  face-down card, or frees the wild if none is left.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import cycle
from operator import or_
from random import Random

from companion.game.cards import MAX_SIZE, Face
from companion.game.deal import all_cards
from companion.game.rules import Opener, Rules, Tie
from companion.game.turn import rule_on

Games = int
"""A bit for each game of which something is true."""
Cards = list[Games]
"""A card in each game: where it is the number of each slot in play, and last where it is wild. Garbage is in none."""

_MOST_DRAWS = 5
"""At one visit to a player. A longer chain waits until play next comes round, which at a small table is soon."""
_WAVES_BY_PLAYERS = 120
_SLOT_ORDERS = 251
_LEFT_UNFINISHED = 0.005
"""The share of games that is not waited for."""
_STARVED_AFTER = 4
"""Laps of the table without an unseen card, after which a game's cards are shuffled again."""


@dataclass(frozen=True)
class Outcome:
    chances: tuple[float, ...]
    """In seat order. A tie is split, so they add up to 1."""
    deals: float


@lru_cache(maxsize=128)
def play_games(rules: Rules, sizes: tuple[int, ...], opener: int, games: int) -> Outcome:
    """The same question always gets the same answer."""
    return _Table(rules, sizes, opener, games).play()


class _Pack:
    """Every game's own shuffle, and which of its cards are still unseen."""

    def __init__(self, rules: Rules, sizes: Sequence[int], games: int, random: Random) -> None:
        slots, cards = max(sizes), all_cards(rules, len(sizes))
        # The one ruling says where each card may go in a fresh tableau.
        places = {card: rule_on(card, [Face.BACK] * MAX_SIZE, rules).slots for card in set(cards)}
        kind_of = {(slot + 1,): slot for slot in range(slots)} | {tuple(range(1, MAX_SIZE + 1)): slots}
        kinds = [kind_of.get(places[card], slots + 1) for card in cards]
        # Each shuffle serves as many games as it has cards, cut at a different place for each.
        shuffles = [random.sample(kinds, len(kinds)) for _ in range(max(games // len(kinds), 1))]
        laid_out = bytes(kind for place in zip(*shuffles, strict=True) for kind in place)
        self.games, self.everywhere = len(laid_out), (1 << len(laid_out)) - 1
        first = [int(laid_out.translate(b"0" * kind + b"1" + b"0" * (255 - kind)), 2) for kind in range(slots + 1)]
        twice = [kind << self.games | kind for kind in first]
        cuts = range(0, self.games, len(shuffles))
        self._cards = [[kind >> cut & self.everywhere for kind in twice] for cut in cuts]
        self._unseen = [self.everywhere] * len(cards)
        self._places = self._in_random_order(random)

    def _in_random_order(self, random: Random) -> Iterator[int]:
        places = list(range(len(self._cards)))
        while True:
            places.sort(key=lambda _: random.random())
            yield from places

    def draw(self, games: Games) -> tuple[Games, Cards]:
        """Who gets a card, and what lies there. A game that has already seen it tries again later."""
        place = next(self._places)
        served = games & self._unseen[place]
        self._unseen[place] ^= served
        return served, self._cards[place]

    def gather(self, games: Games) -> None:
        self._unseen = [unseen | games for unseen in self._unseen]


class _Player:
    def __init__(self, size: int, slots: int, everywhere: Games) -> None:
        self.has_slot = [everywhere * (slot < size) for slot in range(slots)] + [0]
        self.size = [everywhere * (size >> bit & 1) for bit in range(size.bit_length())]
        """This and `face_down` are binary numbers, lowest bit first."""
        self.face_down = [0] * len(self.size)
        self.needs = [0] * slots
        self.has_room = self.wild_must_go = self.opens = self.about_to_open = self.drawing = 0
        self.finished = self.finished_first = 0
        self.wins = 0.0


class _Table:
    def __init__(self, rules: Rules, sizes: Sequence[int], opener: int, games: int) -> None:
        self._rules, self._slots, random = rules, max(sizes), Random(0)
        self._slot_orders = cycle(random.sample(range(self._slots), self._slots) for _ in range(_SLOT_ORDERS))
        self._pack = _Pack(rules, sizes, games, random)
        self._players = [_Player(size, self._slots, self._pack.everywhere) for size in sizes]
        self._players[opener].opens = self._going_on = self._pack.everywhere
        self._deal_over = self._served = self._deals = 0

    def play(self) -> Outcome:
        waves = self._waves()
        passed, discards, laps = 0, [0] * (self._slots + 1), 0
        while self._going_on.bit_count() > _LEFT_UNFINISHED * self._pack.games:
            for player in self._players:
                passed, discards = self._visit(player, passed, discards)
            if to_deal := (self._score() if self._deal_over else 0) | next(waves, 0):
                self._deal(to_deal)
            if not (laps := laps + 1) % _STARVED_AFTER:
                self._pack.gather(_without(self._going_on, self._served))
                self._served = 0
        wins = [player.wins for player in self._players]
        deals = (self._deals + self._going_on.bit_count()) / self._pack.games
        return Outcome(tuple(won / sum(wins) for won in wins), deals)

    def _waves(self) -> Iterator[Games]:
        """The games begin a few at a time. In step, they would share the luck of the places that are drawn from."""
        count, games = _WAVES_BY_PLAYERS // len(self._players), self._pack.games
        return ((1 << games * (wave + 1) // count) - (1 << games * wave // count) for wave in range(count))

    def _deal(self, games: Games) -> None:
        self._pack.gather(games)
        self._served |= games
        rules, others = self._rules, self._pack.everywhere ^ games
        for player in self._players:
            player.needs = [needs | has & games for needs, has in zip(player.needs, player.has_slot, strict=False)]
            player.face_down = [a & others | b & games for a, b in zip(player.face_down, player.size, strict=True)]
            player.has_room |= games
            player.about_to_open |= player.opens & games
            if not rules.wild_may_stay(rules.finish):
                player.wild_must_go = self._last_round(player) if rules.wild_may_stay(MAX_SIZE + 1) else self._going_on

    def _visit(self, player: _Player, arriving: Games, discards: Cards) -> tuple[Games, Cards]:
        """Play this player's turn wherever it is theirs. Returns where it has ended, and on which card."""
        come_round = arriving & player.finished
        self._end_deal(player, come_round)
        arriving ^= come_round
        if opening := player.about_to_open:
            if self._rules.first_discard:
                opening, cards = self._pack.draw(opening)
                discards = [discard | card & opening for discard, card in zip(discards, cards, strict=True)]
            player.about_to_open ^= opening
            arriving |= opening

        needs, taken = player.needs, 0
        for slot in range(self._slots):
            fits = discards[slot] & needs[slot]
            needs[slot] ^= fits
            taken |= fits
        wild = discards[-1] & player.has_room
        lifted, spare_wild = self._place(player, taken, wild)
        drawing = player.drawing | arriving ^ (taken | wild) | lifted
        passed, discards = spare_wild, [0] * self._slots + [spare_wild]

        for _ in range(min(len(self._players), _MOST_DRAWS)):
            served, cards = self._pack.draw(drawing)
            placed = 0
            for slot in range(self._slots):
                card = cards[slot] & served
                fits = card & needs[slot]
                needs[slot] ^= fits
                placed |= fits
                discards[slot] |= card ^ fits
            lifted, spare_wild = self._place(player, placed, cards[-1] & served)
            discards[-1] |= spare_wild
            ended = served ^ lifted
            drawing ^= ended
            passed |= ended
            self._served |= served
        player.drawing = drawing
        return _without(passed, self._deal_over), discards

    def _place(self, player: _Player, numbers: Games, wilds: Games) -> tuple[Games, Games]:
        """Returns where that lifts a card, and where it leaves a wild to discard."""
        played = numbers | wilds
        lifted = played & player.has_room
        if not self._rules.wild_move:
            self._cover_a_slot(player, wilds & lifted)
        player.has_room = _count_down(player.face_down, lifted)
        finished = _without(numbers | lifted, player.has_room)
        if doubtful := finished & player.wild_must_go:
            finished ^= doubtful & reduce(or_, player.needs)
        if finished:
            player.finished |= finished
            if self._rules.last_turn:
                player.needs[:] = [_without(needs, finished) for needs in player.needs]
            else:
                self._end_deal(player, finished)
                played, lifted = played ^ finished, _without(lifted, finished)
        return lifted, played ^ lifted

    def _cover_a_slot(self, player: _Player, wilds: Games) -> None:
        for slot in next(self._slot_orders):
            if not wilds:
                return
            covered = wilds & player.needs[slot]
            player.needs[slot] ^= covered
            wilds ^= covered

    def _end_deal(self, first: _Player, games: Games) -> None:
        first.finished_first |= games
        self._deal_over |= games

    def _last_round(self, player: _Player) -> Games:
        return self._pack.everywhere ^ player.has_slot[min(self._rules.finish, self._slots)]

    def _score(self) -> Games:
        """Settle the deals that are over. Returns the games that go on to another."""
        over, self._deal_over = self._deal_over, 0
        self._deals += over.bit_count()
        gone_out, opened = [], self._players[-1].opens
        for player in self._players:
            won = player.finished & over
            gone_out.append(won & self._last_round(player))
            for slot in range(self._slots):
                lost = (player.has_slot[slot] ^ player.has_slot[slot + 1]) & won
                player.has_slot[slot] ^= lost
                player.needs[slot] = _without(player.needs[slot], lost)
            _count_down(player.size, won)
            opens = player.finished_first if self._rules.opener is Opener.WINNER else opened & over
            opened, player.opens = player.opens, _without(player.opens, over) | opens
            player.finished ^= won
            player.finished_first = 0
        if ended := reduce(or_, gone_out):
            self._share_out(gone_out, ended)
        return over ^ ended

    def _share_out(self, gone_out: Sequence[Games], ended: Games) -> None:
        self._going_on ^= ended
        by_winners = [ended] + [0] * len(gone_out)
        for out in gone_out:
            counts = zip(by_winners, [0, *by_winners], strict=False)
            by_winners = [_without(same, out) | one_fewer & out for same, one_fewer in counts]
        for player, out in zip(self._players, gone_out, strict=True):
            player.wins += sum((out & games).bit_count() / count for count, games in enumerate(by_winners) if games)
        if self._rules.tie is Tie.PLAY_OFF:  # It is played on equal sizes, so it is as good as a toss.
            self._deals += (ended ^ by_winners[1]).bit_count()


def _without(games: Games, others: Games) -> Games:
    # A negative number, as from ~others, would make it three times as slow.
    return games ^ (games & others)


def _count_down(number: list[Games], games: Games) -> Games:
    """Take one off a binary number in these games. Returns all those where it is still above zero."""
    above_zero = 0
    for place, bit in enumerate(number):
        number[place] = bit = bit ^ games
        games &= bit
        above_zero |= bit
    return above_zero
