"""Looking back: how a game went, and each player's record over many games."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, permutations
from typing import NamedTuple

from companion.game.players import Seat
from companion.game.standings import Standings
from companion.game.text import counted

_RECENT_GAMES = 10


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
    most_deals: int = 0
    """Won in one game."""
    form: deque[Result] = field(default_factory=lambda: deque(maxlen=_RECENT_GAMES))
    """The latest finished games, oldest first."""
    against: dict[str, HeadToHead] = field(default_factory=lambda: defaultdict(HeadToHead))

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def in_words(self) -> str:
        """It dwells on what has gone well."""
        if not self.games:
            return f"No game finished yet, and {counted(self.deals_won, 'deal')} won."
        wins = f"{counted(self.wins, 'win')} ({self.win_rate:.0%})" if self.wins else "the first win still to come"
        return f"{counted(self.games, 'game')}, {counted(self.deals_won, 'deal')} won, and {wins}."

    @property
    def bests(self) -> list[str]:
        bests = {"Most deals in a game": self.most_deals, "Deals in a row": self.deal_streak}
        return [f"{what}: {best}" for what, best in (bests | {"Games in a row": self.win_streak}).items() if best]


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


@dataclass(frozen=True)
class Lane:
    """One player's way to the finish."""

    seat: Seat
    size: int
    """One below the last round's, for somebody who has gone out."""
    won_in: dict[int, int]
    """For each size that they have left behind by winning, the number of that deal."""


def race(standings: Standings) -> list[Lane]:
    """In seat order, with those who left at the end."""
    lanes = []
    for seat in sorted(standings.everyone, key=lambda seat: seat not in standings.seats):
        size = seat.size - standings.went_out(seat)
        won = {deal.sizes[seat.id]: deal.number for deal in standings.deals if seat.id in deal.winners}
        lanes.append(Lane(seat, size, {dealt: number for dealt, number in won.items() if dealt > size}))
    return lanes


def records(games: Iterable[Sequence[Result]]) -> dict[str, Record]:
    """Games come oldest first. A shared win counts for every winner."""
    found: dict[str, Record] = defaultdict(Record)
    running: dict[str, int] = defaultdict(int)
    for game in games:
        finished = any(result.won for result in game)
        for result in game:
            player, won, _, deals_won, streak = result
            record = found[player]
            record.deals_won += deals_won
            record.deal_streak = max(record.deal_streak, streak)
            record.most_deals = max(record.most_deals, deals_won)
            if finished:
                record.form.append(result)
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
