"""How long a game has taken, and roughly how much is left at this table's pace."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import fmean

from companion.game._game import Game
from companion.game._standings import Standings

_BREAK = timedelta(minutes=30)
# Deals recorded faster than this are somebody catching up, not the table's pace.
_QUICKEST_DEAL = timedelta(seconds=15)


@dataclass(frozen=True)
class Pace:
    played: timedelta
    left: timedelta | None
    """Unknown until a deal has been timed."""

    def __str__(self) -> str:
        played = f"{_in_words(self.played)} played"
        return played if self.left is None else f"{played}, about {_in_words(_rough(self.left))} left"


def pace(game: Game, now: datetime) -> Pace:
    """A gap of over half an hour is a break: it counts as nothing, or as one usual deal if a deal ends it."""
    standings = game.standings
    deal_times = [deal.at for deal in standings.deals]
    lengths = [end - begin for begin, end in pairwise([game.entries[0].at, *deal_times])]
    timed = [length for length in lengths if _QUICKEST_DEAL <= length <= _BREAK]
    usual = sum(timed, timedelta()) / len(timed) if timed else None

    times = [happening.at for happening in standings.history]
    if standings.over:
        ended = times[-1] if standings.stopped or not deal_times else deal_times[-1]
        times = [at for at in times if at <= ended]
    else:
        times.append(now)
    played = timedelta()
    for begin, end in pairwise(times):
        if end - begin <= _BREAK:
            played += max(end - begin, timedelta())
        elif usual and end in deal_times:
            played += usual
    return Pace(played, usual * deals_left(standings) if usual and not standings.over else None)


def deals_left(standings: Standings) -> float:
    """The expected number of deals to the end, if everybody is equally likely to win each."""
    needs = [max(seat.size - standings.rules.finish, 0) + 1 for seat in standings.playing]
    # With deals arriving as a Poisson stream the players' wins are independent, so the chance
    # that nobody has finished yet is a product, and its integral is the expected length.
    step = 0.25
    total = 0.0
    for tick in range(160):
        wins = (tick + 0.5) * step
        total += math.prod(math.exp(-wins) * sum(wins**k / math.factorial(k) for k in range(need)) for need in needs)
    winners_a_deal = fmean(len(deal.winners) for deal in standings.deals) if standings.deals else 1
    return max(total * step * len(needs) / winners_a_deal, 1)


def _rough(length: timedelta) -> timedelta:
    unit = timedelta(minutes=5 if length > timedelta(minutes=15) else 1)
    return unit * max(round(length / unit), 1)


def _in_words(length: timedelta) -> str:
    hours, minutes = divmod(length // timedelta(minutes=1), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"
