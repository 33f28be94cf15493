"""Choosing the deck that the camera reads, and forgetting a taught one."""

from pathlib import Path

from companion.app.table import Table
from companion.game.events import DeckChosen
from companion.game.standings import built_in_deck
from companion.game.text import quoted, text_key
from companion.vision.teaching.shelf import built_in, find_deck, list_decks, remove_deck, taught_file


def deck_in_use(table: Table) -> str | None:
    return table.standings.deck_name if table.standings else None


def free_deck_name(folder: Path) -> str:
    taken = {text_key(deck.name) for deck in list_decks(folder)}
    names = (f"Our cards {number}".removesuffix(" 1") for number in range(1, len(taken) + 2))
    return next(name for name in names if text_key(name) not in taken)


def use_deck(table: Table, typed: str) -> str:
    name = find_deck(typed, table.store.decks_folder)
    if name != table.require_game().standings.deck_name:
        table.record(DeckChosen(None if name == built_in_deck(table.rules) else name))
    return f"The camera reads the deck {quoted(name)} in this game."


def forget_deck(table: Table, typed: str) -> str:
    path = taught_file(typed, table.store.decks_folder)
    if text_key(deck_in_use(table) or "") == text_key(typed) and not built_in(typed):
        table.record(DeckChosen(None))
    remove_deck(path)
    return f"Forgot what was taught to {quoted(typed)}."
