"""From a drawn picture to cards with faces, and what the reader does with a deck's answers."""

import cv2
import numpy as np
import pytest

from companion.game import Face
from companion.vision.faces.standard import StandardDeck
from companion.vision.reader import read_cards
from companion.vision.seen import Reading
from sample_photos.layouts import Laid, tableau
from sample_photos.scenes import Shot, photograph
from sample_photos.standard_cards import StandardCards

TABLES = ["felt", "walnut", "pine", "carpet", "white", "gingham"]
MIXED = tableau("A 2 Q 4 ? 6 K 8 9 10")


@pytest.fixture(scope="module")
def deck():
    return StandardDeck()


class Always:
    """A deck with one answer for everything, which counts the outlines that it is shown."""

    def __init__(self, face, sure, score):
        self.reading, self.shown = Reading(face, sure, score), 0

    def read(self, picture, outlines):
        self.shown += len(outlines)
        return [self.reading] * len(outlines)


def seen_at(card, seen):
    (found,) = [other for other in seen if cv2.pointPolygonTest(card.outline, other.centre.tolist(), False) > 0]
    return found


def assert_read(scene, deck):
    seen = read_cards(scene.picture, deck)
    assert len(seen) == len(scene.cards)
    found = [seen_at(card, seen) for card in scene.cards]
    assert [(card.face, card.sure) for card in found] == [(card.face, True) for card in scene.cards]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.sweep
def test_a_tableau_is_read_on_every_table(deck, table):
    assert_read(photograph(MIXED, table=table, shot=Shot(tilt=30, turn=170)), deck)


def test_cards_that_overlap_a_little_are_read(deck):
    laid = [Laid(Face.THREE, 0, 0, -6), Laid(Face.EIGHT, 60, 14, 5), Laid(Face.FIVE, 135, 0), Laid(Face.TWO, 210, 0)]
    assert_read(photograph(laid), deck)


def test_a_picture_cropped_to_one_card_is_read(deck):
    (card,) = read_cards(StandardCards()(Face.SEVEN, 0), deck)
    assert (card.face, card.sure) == (Face.SEVEN, True)


@pytest.mark.parametrize("table", ["felt", "pine", "gingham"])
@pytest.mark.sweep
def test_face_down_cards_are_sure_with_no_face_in_view(deck, table):
    assert_read(photograph(tableau("? ? ?"), table=table), deck)


@pytest.mark.parametrize("shown", [0.55, 0.75])
def test_a_card_that_the_edge_cuts_is_seen_and_never_sure(deck, shown):
    scene = photograph(tableau("A 2 3 4 9", mess=0), shot=Shot(tilt=0))
    left, right = scene.cards[-1].outline[:2, 0]
    seen = read_cards(scene.picture[:, : int(left + shown * (right - left))], deck)
    assert [seen_at(card, seen).sure for card in scene.cards] == [True, True, True, True, False]
    assert seen_at(scene.cards[-1], seen).outline[:, 0].max() == pytest.approx(right, abs=0.1 * (right - left))


def test_cards_that_the_deck_cannot_read_are_still_reported():
    scene = photograph(MIXED)
    seen = read_cards(scene.picture, Always(None, sure=False, score=0))
    assert [(seen_at(card, seen).face, seen_at(card, seen).sure) for card in scene.cards] == [(None, False)] * 10


def test_plain_cards_are_each_read_once():
    counting = Always(Face.FIVE, sure=True, score=0.9)
    assert len(read_cards(photograph(tableau("A 2 3 4 5 6 7 8 9 10")).picture, counting)) == 10
    assert counting.shown == 10


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.sweep
def test_no_part_of_a_table_is_a_sure_back_even_to_a_deck_that_sees_backs_everywhere(table):
    seen = read_cards(photograph([], table=table).picture, Always(Face.BACK, sure=True, score=0.6))
    assert not any(card.sure for card in seen)


def test_a_small_coloured_rectangle_on_its_own_is_not_a_sure_back():
    picture = np.full((1080, 1920, 3), 200, np.uint8)
    cv2.rectangle(picture, (900, 500), (975, 606), (150, 70, 30), cv2.FILLED)
    (card,) = read_cards(picture, Always(Face.BACK, sure=True, score=0.6))
    assert not card.sure


def test_the_deck_decides_which_side_is_short_when_the_shape_cannot():
    class Upright:
        def read(self, picture, outlines):
            across = [np.abs(outline[1] - outline[0]).argmax() == 0 for outline in outlines]
            return [Reading(Face.FIVE, True, 0.9) if level else Reading(None, False, 0) for level in across]

    # A camera on its side squashes cards from left to right, against the usual run of things.
    sideways = photograph([Laid(Face.FIVE)], shot=Shot((480, 480), tilt=45)).picture
    for picture in (sideways, np.ascontiguousarray(np.rot90(sideways))):
        (card,) = read_cards(picture, Upright())
        assert card.sure
