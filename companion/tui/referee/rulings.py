"""A tab that shows rulings: one in full, the others in a list, and the keys that act on the one shown."""

import re
from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from companion.game import with_switches
from companion.game.cards import ROW_LENGTH
from companion.game.events import RulesChanged
from companion.game.switches import SWITCHES
from companion.referee import Kind, Ruling, other_way
from companion.tui.dialogs import Choose, Confirm
from companion.tui.referee.decisions import Decide
from companion.tui.referee.pane import Pane, slot_pictures
from companion.tui.widgets.big_text import big_letters
from companion.tui.widgets.controls import Listing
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


class RulingList(Listing, can_focus=False):
    DEFAULT_CSS = """
    RulingList { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }
    RulingList > .option-list--option-highlighted { color: $foreground; text-style: bold; }
    """


class SwitchLine(Static):
    """What the key that changes the rule would do."""

    DEFAULT_CSS = "SwitchLine { max-height: 2; padding: 0 2; color: $text-muted; }"


class RulingsPane(Pane):
    """Subclasses compose a RulingCard, a SwitchLine and a RulingList."""

    # Signs and not letters, so that they work in the middle of typing a question.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("equals_sign", "switch", "Change rule", tooltip="Change this rule from the next deal on"),
        Binding("plus", "decide", "Decide", tooltip="Write down, or edit, what the table decided"),
    ]

    _rulings: Sequence[Ruling] = ()
    _keys: Sequence[bool] = ()

    @property
    def ruling(self) -> Ruling | None:
        return self._rulings[self.query_one(RulingList).highlighted or 0] if self._rulings else None

    def show_rulings(self, rulings: Sequence[Ruling], labels: Sequence[Content], *, keep_place: bool = False) -> None:
        listing = self.query_one(RulingList)
        # A decision that has just been written is shown, wherever the reader was.
        same = [(r.topic, r.key) for r in rulings] == [(r.topic, r.key) for r in self._rulings]
        place = listing.highlighted if keep_place and same else 0
        if rulings != self._rulings:
            self._rulings = rulings
            listing.set_options(labels)
        listing.highlighted = place
        listing.display = len(rulings) > 1
        self._show_ruling()

    def step(self, by: int) -> None:
        listing = self.query_one(RulingList)
        if self._rulings:
            listing.highlighted = ((listing.highlighted or 0) + by) % len(self._rulings)
            self._show_ruling()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if isinstance(event.option_list, RulingList):
            self._show_ruling()

    def _show_ruling(self) -> None:
        card, line = self.query_one(RulingCard), self.query_one(SwitchLine)
        card.display = self.ruling is not None
        line.display = self._switch is not None
        if self.ruling:
            card.show(self.ruling)
        if self._switch:
            change = self._change()
            told = (
                f"changes it to: {self._told(change)[0]}" if change else f"changes: {SWITCHES[self._switch].question}"
            )
            if (text := Content.assemble(("= ", "bold $accent"), told)) != line.content:
                line.update(text)
        # Redrawing the footer costs more than finding the ruling, so it is not done for every letter.
        if (keys := [self.check_action(action, ()) for action in ("switch", "decide", "step")]) != self._keys:
            self._keys = keys
            self.refresh_bindings()

    @property
    def _switch(self) -> str | None:
        return self.ruling.switch if self.ruling and self.situation.standings else None

    def _change(self) -> dict[str, str] | None:
        standings, ruling = self.situation.standings, self.ruling
        if standings and ruling and ruling.switch:
            return other_way(ruling.switch, standings.next_rules, ruling.courts)
        return None

    def _told(self, change: dict[str, str]) -> list[str]:
        standings = self.situation.standings
        rules = with_switches(standings.next_rules if standings else self.table.rules, change)
        return [f"{SWITCHES[key].question} {SWITCHES[key].answer(rules)}." for key in change]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "switch" or self._switch is not None

    def action_switch(self) -> None:
        standings, change = self.situation.standings, self._change()
        if standings is None or self._switch is None or not self.screen.is_active:
            return
        if change is None:
            switch = SWITCHES[self._switch]
            options = [(label, {switch.key: value}) for value, label in switch.choices.items()]
            now = f"From the next deal on. As it stands: {switch.answer(standings.next_rules)}."
            self.app.push_screen(Choose(switch.question, options, now), self._record)
        elif len(change) > 1:
            text = "\n".join(["A wild must be able to move or to stay. From the next deal on:\n", *self._told(change)])
            self.app.push_screen(Confirm("Change both rules?", text), lambda yes: self._record(change if yes else None))
        else:
            self._record(change)

    def _record(self, change: dict[str, str] | None) -> None:
        if change and self.record(RulesChanged(change)) and self.table.game:
            self.app.clear_notifications()
            self.tell(self.table.game.news)

    def disputed(self) -> str:
        """The question that a new decision starts from."""
        return self.ruling.question if self.ruling else ""

    def action_decide(self) -> None:
        if self.screen.is_active:
            self.app.push_screen(Decide(self.disputed(), self.ruling.decision if self.ruling else None))
