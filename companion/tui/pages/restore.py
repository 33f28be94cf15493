"""What to do when the saved games are damaged."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from companion.game import Refusal
from companion.game.refusal import Why
from companion.game.text import plain_text
from companion.store import restore
from companion.tui.screens import Page


class Restore(Page[None], inherit_bindings=False):
    DEFAULT_CSS = "Restore Static { padding: 1 4 0 4; }"
    HEADING = "The saved games are damaged"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "restore", "Go on", tooltip="Keep the damaged file, and go on with all that is sound"),
        Binding("escape", "back", "Later", tooltip="Play on, and leave the damage for now"),
    ]

    def __init__(self, damage: Refusal) -> None:
        super().__init__()
        self._damage = damage
        self._playable = self._restored = False

    def body(self) -> ComposeResult:
        self._playable = self._open_game_is_sound()
        offer = {
            Why.DAMAGED: f"go on from the backup of {self._damage.subject}, with all else that can be read",
            Why.DAMAGED_WITHOUT_BACKUP: "keep what can be read, or else start afresh, as there is no backup",
        }.get(self._damage.reason or Why.DAMAGED, "mend them from the backups")
        with VerticalScroll():
            text = f"{plain_text(self._damage.problem)}\n\nPress Enter to {offer}. The damaged file is kept."
            yield Static(Content(text), id="told")
            hint = "The game on the board is sound: Escape plays on." if self._playable else "Press q to quit."
            yield Static(f"{hint} That changes nothing.", classes="hint")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or (self._playable and not self._restored)

    def action_restore(self) -> None:
        if self._restored:
            self.dismiss(None)
            return
        with self.refusals():
            try:
                restored = restore(self.table.store)  # None if another terminal has done it meanwhile.
            except Refusal as refusal:
                if refusal.reason is not Why.NO_BACKUP:
                    raise
                restored = restore(self.table.store, empty=True)
            self._restored = True
            self.table.reload()
            if restored and restored.salvaged and restored.salvaged.losses:  # Too much to vanish in a few seconds.
                self.query_one("#told", Static).update(
                    Content("\n\n".join(map(plain_text, str(restored).splitlines())))
                )
                self.query_one(".hint", Static).update("Press Enter to go on.")
                self.refresh_bindings()
                return
            if restored:
                self.notify(plain_text(str(restored)), markup=False, timeout=20)
            self.dismiss(None)

    def _open_game_is_sound(self) -> bool:
        try:
            return self.table.game is not None and self.table.store.find(self.table.game.id) is not None
        except Refusal:
            return False
