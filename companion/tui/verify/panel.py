"""A verdict for those who cannot read: a big sign, a colour and a sound."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Literal

from textual.content import Content
from textual.widget import Widget

from companion.game import Verdict
from companion.game.players import Seat
from companion.game.verdict import MARKS
from companion.tui.theme import name_tag
from companion.tui.widgets.big_text import big_letters

OK = {Verdict.COMPLETE: True, Verdict.INCOMPLETE: False, Verdict.UNSURE: None}
TONES = {True: "success", False: "error", None: "warning"}
QUIET = "border-blurred"
_TEXT_ROWS = 4
_SOUNDS = {Verdict.COMPLETE: "complete", Verdict.INCOMPLETE: "not-yet", Verdict.UNSURE: "unsure"}
_NAGGING_SECONDS = 5


@dataclass(frozen=True)
class Says:
    title: str
    tone: str
    """The name of a theme colour."""
    headline: str = ""
    lines: tuple[Content, ...] = ()
    offers: Content | None = None
    verdict: Verdict | None = None


class VerdictPanel(Widget):
    """One widget that draws it all, since restyling or laying out several would keep the next key waiting."""

    DEFAULT_CSS = """
    VerdictPanel {
        height: 9; padding: 0 1; text-align: center; content-align: center middle;
        border: round $border-blurred; border-title-style: bold; border-subtitle-color: $text-muted;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._says = Says("", QUIET)

    def show(self, says: Says) -> None:
        before, self._says = self._says, says
        if says != before:
            if says.tone != before.tone:
                line: Literal["heavy", "round"] = "heavy" if says.verdict is Verdict.COMPLETE else "round"
                self.styles.border = (line, self.app.theme_variables[says.tone])
            self.border_title = Content.styled(says.title, "$text-muted" if says.tone == QUIET else f"${says.tone}")
            self.border_subtitle = says.offers
            self.refresh()

    def render(self) -> Content:
        says, (width, height) = self._says, self.size
        if not says.headline:
            return Content("\n").join(says.lines)
        lines = [wrapped for line in says.lines for wrapped in line.wrap(max(width, 1))]
        rows = max(height - max(len(lines), _TEXT_ROWS), 1)
        words = signed(says.verdict, says.headline) if says.verdict else says.headline
        letters = big_letters(words, width, rows)
        # Spaces would be trimmed from the ends of centred lines.
        headline = "\n".join(letters).replace(" ", "\u00a0") or words
        ink = "$text-muted" if says.tone == QUIET else f"${says.tone}"
        blank = [Content()] * (_TEXT_ROWS - len(lines))
        lines = [*blank[: len(blank) // 2], *lines, *blank[len(blank) // 2 :]]
        return Content("\n").join([Content.styled(headline, f"bold {ink}"), *lines])


class Announcer:
    """Sounds each new verdict. One that is not good news is not repeated soon, so a wavering reading does not nag."""

    def __init__(self, play: Callable[[str], None]) -> None:
        self._play = play
        self._heard: Verdict | None = None
        self._quiet_until: dict[Verdict, float] = {}

    def hear(self, verdict: Verdict | None) -> None:
        before, self._heard = self._heard, verdict
        if verdict and verdict is not before and monotonic() >= self._quiet_until.get(verdict, 0):
            self._quiet_until[verdict] = monotonic() + _NAGGING_SECONDS * (verdict is not Verdict.COMPLETE)
            self._play(_SOUNDS[verdict])


def signed(verdict: Verdict, words: str = "") -> str:
    return f"{MARKS[OK[verdict]]} {words or verdict.headline}"


def mark_as_theirs(tableau: Widget, seat: Seat) -> None:
    tableau.border_title = name_tag(seat.name, seat.look)
    tableau.styles.border = ("round", seat.look.colour.shade(dark=tableau.app.current_theme.dark))
