"""Every card in a picture, with its face."""

import cv2
import numpy as np

from companion.game import Face
from companion.vision.outlines import Candidate, find_cards
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Deck, Outline, Picture, SeenCard


def read_cards(picture: Picture, deck: Deck) -> list[SeenCard]:
    """The cards in a picture, in no particular order. What looks like a card but cannot be read comes as unsure."""
    cards = find_cards(picture, lambda outlines: deck.read(picture, outlines))
    faces_in_view = any(card.sure_face for card in cards)
    cards = [card for card in cards if card.face or card.merit > Tuning.merit_of_a_faceless_card]
    return [SeenCard(card.outline, card.face, _stays_sure(card, picture, faces_in_view)) for card in cards]


def _stays_sure(card: Candidate, picture: Picture, faces_in_view: bool) -> bool:
    """A deck trusts the outline that it is given, so doubt about the outline is added here."""
    if not card.sure or _share_shown(card.outline, picture) < Tuning.least_shown:
        return False
    if card.face is not Face.BACK:
        return card.merit > Tuning.merit_of_a_face
    if faces_in_view:
        return card.merit > Tuning.merit_of_a_back
    width = float(np.linalg.norm(card.outline[1] - card.outline[0]))
    return card.merit > Tuning.merit_of_a_lone_back and width > Tuning.narrowest_lone_back * max(picture.shape)


def _share_shown(outline: Outline, picture: Picture) -> float:
    """Near enough for a card that the picture's edge cuts."""
    return cv2.contourArea(outline.clip(0, picture.shape[1::-1]).astype(np.float32)) / cv2.contourArea(outline)
