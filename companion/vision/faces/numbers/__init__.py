"""Decks of number cards, read with no teaching."""

from companion.vision.faces.numbers.deck import NumberDeck

__all__ = ["NumberDeck"]
