"""Starting a game: the names, the cards, and house rules for those who want them."""

import re
from functools import cached_property
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Button, Input, OptionList, Static

from companion.app.namesakes import Namesake
from companion.app.new_game import NewGame
from companion.game import Preset, Refusal, Rules
from companion.game.players import MAX_NAME_LENGTH
from companion.game.rules import MAX_PLAYERS, MIN_PLAYERS
from companion.game.switches import house_switches
from companion.game.text import counted
from companion.tui.pages.seating import Seating
from companion.tui.screens import Page
from companion.tui.widgets.big_text import BigText
from companion.tui.widgets.controls import Listing, TextInput

_INPUT_ROWS, _RIGHT_ROWS, _ROWS_AROUND, _BANNER_ROWS = 3, 13, 5, 4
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
    Setup #form { max-width: 100; height: 100%; max-height: 36; padding: 0 1; }
    Setup BigText { height: 1fr; color: $primary; margin-top: 1; }
    Setup #seats, Setup #known { text-wrap: nowrap; text-overflow: ellipsis; max-height: 100%; }
    Setup #seats { height: 1fr; }
    Setup #known { height: 5; }
    Setup #seats:blur > .option-list--option-highlighted,
    Setup #known:blur > .option-list--option-highlighted { background: transparent; text-style: none; }
    Setup #seats:focus > .option-list--option-highlighted { background: $panel; color: $foreground; }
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
        "Type each name and press Enter, the youngest first: seat 1 opens. Choose a seated name to take it off, to "
        "change its animal, or to give a small child fewer cards. Then choose the cards."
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
                    yield Seating(self._draft)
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
        known = self.query_one("#known", OptionList)
        self.query_one(Seating).show()
        self._share_the_room()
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

    def on_resize(self) -> None:
        self._share_the_room()

    def _share_the_room(self) -> None:
        """The banner gives way to the seats, and so do those who have played before."""
        seats, room = 2 + 2 * max(len(self._draft.names), 1), self.size.height - _ROWS_AROUND
        known = (
            min(2 + len(self._draft.offered), max(room - _INPUT_ROWS - seats - _BANNER_ROWS, 5), 10)
            if self._draft.known
            else 0
        )
        self.query_one("#known").styles.height = max(known, 3)
        self.query_one("#columns").styles.height = rows = max(min(_INPUT_ROWS + seats + known, room), _RIGHT_ROWS)
        self.query_one(BigText).display = room - rows >= _BANNER_ROWS

    def _say_next_step(self, refusal: Refusal | None = None) -> None:
        if refusal:
            step = str(refusal)
        elif len(self._draft.names) < MIN_PLAYERS:
            step = "Type the next name." if self._draft.names else "Type the youngest player's name, and press Enter."
        elif isinstance(self.focused, Input):
            step = "Add another name, or press Enter to go on to the cards.\nTab leads to head starts and animals."
        elif isinstance(self.focused, Seating):
            step = "← takes a card off, and → puts it back.\nEnter lists every head start, and changes the animal."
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

    def _seat_typed(self) -> None:
        name = self.query_one(Input)
        if self._seat([part for part in re.split("[,;，、]", name.value) if part.strip()]):
            name.clear()

    def _seat(self, typed: list[str]) -> bool:
        try:
            namesakes = self._draft.seat(typed)
        except Refusal as refusal:
            self._say_next_step(refusal)
            return False
        self._ask_about(namesakes)
        return True

    def _ask_about(self, namesakes: list[Namesake]) -> None:
        def answered(is_same: bool | None) -> None:
            if is_same is None:
                self._draft.unseat(same.name)
            self._ask_about(others)

        self._show()
        if namesakes:
            from companion.tui.pages.about_a_player import ask_if_same_child

            same, *others = namesakes
            ask_if_same_child(self.app, same, lambda name: others.extend(self._draft.rename(same.name, name)), answered)

    @on(OptionList.OptionSelected, "#known")
    def _seat_known(self, event: OptionList.OptionSelected) -> None:
        self._seat(self._draft.offered[event.option_index : event.option_index + 1])

    def on_seating_edited(self) -> None:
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
        if self.is_active:
            self._seat_typed()
        if not self.is_active or self.query_one(Input).value:  # A name was refused, or is being asked about.
            return
        try:
            self._draft.start()
        except Refusal as refusal:
            self._say_next_step(refusal)
        else:
            self.dismiss(None)
