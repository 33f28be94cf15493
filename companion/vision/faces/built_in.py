"""The built-in decks, which read whatever a taught deck was not shown."""

from collections.abc import Sequence

import numpy as np

from companion.game import Face
from companion.vision.faces import CROP, BuiltIn
from companion.vision.faces.numbers import NumberDeck
from companion.vision.faces.standard import StandardDeck
from companion.vision.seen import Deck, Picture, Reading

_ONLY_STANDARD = {Face.JACK, Face.QUEEN, Face.KING, Face.JOKER}
_WHOLE_CROP = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * CROP - 0.5).astype(np.float32)
_CARDS_TO_TRY = 24


def built_in_deck(name: BuiltIn) -> Deck:
    return StandardDeck() if name == "standard" else NumberDeck()


def read_crop(deck: Deck, crop: Picture) -> Reading:
    return deck.read(crop, [_WHOLE_CROP])[0]


def nearest_built_in(faces: Sequence[Face], crops: Sequence[Picture]) -> BuiltIn | None:
    """The one that knows these cards better, if either does."""
    if _ONLY_STANDARD.intersection(faces):
        return "standard"
    if {Face.WILD, Face.GARBAGE}.intersection(faces):
        return "regal"
    numbers = [(face, crop) for face, crop in zip(faces, crops, strict=True) if face.number][:_CARDS_TO_TRY]

    def known(deck: Deck) -> float:
        readings = [(face, read_crop(deck, crop)) for face, crop in numbers]
        return sum(reading.score for face, reading in readings if reading.sure and reading.face is face)

    lead = known(StandardDeck()) - known(NumberDeck())
    return "standard" if lead > 0 else "regal" if lead < 0 else None
