"""People come and go. None of it erases progress, and all of it can be undone."""

from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from companion.app.namesakes import Namesake, namesake
from companion.game.cards import MAX_SIZE
from companion.game.events import Left, LookChosen, Moved, Returned, SatOut, SizeSet
from companion.game.looks import Look
from companion.game.players import Presence, Seat, distinct_names
from companion.game.text import counted
from companion.tui.dialogs import Ask, Choose, Confirm
from companion.tui.pages.about_a_player import ChooseLook, ask_if_same_child
from companion.tui.pages.list_page import UndoablePage
from companion.tui.widgets.controls import Rows

_OTHER_COLUMNS = 65


class Players(UndoablePage):
    HEADING = "Players"
    HELP = "Choose a player with the arrow keys, and press Enter for what can be done. Nobody's progress is lost."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "join", "Join", tooltip="Add a player, on the largest size in play"),
        Binding("s", "sit_out", "Sit out", tooltip="Sit out, keeping the seat and size"),
        Binding("b", "come_back", "Come back", tooltip="Come back into the game"),
        Binding("l", "leave", "Leave", tooltip="Leave the game"),
        Binding("a", "look", "Animal", tooltip="Change the colour or the animal"),
        Binding("m", "move", "Move", show=False, tooltip="Move to another seat"),
        Binding("n", "rename", "Rename", show=False, tooltip="Change the name"),
        Binding("c", "set_size", "Cards", show=False, tooltip="Set the number of cards by hand"),
        Binding("enter", "more", "More", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rows: Rows[Seat] = Rows("Key", "Player", "Colour", "Cards", "Round", "Deals won", "")

    def body(self) -> ComposeResult:
        yield self._rows
        yield Static(id="news")

    def show_game(self) -> None:
        super().show_game()
        if (standings := self.table.standings) is None:
            return
        numbers = {seat.id: seat.key for seat in standings.seats}
        seats = sorted(standings.everyone, key=lambda seat: seat.presence is Presence.LEFT)
        names = distinct_names([seat.name for seat in seats], max(self.app.size.width - _OTHER_COLUMNS, 8), cell_len)
        chosen = self._rows.chosen
        self._rows.fill(
            (
                (
                    seat,
                    (
                        numbers.get(seat.id, ""),
                        name,
                        f"{seat.look.animal.emoji} {seat.look.colour}",
                        seat.size,
                        f"{seat.round} of {standings.rounds(seat)}",
                        seat.deals_won,
                        standings.badge(seat),
                    ),
                )
                for seat, name in zip(seats, names, strict=True)
            ),
            cursor=next((row for row, seat in enumerate(seats) if chosen and seat.id == chosen.id), None),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        seat, standings = self._rows.chosen, self.table.standings
        presence = seat.presence if seat and standings and not standings.over else None
        seated = presence in (Presence.PLAYING, Presence.SITTING_OUT)
        applies = {
            "join": presence is not None,
            "sit_out": presence is Presence.PLAYING,
            "come_back": presence in (Presence.SITTING_OUT, Presence.LEFT),
            "rename": seat is not None,
            "look": seat is not None,
            **dict.fromkeys(("leave", "move", "set_size"), seated),
        }
        return applies.get(action, super().check_action(action, parameters))

    def on_data_table_row_selected(self) -> None:
        self.action_more()

    def action_more(self) -> None:
        if seat := self._rows.chosen:
            self.offer_actions(seat.name, ("sit_out", "come_back", "leave", "move", "rename", "set_size", "look"))

    def action_look(self) -> None:
        def wear(look: Look | None) -> None:
            if seat and look and look != seat.look:
                self.record(LookChosen(seat.id, look))

        if (seat := self._rows.chosen) and (standings := self.table.standings):
            others = {other.name: other.look for other in standings.seats if other != seat}
            self.app.push_screen(ChooseLook(seat.name, seat.look, others), wear)

    def action_join(self) -> None:
        same: Namesake | None = None

        def join_or_wait(typed: str) -> None:
            nonlocal same
            seated = self.table.require_game().standings.find(typed)
            if not (same := None if seated else namesake(self.table.store, typed, self.table.game)):
                self.table.join(typed)

        def ask(typed: str | None) -> None:
            if typed and same:
                ask_if_same_child(self.app, same, self.table.join, join_if)

        def join_if(is_same: bool | None) -> None:
            if same and is_same:
                with self.refusals():
                    self.table.join(same.name)

        with self.refusals():
            known = [player.name for player in self.table.store.known_players()]
            text = "They take the last seat, and start on the largest size in play."
            self.app.push_screen(Ask("Who is joining?", text, submit=join_or_wait, suggestions=known), ask)

    def action_sit_out(self) -> None:
        if seat := self._rows.chosen:
            self.record(SatOut(seat.id))

    def action_come_back(self) -> None:
        if seat := self._rows.chosen:
            self.record(Returned(seat.id))

    def action_leave(self) -> None:
        if seat := self._rows.chosen:
            self.record(Left(seat.id))

    def action_move(self) -> None:
        def move(number: int | None) -> None:
            if seat and number:
                self.record(Moved(seat.id, number))

        if (seat := self._rows.chosen) and (standings := self.table.standings):
            options = [(f"where {other.name} sits", number) for number, other in enumerate(standings.seats, 1)]
            keys = [other.key for other in standings.seats]
            self.app.push_screen(Choose(f"Which seat for {seat.name}?", options, keys=keys), move)

    def action_rename(self) -> None:
        def rename(name: str) -> None:
            if seat:
                self.table.rename(seat.id, name)

        if seat := self._rows.chosen:
            self.app.push_screen(Ask("New name", "Their record goes with them.", seat.name, rename), self._offer_merge)

    def _offer_merge(self, name: str | None) -> None:
        def merge(agreed: bool | None) -> None:
            if agreed:
                with self.refusals():
                    self.tell(self.table.store.merge_players(twins[-1], twins[0]))

        with self.refusals():
            if len(twins := self.table.store.namesakes(name or "")) > 1:
                text = "Somebody of that name has played before. If it is the same person, their records become one."
                self.app.push_screen(Confirm(f"Is this the same {twins[0].name}?", text), merge)

    def action_set_size(self) -> None:
        def set_size(size: int | None) -> None:
            if seat and size and size != seat.size:
                self.record(SizeSet(seat.id, size))

        if seat := self._rows.chosen:
            options = [(counted(size, "card"), size) for size in range(1, MAX_SIZE + 1)]
            self.app.push_screen(Choose(f"How many cards for {seat.name}?", options, first=seat.size - 1), set_size)
