"""Looking back: how a game went, and each player's record over many games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, permutations
from typing import NamedTuple

from companion.game.players import Seat
from companion.game.standings import Standings


class Result(NamedTuple):
    """How one player did in one game."""

    player: str
    won: bool
    place: int
    deals_won: int
    deal_streak: int


@dataclass
class HeadToHead:
    """Finished games of two players, by which of them was placed higher."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


@dataclass
class Record:
    games: int = 0
    """Finished ones."""
    wins: int = 0
    deals_won: int = 0
    deal_streak: int = 0
    """The most deals won in a row within a game."""
    win_streak: int = 0
    """The most games won in a row."""
    against: dict[str, HeadToHead] = field(default_factory=lambda: defaultdict(HeadToHead))


def results(standings: Standings) -> list[Result]:
    if standings.abandoned:
        return [Result(seat.id, False, 1, 0, 0) for seat in standings.everyone]
    winners = standings.winner_ids if standings.deals else ()  # A game stopped before any deal does not count.
    return [
        Result(seat.id, seat.id in winners, standings.place(seat), seat.deals_won, deal_streak(standings, seat))
        for seat in standings.everyone
    ]


def deal_streak(standings: Standings, seat: Seat) -> int:
    won = (seat.id in deal.winners for deal in standings.deals if seat.id in deal.sizes)
    return max((len(list(run)) for is_win, run in groupby(won) if is_win), default=0)


def race(standings: Standings) -> dict[str, list[tuple[int, int]]]:
    """Each player's size after so many deals, from when they were first dealt in. 0 is going out."""
    lanes: dict[str, list[tuple[int, int]]] = {seat.id: [] for seat in standings.everyone}
    for deal in standings.deals:
        for player, size in deal.sizes.items():
            lanes[player].append((deal.number - 1, size))
    for seat in standings.everyone:
        lanes[seat.id].append((len(standings.deals), seat.size - standings.went_out(seat)))
    return lanes


def records(games: Iterable[Sequence[Result]]) -> dict[str, Record]:
    """Games come oldest first. A shared win counts for every winner."""
    found: dict[str, Record] = defaultdict(Record)
    running: dict[str, int] = defaultdict(int)
    for game in games:
        finished = any(result.won for result in game)
        for player, won, _, deals_won, deal_streak in game:
            record = found[player]
            record.deals_won += deals_won
            record.deal_streak = max(record.deal_streak, deal_streak)
            if finished:
                record.games += 1
                record.wins += won
                running[player] = running[player] + 1 if won else 0
                record.win_streak = max(record.win_streak, running[player])
        for mine, theirs in permutations(game if finished else (), 2):
            score = found[mine.player].against[theirs.player]
            if mine.place < theirs.place:
                score.ahead += 1
            elif mine.place > theirs.place:
                score.behind += 1
            else:
                score.level += 1
    return found
