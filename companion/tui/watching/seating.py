"""Setting up the watch: the tableaux that the camera finds, each with the name that it guesses."""

from typing import ClassVar

import cv2
import numpy as np
from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from companion.app.table import Table
from companion.app.watching.live import watch_of
from companion.app.watching.outlook import Outlook, SeatOutlook, Stage
from companion.game.text import counted, shortened
from companion.tui.camera.page import CameraPage
from companion.tui.camera.preview import Mark
from companion.tui.theme import name_tag
from companion.tui.widgets.bars import key_offers

_LOOKS_A_SECOND = 10
_LONGEST_LABEL = 6


class SeatingScreen(CameraPage[None]):
    DEFAULT_CSS = """
    SeatingScreen Viewfinder { height: 1fr; }
    SeatingScreen #seats { height: auto; max-height: 45%; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    SeatingScreen #choices { height: 2; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    HEADING = "Watch the table"
    HELP = (
        "Prop the camera up where it sees everybody's cards, as high as you can, and deal. When the names on the "
        "picture are right, press Enter. From then on the camera records each win, and u takes one back. "
        "The number keys still work. No picture is kept."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "confirm", "Watch", tooltip="The names are right: keep score from now on"),
        Binding("t,right", "turn", "Turn", tooltip="Move every name on to the next tableau"),
        Binding("v,left", "reverse", "Reverse", tooltip="Put the names the other way round the table"),
        Binding("a", "switch('ask_first')", "Ask first", show=False, tooltip="Ask before a win is recorded, or don't"),
        Binding("h", "switch('hints')", "Hints", show=False, tooltip="Point out wrong cards and misdeals, or don't"),
        Binding("escape", "back", "Stop watching", tooltip="Turn the camera off, and go back to the board"),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._watch = watch_of(table)
        self._watch.start()
        self._shown: object = None

    def body(self) -> ComposeResult:
        yield self.viewfinder
        yield Static(id="seats")
        yield Static(id="choices")

    def on_mount(self) -> None:
        self._catch_up()
        self.set_interval(1 / _LOOKS_A_SECOND, self._catch_up)

    def _catch_up(self) -> None:
        outlook, picture = self._watch.outlook, self.table.camera.picture
        if outlook.stage is not Stage.SEATING:  # Here, or on a phone.
            self.dismiss()
        elif (now := (outlook, self.table.preferences, picture is not None and picture.shape)) != self._shown:
            self._shown = now
            size = picture.shape[1::-1] if picture is not None else (0, 0)
            self.viewfinder.marks = [_mark(one, size) for one in outlook.seats if one.outlines]
            self.query_one("#seats", Static).update(Content("\n").join(_seat_lines(outlook)))
            self.query_one("#choices", Static).update(self._choices(outlook))
            self.refresh_bindings()

    def _choices(self, outlook: Outlook) -> Content:
        offers = key_offers(("enter", "Yes", "confirm"), ("t", "Turn them", "turn"), ("v", "Reverse them", "reverse"))
        status = Content.styled(outlook.status, "$text-warning" if outlook.in_doubt else "bold")
        chosen = self.table.preferences
        switches = key_offers(
            ("a", f"[{'✓' if chosen.ask_first else ' '}] Ask before recording a win", "switch('ask_first')"),
            ("h", f"[{'✓' if chosen.hints else ' '}] Point out slips", "switch('hints')"),
        )
        return Content.assemble(status, "   ", offers if outlook.can_confirm else "", "\n", switches)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("turn", "reverse") or self._watch.outlook.can_confirm

    def action_confirm(self) -> None:
        with self.refusals():
            self._watch.confirm()
        self._catch_up()

    def action_turn(self) -> None:
        self._watch.turn()

    def action_reverse(self) -> None:
        self._watch.reverse()

    def action_switch(self, name: str) -> None:
        with self.refusals():
            self.table.prefer(name, not getattr(self.table.preferences, name))
        self._catch_up()

    def action_back(self) -> None:
        if self.is_active:
            self._watch.stop()
            self.dismiss()


def _mark(one: SeatOutlook, size: tuple[int, ...]) -> Mark:
    """One box round the whole tableau. Its label ends in the seat's key, which is all that a small one shows."""
    corners = (np.array(one.outlines, np.float32).reshape(-1, 2) * size).astype(np.float32)
    name = shortened(one.seat.name, _LONGEST_LABEL)
    label = f"{name} {one.seat.key}" if cell_len(name) == len(name) else str(one.seat.key)
    box = np.asarray(cv2.boxPoints(cv2.minAreaRect(corners)), np.float32)
    return Mark(box, f"player-{one.seat.look.colour}", label)


def _seat_lines(outlook: Outlook) -> list[Content]:
    """Everybody who is found shares a line, and each trouble has its own."""
    found = [
        Content.assemble(
            (f"{one.seat.key} ", "bold"),
            name_tag(shortened(one.seat.name, 12), one.seat.look),
            f" {counted(one.seat.size, 'card')} ",
            ("✓", "$text-success"),
        )
        for one in outlook.seats
        if not one.trouble
    ]
    lines = [Content("   ").join(found[first : first + 3]) for first in range(0, len(found), 3)]
    troubles = (one for one in outlook.seats if one.trouble)
    return lines + [
        Content.assemble((f"{one.seat.key} ", "bold"), (one.trouble or "", "$text-warning")) for one in troubles
    ]
