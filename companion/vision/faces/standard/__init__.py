"""Reading the faces of standard playing cards by template matching."""

from companion.vision.faces.standard.deck import StandardDeck

__all__ = ["StandardDeck"]
