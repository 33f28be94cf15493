"""Checking a player's tableau by typing its cards."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Input, Static

from companion.game import Refusal, Verdict, judge, parse_cards
from companion.game.events import Checked
from companion.game.players import Seat
from companion.game.text import counted
from companion.referee import repair
from companion.tui.screens import Page
from companion.tui.verify.panel import Announcer, mark_as_theirs, signed
from companion.tui.widgets.bars import TitleBar
from companion.tui.widgets.big_text import BigText
from companion.tui.widgets.controls import TextInput
from companion.tui.widgets.tableau import SlotPicture, TableauView, judged

_TYPING_PAUSE_SECONDS = 0.5
"""The 1 of a 10 must not sound like a fault."""


class TypedCheck(Page[bool]):
    """Answers True once the win is recorded."""

    DEFAULT_CSS = """
    TypedCheck TableauView { height: 1fr; }
    TypedCheck BigText { color: $error; }
    TypedCheck.-complete BigText { color: $success; }
    TypedCheck #why { height: 3; text-align: center; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "record", "Record the win", tooltip="Record the win, and go back to the board")
    ]

    def __init__(self, seat: Seat, deal: int) -> None:
        super().__init__()
        self._seat, self._deal = seat, deal
        self._complete = False
        self._announcer = Announcer(self.play)
        self._pause: Timer | None = None

    def body(self) -> ComposeResult:
        cards = TextInput(max_length=500)
        cards.border_title = "The cards, slot by slot, with spaces between"
        pictures = "W wild   G garbage" if self.table.rules.regal_deck else "A  J  Q  K  joker"
        cards.border_subtitle = f"1 to 10   {pictures}   ? face down   - empty slot"
        yield cards
        yield TableauView().add_class("framed")
        yield BigText()
        yield Static(id="why")

    def on_mount(self) -> None:
        self.query_one(TitleBar).heading = f"{self._seat.name}'s tableau, {counted(self._seat.size, 'card')}"
        mark_as_theirs(self.query_one(TableauView), self._seat)
        self._judge()

    def on_input_changed(self) -> None:
        self._judge()

    def show_game(self) -> None:
        self._judge()

    def _judge(self) -> None:
        size, verdict = self._seat.size, None
        self._complete = False
        try:
            cards = parse_cards(self.query_one(Input).value)
            judgement = judge(cards, self.table.rules, size)
        except Refusal as refusal:
            why = str(refusal)
        else:
            self.query_one(TableauView).slots = judged(judgement)[: len(cards)] + [SlotPicture(None)] * (
                size - len(cards)
            )
            faults = [slot.why for slot in judgement.faults if slot.slot <= len(cards)]
            self._complete = judgement.verdict is Verdict.COMPLETE
            if self._complete:
                verdict, why = judgement.verdict, "Press Enter to record the win."
            elif len(cards) < size:
                why = "\n".join([*faults[:2], f"Type the card in slot {len(cards) + 1}."])
            else:
                told = ("\n" if len(faults) <= 2 else " ").join(faults)
                verdict, why = judgement.verdict, f"{told}\n{repair(judgement)}"
        if self._pause:
            self._pause.stop()
        self._pause = self.set_timer(_TYPING_PAUSE_SECONDS, lambda: self._announcer.hear(verdict))
        self.query_one(BigText).text = signed(verdict) if verdict else ""
        self.query_one("#why", Static).update(Content(why))
        self.set_class(self._complete, "-complete")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "record" or self._complete

    def on_input_submitted(self) -> None:
        self.action_record()

    def action_record(self) -> None:
        self._judge()
        if self._complete and self.is_active:
            with self.refusals():
                self.table.finish(self._seat.id, Checked.TYPED, deal=self._deal)
                self.dismiss(True)
