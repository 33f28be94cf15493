"""Decks of number cards, read with no teaching."""

from companion.vision._numbers._deck import NumberDeck

__all__ = ["NumberDeck"]
