"""The house switches in plain words, for a new game or the one under way."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from companion.game import Rules, with_switches
from companion.game.events import RulesChanged
from companion.game.switches import SWITCHES, house_switches, switch_values
from companion.tui.dialogs import Choose
from companion.tui.screens import Page
from companion.tui.widgets.bars import TitleBar
from companion.tui.widgets.controls import Listing


class HouseRules(Page[Rules]):
    """Leaving keeps the changes, and answers with the rules."""

    DEFAULT_CSS = """
    HouseRules OptionList { margin: 1 1 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    HouseRules Static { padding: 1 3 0 3; }
    """
    HEADING = "House rules"
    HELP = "Choose a line to change it. A star marks where this table differs from the usual rules for these cards."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "change", "Change", priority=True, tooltip="Change this rule"),
        Binding("x", "reset", "Usual rules", tooltip="Go back to the usual rules for these cards"),
        Binding("escape", "back", "Done", tooltip="Keep these rules"),
    ]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules

    def body(self) -> ComposeResult:
        yield Listing(*SWITCHES)
        yield Static(id="note", classes="hint")

    def on_mount(self) -> None:
        self.query_one(TitleBar).detail = self._rules.preset.label
        self.query_one(OptionList).highlighted = 0
        self._show()

    def _show(self) -> None:
        listing, house = self.query_one(OptionList), house_switches(self._rules)
        for index, switch in enumerate(SWITCHES.values()):
            answer = f"{switch.answer(self._rules)}{' *' * (switch.key in house)}"
            listing.replace_option_prompt_at_index(index, Content.assemble(f"{switch.question:<41}", (answer, "bold")))
        self.query_one("#note", Static).update(Content(self._note()))
        self.refresh_bindings()

    def _note(self) -> str:
        return "* is a house rule. They are remembered for the next game. For a short game, start on 5 cards."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "reset" or bool(house_switches(self._rules))

    def action_change(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        switch = list(SWITCHES.values())[event.option_index]
        values, current = list(switch.choices), switch.value(self._rules)
        options = [(words, value) for value, words in switch.choices.items()]
        self.app.push_screen(
            Choose(switch.question, options, first=values.index(current) if current in values else 0),
            lambda value: self._set({switch.key: value}) if value else None,
        )

    def action_reset(self) -> None:
        self._set(switch_values(Rules.of(self._rules.preset)))

    def _set(self, switches: dict[str, str]) -> None:
        with self.refusals():
            self._apply(switches)
        self._show()

    def _apply(self, switches: dict[str, str]) -> None:
        self._rules = with_switches(self._rules, switches)

    def action_back(self) -> None:
        self.dismiss(self._rules)


class GameRules(HouseRules):
    """Each change goes straight into the game's history."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "at_once", "Use in this deal too", tooltip="Let the changes count for the deal on the table")
    ]

    def __init__(self) -> None:
        super().__init__(Rules())

    def on_mount(self) -> None:
        self.show_game()

    def show_game(self) -> None:
        if standings := self.table.standings:
            self._rules = standings.next_rules
            self._show()

    def _waiting(self) -> dict[str, str]:
        standings = self.table.standings
        waiting = house_switches(standings.next_rules, standings.rules) if standings and not standings.over else {}
        return {key: value for key, value in waiting.items() if key != "start"}

    def _note(self) -> str:
        if self._waiting():
            return "* is a house rule. Your change counts from the next deal on. Press n to use it in this deal too."
        return "* is a house rule. A change counts from the next deal on."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._waiting()) if action == "at_once" else super().check_action(action, parameters)

    def _apply(self, switches: dict[str, str]) -> None:
        if changes := house_switches(with_switches(self._rules, switches), self._rules):
            self.table.record(RulesChanged(changes))
            if "start" in changes and self.table.game:
                self.tell(self.table.game.news)

    def action_at_once(self) -> None:
        self.record(RulesChanged(self._waiting(), at_once=True))
