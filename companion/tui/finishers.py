"""Choosing several players: those who finished a deal."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from companion.app.table import Table
from companion.game.players import Seat
from companion.game.rules import MAX_PLAYERS
from companion.tui.screens import Dialog
from companion.tui.theme import name_tag
from companion.tui.widgets.controls import Listing


class Finishers(Dialog[tuple[str, ...]]):
    """Answers with the players in the order that they were ticked."""

    DEFAULT_CSS = """
    Finishers OptionList { text-wrap: nowrap; text-overflow: ellipsis; margin-top: 1; }
    Finishers #dialog OptionList > .option-list--option-highlighted { background: $panel; color: $foreground; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "done", "Done", priority=True),
        Binding("escape", "back", show=False),
        Binding("space", "tick_highlighted", "Tick"),
        *(Binding(str(seat), f"tick({seat})", show=False) for seat in range(1, MAX_PLAYERS + 1)),
    ]

    def __init__(self, heading: str, text: str, seats: dict[int, Seat], ticked: Sequence[str]) -> None:
        super().__init__(heading)
        self._text, self._seats, self._ticked = text, seats, list(ticked)
        self._fixed: tuple[str, ...] = ()

    def body(self) -> ComposeResult:
        yield Static(Content(self._text))
        yield Listing(*map(self._line, self._seats))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_tick(list(self._seats)[event.option_index])

    def action_tick_highlighted(self) -> None:
        self.query_one(OptionList).action_select()

    def action_tick(self, number: int) -> None:
        seat = self._seats.get(number)
        if seat is None or seat.id in self._fixed:
            return
        if seat.id in self._ticked:
            self._ticked.remove(seat.id)
        else:
            self._ticked.append(seat.id)
        self.query_one(OptionList).replace_option_prompt_at_index(list(self._seats).index(number), self._line(number))

    def action_done(self) -> None:
        self.dismiss(tuple(self._ticked))

    def _line(self, number: int) -> Content:
        seat = self._seats[number]
        return Content.assemble(
            (f"{number}  ", "bold"), "[✓] " if seat.id in self._ticked else "[ ] ", name_tag(seat.called, seat.look)
        )


class LastTurns(Finishers):
    """The first finisher's win is already saved. This adds the others, and goes away if somebody else does that."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("u", "undo", "Wrong player: undo")]

    def __init__(self, table: Table, undone: Callable[[], None]) -> None:
        self._deal, self._undone = table.last_turns, undone
        dealt, winners = (self._deal.sizes, self._deal.winners) if self._deal else ({}, ())
        seats = {seat.key: seat for seat in table.require_game().standings.seats if seat.id in dealt}
        text = "The others get one last turn. Press the number of anyone who finishes, then Enter."
        super().__init__("Who else finished?", text, seats, winners)
        self._fixed = winners

    def show_game(self) -> None:
        if self.table.last_turns != self._deal:
            self.dismiss()

    def action_done(self) -> None:
        self._end(self._ticked)

    def action_back(self) -> None:
        self._end(())

    def action_undo(self) -> None:
        if self.is_active:
            self._undone()
            with self.refusals():
                self.table.undo()

    def _end(self, finishers: Sequence[str]) -> None:
        if self.is_active:
            with self.refusals():
                self.table.end_last_turns(finishers)
            self.show_game()
