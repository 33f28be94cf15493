import numpy as np
import pytest

from companion.vision.faces.backs import back_likeness
from companion.vision.faces.tuning import Tuning
from sample_photos.layouts import tableau
from sample_photos.scenes import Shot, photograph
from sample_photos.standard_cards import StandardCards

TABLES = ["felt", "walnut", "pine", "carpet", "white", "gingham"]


def likenesses(scene):
    return [back_likeness(scene.picture, card.outline) for card in scene.cards]


def lattice(colour):
    """A fine pattern that runs off the card's edge."""
    down, across = np.mgrid[:528, :378]
    lines = ((across + down // 2) % 16 < 4) | ((across - down // 2) % 16 < 4)
    return lambda face, variant: np.where(lines[..., None], np.uint8(240), np.uint8(colour))


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    "deck",
    [StandardCards(), StandardCards(back=(190, 30, 40)), StandardCards(back=(25, 25, 25)), lattice((150, 60, 30))],
    ids=["blue", "red", "black", "borderless"],
)
@pytest.mark.sweep
def test_knows_a_back(deck, table):
    assert min(likenesses(photograph(tableau("? ? ?"), deck, table, Shot((480, 270))))) >= Tuning.sure_back


@pytest.mark.parametrize("blur", [0.6, 3])
def test_no_face_is_a_back(blur):
    scene = photograph(tableau("A 2 9 10 J Q K joker"), StandardCards(four_corners=True), shot=Shot(blur=blur))
    assert max(likenesses(scene)) < Tuning.sure_back


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.sweep
def test_no_table_is_a_back(table):
    bare = photograph([], table=table).picture
    assert max(back_likeness(bare, card.outline) for card in photograph(tableau("? " * 10)).cards) < Tuning.sure_back


def test_a_face_lost_in_glare_is_no_back():
    scene = photograph(tableau("A"), lambda face, variant: np.full((528, 378, 3), 255, np.uint8))
    assert likenesses(scene) == [0]
