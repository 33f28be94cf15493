"""Where the cards lie in a picture."""

from companion.vision._outlines._choice import Choice
from companion.vision._seen import Outline, Picture, Reading


def find_outlines(picture: Picture) -> list[Outline]:
    """The outlines of everything that looks like a card, without a deck to confirm them."""
    return [
        card.outline for card in Choice(picture, lambda outlines: [Reading(None, False, 0)] * len(outlines)).cards()
    ]
