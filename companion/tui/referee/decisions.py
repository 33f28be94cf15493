"""The list of what this table has decided."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from companion.game.decision import Decision
from companion.game.text import quoted
from companion.game.wording import clock
from companion.tui.dialogs import confirm_erasing
from companion.tui.referee.decide import Decide
from companion.tui.referee.pane import Pane
from companion.tui.widgets.listing import Listing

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
        with self.companion.refusals():
            self._decisions = tuple(reversed(self.companion.store.decisions()))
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
        self.companion.store.remove_decision(decision)
        self.show_game()


def _entry(decision: Decision) -> Content:
    when = (f"  {clock(decision.at)}\n", "not bold $text-muted")
    return Content.assemble((decision.question, "bold $accent"), when, (decision.answer, "not bold"))
