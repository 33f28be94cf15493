"""What this table has decided: the list, and writing one down."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from companion.game import Refusal
from companion.game.clock import when
from companion.game.decision import MAX_DECISION_LENGTH, Decision
from companion.game.text import quoted
from companion.tui.dialogs import confirm_erasing
from companion.tui.referee.pane import Pane
from companion.tui.screens import Dialog
from companion.tui.widgets.controls import Listing, TextInput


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
            self.table.store.decide(self._question.value, self._answer.value, self._editing)
        except Refusal as refusal:
            self.query_one(".problem", Static).update(Content(str(refusal)))
        else:
            self.dismiss()
            self.table.reload()


_NOTHING_YET = (
    "[b]Nothing has been decided yet.[/]\n\n"
    "[$text-muted]Where no rule exists, agree on one and press [b $accent]a[/] to write it down.\n"
    "The referee then gives that answer first, in later games too.[/]"
)


class DecisionsPane(Pane, can_focus=True):
    TITLE = "Our decisions"
    DEFAULT_CSS = """
    DecisionsPane OptionList { height: 1fr; max-height: 100%; }
    DecisionsPane OptionList:focus > .option-list--option-highlighted { background: $panel; color: $foreground; }
    DecisionsPane Static { height: 1fr; content-align: center middle; text-align: center; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a,plus", "add", "Add", tooltip="Write down a decision"),
        Binding("e", "edit", "Edit", tooltip="Change this decision"),
        Binding("x,delete", "erase", "Remove", tooltip="Remove this decision"),
    ]

    _decisions: tuple[Decision, ...] = ()

    def compose(self) -> ComposeResult:
        yield Listing()
        yield Static(_NOTHING_YET, classes="framed")

    def take_focus(self) -> None:
        self.screen.set_focus(self.query_one(OptionList) if self._decisions else self)

    def show_game(self) -> None:
        listing = self.query_one(OptionList)
        place, before = listing.highlighted or 0, len(self._decisions)
        with self.refusals():
            self._decisions = tuple(reversed(self.table.store.decisions()))
        # None draws a line between two options.
        listing.set_options([])
        listing.add_options([option for decision in self._decisions for option in (_entry(decision), None)])
        listing.highlighted = 0 if len(self._decisions) > before else place
        listing.display = bool(self._decisions)
        self.query_one(Static).display = not self._decisions
        self.take_focus()
        self.refresh_bindings()

    @property
    def _chosen(self) -> Decision | None:
        return self._decisions[self.query_one(OptionList).highlighted or 0] if self._decisions else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("edit", "erase") or bool(self._decisions)

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    def action_add(self) -> None:
        if self.screen.is_active:
            self.app.push_screen(Decide())

    def action_edit(self) -> None:
        if self._chosen and self.screen.is_active:
            self.app.push_screen(Decide(editing=self._chosen))

    def action_erase(self) -> None:
        if (decision := self._chosen) and self.screen.is_active:
            text = f"The referee will forget what you decided on {quoted(decision.question, 120)}."
            self.app.push_screen(confirm_erasing("Remove this decision?", text, partial(self._erase, decision)))

    def _erase(self, decision: Decision) -> None:
        self.table.store.remove_decision(decision)
        self.show_game()


def _entry(decision: Decision) -> Content:
    written = (f"  {when(decision.at)}\n", "not bold $text-muted")
    return Content.assemble((decision.question, "bold $accent"), written, (decision.answer, "not bold"))
