"""What has happened in this game, and correcting an old deal."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from companion.game.clock import when
from companion.game.events import Correction, DealChanged, DealRemoved
from companion.game.standings import Deal, Happening
from companion.tui.dialogs import Choose, ConfirmChange
from companion.tui.finishers import Finishers
from companion.tui.pages.list_page import UndoablePage
from companion.tui.theme import name_tag
from companion.tui.widgets.controls import Rows


class History(UndoablePage):
    HEADING = "History"
    HELP = "The newest comes first. Choose a deal to change or remove it: you see what that does before it is applied."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "change", "Change", tooltip="Change who won this deal"),
        Binding("x,delete", "remove", "Remove", tooltip="Remove this deal"),
        Binding("r", "race", "Race chart", tooltip="See the race, deal by deal"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rows: Rows[Happening] = Rows("Time", "Deal", "Check", "What happened")

    def body(self) -> ComposeResult:
        yield self._rows
        yield Static(id="news")

    def show_game(self) -> None:
        super().show_game()
        history = self.table.standings.history if self.table.standings else ()
        self._rows.fill(
            (
                line,
                (when(line.at), line.deal.number if line.deal else "", line.deal.how if line.deal else "", line.text),
            )
            for line in reversed(history)
        )

    @property
    def _deal(self) -> Deal | None:
        return self._rows.chosen.deal if self._rows.chosen else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._deal is not None if action in ("change", "remove") else super().check_action(action, parameters)

    def on_data_table_row_selected(self) -> None:
        if deal := self._deal:
            self.offer_actions(f"Deal {deal.number}", ("change", "remove"))

    def action_change(self) -> None:
        deal, standings = self._deal, self.table.standings
        if deal is None or standings is None:
            return

        def chosen(winners: tuple[str, ...] | None) -> None:
            if winners and winners != deal.winners:
                self._preview(
                    f"Give deal {deal.number} to {standings.names(winners)}?", DealChanged(deal.position, winners)
                )

        heading, seats = f"Who won deal {deal.number}?", [standings.seat(player) for player in deal.sizes]
        keys = [seat.key for seat in seats]
        if len(set(keys)) < len(keys):  # Somebody who has left since had the same key.
            keys = list(range(1, len(seats) + 1))
        if deal.last_turn:
            text = "Press the number of each player who finished, then Enter."
            self.app.push_screen(Finishers(heading, text, dict(zip(keys, seats, strict=True)), deal.winners), chosen)
        else:
            options = [(name_tag(seat.called, seat.look), (seat.id,)) for seat in seats]
            self.app.push_screen(Choose[tuple[str, ...]](heading, options, keys=keys), chosen)

    def action_remove(self) -> None:
        if deal := self._deal:
            self._preview(f"Remove deal {deal.number}?", DealRemoved(deal.position))

    def _preview(self, heading: str, correction: Correction) -> None:
        with self.refusals():
            preview = self.table.preview(correction)
            self.app.push_screen(ConfirmChange(heading, "\n".join(preview.changes), preview))

    def action_race(self) -> None:
        from companion.tui.pages.race import Race

        if game := self.table.game:
            self.app.push_screen(Race(game))
