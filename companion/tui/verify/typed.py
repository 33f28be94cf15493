"""Checking a player's tableau by typing its cards."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from companion.game import Refusal, Verdict, judge, parse_cards
from companion.game.events import Checked
from companion.game.players import Seat
from companion.game.text import counted
from companion.tui.screens import Page
from companion.tui.widgets.bars import TitleBar
from companion.tui.widgets.big_text import BigText
from companion.tui.widgets.controls import TextInput
from companion.tui.widgets.tableau import SlotPicture, TableauView, judged


class TypedCheck(Page[bool]):
    """Answers True once the win is recorded."""

    DEFAULT_CSS = """
    TypedCheck TableauView { height: 1fr; }
    TypedCheck BigText { color: $error; margin-top: 1; }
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

    def body(self) -> ComposeResult:
        cards = TextInput(max_length=500)
        cards.border_title = "The cards, slot by slot, with spaces between"
        pictures = "W wild   G garbage" if self.table.rules.regal_deck else "A  J  Q  K  joker"
        cards.border_subtitle = f"1 to 10   {pictures}   ? face down   - empty slot"
        yield cards
        yield TableauView()
        yield BigText()
        yield Static(id="why")

    def on_mount(self) -> None:
        self.query_one(TitleBar).heading = f"{self._seat.name}'s tableau, {counted(self._seat.size, 'card')}"
        self._judge()

    def on_input_changed(self) -> None:
        self._judge()

    def show_game(self) -> None:
        self._judge()

    def _judge(self) -> None:
        size, headline = self._seat.size, ""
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
                headline, why = judgement.verdict.headline, "Press Enter to record the win."
            elif len(cards) < size:
                why = "\n".join([*faults[:2], f"Type the card in slot {len(cards) + 1}."])
            else:
                headline, why = judgement.verdict.headline, ("\n" if len(faults) <= 3 else " ").join(faults)
        self.query_one(BigText).text = headline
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
                self.table.win((self._seat.id,), Checked.TYPED, deal=self._deal)
                self.dismiss(True)
