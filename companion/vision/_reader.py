"""Every card in a picture, with its face."""

from companion.vision._outlines._choice import Choice
from companion.vision._seen import Deck, Picture, SeenCard


def read_cards(picture: Picture, deck: Deck) -> list[SeenCard]:
    cards = Choice(picture, lambda outlines: deck.read(picture, outlines)).cards()
    return [SeenCard(card.outline, card.reading.face, card.reading.sure) for card in cards if card.reading]
