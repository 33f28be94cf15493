"""Each player's chance of winning and the deals still to come, from whole games played under the rules in force."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.game.cards import MAX_SIZE
from companion.game.many_games import Outcome, play_games
from companion.game.refusal import Refusal
from companion.game.rules import Rules
from companion.game.standings import Standings
from companion.game.text import counted

_EFFORT = 300_000
"""Games played, times the players, times the deals that the leader still needs. It bounds the time taken."""
_MOST_GAMES = 20_000
_ROUGHLY = 8


@dataclass(frozen=True)
class Odds:
    deals_left: float
    chances: dict[str, float]
    """By player, in seat order. Somebody who sits out is taken to stay out."""


def odds(standings: Standings, sizes: Mapping[str, int] | None = None, *, rough: bool = False) -> Odds:
    """`sizes` are what some players would have instead. For a game that is over, they ask about its rematch.

    It can take a quarter of a second. A `rough` answer is quicker, and good for the deals left but not the chances.
    """
    rules, chances = standings.next_rules, {seat.id: 0.0 for seat in standings.seats}
    if standings.over and not sizes:
        return Odds(0.0, chances | {player: 1 / len(standings.winner_ids) for player in standings.winner_ids})
    if standings.over:
        dealt, opener = {seat.id: standings.rematch_start(seat) for seat in standings.seats}, standings.seats[0]
    else:
        dealt, opener = {seat.id: seat.size for seat in standings.playing}, standings.opener
    for player, size in (sizes or {}).items():
        if player not in dealt:
            raise Refusal(f"{standings.seat(player).called} is not playing just now.", "Name somebody who is.")
        if not rules.finish <= size <= MAX_SIZE:
            problem = f"Nobody can be on {counted(size, 'card')} in this game."
            raise Refusal(problem, f"Choose from {rules.finish} to {MAX_SIZE}.")
        dealt[player] = size
    outcome = _outcome(rules, tuple(dealt.values()), list(dealt).index(opener.id), rough=rough)
    return Odds(outcome.deals, chances | dict(zip(dealt, outcome.chances, strict=True)))


def chance_from_the_start(rules: Rules, sizes: Sequence[int], seat: int) -> float:
    """As if they opened, which is worth about a point. Seats that are placed alike then share one answer."""
    return _outcome(rules, (*sizes[seat:], *sizes[:seat]), 0).chances[0]


def in_percent(chance: float) -> str:
    """Never 0 or 100, since anything can still happen."""
    return f"{min(max(round(100 * chance), 1), 99)}%"


def _outcome(rules: Rules, sizes: tuple[int, ...], opener: int, *, rough: bool = False) -> Outcome:
    work = len(sizes) * max(min(sizes) - rules.finish + 1, 1)
    games = min(_EFFORT // work, _MOST_GAMES)
    return play_games(rules, sizes, opener, games // _ROUGHLY if rough else games)
