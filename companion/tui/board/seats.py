"""The players' panels, in seat order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from companion.game.players import distinct_names, telling_word
from companion.game.rules import MAX_PLAYERS
from companion.game.standings import Standings
from companion.tui.board.seat_picture import CHEER_INK, SeatFacts, draw_cheer, draw_seat, name_rows
from companion.tui.theme import ink

if TYPE_CHECKING:
    from companion.tui.widgets.tableau import SlotPicture

_CHEER_FRAMES = 6
_CHEER_FRAME_S = 0.2
_AWAY = "#808080"
_AROUND_A_TITLE = 10
"""Cells of a panel's top edge that its name cannot have."""


@dataclass(frozen=True)
class _Panel:
    key: int
    title: str
    note: str
    leads: bool
    colour: str
    facts: SeatFacts
    size: tuple[int, int]
    """That of the smallest panel: they differ by a cell, and that must not give them different lettering."""
    name_rows: int
    cheer: int | None
    """The frame, while a won deal is celebrated."""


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
        key: int

    def __init__(self, number: int) -> None:
        super().__init__(id=f"seat-{number}")
        self._shown: _Panel | None = None
        self.display = False

    def show(self, panel: _Panel | None) -> None:
        """A panel that is as it was is not drawn again, so a key waits only for those that it changed."""
        if panel == self._shown:
            return
        self._shown, self.display = panel, panel is not None
        if panel is None:
            return
        cheering = panel.cheer is not None
        self.styles.border = ("heavy" if panel.leads else "round", panel.colour)
        self.styles.background = panel.colour if cheering else None
        self.border_title = Content.assemble(
            (f" {panel.key} ", "bold $background on $foreground"),
            (f"{panel.facts.animal.emoji} {panel.title}", f"bold {CHEER_INK if cheering else panel.colour}"),
        )
        self.border_subtitle = Content.styled(panel.note, CHEER_INK if cheering else panel.colour)
        self.refresh()

    def render(self) -> Content:
        if (panel := self._shown) is None:
            return Content()
        if panel.cheer is not None:
            return draw_cheer(replace(panel.facts, ink=CHEER_INK), *panel.size, panel.cheer)
        return draw_seat(panel.facts, *panel.size, panel.name_rows)

    def on_click(self, event: events.Click) -> None:
        if event.button <= 1 and self._shown:
            self.post_message(self.Clicked(self._shown.key))


class Seats(Widget):
    DEFAULT_CSS = "Seats { layout: grid; height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self._standings: Standings | None = None
        self._chances: Mapping[str, str] = {}
        self._slots: Mapping[str, Sequence[SlotPicture]] = {}
        self._to_go: Mapping[str, str] = {}
        self._cheered: Collection[str] = ()
        self._frame = 0
        self._cheering: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from map(SeatPanel, range(1, MAX_PLAYERS + 1))

    def show(self, standings: Standings) -> None:
        if self._standings and standings.deals != self._standings.deals:
            self._end_cheer()
        self._standings = standings
        self._draw()

    def show_chances(self, chances: Mapping[str, str]) -> None:
        """By player, in words."""
        if chances != self._chances:
            self._chances = chances
            self._draw()

    def show_slots(self, slots: "Mapping[str, Sequence[SlotPicture]]", to_go: Mapping[str, str] | None = None) -> None:
        """By player, the real cards of their tableau and a word on them. Who is left out gets the plain layout."""
        self._slots, self._to_go = slots, to_go or {}
        self._draw()

    def cheer(self, winners: Collection[str], *, moving: bool) -> None:
        """For about a second. Keys work as ever, and the next deal ends it."""

        def next_frame() -> None:
            self._frame += 1
            if not moving or self._frame == _CHEER_FRAMES:
                self._end_cheer()
            self._draw()

        self._end_cheer()
        self._cheered, self._frame = winners, 0
        self._cheering = self.set_interval(_CHEER_FRAME_S * (1 if moving else _CHEER_FRAMES), next_frame)
        self._draw()

    def _end_cheer(self) -> None:
        if self._cheering:
            self._cheering.stop()
        self._cheered, self._cheering = (), None

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if (standings := self._standings) is None:
            return
        count = len(standings.seats)
        columns = max(range(1, count + 1), key=lambda columns: _roominess(*self._panel_size(count, columns)))
        if (self.styles.grid_size_columns, self.styles.grid_size_rows) != (columns, ceil(count / columns)):
            self.styles.grid_size_columns, self.styles.grid_size_rows = columns, ceil(count / columns)
        panels = iter(self._panels(standings, self._panel_size(count, columns)))
        for widget in self.query_children(SeatPanel):
            widget.show(next(panels, None))

    def _panels(self, standings: Standings, size: tuple[int, int]) -> list[_Panel]:
        names = [seat.name for seat in standings.seats]
        titles = distinct_names(names, max(size[0] - _AROUND_A_TITLE, 4), cell_len)
        plain_names = distinct_names(names, max(size[0] - 2, 4), cell_len)
        words = [telling_word(name, names) for name in names]
        rows, dark = name_rows(zip(plain_names, words, strict=True), *size), self.app.current_theme.dark
        panels = []
        for seat, title, name, word in zip(standings.seats, titles, plain_names, words, strict=True):
            playing, part = seat in standings.playing, standings.badge(seat)
            note = f"★ {part}" if part == "leads" else part
            if seat == standings.opener:
                note = f"{note}, opens" if part == "leads" else "opens"
            facts = SeatFacts(
                name,
                seat.look.animal,
                ink(seat.look.colour) if playing else _AWAY,
                seat.size,
                seat.round,
                standings.rounds(seat),
                standings.just_won(seat),
                self._chances.get(seat.id, ""),
                tuple(self._slots.get(seat.id, ())),
                self._to_go.get(seat.id, ""),
                word,
            )
            cheer = self._frame if seat.id in self._cheered else None
            colour = seat.look.colour.shade(dark=dark or cheer is not None) if playing else _AWAY
            panels.append(_Panel(seat.key, title, note, part == "leads", colour, facts, size, rows, cheer))
        return panels

    def _panel_size(self, count: int, columns: int) -> tuple[int, int]:
        """Inside the border of the smallest panel."""
        return max(self.size.width // columns - 2, 0), max(self.size.height // ceil(count / columns) - 2, 0)


def _roominess(width: int, height: int) -> tuple[float, int]:
    return min(width / 2.4, height), width * height
