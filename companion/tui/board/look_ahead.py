"""The chances, the deals left and a suggested head start, worked out behind the board."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Static

from companion.game import Refusal
from companion.game.game import Game
from companion.tui.screens import AtTable
from companion.tui.widgets.bars import key_offers

if TYPE_CHECKING:
    from companion.app.forecast import Forecast
    from companion.app.head_starts import Suggestion

_QUIET_S = 0.3
"""The work shares Python's lock with the keys, so it waits for a pause in them."""


class LookAhead(Static, AtTable):
    """It shows the suggestion itself, and is hidden while there is none."""

    DEFAULT_CSS = """
    LookAhead { display: none; height: 2; text-align: center; text-wrap: nowrap; text-overflow: ellipsis; }
    """

    class Ready(Message):
        def __init__(self, forecast: "Forecast") -> None:
            super().__init__()
            self.forecast = forecast

    def __init__(self) -> None:
        super().__init__()
        self.latest: Forecast | None = None
        """It may be a deal behind, but is never of another game."""
        self._asked: object = None
        self._waiting: Timer | None = None

    @property
    def suggestion(self) -> "Suggestion | None":
        game = self.table.game
        return self.latest.suggestion if self.latest and game and self.latest.state == game.state else None

    def follow(self, game: Game | None) -> None:
        chances = self.table.preferences.chances
        if self._asked == (asked := (game and game.state, chances)):
            return
        self._asked, self.display = asked, bool(self.suggestion)
        if self._waiting:
            self._waiting.stop()
        if self.latest and (game is None or self.latest.state.game != game.id):
            self.latest = None
        if game and not game.standings.over and (chances or game.follows or game.standings.deals):
            work = partial(self._work_out, game, chances)
            self._waiting = self.set_timer(_QUIET_S, lambda: self.run_worker(work, thread=True))

    def _work_out(self, game: Game, chances: bool) -> None:
        from companion.app.forecast import forecast

        with suppress(Refusal):  # The board hears of a store in trouble by itself.
            found = forecast(self.table.store, game, chances=chances)
            if self._asked == (game.state, chances):
                self.post_message(self.Ready(found))

    def on_look_ahead_ready(self, ready: Ready) -> None:
        self.latest = ready.forecast
        self.display = bool(offer := self.suggestion)
        if offer:
            self.update(
                Content(f"{offer.why} A head start?\n") + key_offers(("b", str(offer.head_start), "head_start"))
            )
