"""A phone's check, shown on the laptop for as long as it lasts."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from companion.app.check import Check
from companion.app.remote.lens import Lens
from companion.game import Verdict
from companion.game.rules import MAX_PLAYERS
from companion.game.text import counted
from companion.tui.camera.preview import Preview
from companion.tui.screens import Page
from companion.tui.verify.panel import Announcer, VerdictPanel, mark_as_theirs
from companion.tui.verify.verdict import card_marks, slot_pictures, verdict_says
from companion.tui.widgets.bars import TitleBar
from companion.tui.widgets.tableau import TableauView
from companion.vision.live import Outlook

_LOOKS_A_SECOND = 10


class PhoneCheck(Page[None]):
    DEFAULT_CSS = """
    PhoneCheck Horizontal { height: 1fr; }
    PhoneCheck Preview.framed { width: 1fr; height: 100%; padding: 0; }
    PhoneCheck TableauView.framed { width: 42%; min-width: 41; height: 100%; padding: 0; }
    """
    HELP = "A phone is checking these cards. Correct a slot there, by tapping it. The seat keys work as on the board."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "record", "Record", tooltip="Record the win"),
        Binding("a", "accept", "Accept", tooltip="Accept the win anyway, whatever the camera says"),
        *(Binding(str(key), f"pick({key})", show=False) for key in range(1, MAX_PLAYERS + 1)),
    ]

    def __init__(self, lens: Lens) -> None:
        super().__init__()
        self._lens = lens
        self._check: Check | None = None
        self._shown: Outlook | None = None
        self._announcer = Announcer(self.play)
        self._preview, self._tableau, self._panel = Preview(), TableauView(), VerdictPanel()

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._preview.add_class("framed")
            yield self._tableau.add_class("framed")
        yield self._panel

    def on_mount(self) -> None:
        self._preview.border_title = "From the phone"
        self.call_after_refresh(self.show_game)
        self.set_interval(1 / _LOOKS_A_SECOND, self.show_game)

    def show_game(self) -> None:
        checking = self._lens.checking
        if checking is None or not checking.check.stands_at(self.table):
            self.dismiss()
        elif (outlook := checking.check.outlook) is not self._shown:
            check = self._check = checking.check
            self._shown = outlook
            self.query_one(TitleBar).heading = f"{check.seat.name}'s tableau, {counted(check.seat.size, 'card')}"
            self._preview.show(outlook.picture, card_marks(outlook))
            mark_as_theirs(self._tableau, check.seat)
            self._tableau.slots = slot_pictures(outlook)
            self._panel.show(verdict_says(outlook, check.seat.name, check.repair, None, live=False))
            self._announcer.hear(outlook.verdict)
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        complete = bool(self._shown and self._shown.verdict is Verdict.COMPLETE)
        return {"record": complete, "accept": not complete}.get(action, True)

    def action_record(self) -> None:
        with self.refusals():
            if self._check and self._check.stands_at(self.table):
                self._check.record()

    def action_accept(self) -> None:
        with self.refusals():
            if self._check and self._check.stands_at(self.table):
                self._check.accept()

    async def action_pick(self, number: int) -> None:
        if self._check and self._check.outlook.needs_pick:
            self._check.pick(number - 1)
        else:  # This screen came unasked, perhaps just as a finger was on its way to a seat's key.
            self.dismiss()
            await self.app.run_action(f"win({number})", self.app.screen_stack[0])
