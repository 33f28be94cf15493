"""Reading the faces of standard playing cards by template matching."""

from companion.vision._standard._deck import StandardDeck

__all__ = ["StandardDeck"]
