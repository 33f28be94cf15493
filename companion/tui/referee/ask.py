"""The tab that answers as you type. With no question it shows how to play."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from companion.app.disputes import ask, no_ruling
from companion.referee import MAX_QUESTION_LENGTH, Ruling, the_referee
from companion.tui.referee.guide import GuideView
from companion.tui.referee.rulings import OfferLines, RulingCard, RulingList, RulingsPane
from companion.tui.widgets.controls import TextInput

# Until there are this many words, a question that matches nothing is probably just unfinished.
_WORDS_TO_JUDGE_BY = 4
_ACTIONS: dict[str | None, tuple[str, ...]] = {"=": ("switch",), "+": ("decide",), ">": ("position", "mend")}
_ADVICE = "\n\nTry other words, or press Tab for the topics.\nIf no rule covers it, + writes down what you decide."
_NEAREST = (
    "\n\nIf you meant one of the questions below, press ↓ for its answer.\nOtherwise + writes down what you decide."
)


class QuestionInput(TextInput):
    """The keys that act on a ruling are not typed, while they have something to act on."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return not self._acts(character) and super().check_consume_key(key, character)

    def _on_key(self, event: events.Key) -> None:  # type: ignore[override]
        if event.character in _ACTIONS:
            # Fast typing may be ahead of the ruling that is shown.
            self.query_ancestor(AskPane).catch_up()
            event.prevent_default(self._acts(event.character))

    def _acts(self, character: str | None) -> bool:
        return any(self.query_ancestor(AskPane).check_action(action, ()) for action in _ACTIONS.get(character, ()))


class AskPane(RulingsPane):
    TITLE = "Ask"
    DEFAULT_CSS = """
    AskPane #declined {
        height: 1fr; border: round $border-blurred; padding: 0 4; content-align: center middle; text-align: center;
    }
    AskPane RulingList { border: none; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", "Other answers", key_display="↑↓", priority=True, tooltip="Show another answer"),
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("down", "read_on(2)", "Scroll", key_display="↑↓", priority=True),
        Binding("up", "read_on(-2)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]

    _answered = ""
    _finished = False
    """Whether Enter was pressed on the question as it stands."""

    def compose(self) -> ComposeResult:
        box = QuestionInput(placeholder="Type it as it was said: he won with a wild!", max_length=MAX_QUESTION_LENGTH)
        box.border_title = "What is the argument?"
        yield box
        yield GuideView(can_focus=False)
        yield Static(id="declined")
        yield RulingCard()
        yield OfferLines()
        yield RulingList()

    def take_focus(self) -> None:
        self.screen.set_focus(self.query_one(Input))

    def show_game(self) -> None:
        with self.refusals():
            self.query_one(GuideView).show(self.situation)
        self._answer(keep_place=True)

    def on_input_changed(self) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        if self.query_one(Input).value != self._answered:
            self._finished = False
            self._answer()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """The next thing typed starts a new question."""
        self._finished = True
        self._answer(keep_place=True)
        event.input.select_all()

    def disputed(self) -> str:
        return self.query_one(Input).value.strip()

    def _answer(self, *, keep_place: bool = False) -> None:
        typed = self.query_one(Input).value
        self._answered = typed
        rulings: list[Ruling] = []
        instead = ""
        if typed.strip():
            with self.refusals():
                question = typed if self._finished else the_referee().complete(typed)
                rulings = ask(self.table, question)
                instead = no_ruling(question, rulings)
        if rulings and rulings[0].has_position:
            rulings = rulings[:1]  # General rules would only crowd out its picture.
        if self._finished or len(typed.split()) >= _WORDS_TO_JUDGE_BY or typed.endswith("?"):
            told = Content.assemble((instead, "bold"), (_NEAREST if rulings else _ADVICE, "$text-muted"))
        else:
            told = Content.styled("Keep typing…", "$text-muted")
        if instead:
            self.query_one("#declined", Static).update(told)
        self.query_one(GuideView).display = not typed.strip()
        self.show_rulings(rulings, [_label(ruling, at) for at, ruling in enumerate(rulings)], keep_place=keep_place)

    def show_ruling(self) -> None:
        super().show_ruling()
        self.query_one("#declined").display = bool(self.disputed()) and self.ruling is None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "decide":
            return bool(self.disputed())
        if action == "read_on":
            return not self.disputed()
        if action == "step":
            return self.query_one(RulingList).display
        return super().check_action(action, parameters)

    def action_step(self, by: int) -> None:
        self.step(by)

    def action_read_on(self, lines: int) -> None:
        self.query_one(GuideView).scroll_relative(y=lines, animate=False)

    def action_page(self, by: int) -> None:
        view = self.query_one(RulingCard) if self.ruling else self.query_one(GuideView)
        view.scroll_relative(y=by * (view.size.height - 1), animate=False)


def _label(ruling: Ruling, at: int) -> Content:
    if not ruling.sure:
        return Content.assemble((f" {'Did you mean':<13}", "$text-muted"), ruling.question)
    lead = "Best match" if not at else "Close match" if ruling.close else "Or maybe"
    if ruling.decision:
        lead = "We decided"
    tone = "$accent" if at and ruling.close else "$text-muted"
    return Content.assemble((f" {lead:<13}", tone), ruling.question, (f"  {ruling.says}" if at else "", "$text-muted"))
