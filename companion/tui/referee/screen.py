"""The referee's page. It opens on the question box, and Tab leads to everything else."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import ContentSwitcher, Tab, Tabs

from companion.game.switches import rules_label
from companion.referee import the_referee
from companion.tui.referee.ask import AskPane
from companion.tui.referee.decisions import DecisionsPane
from companion.tui.referee.guide import GuidePane
from companion.tui.referee.pane import Pane
from companion.tui.referee.position import PositionPane
from companion.tui.referee.rulings import OpenPosition
from companion.tui.referee.topics import TopicsPane
from companion.tui.screens import Page
from companion.tui.widgets.bars import TitleBar

_PANES: dict[str, type[Pane]] = {
    "ask": AskPane,
    "topics": TopicsPane,
    "position": PositionPane,
    "guide": GuidePane,
    "decisions": DecisionsPane,
}


class PaneTabs(Tabs, can_focus=False):
    """Clicked, or stepped through with Tab. The keyboard stays with the pane."""


class RefereeScreen(Page[None]):
    HEADING = "Referee"
    HELP = (
        "Type the complaint as it was said, and read the answer out. It holds for this table's rules. "
        "Position rules on one card and one tableau."
    )
    DEFAULT_CSS = """
    RefereeScreen { align-horizontal: center; }
    RefereeScreen > #desk { max-width: 120; }
    RefereeScreen ContentSwitcher { height: 1fr; }
    RefereeScreen Tab.-active { color: $primary; text-style: bold; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "turn(1)", "Tabs", priority=True, tooltip="Ask, topics, position, how to play, decisions"),
        Binding("shift+tab", "turn(-1)", show=False, priority=True),
    ]
    AUTO_FOCUS: ClassVar[str | None] = "AskPane Input"

    def body(self) -> ComposeResult:
        with Vertical(id="desk"):
            yield PaneTabs(*(Tab(pane.TITLE, id=name) for name, pane in _PANES.items()))
            with ContentSwitcher(initial="ask"):
                for name, pane in _PANES.items():
                    yield pane(id=name)

    def on_mount(self) -> None:
        self.show_game()
        # After the first paint and before the first key.
        self.call_after_refresh(self._open_rulebook)

    def _open_rulebook(self) -> None:
        with self.refusals():
            # Patterns compile in the background, so that no letter waits for one.
            self.run_worker(the_referee().prepare, thread=True, exit_on_error=False)

    @property
    def pane(self) -> Pane:
        return self.query_one(f"Pane#{self.query_one(ContentSwitcher).current}", Pane)

    def show_game(self) -> None:
        self.query_one(TitleBar).detail = rules_label(self.table.rules)
        self.pane.show_game()

    def on_open_position(self, message: OpenPosition) -> None:
        if picture := message.ruling.picture:
            self.query_one(PositionPane).start_from(picture.cards, message.ruling.hand)
            self._turn_to("position")

    def action_turn(self, by: int) -> None:
        names = list(_PANES)
        self._turn_to(names[(names.index(self.pane.id or "") + by) % len(names)])

    def _turn_to(self, name: str) -> None:
        self.query_one(Tabs).active = name
        # At once, and not when the tabs report it, so that the very next key reaches the new pane.
        self._open(name)

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        self._open(event.tabs.active)

    def _open(self, name: str) -> None:
        if name in _PANES and name != self.pane.id:
            self.query_one(ContentSwitcher).current = name
            self.pane.show_game()
            self.pane.take_focus()
