"""The evening's series: a game and the rematches that followed it, by games won."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from companion.game.game import Game
from companion.game.players import Seat
from companion.store import Store

_A_NIGHT = timedelta(hours=6)
"""A rematch that starts this long after the game before begins a new series."""
_MOST_GAMES = 100
_FEW = 3
"""At a larger table, a line of noughts would only crowd out the winners."""


@dataclass(frozen=True)
class Series:
    wins: tuple[tuple[Seat, int], ...]
    """Those at the table, most wins first."""

    def __str__(self) -> str:
        return ", ".join(f"{seat.called} {wins}" for seat, wins in self.wins if wins or len(self.wins) <= _FEW)


def series(store: Store, game: Game) -> Series | None:
    """None until an earlier game of the evening has been won. This one counts once it is over."""
    earlier: list[Game] = []
    later = game
    while later.follows and len(earlier) < _MOST_GAMES and (before := store.find(later.follows)):
        if later.entries[0].at - before.entries[-1].at > _A_NIGHT:
            break
        earlier.append(later := before)
    if not any(map(_winners, earlier)):
        return None
    wins = Counter(player for played in (*earlier, game) for player in _winners(played))
    seats = sorted(game.standings.seats, key=lambda seat: -wins[seat.id])
    return Series(tuple((seat, wins[seat.id]) for seat in seats))


def _winners(game: Game) -> tuple[str, ...]:
    return game.standings.winner_ids if game.standings.deals else ()
