"""Finding cards with no deck to help, on drawn scenes."""

import cv2
import numpy as np
import pytest

from companion.game import Face
from companion.vision.outlines import find_outlines
from sample_photos.layouts import Laid, tableau
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import Shot, photograph
from sample_photos.standard_cards import StandardCards

TABLES = ["felt", "walnut", "pine", "carpet", "white", "gingham"]
MIXED = tableau("A 2 Q 4 ? 6 K 8 9 10")


def assert_outlined(picture, cards, tolerance=0.06):
    """One outline for each card: clockwise, short side first, each corner within a share of the card's width."""
    found = find_outlines(picture)
    assert len(found) == len(cards)
    for card in cards:
        either_way_up = card.outline, np.roll(card.outline, 2, axis=0)
        error = min(np.linalg.norm(outline - true, axis=1).max() for outline in found for true in either_way_up)
        assert error < tolerance * np.sqrt(cv2.contourArea(card.outline) / 1.4), card.face


def assert_scene_outlined(scene, tolerance=0.06):
    assert_outlined(scene.picture, scene.cards, tolerance)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("deck", [StandardCards(), NumberCards()], ids=["standard", "numbers"])
@pytest.mark.sweep
def test_every_card_is_found_on_every_table(table, deck):
    laid = MIXED if isinstance(deck, StandardCards) else tableau("1 2 W 4 ? 6 G 8 9 10")
    assert_scene_outlined(photograph(laid, deck, table))


@pytest.mark.parametrize("turn", [0, 35, 90, 180])
@pytest.mark.sweep
def test_the_short_side_comes_first_at_a_slant_that_makes_cards_look_square(turn):
    assert_scene_outlined(photograph(MIXED, table="pine", shot=Shot((1920, 1080), tilt=45, turn=turn)))


def test_scattered_cards_are_found_at_any_angle():
    laid = [Laid(Face(str(n + 1)), 125 * (n % 4), 125 * (n // 4), 23 * n) for n in range(8)]
    assert_scene_outlined(photograph(laid, table="carpet"))


@pytest.mark.parametrize("table", ["walnut", "white"])
def test_cards_sixty_pixels_wide_are_found_in_a_large_frame(table):
    scene = photograph(tableau("A 2 Q 4 5 6 K 8 9 10"), table=table, shot=Shot((1920, 1080), tilt=0, fill=0.19))
    assert 55 < np.linalg.norm(scene.cards[0].outline[1] - scene.cards[0].outline[0]) < 70
    assert_scene_outlined(scene)


@pytest.mark.parametrize("table", ["felt", "white"])
@pytest.mark.parametrize("face", [Face.KING, Face.ONE, Face.BACK])
def test_a_lone_card_is_outlined_at_its_edge_and_not_at_its_frame_or_pip(table, face):
    assert_scene_outlined(photograph([Laid(face, angle=8)], table=table, shot=Shot((480, 400))), tolerance=0.04)


def test_two_cards_side_by_side_are_not_one_card_of_twice_the_size():
    assert_scene_outlined(photograph(tableau("3 4", gap=1, mess=0)))


def test_touching_cards_are_told_apart():
    assert_scene_outlined(photograph(tableau("A 2 3 4 5 6 7 8 9 10", gap=2, mess=0.5)), tolerance=0.1)


def test_an_empty_slot_is_no_card():
    assert_scene_outlined(photograph(tableau("A 2 - 4 5 6 7 8 9 10", gap=5, mess=0), table="white"))


def test_a_hard_shadow_and_a_yellow_lamp_hide_nothing():
    scene = photograph(MIXED, table="pine")
    light = np.ones(scene.picture.shape[:2], np.float32)
    cv2.fillConvexPoly(light, np.array([[0, 0], [900, 0], [350, 720], [0, 720]]), 0.4)
    lit = scene.picture * cv2.blur(light, (15, 15))[..., None] * (0.55, 0.9, 1)
    assert_outlined(lit.astype(np.uint8), scene.cards)


def test_the_mat_under_the_cards_is_no_card():
    scene = photograph(tableau("A 2 3"), table="white", shot=Shot((700, 500), fill=0.7))
    margin = 100
    on_floor = cv2.copyMakeBorder(scene.picture, *[margin] * 4, cv2.BORDER_CONSTANT, value=(30, 40, 50))
    for card in scene.cards:
        card.outline[:] += margin
    assert_outlined(on_floor, scene.cards)


@pytest.mark.parametrize("deck", [StandardCards(), NumberCards()], ids=["standard", "numbers"])
def test_a_card_that_touches_the_edge_of_the_picture_is_whole(deck):
    scene = photograph([Laid(Face.SEVEN)], deck, "walnut", Shot((480, 400), tilt=0))
    assert_outlined(scene.picture[: int(scene.cards[0].outline[:, 1].max())], scene.cards)


def test_a_phone_photo_gives_outlines_in_its_own_pixels():
    scene = photograph(MIXED)
    for card in scene.cards:
        card.outline[:] = 3 * card.outline + 1
    assert_outlined(cv2.resize(scene.picture, None, fx=3, fy=3), scene.cards)


@pytest.mark.parametrize("table", TABLES)
def test_a_bare_table_has_no_cards(table):
    assert find_outlines(photograph([], table=table).picture) == []


@pytest.mark.parametrize("size", [(1, 1), (24, 24), (25, 999), (3, 40_000), (999, 25), (480, 640)])
def test_blank_and_noisy_pictures_of_any_size_have_no_cards(size):
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    for picture in (noise, np.zeros_like(noise), np.full_like(noise, 255)):
        assert find_outlines(picture) == []
