"""The time of day, how long a game has taken, and roughly how much is left at this table's pace."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from companion.game.events import Abandoned, Stopped
from companion.game.game import Game
from companion.game.standings import Standings

_BREAK = timedelta(minutes=30)
# Deals recorded faster than this are somebody catching up, not the table's pace.
_QUICKEST_DEAL = timedelta(seconds=15)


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


def _rough_deals_left(standings: Standings) -> float:
    from companion.game.odds import odds

    return odds(standings, rough=True).deals_left


def pace(game: Game, now: datetime, deals_left: Callable[[Standings], float | None] = _rough_deals_left) -> Pace:
    """A gap of over half an hour is a break: it counts as nothing, or as one usual deal if a deal ends it.

    A caller that cannot wait for games to be played out gives its own `deals_left`.
    """
    standings = game.standings
    deal_times = [deal.at for deal in standings.deals]
    lengths = [end - begin for begin, end in pairwise([game.entries[0].at, *deal_times])]
    timed = [length for length in lengths if _QUICKEST_DEAL <= length <= _BREAK]
    usual = sum(timed, timedelta()) / len(timed) if timed else None

    times = [happening.at for happening in standings.history]
    if standings.over:
        stops = [entry.at for entry in game.entries if isinstance(entry.event, Stopped | Abandoned)]
        ended = (stops if standings.stopped else deal_times or times)[-1]
        times = [at for at in times if at <= ended]
    else:
        times.append(now)
    played = timedelta()
    for begin, end in pairwise(times):
        if end - begin <= _BREAK:
            played += max(end - begin, timedelta())
        elif usual and end in deal_times:
            played += usual
    deals = deals_left(standings) if usual and not standings.over else None
    return Pace(played, usual * deals if usual and deals else None)


def _rough(length: timedelta) -> timedelta:
    unit = timedelta(minutes=5 if length > timedelta(minutes=15) else 1)
    return unit * max(round(length / unit), 1)


def _in_words(length: timedelta) -> str:
    hours, minutes = divmod(length // timedelta(minutes=1), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"
