"""What to do when the saved games cannot be read."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from companion.game.text import plain_text
from companion.store import DamagedStore
from companion.tui.screens import Page


class Restore(Page[None], inherit_bindings=False):
    DEFAULT_CSS = "Restore Static { padding: 1 4 0 4; }"
    HEADING = "The saved games cannot be read"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "restore", "Go on", tooltip="Keep the damaged file, and go on without it")
    ]

    def __init__(self, damage: DamagedStore) -> None:
        super().__init__()
        self._damage = damage

    def body(self) -> ComposeResult:
        backup = self._damage.backup_time
        offer = f"go on from the backup of {backup}" if backup else "start afresh, as there is no backup"
        yield Static(Content(plain_text(self._damage.problem)))
        yield Static(Content(f"Press Enter to {offer}. The damaged file is kept beside the new one."))
        yield Static("Press q to quit and change nothing.", classes="hint")

    def action_restore(self) -> None:
        store = self.table.store
        with self.refusals():
            if store.is_damaged():  # Another terminal may have restored it meanwhile.
                self.tell(store.database.restore(empty=self._damage.backup_time is None))
            self.table.reload()
            self.dismiss(None)
