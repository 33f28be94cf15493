"""Browsing the rulebook."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from companion.referee import as_listed, the_referee
from companion.tui.referee.rulings import OfferLines, RulingCard, RulingList, RulingsPane
from companion.tui.widgets.controls import Listing


class TopicsPane(RulingsPane):
    TITLE = "Topics"
    DEFAULT_CSS = """
    TopicsPane #topics { width: 31; max-width: 40%; height: 100%; max-height: 100%; }
    TopicsPane OptionList { text-wrap: nowrap; text-overflow: ellipsis; }
    TopicsPane RulingList { max-height: 35%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,enter", "step(1)", "More", key_display="←→", priority=True, tooltip="The topic's next question"),
        Binding("left", "step(-1)", show=False, priority=True),
    ]

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Listing(id="topics")
            with Vertical():
                questions = RulingList()
                questions.border_title = "People ask"
                yield questions
                yield RulingCard()
                yield OfferLines()

    @property
    def _topics(self) -> OptionList:
        return self.query_one("#topics", OptionList)

    def take_focus(self) -> None:
        self.screen.set_focus(self._topics)

    def show_game(self) -> None:
        with self.refusals():
            if not self._topics.option_count:
                self._topics.set_options(map(Content, the_referee().rulebook.topics.values()))
                self._topics.highlighted = 0
            self._show_topic()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self._topics:
            with self.refusals():
                self._show_topic()

    def _show_topic(self) -> None:
        referee, situation = the_referee(), self.situation
        topic = list(referee.rulebook.topics)[self._topics.highlighted or 0]
        decided = [ruling for ruling in map(referee.ruling_of, self.table.store.decisions()) if ruling.topic == topic]
        rulings = [*decided, *(as_listed(answer, situation) for answer in referee.rulebook.on(topic))]
        self.show_rulings(rulings, [Content(ruling.question) for ruling in rulings], keep_place=True)

    def action_step(self, by: int) -> None:
        self.step(by)
