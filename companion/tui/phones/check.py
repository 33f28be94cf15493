"""A phone's check, shown on the laptop for as long as it lasts."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.content import Content

from companion.app.check import Check
from companion.app.remote.lens import Lens
from companion.app.remote.overview import Overview
from companion.game import Verdict
from companion.game.rules import MAX_PLAYERS
from companion.game.text import counted
from companion.tui.camera.preview import Mark, Preview
from companion.tui.screens import Page
from companion.tui.verify.panel import OK, TONES, Announcer, Says, VerdictPanel, mark_as_theirs, signed
from companion.tui.verify.verdict import card_marks, slot_pictures, verdict_says
from companion.tui.widgets.bars import TitleBar
from companion.tui.widgets.tableau import TableauView

_LOOKS_A_SECOND = 10


class PhoneCheck(Page[None]):
    DEFAULT_CSS = """
    PhoneCheck Horizontal { height: 1fr; }
    PhoneCheck #picture { width: 1fr; height: 100%; padding: 0; }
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
        self._overview: Overview | None = None
        self._shown: object = None
        self._verdict: Verdict | None = None
        self._announcer = Announcer(self.play)
        self._preview, self._tableau, self._panel = Preview(), TableauView(), VerdictPanel()

    def body(self) -> ComposeResult:
        with Horizontal():
            with Container(id="picture", classes="framed") as frame:
                frame.border_title = "From the phone"
                yield self._preview
            yield self._tableau.add_class("framed")
        yield self._panel

    def on_mount(self) -> None:
        self.call_after_refresh(self.show_game)
        self.set_interval(1 / _LOOKS_A_SECOND, self.show_game)

    def show_game(self) -> None:
        checking, overview = self._lens.checking, self._lens.judged_table
        if checking and checking.check.stands_at(self.table):
            self._show_check(checking.check)
        elif overview and overview.stands_at(self.table):
            self._show_table(overview)
        else:
            self.dismiss()

    def _show_check(self, check: Check) -> None:
        if (outlook := check.outlook) is not self._shown:
            self._check, self._overview, self._tableau.display = check, None, True
            mark_as_theirs(self._tableau, check.seat)
            self._tableau.slots = slot_pictures(outlook)
            self._preview.show(outlook.picture, card_marks(outlook))
            says = verdict_says(outlook, check.seat.name, check.repair, None, live=False)
            self._say(outlook, f"{check.seat.name}'s tableau, {counted(check.seat.size, 'card')}", says)

    def _show_table(self, overview: Overview) -> None:
        seen = overview.seen
        if (tableaux := seen.tableaux) is not self._shown:
            self._check, self._overview, self._tableau.display = None, overview, False
            readings = [(seat, overview.reading(seat)) for seat in seen.seats]
            marks = [
                Mark(card.outline, TONES[slot.ok], str(seat.key))
                for seat, reading in readings
                for card, slot in zip(reading.cards, reading.judgement.slots, strict=False)
            ]
            self._preview.show(overview.picture, marks)
            lines = [Content(seen.headline), Content("   ".join(f"{seat.key} {seat.called}" for seat in seen.seats))]
            lines += [Content.styled("The names are a guess. Turn them on the phone.", "$text-warning")] * seen.guessed
            verdict = seen.verdict
            says = Says(signed(verdict), TONES[OK[verdict]], verdict.headline, tuple(lines), verdict=verdict)
            self._say(tableaux, "The whole table", says)

    def _say(self, shown: object, heading: str, says: Says) -> None:
        self._shown, self._verdict = shown, says.verdict
        self.query_one(TitleBar).heading = heading
        self._panel.show(says)
        self._announcer.hear(says.verdict)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        complete = self._verdict is Verdict.COMPLETE
        if self._overview:
            return {"record": len(self._overview.seen.finishers) == 1, "accept": False}.get(action, True)
        return {"record": complete, "accept": not complete}.get(action, True)

    def action_record(self) -> None:
        with self.refusals():
            if self._check and self._check.stands_at(self.table):
                self._check.record()
            elif self._overview and (finishers := self._overview.seen.finishers):
                self._overview.record(finishers[0].id)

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
