"""Every card in a picture, with its face."""

import cv2
import numpy as np

from companion.game import Face
from companion.vision.outlines import Candidate, find_cards
from companion.vision.seen import Deck, Outline, Picture, SeenCard

# In a candidate's points. The poorer its outline, the better a reading must be to stay sure.
_SURE_FACE = 5
_SURE_BACK = 1.5
_SURE_LONE_BACK = 3
_FACELESS_CARD = 1.5
# With no face in view to give the scale, a smaller rectangle could be anything: the flag on a banknote, say.
_NARROWEST_LONE_BACK = 1 / 20
_LEAST_SHOWN = 0.85


def read_cards(picture: Picture, deck: Deck) -> list[SeenCard]:
    """The cards in a picture, in no particular order. What looks like a card but cannot be read comes as unsure."""
    cards = find_cards(picture, lambda outlines: deck.read(picture, outlines))
    faces_in_view = any(card.sure_face for card in cards)
    cards = [card for card in cards if card.face or card.merit > _FACELESS_CARD]
    return [SeenCard(card.outline, card.face, _stays_sure(card, picture, faces_in_view)) for card in cards]


def _stays_sure(card: Candidate, picture: Picture, faces_in_view: bool) -> bool:
    """A deck trusts the outline that it is given, so doubt about the outline is added here."""
    if not card.sure or _share_shown(card.outline, picture) < _LEAST_SHOWN:
        return False
    if card.face is not Face.BACK:
        return card.merit > _SURE_FACE
    if faces_in_view:
        return card.merit > _SURE_BACK
    width = float(np.linalg.norm(card.outline[1] - card.outline[0]))
    return card.merit > _SURE_LONE_BACK and width > _NARROWEST_LONE_BACK * max(picture.shape)


def _share_shown(outline: Outline, picture: Picture) -> float:
    """Near enough for a card that the picture's edge cuts."""
    return cv2.contourArea(outline.clip(0, picture.shape[1::-1]).astype(np.float32)) / cv2.contourArea(outline)
