"""Writing down, or editing, what the table decided."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from companion.game import Refusal
from companion.game.decision import MAX_DECISION_LENGTH, Decision
from companion.tui.screens import Dialog
from companion.tui.widgets.text_input import TextInput


class Decide(Dialog[None]):
    DEFAULT_CSS = """
    Decide > #dialog { width: 76; }
    Decide .hint { margin-bottom: 1; }
    Decide .problem { min-height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "Save", priority=True),
        Binding("up,down", "app.focus_next", "Other box", key_display="↑↓"),
    ]
    AUTO_FOCUS: ClassVar[str | None] = ""

    def __init__(self, question: str = "", editing: Decision | None = None) -> None:
        super().__init__("Edit our decision" if editing else "What did the table decide?")
        self._editing = editing
        # Text is not selected on focus, so that a stray key cannot wipe a decision.
        self._question, self._answer = (
            TextInput(text, max_length=MAX_DECISION_LENGTH, select_on_focus=False)
            for text in ((editing.question, editing.answer) if editing else (question, ""))
        )

    def body(self) -> ComposeResult:
        yield Static("The referee gives this answer first from now on, in later games too.", classes="hint")
        self._question.border_title, self._answer.border_title = "The question", "What we decided"
        yield self._question
        yield self._answer
        yield Static(classes="problem")

    def on_mount(self) -> None:
        self.set_focus(self._answer if self._question.value else self._question)

    def action_save(self) -> None:
        if not self.is_active:
            return
        if self.focused is self._question and self._question.value and not self._answer.value:
            self.set_focus(self._answer)
            return
        try:
            self.companion.store.decide(self._question.value, self._answer.value, self._editing)
        except Refusal as refusal:
            self.query_one(".problem", Static).update(Content(str(refusal)))
        else:
            self.dismiss()
            self.companion.show(self.companion.game)
