"""The board's keys, and the lines above and below the panels."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from companion.game import Refusal
from companion.game.clock import now, pace
from companion.game.events import DealWon, Stopped
from companion.game.game import Game, State
from companion.game.players import Seat
from companion.game.rules import MAX_PLAYERS, MIN_PLAYERS
from companion.game.standings import Standings
from companion.game.switches import house_switches
from companion.game.text import counted
from companion.tui.board.look_ahead import LookAhead
from companion.tui.board.seats import SeatPanel, Seats
from companion.tui.repeat_guard import RepeatGuard
from companion.tui.screens import Page
from companion.tui.theme import ink, name_tag
from companion.tui.watching.line import WatchLine
from companion.tui.widgets.bars import TitleBar

if TYPE_CHECKING:
    from companion.tui.board.finale import Finale

_CLOCK_INTERVAL_S = 15
_SOUND_DELAY_S = 0.05
"""The picture comes first."""
_PAGES = {
    "set-up": "pages.setup.Setup",
    "referee": "referee.screen.RefereeScreen",
    "decks": "teach.decks.DecksScreen",
    "players": "pages.players.Players",
    "history": "pages.history.History",
    "house rules": "pages.house_rules.GameRules",
    "games": "pages.games.Games",
    "phones": "phones.screen.Phones",
    "records": "pages.records.Records",
}
_NEED_A_GAME = ("phones", "players", "history", "house rules")


def page(name: str) -> Page[Any]:
    """Each is imported when it is opened, so that the first paint waits for none."""
    module, _, kind = _PAGES[name].rpartition(".")
    return cast(Page[Any], getattr(import_module(f"companion.tui.{module}"), kind)())


class Board(Page[None], inherit_bindings=False):
    DEFAULT_CSS = """
    Board #state, Board #news { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    Board #state { text-align: center; height: auto; }
    Board.-roomy #state { height: 3; content-align: center middle; }
    """
    VERTICAL_BREAKPOINTS = [(0, "-tight"), (32, "-roomy")]  # noqa: RUF012
    HELP = "The big number is how many cards to deal that player. When somebody wins, press the key by their name."
    GIVES_WAY_TO_A_PHONE = True
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(seat), f"win({seat})", show=False) for seat in range(1, MAX_PLAYERS + 1)),
        # Only the one for the highest key applies, so the footer names the keys that work.
        *(
            Binding(
                "w", f"who_won({n})", "Won", key_display=f"1-{n}", tooltip="Record that seat's win, as a click does"
            )
            for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)
        ),
        Binding("a", "rematch", "Play again", tooltip="A rematch: the same players and rules"),
        Binding("b", "head_start", "Head start", show=False, tooltip="Give the head start that is suggested"),
        Binding("enter", "answer(True)", "Record it", tooltip="Record the win that the camera has seen"),
        Binding("x", "answer(False)", "No", tooltip="Do not record it"),
        Binding("enter", "end_last_turns", "Nobody else", tooltip="End the last turns"),
        Binding("c", "watch", "Watch", tooltip="Let the camera watch the whole table and keep score"),
        Binding("v", "verify", "Verify", tooltip="Check a tableau with the camera or a photo"),
        Binding("t", "type_tableau", "Type a tableau", show=False, tooltip="Check a tableau by typing its cards"),
        Binding("r", "open('referee')", "Referee", tooltip="Settle a dispute, or learn how to play"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Take back the last thing done"),
        Binding("y,ctrl+y", "redo", "Redo", tooltip="Bring back what was undone"),
        Binding("j", "open('phones')", "Phone", tooltip="Let a phone join, as camera, scoreboard and remote"),
        Binding("p", "open('players')", "Players", tooltip="Join, sit out, leave, move, rename, colour, size"),
        Binding("h", "open('history')", "History", show=False, tooltip="The deals so far: correct one, see the race"),
        Binding("o", "open('house rules')", "House rules", show=False, tooltip="See or change the house rules"),
        Binding("e", "stop", "End the game", show=False, tooltip="Stop now: the leader wins, or the game is abandoned"),
        Binding("f", "preferences", "Preferences", show=False, tooltip="Sound, motion, a light theme, and the chances"),
        Binding("n", "open('set-up')", "New game", show=False, tooltip="Start another game. This one is kept"),
        Binding("g", "open('games')", "Games", show=False, tooltip="Unfinished and past games; export and import"),
        Binding("s", "open('records')", "Statistics", show=False, tooltip="Each player's record; merge or erase"),
        Binding("d", "open('decks')", "Decks", show=False, tooltip="Teach the camera your own cards"),
        Binding("m", "app.command_palette", "More"),
    ]

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.guard = RepeatGuard()
        self._watch_line = WatchLine()
        self._seen: State | None = None
        self._to_cheer: tuple[str, ...] = ()
        self._finale: Finale | None = None
        self._series_asked: object = None
        self._series_told = Content()

    def body(self) -> ComposeResult:
        yield Static(id="state")
        yield Seats()
        yield LookAhead()
        yield self._watch_line
        yield Static(id="news")

    def on_mount(self) -> None:
        self.show_game()
        self.set_interval(_CLOCK_INTERVAL_S, self._show_clock)

    def show_game(self) -> None:
        game = self.table.game
        self.refresh_bindings()
        self._ask_about_last_turns()
        if self.table.last_turns and game and game.standings.over:
            return  # The cheering waits until it is known for whom.
        moved_on = self._seen != (game and game.state)
        self._notice_a_win(game)
        self.query_one(LookAhead).follow(game)
        self._show_finale(game)
        self.query_one(Seats).display = bool(game and not game.standings.over)
        if game is None:
            self.query_one(TitleBar).heading = self.query_one(TitleBar).detail = ""
            self.query_one("#state", Static).update(
                "Press [b $accent]n[/] for a new game, or [b $accent]g[/] for earlier ones."
            )
            self.query_one("#news", Static).update()
            return
        standings = game.standings
        self.query_one(Seats).show(standings)
        self.query_one(TitleBar).heading = "Game over" if standings.over else f"Deal {standings.deal}"
        self._show_state()
        if moved_on:  # Or "Counted once" would go as soon as the store is next looked at.
            self.query_one("#news", Static).update(_news(game))
        self._show_forecast()
        self._cheer()

    def on_resize(self) -> None:
        self._show_state()

    def _show_state(self) -> None:
        """Where the line is short, the series stays: the panels also say who leads and who opens."""
        if (game := self.table.game) is None:
            return
        standings, series, room = game.standings, self._series(game), self.app.size.width - 2
        parts = [_headline(standings)]
        if not standings.over:
            parts.append(Content(f"{standings.opener.called} opens."))
        lines = [Content("  ").join(filter(None, (*parts[:kept], series))) for kept in (2, 1)]
        if series:
            lines.append(Content("\n").join((parts[0], series)) if standings.over else series)
        self.query_one("#state", Static).update(next((line for line in lines if line.cell_length <= room), lines[-1]))

    def _show_finale(self, game: Game | None) -> None:
        """It is built when a game first ends, so that the first paint does not wait for it."""
        if self._finale:
            self._finale.show(game.standings if game else None)
        elif game and game.standings.over:
            from companion.tui.board.finale import Finale

            self._finale = Finale(game.standings)
            self.mount(self._finale, after=self.query_one(Seats))

    def _series(self, game: Game) -> Content:
        """Earlier games are read only when the answer may have changed."""
        if not game.follows:
            return Content()
        from companion.app.evening import series

        standings = game.standings
        asked = game.id, standings.winner_ids, [seat.called for seat in standings.seats]
        if asked != self._series_asked:
            self._series_asked, self._series_told = asked, Content()
            with suppress(Refusal):
                if so_far := series(self.table.store, game):
                    self._series_told = Content.assemble(("Series: ", "$text-muted"), (str(so_far), "bold"))
        return self._series_told

    def on_look_ahead_ready(self) -> None:
        self._show_forecast()

    def _show_forecast(self) -> None:
        latest = self.query_one(LookAhead).latest
        self.query_one(Seats).show_chances(latest.chances if latest and self.table.preferences.chances else {})
        self._show_clock()

    def on_screen_resume(self) -> None:
        self._ask_about_last_turns()
        self._cheer()

    def _notice_a_win(self, game: Game | None) -> None:
        """Whoever recorded it. Opening a game, and redo, celebrate nothing."""
        seen, self._seen = self._seen, game.state if game else None
        if game is None or seen is None or seen == game.state:
            return
        last = game.entries[-1].event if seen.game == game.id else None
        self._to_cheer = last.winners if isinstance(last, DealWon) else ()
        if isinstance(last, DealWon | Stopped):
            self.set_timer(_SOUND_DELAY_S, partial(self.play, "game-won" if game.standings.over else "win"))

    def _cheer(self) -> None:
        """It waits for a check or a question that covers the board."""
        if self._to_cheer and self.is_active and self.table.under_way:
            self.query_one(Seats).cheer(self._to_cheer, moving=self.moves)
            self._to_cheer = ()

    def _ask_about_last_turns(self) -> None:
        if self.is_active and self.table.last_turns and not self._camera_gathers():
            from companion.tui.finishers import LastTurns

            self.app.push_screen(LastTurns(self.table, self.guard.forget))

    def _camera_gathers(self) -> bool:
        """During a watch the last turns need no dialog, and a seat's key adds that player."""
        return bool(self.table.last_turns and self.table.under_way and self._watch_line.is_watching)

    def on_watch_line_changed(self, changed: WatchLine.Changed) -> None:
        self.query_one(Seats).show_slots(changed.slots, changed.progress)
        self.refresh_bindings()
        self._ask_about_last_turns()

    def action_watch(self) -> None:
        from companion.app.apart import warm_up

        warm_up()
        from companion.tui.watching.seating import SeatingScreen

        self._watch_line.listen()
        with self.refusals():
            self.app.push_screen(SeatingScreen(self.table))

    def action_answer(self, yes: bool) -> None:
        with self.refusals():
            self._watch_line.listen().answer(yes)

    def action_end_last_turns(self) -> None:
        with self.refusals():
            self.table.end_last_turns()

    def _show_clock(self) -> None:
        if game := self.table.game:
            rules = game.standings.rules
            named = f"{rules.preset} rules{' + house' * bool(house_switches(rules))}"
            latest = self.query_one(LookAhead).latest
            clock = pace(game, now(), lambda _: latest.deals_left if latest else None)
            self.query_one(TitleBar).detail = f"game {game.number} · {named} · {clock}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game = self.table.game
        if action == "preferences" or (action == "open" and parameters[0] not in _NEED_A_GAME):
            return True
        if game is None:
            return False
        over = game.standings.over
        if action in ("answer", "end_last_turns"):
            return self._watch_line.is_asking if action == "answer" else self._camera_gathers()
        if action == "watch":
            return not over or self._watch_line.is_watching
        if action == "who_won":
            return not over and parameters == (max(seat.key for seat in game.standings.seats),)
        if action == "head_start":
            return any(ahead.suggestion for ahead in self.query_children(LookAhead))
        if action in ("undo", "redo"):
            return self.table.can_undo if action == "undo" else self.table.can_redo
        return {"rematch": over, "open": True}.get(action, not over)

    def on_seat_panel_clicked(self, event: SeatPanel.Clicked) -> None:
        self.action_win(event.key)

    def action_win(self, number: int) -> None:
        seat = self.table.standings.with_key(number) if self.table.standings else None
        if not self.is_active:
            return
        if seat is None:
            self._say_whose_key(number)
        elif self.guard.allows(number):
            self._record_win(seat)
            self.guard.note(number)  # A slow disk must not use up the pause.
        else:
            self._say_counted_once()

    def _say_whose_key(self, number: int) -> None:
        """Silence would leave people pressing the key of somebody who has left."""
        for seat in self.table.standings.everyone if self.table.standings else ():
            if seat.key == number:
                news = Content.assemble((f"{seat.called} has left. ", "bold $warning"), "Press p to bring them back.")
                self.query_one("#news", Static).update(news)

    def _record_win(self, seat: Seat, deal: int | None = None) -> None:
        with self.refusals():
            if self._camera_gathers() and self.table.has_a_last_turn(seat.id):
                self.table.end_last_turns((seat.id,), more_may_finish=True)
            elif self._camera_gathers() or not self.table.win((seat.id,), deal=deal):
                self._say_counted_once()

    def _say_counted_once(self) -> None:
        news = Content.assemble(("Counted once. ", "bold $warning"), _news(self.table.game))
        self.query_one("#news", Static).update(news)

    def action_who_won(self, _seats: int) -> None:
        deal = self.table.require_game().standings.deal
        self._choose_seat("Who won the deal?", lambda seat: self._record_win(seat, deal))

    def action_verify(self) -> None:
        from companion.app.apart import warm_up

        warm_up()
        self._choose_seat("Verify whose tableau?", self._verify)

    def action_type_tableau(self) -> None:
        self._choose_seat("Type whose tableau?", self._type_tableau)

    def _verify(self, seat: Seat) -> None:
        from companion.tui.verify.screen import VerifyScreen

        self.app.push_screen(VerifyScreen(self.table, seat))

    def _type_tableau(self, seat: Seat) -> None:
        from companion.tui.verify.typed import TypedCheck

        self.app.push_screen(TypedCheck(seat, self.table.require_game().standings.deal))

    def _choose_seat(self, heading: str, then: Callable[[Seat], None]) -> None:
        from companion.tui.dialogs import Choose

        def chosen(seat: Seat | None) -> None:
            if seat and self.table.game:
                self.guard.note(seat.key)  # The key may still be held when the board is back.
                then(seat)

        if standings := self.table.standings:
            seats = standings.seats
            options = [(name_tag(seat.called, seat.look) + f", {counted(seat.size, 'card')}", seat) for seat in seats]
            self.app.push_screen(Choose(heading, options, keys=[seat.key for seat in seats]), chosen)

    def action_undo(self) -> None:
        self.guard.forget()
        with self.refusals():
            self.table.undo()

    def action_redo(self) -> None:
        with self.refusals():
            self.table.redo()

    def action_rematch(self) -> None:
        with self.refusals():
            self.table.rematch()

    def action_head_start(self) -> None:
        if suggestion := self.query_one(LookAhead).suggestion:
            self.record(suggestion.event)

    def action_stop(self) -> None:
        from companion.tui.board.questions import EndGame

        with self.refusals():
            self.app.push_screen(EndGame(self.table))

    def action_preferences(self) -> None:
        from companion.tui.board.questions import ChoosePreferences

        self.app.push_screen(ChoosePreferences())

    def action_open(self, name: str) -> None:
        self.app.push_screen(page(name))


def _headline(standings: Standings) -> Content:
    """A win of one's own is in one's own colour. The theme's accent would pass for the yellow player's."""
    winners = standings.winners
    return Content.styled(standings.headline, f"bold {ink(winners[0].look.colour)}" if len(winners) == 1 else "bold")


def _news(game: Game | None) -> Content:
    if game is None:
        return Content()
    standings = game.standings
    if len(game.entries) == 1:
        return Content(
            f"Deal from {standings.rules.packs_in_words(len(standings.seats))}. Who wins? Press their number."
        )
    last = standings.deals[-1] if standings.deals else None
    if last is None or (standings.history[-1].deal and not game.can_redo):
        return Content.styled(game.news, "bold")
    return Content.assemble((game.news, "bold"), (f"  Last deal: {standings.names(last.winners)}.", "$text-muted"))
