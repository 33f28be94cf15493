"""Each player's record, and tidying the list of players."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from companion.game.players import Player
from companion.game.records import Record
from companion.store import HEAD_TO_HEAD, RECORD, KnownPlayer, erase_player, head_to_head, player_records, record_row
from companion.tui.dialogs import Choose
from companion.tui.pages.list_page import ListPage
from companion.tui.pages.player import PlayerPage
from companion.tui.widgets.controls import Rows


class Records(ListPage):
    DEFAULT_CSS = "Records #rivals { height: 0.7fr; }"
    HEADING = "Statistics"
    HELP = (
        "Games and wins count finished games, and a shared win counts for every winner. "
        "Head to head counts who was placed higher in the games that two players shared."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Their page", priority=True, tooltip="See this player's form and bests"),
        Binding("m", "merge", "Merge", tooltip="Count this entry as another: they are one person"),
        Binding("u", "unmerge", "Unmerge", tooltip="Take back a merge"),
        Binding("x,delete", "erase", "Erase", tooltip="Erase this player for good"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._players: Rows[KnownPlayer] = Rows(*RECORD.values())
        self._rivals: Rows[None] = Rows(*HEAD_TO_HEAD.values(), id="rivals")
        self._rivals.show_cursor = False
        self._records: dict[KnownPlayer, Record] = {}
        self._merged: list[KnownPlayer] = []

    def body(self) -> ComposeResult:
        yield self._players
        yield self._rivals

    def show_game(self) -> None:
        store = self.table.store
        with self.refusals():
            self._records = player_records(store)
            self._merged = store.merged_players()
        self._players.fill((player, record_row(player, record)) for player, record in self._records.items())
        self._show_rivals()

    def on_data_table_row_highlighted(self, event: Rows.RowHighlighted) -> None:
        if event.data_table is self._players:
            self._show_rivals()

    def _show_rivals(self) -> None:
        player = self._players.chosen
        self._rivals.border_title = Content(f"{player.name}, head to head" if player else "Nobody has played yet")
        self._rivals.fill((None, row) for row in (head_to_head(self._records, player) if player else ()))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        applies = {"merge": len(self._records) > 1, "unmerge": bool(self._merged), "erase": bool(self._records)}
        return applies.get(action, True)

    def on_data_table_row_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if player := self._players.chosen:
            with self.refusals():
                (look,) = self.table.store.looks_for([Player(player.id, player.name)])
                self.app.push_screen(PlayerPage(player, look, self._records))

    def action_merge(self) -> None:
        def merge(kept: KnownPlayer | None) -> None:
            if extra and kept:
                with self.refusals():
                    self.tell(self.table.store.merge_players(extra, kept))
                self.show_game()

        if extra := self._players.chosen:
            others = [(f"{player.name} (no. {player.number})", player) for player in self._records if player != extra]
            text = "Their games will count under the name that you choose. This can be taken back."
            self.app.push_screen(Choose(f"Who is {extra.name} really?", others, text), merge)

    def action_unmerge(self) -> None:
        def unmerge(player: KnownPlayer | None) -> None:
            if player:
                with self.refusals():
                    self.tell(self.table.store.unmerge_player(player))
                self.show_game()

        options = [(player.name, player) for player in self._merged]
        self.app.push_screen(Choose("Who is a player of their own after all?", options), unmerge)

    def action_erase(self) -> None:
        if player := self._players.chosen:
            text = "Their name and record go from every game and from the backups. The others keep their games."
            self.confirm_erasing(f"Erase {player.name}?", text, lambda store: erase_player(store, player))
