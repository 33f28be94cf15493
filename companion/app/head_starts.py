"""Fewer cards for a child who needs them: what that would do, and when to suggest it."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from companion.game import Rules
from companion.game.events import SizeSet
from companion.game.game import Game
from companion.game.text import counted
from companion.store import Store, games_without_a_win

_LOSSES = 3
_SHORT_GAME = 5
"""In a game of up to so many rounds, one card is as good a head start as two in a long one."""


class Start(NamedTuple):
    """One seat of a table that is about to begin."""

    rules: Rules
    sizes: tuple[int, ...]
    seat: int

    def chance(self) -> float:
        """It plays whole games, so keep it off a thread that draws."""
        from companion.game.odds import chance_from_the_start

        return chance_from_the_start(*self)


@dataclass(frozen=True)
class HeadStart:
    name: str
    size: int
    chance: float

    def __str__(self) -> str:
        return f"{self.name} starts on {self.size}, and {in_ten(self.chance)}"


@dataclass(frozen=True)
class Suggestion:
    head_start: HeadStart
    losses: int
    event: SizeSet
    """Recording it takes the suggestion."""

    @property
    def why(self) -> str:
        return f"{self.head_start.name} has waited {self.losses} games for a win."


def in_ten(chance: float) -> str:
    """What somebody with this chance does: "wins about 7 games in 10"."""
    games = round(10 * chance)
    return {0: "seldom wins", 10: "wins nearly every game"}.get(games, f"wins about {counted(games, 'game')} in 10")


def usual_offer(rules: Rules, size: int) -> int | None:
    """The head start to offer somebody who is on this size."""
    return max(size - _step(rules), rules.finish) if size > rules.finish else None


def suggestion(store: Store, game: Game) -> Suggestion | None:
    """At the start of a rematch, for whoever has lost most games running. Each further step takes as many again."""
    standings, rules = game.standings, game.standings.rules
    sized_by_hand = any(isinstance(event, SizeSet) for event in game.events_that_count)
    if not game.follows or standings.deals or standings.over or sized_by_hand:
        return None
    due = []
    for place, seat in enumerate(standings.playing):
        steps_given = max(ceil((rules.start - seat.size) / _step(rules)), 0)
        losses = games_without_a_win(store, seat.id)
        if losses >= _LOSSES * (1 + steps_given) and (size := usual_offer(rules, seat.size)):
            due.append((losses, place, size))
    if not due:
        return None
    losses, place, size = max(due, key=lambda found: found[0])  # Of equals the first, who is the youngest.
    seat = standings.playing[place]
    start = Start(rules, tuple(size if other == seat else other.size for other in standings.playing), place)
    return Suggestion(HeadStart(seat.called, size, start.chance()), losses, SizeSet(seat.id, size))


def _step(rules: Rules) -> int:
    return 1 if rules.start - rules.finish < _SHORT_GAME else 2
