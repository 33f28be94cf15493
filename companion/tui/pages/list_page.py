"""Pages that list things, and those of them that change the game and so offer undo."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import DataTable, Static

from companion.store import Store
from companion.tui.dialogs import Choose, confirm_erasing
from companion.tui.help import live_keys
from companion.tui.screens import Page


class ListPage(Page[None]):
    """Filled by `show_game`. The keys on offer follow the row under the cursor."""

    def on_mount(self) -> None:
        self.show_game()

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        self.refresh_bindings()

    def offer_actions(self, heading: str, actions: Sequence[str]) -> None:
        """A menu of those actions that apply, for people who click or know no keys."""

        async def run(action: str | None) -> None:
            if action:
                await self.run_action(action)

        keys = {key.active.binding.action: key for key in live_keys(self)}
        if options := [(keys[action].does, action) for action in actions if action in keys]:
            self.app.push_screen(Choose(heading, options), run)

    def confirm_erasing(self, heading: str, text: str, erase: Callable[[Store], str]) -> None:
        def go_ahead() -> None:
            self.tell(erase(self.table.store))
            self.table.reload()

        self.app.push_screen(confirm_erasing(heading, text, go_ahead))


class UndoablePage(ListPage):
    """Its body needs a Static called `news`."""

    DEFAULT_CSS = "UndoablePage #news { height: 1; padding: 0 2; text-wrap: nowrap; text-overflow: ellipsis; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Take back the last thing done"),
        Binding("y,ctrl+y", "redo", "Redo", show=False, tooltip="Bring back what was undone"),
    ]

    def show_game(self) -> None:
        game = self.table.game
        self.query_one("#news", Static).update(Content(game.news if game else "This game has been erased."))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game = self.table.game
        return {"undo": bool(game and game.can_undo), "redo": bool(game and game.can_redo)}.get(action, True)

    def action_undo(self) -> None:
        with self.refusals():
            self.table.undo()

    def action_redo(self) -> None:
        with self.refusals():
            self.table.redo()
