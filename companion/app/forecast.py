"""What is worked out about a game behind the scenes. It takes up to half a second, so never on a thread that draws."""

from dataclasses import dataclass

from companion.app.head_starts import Suggestion, suggestion
from companion.game.game import Game, State
from companion.game.odds import in_percent, odds
from companion.store import Store


@dataclass(frozen=True)
class Forecast:
    state: State
    deals_left: float | None
    """Unknown while nothing needs it."""
    chances: dict[str, str]
    """By player, as "72%". Empty unless they were asked for."""
    suggestion: Suggestion | None


def forecast(store: Store, game: Game, *, chances: bool) -> Forecast:
    standings = game.standings
    found = odds(standings, rough=not chances) if (chances or standings.deals) and not standings.over else None
    told = {seat.id: in_percent(found.chances[seat.id]) for seat in standings.playing} if found and chances else {}
    return Forecast(game.state, found.deals_left if found else None, told, suggestion(store, game))
