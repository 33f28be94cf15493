"""Lists, tables and text boxes, without the faults of Textual's own."""

import re
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.widgets import DataTable, Input, OptionList

from companion.game.text import plain_text


class Listing(OptionList):
    """OptionList's own paging raises KeyError while the list has no room to be drawn in."""

    def on_click(self, event: events.Click) -> None:
        if event.style.meta.get("option", -1) >= self.option_count:  # A key has shortened the list since.
            event.prevent_default()

    def action_page_up(self) -> None:
        self._page(-1)

    def action_page_down(self) -> None:
        self._page(1)

    def _page(self, direction: int) -> None:
        self.highlighted = (self.highlighted or 0) + direction * max(self.size.height // 2, 1)


Thing = TypeVar("Thing")

_NARROWEST = 6


class Rows(DataTable[Text], Generic[Thing]):
    """Its widest columns give way until it fits, and the cursor stays where it was when the rows are replaced."""

    DEFAULT_CSS = "Rows { height: 1fr; margin: 0 1; overflow-x: hidden; }"

    def __init__(self, *header: str, id: str | None = None) -> None:
        super().__init__(cursor_type="row", id=id)
        self._header = header
        self._things: list[Thing] = []
        self._cells: list[list[str]] = []

    @property
    def chosen(self) -> Thing | None:
        return self._things[self.cursor_row] if 0 <= self.cursor_row < len(self._things) else None

    def fill(self, rows: Iterable[tuple[Thing, Sequence[object]]], cursor: int | None = None) -> None:
        listed = list(rows)
        self._things = [thing for thing, _ in listed]
        self._cells = [[str(cell) for cell in cells] for _, cells in listed]
        self._draw(self.cursor_row if cursor is None else cursor)

    def on_resize(self) -> None:
        self._draw(self.cursor_row)

    def _draw(self, cursor: int) -> None:
        widths = [max(map(cell_len, column)) for column in zip(self._header, *self._cells, strict=True)]
        room = self.size.width - 1 - 2 * len(widths)
        while sum(widths) > room and max(widths) > _NARROWEST:
            widths[widths.index(max(widths))] -= 1
        widths[-1] += max(room - sum(widths), 0)
        self.clear(columns=True)
        for title, width in zip(self._header, widths, strict=True):
            self.add_column(title, width=width)
        self.add_rows([Text(cell, no_wrap=True, overflow="ellipsis") for cell in cells] for cells in self._cells)
        self.move_cursor(row=cursor)


class TextInput(Input):
    """A paste keeps all its lines, and loses anything that a terminal would obey."""

    line_break = " "

    def on_mount(self) -> None:
        self.cursor_blink = False

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        lines = (plain_text(line) for line in re.split(r"[\r\n\t]+", event.text[:10_000]))
        text = self.line_break.join(line for line in lines if line)
        if self.max_length:
            text = text[: max(self.max_length - len(self.value), 0)]
        self.replace(text, *self.selection)
