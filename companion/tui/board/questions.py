"""The board's own dialogs: how to end the game, and the family's preferences."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from companion.app.table import Table
from companion.game.awards import why_stopped_so
from companion.game.events import Abandoned, Stopped
from companion.tui.dialogs import ConfirmChange
from companion.tui.screens import Dialog
from companion.tui.widgets.bars import key_offers
from companion.tui.widgets.controls import Listing

_PREFERENCES = {
    "sound": "Sound",
    "motion": "Motion: hopping animals and confetti",
    "light": "Light theme",
    "chances": "Show each player's chance of winning",
}


class EndGame(ConfirmChange):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("x", "abandon", "Abandon")]

    def __init__(self, table: Table) -> None:
        stopped, self._abandoned = table.preview(Stopped()), table.preview(Abandoned())
        outcome = f"If you stop now: {stopped.after.headline} {why_stopped_so(stopped.after)}"
        super().__init__("End the game?", f"{outcome}\n\nTo go on another day, just quit. The game is saved.", stopped)

    def body(self) -> ComposeResult:
        yield Static(Content(self._text))
        offers = (
            ("Enter", "Stop now", "agree"),
            ("    x", "Abandon it: no winner, and not in the statistics", "abandon"),
            ("  Esc", "Play on", "back"),
        )
        yield Static(Content("\n").join(map(key_offers, offers)))

    def action_abandon(self) -> None:
        self._preview = self._abandoned
        self.action_agree()


class ChoosePreferences(Dialog[None]):
    """A change shows at once, and is remembered."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "toggle_highlighted", "On or off"),
        Binding("escape,f", "back", "Close"),
        *(Binding(str(index + 1), f"switch({index})", show=False) for index in range(len(_PREFERENCES))),
    ]

    def __init__(self) -> None:
        super().__init__("Preferences")
        self._listing = Listing()

    def body(self) -> ComposeResult:
        yield self._listing

    def on_mount(self) -> None:
        self.show_game()

    def show_game(self) -> None:
        place, chosen = self._listing.highlighted or 0, self.table.preferences
        self._listing.set_options(
            Content.assemble((f"{number}  ", "bold"), "[✓] " if getattr(chosen, name) else "[ ] ", words)
            for number, (name, words) in enumerate(_PREFERENCES.items(), 1)
        )
        self._listing.highlighted = place

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_switch(event.option_index)

    def action_toggle_highlighted(self) -> None:
        self._listing.action_select()

    def action_switch(self, index: int) -> None:
        name = list(_PREFERENCES)[index]
        with self.refusals():
            self.table.prefer(name, not getattr(self.table.preferences, name))
        if name == "sound":
            self.play("win")
