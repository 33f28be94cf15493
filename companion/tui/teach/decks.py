"""The list of decks: choose one for the game, teach one, or remove one."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from companion.app.decks import deck_in_use, forget_deck, free_deck_name, use_deck
from companion.game.text import quoted, text_key
from companion.tui.dialogs import Ask, Choose
from companion.tui.pages.list_page import ListPage
from companion.tui.widgets.bars import TitleBar
from companion.tui.widgets.controls import Rows
from companion.vision.teaching.shelf import (
    BuiltIn,
    ShelvedDeck,
    deck_name,
    list_decks,
    load_deck,
)

_KINDS: list[tuple[str, BuiltIn]] = [
    ("Number cards, with Wild and Garbage cards", "regal"),
    ("Playing cards, with jacks, queens and kings", "standard"),
]
_INVITATION = "The camera reads most cards as they are. If it is often unsure of yours, teach it: that takes a minute."


class DecksScreen(ListPage):
    DEFAULT_CSS = """
    DecksScreen Rows { height: 1fr; }
    DecksScreen #about { height: 5; padding: 0 2; }
    """
    HEADING = "Decks"
    HELP = f"{_INVITATION} A taught deck holds only small pictures of the cards, and stays on this computer."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "use", "Use", priority=True, tooltip="Read this deck in this game"),
        Binding("t", "teach", "Teach new", tooltip="Teach the camera a new deck"),
        Binding("a", "add", "Add cards", tooltip="Teach this deck more cards"),
        Binding("x,delete", "remove", "Remove", tooltip="Forget what this deck was taught"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rows: Rows[ShelvedDeck] = Rows("Deck", "Reads")
        self._decks: list[ShelvedDeck] = []

    def body(self) -> ComposeResult:
        yield self._rows
        yield Static(id="about")

    @property
    def _in_use(self) -> str | None:
        return deck_in_use(self.table)

    def show_game(self) -> None:
        self._show(self._rows.chosen.name if self._rows.chosen else self._in_use)

    def _show(self, under_cursor: str | None) -> None:
        with self.refusals():
            self._decks = list_decks(self.table.store.decks_folder)
        rows = [(deck, (deck.name + " ◀" * (deck.name == self._in_use), deck.description)) for deck in self._decks]
        self._rows.fill(rows, next((row for row, deck in enumerate(self._decks) if deck.name == under_cursor), None))
        self.query_one(TitleBar).detail = "◀ is read in this game" if self._in_use else ""
        self.on_data_table_row_highlighted()

    def on_data_table_row_highlighted(self, event: object = None) -> None:
        deck = self._rows.chosen
        if deck and deck.trouble:
            about = Content.styled(str(deck.trouble), "$text-error")
        else:
            told = Content.assemble((deck.name, "bold"), f", {deck.description}.\n") if deck and deck.taught else ""
            about = Content.assemble(told, _INVITATION, " Press ", ("t", "bold $accent"), ".")
        self.query_one("#about", Static).update(about)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        deck = self._rows.chosen
        sound = deck is not None and not deck.trouble
        applies = {
            "use": sound and self._in_use is not None,
            "add": sound,
            "remove": deck is not None and bool(deck.taught or deck.trouble),
        }
        return applies.get(action, True)

    def on_data_table_row_selected(self) -> None:
        if deck := self._rows.chosen:
            self.offer_actions(deck.name, ("use", "add", "remove", "teach"))

    def action_use(self) -> None:
        if (deck := self._rows.chosen) and self._use(deck.name):
            self.dismiss(None)

    def _use(self, name: str) -> bool:
        with self.refusals():
            return self._in_use is None or bool(use_deck(self.table, name))
        return False

    def action_teach(self) -> None:
        def check(typed: str) -> None:
            load_deck(deck_name(typed), self.table.store.decks_folder)

        free = free_deck_name(self.table.store.decks_folder)
        self.app.push_screen(Ask("Teach a deck", "What shall it be called?", free, check), self._named)

    def _named(self, typed: str | None) -> None:
        if typed is None:
            return
        if known := next((deck for deck in self._decks if text_key(deck.name) == text_key(typed)), None):
            self._start(known.name, known.extends)
        else:
            first = int(self.table.game is not None and not self.table.rules.regal_deck)
            self.app.push_screen(
                Choose("What kind of cards?", _KINDS, first=first), partial(self._start, deck_name(typed))
            )

    def action_add(self) -> None:
        if deck := self._rows.chosen:
            self._start(deck.name, deck.extends)

    def _start(self, name: str, kind: BuiltIn | None) -> None:
        # Only teaching needs OpenCV.
        from companion.tui.teach.screen import TeachScreen

        if kind:
            self.app.push_screen(TeachScreen(name, kind), self._taught)

    def _taught(self, name: str | None) -> None:
        if name:
            self._use(name)
            self._show(name)

    def action_remove(self) -> None:
        if deck := self._rows.chosen:
            stays = " The built-in deck stays." * deck.built_in
            text = f"Everything that {quoted(deck.name)} was taught is forgotten.{stays}"
            self.confirm_erasing("Remove this deck?", text, lambda _: forget_deck(self.table, deck.name))
