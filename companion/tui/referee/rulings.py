"""A tab that shows rulings: one in full, the others in a list, and the keys that act on the one shown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from companion.game import with_switches
from companion.game.cards import ROW_LENGTH
from companion.game.events import RulesChanged
from companion.game.switches import SWITCHES
from companion.referee import Kind, Mend, Ruling, other_way
from companion.tui.dialogs import Choose, Confirm
from companion.tui.referee import mends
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
    RulingCard #understood { color: $accent; margin-top: 1; }
    RulingCard #notes { color: $text-muted; margin-top: 1; }
    RulingCard TableauView { height: 1fr; max-height: 16; }
    """

    _ruling: Ruling | None = None

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Static(id="headline")
            yield Static(id="says")
        yield Static(id="understood")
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

        # The words matter more: a picture that would push them out of sight is left out.
        beside = len(letters[0]) + 3 if letters else 0
        used = max(says.get_height({}, max(width - beside, 1)), len(letters))
        remarks = {
            "understood": ruling.understood and f"Understood: {ruling.understood}",
            "notes": " ".join(ruling.notes),
        }
        for name, text in remarks.items():
            remark = self.query_one(f"#{name}", Static)
            remark.update(Content(text))
            remark.display = bool(text)
            used += Content(text).get_height({}, max(width, 1)) + 1 if text else 0
        slots = slot_pictures(ruling.picture) if ruling.picture else []
        tableau = self.query_one(TableauView)
        tableau.slots = slots
        tableau.display = bool(slots) and height - used >= _SMALLEST_CARD_ROWS * (1 + (len(slots) > ROW_LENGTH))


class RulingList(Listing, can_focus=False):
    DEFAULT_CSS = """
    RulingList { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }
    RulingList > .option-list--option-highlighted { color: $foreground; text-style: bold; }
    """


class OfferLines(Static):
    """What the keys that act on the ruling would do."""

    DEFAULT_CSS = "OfferLines { max-height: 3; padding: 0 2; color: $text-muted; }"


@dataclass
class OpenPosition(Message):
    ruling: Ruling


class RulingsPane(Pane):
    """Subclasses compose a RulingCard, a OfferLines and a RulingList."""

    # Signs and not letters, so that they work in the middle of typing a question.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("equals_sign", "switch", "House rule", tooltip="Change this rule from the next deal on"),
        Binding("greater_than_sign", "position", "Position", tooltip="Open what was understood in the Position tab"),
        Binding("greater_than_sign", "mend", "Mend", tooltip="Do what the line under the ruling offers"),
        Binding("plus", "decide", "Decide", tooltip="Write down, or edit, what the table decided"),
    ]

    _rulings: Sequence[Ruling] = ()
    _keys: Sequence[bool] = ()
    _mended: Mend | None = None
    """What has been done for this question. A second press must not undo another win, or double a head start."""

    @property
    def ruling(self) -> Ruling | None:
        """The one that is shown. One that is not sure waits until it is chosen."""
        at = self.query_one(RulingList).highlighted if self._rulings else None
        return None if at is None else self._rulings[at]

    def show_rulings(self, rulings: Sequence[Ruling], labels: Sequence[Content], *, keep_place: bool = False) -> None:
        listing = self.query_one(RulingList)
        self._mended = self._mended if keep_place else None
        # A decision that has just been written is shown, wherever the reader was.
        same = [(r.topic, r.key) for r in rulings] == [(r.topic, r.key) for r in self._rulings]
        doubtful = bool(rulings) and not rulings[0].sure
        place = listing.highlighted if keep_place and same else None if doubtful else 0
        if rulings != self._rulings:
            self._rulings = rulings
            listing.set_options(labels)
        listing.highlighted = place
        listing.display = len(rulings) > 1 or doubtful
        self.show_ruling()

    def step(self, by: int) -> None:
        listing = self.query_one(RulingList)
        if self._rulings:
            at = min(by, 0) if listing.highlighted is None else listing.highlighted + by
            listing.highlighted = at % len(self._rulings)
            self.show_ruling()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if isinstance(event.option_list, RulingList):
            self.show_ruling()

    def show_ruling(self) -> None:
        card, line = self.query_one(RulingCard), self.query_one(OfferLines)
        card.display = self.ruling is not None
        if self.ruling:
            card.show(self.ruling)
        offers = [Content.assemble((f"{key} ", "bold $accent"), text) for key, text in self._offers().items() if text]
        line.display = bool(offers)
        if (text := Content("\n").join(offers)) != line.content:
            line.update(text)
        # Redrawing the footer costs more than finding the ruling, so it is not done for every letter.
        if (
            keys := [self.check_action(action, ()) for action in ("switch", "position", "mend", "decide", "step")]
        ) != self._keys:
            self._keys = keys
            self.refresh_bindings()

    def _offers(self) -> dict[str, str]:
        """By key. Opening the position is in the footer alone, which leaves a row for its picture."""
        if (ruling := self.ruling) is None:
            return {}
        change = self._change()
        house_rule = f"Make it a house rule. {self._told(change)[0]}" if change else ""
        if self._switch and not change:
            house_rule = f"Choose a house rule. {SWITCHES[self._switch].question}"
        return {
            ">": mends.offer(self.table, ruling) if self.check_action("mend", ()) else "",
            "=": house_rule,
            "+": "Write down what the table decides." if ruling.mend is Mend.DECIDE else "",
        }

    @property
    def _switch(self) -> str | None:
        return self.ruling.switch if self.ruling and self.situation.standings else None

    def _change(self) -> dict[str, str] | None:
        standings, ruling = self.situation.standings, self.ruling
        if standings and ruling and ruling.switch:
            return other_way(ruling.switch, standings.next_rules, ruling.courts, ruling.setting)
        return None

    def _told(self, change: dict[str, str]) -> list[str]:
        standings = self.situation.standings
        rules = with_switches(standings.next_rules if standings else self.table.rules, change)
        return [f"{SWITCHES[key].question} {SWITCHES[key].answer(rules)}." for key in change]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "position":
            return bool(self.ruling and self.ruling.has_position)
        if action == "mend":
            ruling = self.ruling if self.ruling and self.ruling.mend != self._mended else None
            return bool(ruling and not ruling.has_position and mends.offer(self.table, ruling))
        return action != "switch" or self._switch is not None

    def action_position(self) -> None:
        if self.ruling:
            self.post_message(OpenPosition(self.ruling))

    def action_mend(self) -> None:
        if self.ruling and self.screen.is_active:
            mends.carry_out(self, self.ruling, self._was_mended)

    def _was_mended(self) -> None:
        self._mended = self.ruling.mend if self.ruling else None
        self.show_ruling()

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
