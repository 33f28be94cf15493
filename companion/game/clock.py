"""The time of day, how long a game has taken, and roughly how much is left at this table's pace."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from statistics import fmean

from companion.game.game import Game
from companion.game.standings import Standings

_BREAK = timedelta(minutes=30)
# Deals recorded faster than this are somebody catching up, not the table's pace.
_QUICKEST_DEAL = timedelta(seconds=15)
# A smaller tableau is finished sooner. This power gives about the known lengths: 16 deals for two, 24 for four.
_EDGE = 0.5
_TICK = 0.1


def now() -> datetime:
    return datetime.now(UTC)


def when(at: datetime) -> str:
    """Local time, with as much of the date as it takes."""
    local, today = at.astimezone(), datetime.now().date()
    if local.date() == today:
        return f"{local:%H:%M}"
    return f"{local.day} {local:%b %H:%M}" if local.year == today.year else f"{local.day} {local:%b %Y}"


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
    """The expected number of deals to the end."""
    # Let each player's wins arrive on a clock of their own. Then the players are independent, and the
    # expected length is the sum over time of everybody's rate of winning while nobody has gone out.
    finish = standings.rules.finish
    rates = [[size**-_EDGE for size in range(seat.size, min(finish, seat.size) - 1, -1)] for seat in standings.playing]
    chances = [[1.0] + [0.0] * (len(ladder) - 1) for ladder in rates]
    total = 0.0
    while (nobody_out := math.prod(map(sum, chances))) > 0.001:
        for ladder, on_size in zip(rates, chances, strict=True):
            winning = [chance * rate * _TICK for chance, rate in zip(on_size, ladder, strict=True)]
            total += nobody_out * sum(winning) / sum(on_size)
            on_size[:] = (
                chance - won + came for chance, won, came in zip(on_size, winning, [0, *winning], strict=False)
            )
    winners_a_deal = fmean(len(deal.winners) for deal in standings.deals) if standings.deals else 1
    return max(total / winners_a_deal, 1)


def _rough(length: timedelta) -> timedelta:
    unit = timedelta(minutes=5 if length > timedelta(minutes=15) else 1)
    return unit * max(round(length / unit), 1)


def _in_words(length: timedelta) -> str:
    hours, minutes = divmod(length // timedelta(minutes=1), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"
