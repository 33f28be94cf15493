"""Noticing that the cards on the table are of the other kind than the deck in use."""

from collections.abc import Sequence

from companion.game import Face
from companion.vision.faces import BuiltIn
from companion.vision.faces.built_in import built_in_deck
from companion.vision.faces.numbers import NumberDeck
from companion.vision.faces.standard import StandardDeck
from companion.vision.faces.taught.deck import TaughtDeck
from companion.vision.faces.tuning import Tuning
from companion.vision.seen import Deck, Picture, SeenCard

_OF_ONE_KIND = (Face.ONE, Face.JACK, Face.QUEEN, Face.KING, Face.JOKER, Face.WILD, Face.GARBAGE)
SUGGESTIONS: dict[BuiltIn, str] = {
    "regal": "These look like number cards, which the regal deck reads.",
    "standard": "These look like ordinary playing cards, which the standard deck reads.",
}


def other_deck(picture: Picture, deck: Deck, cards: Sequence[SeenCard]) -> BuiltIn | None:
    """The other built-in deck, if it reads clearly more of the cards that `deck` has read."""
    own = deck.fallback if isinstance(deck, TaughtDeck) else deck
    unread = sorted((card for card in cards if not _shows_a_face(card.face, card.sure)), key=lambda card: card.sure)
    if not unread or not isinstance(own, StandardDeck | NumberDeck):
        return None
    name: BuiltIn = "regal" if isinstance(own, StandardDeck) else "standard"

    def faces(some: Sequence[SeenCard]) -> dict[SeenCard, Face | None]:
        readings = zip(some, built_in_deck(name).read(picture, [card.outline for card in some]), strict=True)
        return {card: reading.face for card, reading in readings if _shows_a_face(reading.face, reading.sure)}

    # Mostly the deck is right and these are real backs, so a few are tried first.
    if not (gained := faces(unread[: Tuning.other_deck_probes])):
        return None
    gained |= faces(unread[Tuning.other_deck_probes :])
    read = [card for card in cards if card not in unread]
    lead = len(gained) - (len(read) - len(faces(read)))
    # A number deck reads the indices from 2 to 10 of ordinary cards, and the other way round. Only the rest tell.
    telling = any(face in _OF_ONE_KIND for face in gained.values())
    enough = 1 if telling else max(Tuning.other_deck_cards, Tuning.other_deck_share * (len(read) + len(gained)))
    return name if lead >= min(enough, len(cards)) else None


def _shows_a_face(face: Face | None, sure: bool) -> bool:
    return sure and face is not Face.BACK
