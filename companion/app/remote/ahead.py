"""What is too slow to work out while a tap waits: the chances, a head start to suggest, and the evening's series."""

from contextlib import suppress
from threading import Timer

from companion.app.evening import Series, series
from companion.app.forecast import Forecast, forecast
from companion.app.head_starts import Suggestion
from companion.app.table import Table
from companion.app.views import View
from companion.game import Refusal
from companion.game.game import Game, State

_AFTER_THE_NEWS_SECONDS = 0.25
"""Playing whole games holds Python's lock, so every page hears of the change first."""


class Ahead:
    def __init__(self) -> None:
        self.chances: dict[str, str] = {}
        self._asked: tuple[State, bool] | None = None
        self._forecast: Forecast | None = None
        self._series: Series | None = None
        self._timer: Timer | None = None
        self._unseen = False

    @property
    def pending(self) -> bool:
        return self._unseen or bool(self._timer and self._timer.is_alive())

    def suggestion(self, seen: State) -> Suggestion | None:
        found = self._forecast
        return found.suggestion if found and found.state == seen else None

    def view(self, table: Table, game: Game) -> View:
        self._unseen = False
        if (asked := (game.state, table.preferences.chances)) != self._asked:
            self._series = series(table.store, game)
            self._asked = asked
            self._begin(table, game)
        offer = self.suggestion(game.state)
        return {
            "series": self._series and str(self._series),
            "chances": self.chances,
            "head_start": offer and {"why": offer.why, "offer": f"A head start? Then {offer.head_start}."},
        }

    def _begin(self, table: Table, game: Game) -> None:
        asked, chances = self._asked, table.preferences.chances

        def work_out() -> None:
            with suppress(Refusal):
                found = forecast(table.store, game, chances=chances)
                if self._asked == asked:
                    self._forecast, self.chances, self._unseen = found, found.chances, True

        if self._timer:
            self._timer.cancel()
        if not chances:
            self.chances = {}
        if chances or (game.follows and not game.standings.deals):
            self._timer = Timer(_AFTER_THE_NEWS_SECONDS, work_out)
            self._timer.daemon = True
            self._timer.start()
