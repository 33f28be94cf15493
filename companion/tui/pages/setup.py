"""Starting a game: the names, the cards, and house rules for those who want them."""

import re
from functools import cached_property, partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Button, Input, OptionList, Static

from companion.app.new_game import NewGame
from companion.game import Preset, Refusal, Rules
from companion.game.cards import MAX_SIZE
from companion.game.players import MAX_NAME_LENGTH
from companion.game.rules import MAX_PLAYERS, MIN_PLAYERS
from companion.game.switches import house_switches
from companion.game.text import counted
from companion.tui.screens import Page
from companion.tui.theme import seat_colour
from companion.tui.widgets.big_text import BigText
from companion.tui.widgets.controls import Listing, TextInput

_CARDS = {
    Preset.STANDARD: ("Standard cards", "Jacks are wild"),
    Preset.REGAL: ("Regal's Garbage deck", "With Wild and Garbage cards"),
    Preset.KINGS: ("Standard, with jokers", "Kings wild, and a last turn"),
    Preset.NUMBERS: ("Standard, numbers only", "No wilds: for classrooms"),
}


class _CardChoice(Listing):
    """Enter starts the game. A click only chooses."""

    async def _on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (clicked := event.style.meta.get("option")) is not None:
            self.highlighted = clicked


class Setup(Page[None]):
    DEFAULT_CSS = """
    Setup { align: center middle; }
    Setup #form { max-width: 100; height: 100%; max-height: 28; padding: 0 1; }
    Setup BigText { height: 1fr; color: $primary; margin-top: 1; }
    Setup #columns { height: 13; }
    Setup #lists { height: 10; }
    Setup #lists OptionList { width: 1fr; height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
    Setup #lists #seats { width: 1.3fr; }
    Setup #lists OptionList:blur > .option-list--option-highlighted { background: transparent; }
    Setup #right { width: 35; }
    Setup #cards { height: 10; text-wrap: nowrap; }
    Setup #right Horizontal { height: 3; padding: 0 1; }
    Setup #right Button { width: 1fr; min-width: 0; }
    Setup #right #start { margin-left: 1; }
    Setup #packs, Setup #next { text-align: center; }
    Setup #next { height: 2; color: $accent; }
    Setup #next.problem { color: $text-error; }
    """
    HEADING = "New game"
    HELP = (
        "Type each name and press Enter, the youngest first: seat 1 opens. Choose a seated name to take it off, or to "
        "give a small child fewer cards. Then choose the cards."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Next box", tooltip="Go to the next box"),
        Binding("o", "house_rules", "House rules", tooltip="See or change the house rules"),
    ]

    @cached_property
    def _draft(self) -> NewGame:
        return NewGame(self.table)

    def body(self) -> ComposeResult:
        with Vertical(id="form"):
            yield BigText("Garbage")
            with Horizontal(id="columns"):
                with Vertical():
                    yield TextInput(placeholder="Type a name, then Enter", max_length=MAX_PLAYERS * MAX_NAME_LENGTH)
                    with Horizontal(id="lists"):
                        yield Listing(id="seats")
                        yield Listing(id="known")
                with Vertical(id="right"):
                    yield _CardChoice(*_CARDS, id="cards")
                    with Horizontal():
                        yield Button("House rules", action="screen.house_rules")
                        yield Button("Start", "primary", id="start", action="screen.start")
            yield Static(id="packs")
            yield Static(id="next")

    def on_mount(self) -> None:
        with self.refusals():
            self._draft.recall_players()
        name = self.query_one(TextInput)
        name.line_break, name.suggester = ", ", SuggestFromList(self._draft.known, case_sensitive=False)
        titles = {
            "TextInput": "Who is playing?",
            "#seats": "Seats",
            "#known": "Played before",
            "#cards": "Which cards?",
        }
        for selector, title in titles.items():
            self.query_one(selector).border_title = title
        self.query_one(_CardChoice).highlighted = list(_CARDS).index(self._draft.preset)
        self._show()

    def _show(self) -> None:
        rules = self._draft.rules
        seats, known = self.query_one("#seats", OptionList), self.query_one("#known", OptionList)
        seats.set_options(
            Content.assemble(
                (f"{index + 1} ", f"bold {seat_colour(index)}"),
                name,
                (f", {counted(self._draft.starts[name], 'card')}" if name in self._draft.starts else "", "italic"),
            )
            for index, name in enumerate(self._draft.names)
        )
        seats.can_focus = bool(self._draft.names)
        place = known.highlighted or 0
        known.set_options(map(Content, self._draft.offered))
        known.display, known.highlighted = bool(self._draft.known), place
        for index, (preset, (title, detail)) in enumerate(_CARDS.items()):
            dot = "●" if preset is self._draft.preset else "○"
            prompt = Content.assemble((f"{dot} {title}", "bold"), f"\n  {detail}")
            self.query_one(_CardChoice).replace_option_prompt_at_index(index, prompt)
        house = f" With {counted(len(house_switches(rules)), 'house rule')}." if house_switches(rules) else ""
        self.query_one("#packs", Static).update(f"You need {rules.packs_in_words(len(self._draft.names))}.{house}")
        self._say_next_step()

    def _say_next_step(self, refusal: Refusal | None = None) -> None:
        if refusal:
            step = str(refusal)
        elif len(self._draft.names) < MIN_PLAYERS:
            step = "Type the next name." if self._draft.names else "Type the youngest player's name, and press Enter."
        elif isinstance(self.focused, Input):
            step = "Add another name, or press Enter to go on to the cards."
        else:
            step = (
                "Choose the cards with ↑ and ↓, and press Enter to play."
                if self.focused is self.query_one(_CardChoice)
                else ""
            )
        self.query_one("#next", Static).set_class(refusal is not None, "problem").update(Content(step))

    def on_descendant_focus(self) -> None:
        self._say_next_step()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self._seat_typed()
        elif len(self._draft.names) >= MIN_PLAYERS:
            self.query_one(_CardChoice).focus()

    def _seat_typed(self) -> bool:
        name = self.query_one(Input)
        if seated := self._seat([part for part in re.split("[,;，、]", name.value) if part.strip()]):
            name.clear()
        return seated

    def _seat(self, typed: list[str]) -> bool:
        try:
            self._draft.seat(typed)
        except Refusal as refusal:
            self._say_next_step(refusal)
            return False
        self._show()
        return True

    @on(OptionList.OptionSelected, "#known")
    def _seat_known(self, event: OptionList.OptionSelected) -> None:
        self._seat(self._draft.offered[event.option_index : event.option_index + 1])

    @on(OptionList.OptionSelected, "#seats")
    def _ask_about_seat(self, event: OptionList.OptionSelected) -> None:
        from companion.tui.dialogs import Choose

        for name in self._draft.names[event.option_index : event.option_index + 1]:
            sizes = range(MAX_SIZE, self._draft.rules.finish - 1, -1)
            options = [("Take off the list", 0), *((f"Start on {counted(size, 'card')}", size) for size in sizes)]
            self.app.push_screen(Choose(name, options, numbered=False), partial(self._change_seat, name))

    def _change_seat(self, name: str, size: int | None) -> None:
        if size:
            self._draft.starts[name] = size
        elif size == 0:
            self._draft.unseat(name)
            self.query_one(Input).focus()
        self._show()

    @on(OptionList.OptionHighlighted, "#cards")
    def _choose_cards(self, event: OptionList.OptionHighlighted) -> None:
        self._draft.preset = list(_CARDS)[event.option_index]
        self._show()

    def action_back(self) -> None:
        from companion.tui.dialogs import Confirm

        def leave(agreed: bool | None) -> None:
            if agreed:
                self.dismiss(None)

        if self._draft.names:
            self.app.push_screen(Confirm("Leave without starting?", "The names on the list will be dropped."), leave)
        else:
            self.dismiss(None)

    def action_house_rules(self) -> None:
        from companion.tui.pages.house_rules import HouseRules

        def keep(rules: Rules | None) -> None:
            if rules:
                self._draft.rules = rules
                self._show()

        self.app.push_screen(HouseRules(self._draft.rules), keep)

    @on(OptionList.OptionSelected, "#cards")
    def action_start(self) -> None:
        if not self.is_active or not self._seat_typed():
            return
        try:
            self._draft.start()
        except Refusal as refusal:
            self._say_next_step(refusal)
        else:
            self.dismiss(None)
