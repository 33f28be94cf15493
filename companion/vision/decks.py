"""From a deck's name to something that reads its cards."""

from pathlib import Path

from companion.vision.faces.built_in import built_in_deck
from companion.vision.faces.taught.deck import TaughtDeck
from companion.vision.seen import Deck
from companion.vision.teaching.crops import decode_crops
from companion.vision.teaching.shelf import built_in, deck_path, load_deck, unknown_deck


def open_deck(name: str, decks_folder: Path) -> Deck:
    """A built-in deck or a taught one. What was taught under a built-in name extends that deck."""
    if taught := load_deck(name, decks_folder):
        crops = decode_crops(taught.cards, deck_path(name, decks_folder))
        return TaughtDeck([card.face for card in taught.cards], crops, built_in_deck(taught.extends))
    if known := built_in(name):
        return built_in_deck(known)
    raise unknown_deck(name, decks_folder)
