"""Unfinished and past games, and moving them to and from files."""

import os
from datetime import date
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from companion.game.clock import when
from companion.game.text import counted, join_words
from companion.paths import pasted_path
from companion.store import GameSummary, count_games, erase_game, export_to_file, import_games, past_games
from companion.tui.dialogs import Ask
from companion.tui.pages.list_page import ListPage
from companion.tui.widgets.bars import TitleBar
from companion.tui.widgets.controls import Rows

_PAGE = 200


class Games(ListPage):
    HEADING = "Games"
    HELP = "Every game is kept. Unfinished ones come first. Opening a game puts the present one aside."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Open", priority=True, tooltip="Put this game on the board"),
        Binding("j", "phone", "Phone", tooltip="Show this game's code, for that table's phone or tablet"),
        Binding("r", "race", "Race", tooltip="See this game's race chart"),
        Binding("e", "export", "Export", tooltip="Write all games to a JSON or CSV file"),
        Binding("i", "import", "Import", tooltip="Add the games of a JSON export"),
        Binding("x,delete", "erase", "Erase", tooltip="Erase this game for good"),
        Binding("o", "older", "Older", tooltip=f"List the next {_PAGE} games"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rows: Rows[GameSummary] = Rows("Game", "Played", "Players", "Result")
        self._offset = self._total = 0

    def body(self) -> ComposeResult:
        yield self._rows

    def show_game(self) -> None:
        store, shown = self.table.store, self.table.game
        with self.refusals():
            self._total = count_games(store)
            self._offset *= self._offset < self._total
            self._rows.fill(
                (
                    game,
                    (
                        f"{game.number}{' ◀' if shown and shown.number == game.number else ''}",
                        when(game.played),
                        game.who,
                        game.outcome_in_short,
                    ),
                )
                for game in past_games(store, _PAGE, self._offset)
            )
        self.query_one(TitleBar).detail = f"{counted(self._total, 'game')}{' · ◀ is on the board' * bool(shown)}"
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "older":
            return self._total > _PAGE
        return action not in ("open", "phone", "race", "erase", "export") or self._rows.chosen is not None

    def on_data_table_row_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if game := self._rows.chosen:
            with self.refusals():
                self.table.resume(game.number)
                self.dismiss(None)

    def action_older(self) -> None:
        self._offset += _PAGE
        self.show_game()

    def action_phone(self) -> None:
        from companion.tui.phones.screen import Phones

        if game := self._rows.chosen:
            with self.refusals():
                self.app.push_screen(Phones(self.table.store.game(game.number)))

    def action_race(self) -> None:
        from companion.tui.pages.race import Race

        if game := self._rows.chosen:
            with self.refusals():
                self.app.push_screen(Race(self.table.store.game(game.number)))

    def action_erase(self) -> None:
        if game := self._rows.chosen:
            text = f"The game of {join_words(game.players)} goes from the list, the statistics and the backups."
            self.confirm_erasing(f"Erase game {game.number}?", text, lambda store: erase_game(store, game.number))

    def action_export(self) -> None:
        def export(typed: str) -> None:
            self.tell(export_to_file(self.table.store, _path(typed)))

        text = "End the name in .json for a file that can be imported, or in .csv for a spreadsheet."
        self.app.push_screen(Ask("Export all games", text, f"~/garbage-{date.today()}.json", export))

    def action_import(self) -> None:
        def add(typed: str) -> None:
            self.tell(str(import_games(self.table.store, _path(typed))))
            self.table.reload()

        self.app.push_screen(Ask("Import games", "Type the path of a JSON export, or drag the file here.", submit=add))


def _path(typed: str) -> Path:
    return pasted_path(typed) or Path(os.path.expanduser(typed.strip().strip("\"'"))).absolute()  # noqa: PTH111
