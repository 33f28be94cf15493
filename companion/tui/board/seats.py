"""The players' panels, in seat order."""

from dataclasses import dataclass
from math import ceil

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from companion.game.rules import MAX_PLAYERS
from companion.game.standings import Standings
from companion.tui.board.seat_picture import SeatFacts, draw_seat, name_rows
from companion.tui.theme import seat_colour


class SeatPanel(Widget):
    DEFAULT_CSS = """
    SeatPanel {
        width: 1fr; height: 1fr; background: $surface; text-wrap: nowrap; text-overflow: clip;
        border-title-align: left; border-subtitle-align: center; border-subtitle-style: bold;
    }
    SeatPanel:hover { background: $panel; }
    """

    @dataclass
    class Clicked(Message):
        seat: int

    def __init__(self, number: int) -> None:
        super().__init__(id=f"seat-{number}")
        self._number = number
        self._facts: SeatFacts | None = None
        self._all_names: list[str] = []
        self.display = False

    def show(self, standings: Standings) -> None:
        self.display = self._number <= len(standings.seats)
        if not self.display:
            return
        seat = standings.seats[self._number - 1]
        colour = seat_colour(self._number - 1) if seat in standings.playing else "#7d8c8c"
        self._facts = SeatFacts(seat.name, seat.size, seat.round, standings.rounds(seat), seat.round - 1, colour)
        self._all_names = [other.name for other in standings.seats]
        part = standings.badge(seat)
        note = f"★ {part}" if part == "leads" else part
        if seat == standings.opener:
            note = f"{note}, opens" if part == "leads" else "opens"
        self.styles.border = ("heavy" if part == "leads" else "round", colour)
        self.border_title = Content.assemble(
            (f" {self._number} ", "bold $background on $foreground"), (f" {seat.name}", f"bold {colour}")
        )
        self.border_subtitle = Content(note)
        self.refresh()

    def render(self) -> Content:
        if self._facts is None:
            return Content()
        # Panels differ by a cell, and that must not give them different lettering.
        width, height = self.parent.panel_size if isinstance(self.parent, Seats) else self.size
        return draw_seat(self._facts, width, height, name_rows(self._all_names, width, height))

    def on_click(self, event: events.Click) -> None:
        if event.button <= 1:
            self.post_message(self.Clicked(self._number))


class Seats(Widget):
    DEFAULT_CSS = "Seats { layout: grid; height: 1fr; }"

    _count = 2

    def compose(self) -> ComposeResult:
        yield from map(SeatPanel, range(1, MAX_PLAYERS + 1))

    def show(self, standings: Standings) -> None:
        self._count = len(standings.seats)
        for panel in self.query(SeatPanel):
            panel.show(standings)
        self.on_resize()

    @property
    def panel_size(self) -> tuple[int, int]:
        """Inside the border of the smallest panel."""
        return self._panel_size(self._columns())

    def on_resize(self) -> None:
        columns = self._columns()
        self.styles.grid_size_columns = columns
        self.styles.grid_size_rows = ceil(self._count / columns)
        for panel in self.children:
            panel.refresh()

    def _panel_size(self, columns: int) -> tuple[int, int]:
        return max(self.size.width // columns - 2, 0), max(self.size.height // ceil(self._count / columns) - 2, 0)

    def _columns(self) -> int:
        def roominess(columns: int) -> tuple[float, int]:
            width, height = self._panel_size(columns)
            return min(width / 2.4, height), width * height

        return max(range(1, self._count + 1), key=roominess)
