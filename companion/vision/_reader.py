"""Every card in a picture, with its face."""

from companion.vision._outlines import find_outlines
from companion.vision._seen import Deck, Picture, SeenCard


def read_cards(picture: Picture, deck: Deck) -> list[SeenCard]:
    outlines = find_outlines(picture)
    readings = deck.read(picture, outlines)
    return [SeenCard(outline, reading.face, reading.sure) for outline, reading in zip(outlines, readings, strict=True)]
