"""The board's keys, and the lines above and below the panels."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from companion.game.events import Checked, DealWon, Redone, Stopped, Undone
from companion.game.game import Game
from companion.game.pace import pace
from companion.game.players import Seat
from companion.game.rules import MAX_PLAYERS, MIN_PLAYERS
from companion.game.switches import house_switches
from companion.game.text import counted
from companion.store.codec import now
from companion.tui.board.doors import NEED_A_GAME, page
from companion.tui.board.finale import Finale
from companion.tui.board.repeat_guard import RepeatGuard
from companion.tui.board.seats import SeatPanel, Seats
from companion.tui.screens import Page
from companion.tui.widgets.title_bar import TitleBar

_CLOCK_INTERVAL_S = 15


class Board(Page[None], inherit_bindings=False):
    DEFAULT_CSS = """
    Board #state, Board #news { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    Board #state { text-align: center; }
    Board.-roomy #state { height: 3; content-align: center middle; }
    """
    VERTICAL_BREAKPOINTS = [(0, "-tight"), (32, "-roomy")]  # noqa: RUF012
    HELP = (
        "The big number is how many cards to deal to that player. When somebody wins a deal, press their seat number."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(seat), f"win({seat})", show=False) for seat in range(1, MAX_PLAYERS + 1)),
        # Only the one for this many seats applies, so the footer names the keys that work.
        *(
            Binding(
                "w", f"who_won({n})", "Won", key_display=f"1-{n}", tooltip="Record that seat's win, as a click does"
            )
            for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)
        ),
        Binding("a", "rematch", "Play again", tooltip="A rematch: the same players and rules"),
        Binding("v", "verify", "Verify", tooltip="Check a tableau with the camera or a photo"),
        Binding("t", "type_tableau", "Type a tableau", show=False, tooltip="Check a tableau by typing its cards"),
        Binding("r", "open('referee')", "Referee", tooltip="Settle a dispute, or learn how to play"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Take back the last thing done"),
        Binding("y,ctrl+y", "redo", "Redo", tooltip="Bring back what was undone"),
        Binding("p", "open('players')", "Players", tooltip="Join, sit out, leave, move, rename, set a size"),
        Binding("h", "open('history')", "History", show=False, tooltip="The deals so far: correct one, see the race"),
        Binding("o", "open('house rules')", "House rules", show=False, tooltip="See or change the house rules"),
        Binding("e", "stop", "End the game", show=False, tooltip="Bedtime: stop now, and the leader wins"),
        Binding("n", "new_game", "New game", show=False, tooltip="Start another game. This one is kept"),
        Binding("g", "open('games')", "Games", show=False, tooltip="Unfinished and past games; export and import"),
        Binding("s", "open('records')", "Statistics", show=False, tooltip="Each player's record; merge or erase"),
        Binding("d", "open('decks')", "Decks", show=False, tooltip="Teach the camera your own cards"),
        Binding("m", "app.command_palette", "More"),
    ]

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.guard = RepeatGuard()
        self._asking_who_else = False
        self._rematches: dict[str, int] = {}
        """The game that each rematch followed, which undo goes back to."""

    def body(self) -> ComposeResult:
        yield Static(id="state")
        yield Seats()
        yield Finale()
        yield Static(id="news")

    def on_mount(self) -> None:
        self.show_game()
        self.set_interval(_CLOCK_INTERVAL_S, self._show_clock)

    def show_game(self) -> None:
        game = self.companion.game
        self.refresh_bindings()
        if self._asking_who_else and game and game.standings.over:
            return  # The cheering waits until it is known for whom.
        self.query_one(Seats).display = bool(game and not game.standings.over)
        if game is None:
            self.query_one(Finale).display = False
            self.query_one(TitleBar).heading = self.query_one(TitleBar).detail = ""
            self.query_one("#state", Static).update(
                "Press [b $accent]n[/] for a new game, or [b $accent]g[/] for earlier ones."
            )
            self.query_one("#news", Static).update()
            return
        standings = game.standings
        self.query_one(Seats).show(standings)
        self.query_one(Finale).show(standings)
        self.query_one(TitleBar).heading = "Game over" if standings.over else f"Deal {standings.deal}"
        self.query_one("#state", Static).update(_state(game))
        self.query_one("#news", Static).update(_news(game))
        self._show_clock()

    def _show_clock(self) -> None:
        if game := self.companion.game:
            rules = game.standings.rules
            named = f"{rules.preset} rules{' + house' * bool(house_switches(rules))}"
            self.query_one(TitleBar).detail = f"game {game.number} · {named} · {pace(game, now())}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game = self.companion.game
        if action == "new_game" or (action == "open" and parameters[0] not in NEED_A_GAME):
            return True
        if game is None:
            return False
        over = game.standings.over
        if action == "who_won":
            return not over and parameters == (len(game.standings.seats),)
        applies = {
            "undo": game.can_undo or game.id in self._rematches,
            "redo": game.can_redo,
            "rematch": over,
            "open": True,
        }
        return applies.get(action, not over)

    def on_seat_panel_clicked(self, event: SeatPanel.Clicked) -> None:
        self.action_win(event.seat)

    def action_win(self, number: int) -> None:
        standings = self.companion.standings
        if not self.is_active or standings is None or number > len(standings.seats):
            return
        if self.guard.allows(number):
            self._record_win(standings.seats[number - 1], Checked.UNCHECKED)
            self.guard.note(number)  # A slow disk must not use up the pause.
        else:
            self.query_one("#news", Static).update(
                Content.assemble(("Counted once. ", "bold $warning"), _news(self.companion.game))
            )

    def _record_win(self, seat: Seat, checked: Checked | None) -> None:
        from companion.tui.board.finishers import Finishers

        before = self.companion.standings
        if checked is None or before is None:
            return
        self._asking_who_else = before.rules.last_turn
        if not self.companion.record(DealWon((seat.id,), checked)) or not before.rules.last_turn:
            self._asking_who_else = False
            return
        recorded = self.companion.game

        def add(winners: tuple[str, ...] | None) -> None:
            self._asking_who_else = False
            if winners == ():
                self.guard.forget()
                self.companion.record(Undone(), previewed=recorded)
            elif winners and len(winners) > 1:
                # The deal is replaced rather than corrected, so that one undo takes all of it back.
                self.companion.record(Undone(), DealWon(winners, checked), previewed=recorded)
            self.show_game()

        seats = {number: other for number, other in enumerate(before.seats, 1) if other in before.playing}
        text = "The others get one last turn. Press the number of anyone who finishes, then Enter."
        self.app.push_screen(Finishers("Who else finished?", text, seats, [seat.id], keep_first=True), add)

    def action_who_won(self, _seats: int) -> None:
        self._choose_seat("Who won the deal?", lambda seat: self._record_win(seat, Checked.UNCHECKED))

    def action_verify(self) -> None:
        self._choose_seat("Verify whose tableau?", self._verify)

    def action_type_tableau(self) -> None:
        self._choose_seat("Type whose tableau?", self._type_tableau)

    def _verify(self, seat: Seat) -> None:
        from companion.tui.verify.screen import VerifyScreen

        self.app.push_screen(VerifyScreen(seat), partial(self._record_win, seat))

    def _type_tableau(self, seat: Seat) -> None:
        from companion.tui.pages.typed_check import TypedCheck

        self.app.push_screen(TypedCheck(seat), partial(self._record_win, seat))

    def _choose_seat(self, heading: str, then: Callable[[Seat], None]) -> None:
        from companion.tui.dialogs import Choose

        def chosen(number: int | None) -> None:
            if number and standings:
                self.guard.note(number)  # The key may still be held when the board is back.
                then(standings.seats[number - 1])

        if standings := self.companion.standings:
            seats = enumerate(standings.seats, 1)
            options = [(f"{seat.called}, {counted(seat.size, 'card')}", number) for number, seat in seats]
            self.app.push_screen(Choose(heading, options), chosen)

    def action_undo(self) -> None:
        self.guard.forget()
        if (game := self.companion.game) and not game.can_undo and game.id in self._rematches:
            with self.companion.refusals():
                self.companion.show(self.companion.store.resume(self._rematches[game.id]))
        else:
            self.companion.record(Undone())

    def action_redo(self) -> None:
        self.companion.record(Redone())

    def action_rematch(self) -> None:
        if game := self.companion.game:
            with self.companion.refusals():
                again = self.companion.store.rematch(game)
                self._rematches[again.id] = game.number
                self.companion.show(again)

    def action_new_game(self) -> None:
        self.companion.set_up()

    def action_stop(self) -> None:
        from companion.tui.dialogs import Confirm

        def stop(agreed: bool | None) -> None:
            if agreed:
                self.companion.record(Stopped(), previewed=game)

        if game := self.companion.game:
            with self.companion.refusals():
                outcome = game.then(Stopped(), now()).standings.headline
                text = f"If you stop now: {outcome}\n\nTo go on another day instead, just quit. The game is saved."
                self.app.push_screen(Confirm("End the game?", text), stop)

    def action_open(self, name: str) -> None:
        self.app.push_screen(page(name))


def _state(game: Game) -> Content:
    standings = game.standings
    if standings.over:
        return Content.styled(standings.headline, "bold $accent")
    return Content.assemble((standings.headline, "bold"), "  ", f"{standings.opener.called} opens.")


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
