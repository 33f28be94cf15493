"""Every card in a picture, with its face."""

import cv2
import numpy as np

from companion.game import Face
from companion.vision.faces.backs import have_twins
from companion.vision.flatten import card_width
from companion.vision.outlines import Candidate, find_cards
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Deck, Outline, Picture, SeenCard


def read_cards(picture: Picture, deck: Deck) -> list[SeenCard]:
    """The cards in a picture, in no particular order. What looks like a card but cannot be read comes as unsure."""
    cards = find_cards(picture, lambda outlines: deck.read(picture, outlines))
    cards = [card for card in cards if card.face or card.merit > Tuning.merit_of_a_faceless_card]
    # A deck trusts the outline that it is given, so doubt about the outline is added here.
    whole = [card for card in cards if card.sure and _share_shown(card.outline, picture) >= Tuning.least_shown]
    sure = [card for card in whole if card.sure_face and card.merit > Tuning.merit_of_a_face]
    backs = [card for card in whole if card.face is Face.BACK]
    if any(card.sure_face for card in cards):
        sure += [card for card in backs if card.merit > Tuning.merit_of_a_back]
    else:
        sure += _sure_with_no_face_in_view(backs, picture)
    return [SeenCard(card.outline, card.face, card in sure) for card in cards]


def _sure_with_no_face_in_view(backs: list[Candidate], picture: Picture) -> list[Candidate]:
    """Nothing says how large a card is, or which game this is, but the backs themselves."""
    pictured = [card for card in backs if card.reading and card.reading.needs_company]
    twins = have_twins(picture, [card.outline for card in pictured]) if pictured else []
    lonely = [card for card, twin in zip(pictured, twins, strict=True) if not twin]
    backs = [card for card in backs if card not in lonely]
    clear = [card for card in backs if card.merit > Tuning.merit_of_a_lone_back]
    if len(clear) >= Tuning.backs_of_a_deal:
        return [card for card in backs if card.merit > Tuning.merit_of_a_back]
    return [card for card in clear if card_width(card.outline) > Tuning.narrowest_lone_back * max(picture.shape)]


def _share_shown(outline: Outline, picture: Picture) -> float:
    """Near enough for a card that the picture's edge cuts."""
    return cv2.contourArea(outline.clip(0, picture.shape[1::-1]).astype(np.float32)) / cv2.contourArea(outline)
