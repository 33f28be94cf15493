"""One ruling, laid out to be read aloud."""

import re

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from companion.game.cards import ROW_LENGTH
from companion.referee import Kind, Ruling
from companion.tui.referee.pane import slot_pictures
from companion.tui.widgets.big_text import big_letters
from companion.tui.widgets.tableau import TableauView

_TONES = {"Yes": "$success", "No": "$error"}
_BADGES = {Kind.PRINTED: "$primary", Kind.HOUSE: "$accent", Kind.SUGGESTION: "$secondary"}
# Columns of the card and rows of the terminal, for a headline twice the size.
_WIDE, _TALL = 84, 32
_SMALLEST_CARD_ROWS = 3


class RulingCard(VerticalScroll, can_focus=False):
    DEFAULT_CSS = """
    RulingCard {
        height: 1fr; max-height: 26; padding: 1 2 0 2;
        border: round $primary; border-title-color: $foreground; border-title-style: bold;
    }
    RulingCard.-words-only { max-height: 17; }
    RulingCard Horizontal { height: auto; }
    RulingCard #headline { width: auto; margin-right: 3; }
    RulingCard #says { width: 1fr; text-style: bold; }
    RulingCard #notes { color: $text-muted; margin-top: 1; }
    RulingCard TableauView { height: 1fr; max-height: 16; }
    """

    _ruling: Ruling | None = None

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Static(id="headline")
            yield Static(id="says")
        yield Static(id="notes")
        yield TableauView()

    def show(self, ruling: Ruling) -> None:
        if ruling == self._ruling:
            return
        self._ruling = ruling
        self.border_title = Content(ruling.question)
        self.border_subtitle = Content.styled(f" {ruling.source} ", f"bold $background on {_BADGES[ruling.kind]}")
        self.set_class(ruling.picture is None, "-words-only")
        self.scroll_home(animate=False)
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        if (ruling := self._ruling) is None:
            return
        count = re.match(r"\d{1,3} (?!to |of )", ruling.says) if ruling.decision is None else None
        word = ruling.headline or (count[0].strip() if count else "")
        width, height = self.size
        letters = big_letters(word, width // 4, 5 if width >= _WIDE and self.screen.size.height >= _TALL else 3)
        tone = _TONES.get(word, "$accent")
        headline = self.query_one("#headline", Static)
        headline.update(Content.styled("\n".join(letters), tone))
        headline.display = bool(letters)
        says = Content.assemble((f"{ruling.headline}. " if ruling.headline else "", tone), ruling.says)
        self.query_one("#says", Static).update(says)
        notes = self.query_one("#notes", Static)
        notes.update(Content(" ".join(ruling.notes)))
        notes.display = bool(ruling.notes)

        # The words matter more: a picture that would push them out of sight is left out.
        beside = len(letters[0]) + 3 if letters else 0
        used = max(says.get_height({}, max(width - beside, 1)), len(letters))
        used += Content(" ".join(ruling.notes)).get_height({}, max(width, 1)) + 1 if ruling.notes else 0
        slots = slot_pictures(ruling.picture) if ruling.picture else []
        tableau = self.query_one(TableauView)
        tableau.slots = slots
        tableau.display = bool(slots) and height - used >= _SMALLEST_CARD_ROWS * (1 + (len(slots) > ROW_LENGTH))
