"""What real rooms do to cards, on drawn scenes: each kind of trouble, and the answer that it must get."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.game import Face, Rules, Verdict
from companion.vision.faces.numbers import NumberDeck
from companion.vision.faces.standard import StandardDeck
from companion.vision.outlines import find_outlines, search
from companion.vision.outlines.plane import Plane
from companion.vision.outlines.prints import find_prints
from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import NO_QUADS
from companion.vision.reader import read_cards
from companion.vision.tableaux.verify import verify
from sample_photos.ink import BLUE, GOLD, PAPER, RED, Card
from sample_photos.layouts import Laid, tableau
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import STANDARD, Shot, photograph
from sample_photos.standard_cards import StandardCards

TEN = "A 2 3 4 5 6 7 8 9 10"
SMALL_FRAME = Shot((640, 360))


@pytest.fixture(scope="module")
def deck():
    return StandardDeck()


def sure_faces(cards, seen):
    """For each card, the faces that are sure where it lies."""
    return [
        [other.face for other in seen if other.sure and np.abs(other.centre - card.centre).max() < width(card) / 4]
        for card in cards
    ]


def width(card):
    return np.linalg.norm(card.outline[1] - card.outline[0])


def assert_all_read(picture, cards, deck):
    assert sure_faces(cards, read_cards(picture, deck)) == [[card.face] for card in cards]


def with_backs(back):
    return lambda face, variant: back if face is Face.BACK else STANDARD(face, variant)


def lattice(colour):
    down, across = np.mgrid[:528, :378]
    lines = ((across + down // 2) % 16 < 4) | ((across - down // 2) % 16 < 4)
    return np.where(lines[..., None], np.uint8(240), np.uint8(colour))


def painting(seed):
    """A picture inside a white border, with one way up."""
    chance, card = np.random.default_rng(seed), Card()
    card.panel(3.5, 3.5, (90, 120, 150))
    for colour in (RED, GOLD, BLUE, (30, 110, 50)) * 3:
        card.oval(chance.uniform(17, 46), chance.uniform(17, 71), *chance.uniform(8, 22, 2), colour)
    return card.picture()


@pytest.mark.parametrize("turn", [20, 100, 225])
@pytest.mark.sweep
def test_blurred_white_cards_on_white_are_read_by_their_print(deck, turn):
    laid = [Laid(Face.NINE, 0, 0, 25), Laid(Face.JACK, 110, 10, -30), Laid(Face.FIVE, 215, -5, 70)]
    scene = photograph(laid, table="paper", shot=Shot((640, 640), turn=turn, blur=1.2, shadow=0))
    assert_all_read(scene.picture, scene.cards, deck)


def test_print_is_sought_when_the_plane_rests_on_cards_that_are_all_in_doubt():
    scene = photograph(tableau("5 9"), table="paper", shot=Shot((480, 360), fill=0.5, shadow=0))
    found = find_prints(Pyramid(scene.picture), Plane(np.array([card.outline for card in scene.cards])), NO_QUADS)
    for card in scene.cards:
        assert np.abs(found.mean(axis=1) - card.centre).max(axis=1).min() < 3


@pytest.mark.parametrize("top", [Face.ONE, Face.SEVEN, Face.KING])
@pytest.mark.sweep
def test_a_whole_card_on_another_is_read(deck, top):
    laid = [Laid(Face.FOUR, 18, 8, 28), Laid(top, 0, 0, -6), *tableau("2 3", at=(130, 0))]
    scene = photograph(laid, table="pine", shot=Shot((800, 450), shadow=0))
    assert_all_read(scene.picture, scene.cards[1:], deck)


def test_a_card_that_is_read_from_under_a_back_does_not_hide_the_back(deck):
    laid = [Laid(Face.SIX), Laid(Face.BACK, 38, -24, 90), *tableau("2 3", at=(150, 0))]
    scene = photograph(laid, shot=Shot((800, 450)))
    assert_all_read(scene.picture, scene.cards[1:], deck)


@pytest.mark.parametrize("sleeve", [(110, 140, 105), (170, 90, 40), (15, 15, 15)], ids=["clear", "blue", "black"])
@pytest.mark.sweep
def test_cards_in_sleeves_are_read(deck, sleeve):
    def sleeved(face, variant):
        return cv2.copyMakeBorder(STANDARD(face, variant), 36, 18, 22, 22, cv2.BORDER_CONSTANT, value=sleeve)

    scene = photograph(tableau("A 2 3 Q 5"), sleeved, shot=Shot((800, 450)))
    assert_all_read(scene.picture, scene.cards, deck)


@pytest.mark.parametrize("cards", ["A ? ? 4 ? ? 7 ?", "? ? ? ? ? ? ? ?"])
@pytest.mark.sweep
def test_backs_of_the_colour_of_a_checked_cloth_are_found(deck, cards):
    scene = photograph(tableau(cards), with_backs(lattice((170, 125, 95))), "gingham", Shot(turn=12, fill=0.7, blur=1))
    assert_all_read(scene.picture, scene.cards, deck)


@pytest.mark.parametrize("turn", [45, 30, 0])
@pytest.mark.sweep
def test_the_checks_of_a_cloth_are_no_card(deck, turn):
    scene = photograph(tableau("A 2"), table="gingham", shot=Shot((960, 540), tilt=35, turn=turn, fill=0.3))
    assert sorted(card.face for card in read_cards(scene.picture, deck) if card.sure) == [Face.ONE, Face.TWO]


def test_the_small_backs_of_a_fresh_deal_vouch_for_each_other(deck):
    scene = photograph(tableau("? " * 10), shot=Shot(fill=0.27))
    assert width(scene.cards[0]) < 1280 / 20
    assert_all_read(scene.picture, scene.cards, deck)


def test_coloured_cards_with_a_thin_border_are_found_on_white():
    def thinly_bordered(face, variant):
        card = NumberCards()(face, variant)[12:-12, 12:-12].copy()
        for centre in ((60, 60), (294, 444)):
            cv2.ellipse(card, centre, (70, 50), -30, 0, 360, PAPER, cv2.FILLED)
        return card

    scene = photograph(tableau("1 2 3 4 5 6 7 8"), thinly_bordered, "paper", Shot((960, 540), shadow=0.1))
    found = find_outlines(scene.picture)
    assert len(found) == 8
    for card in scene.cards:
        assert min(np.abs(outline.mean(axis=0) - card.centre).max() for outline in found) < 5


@pytest.mark.parametrize("noise", [5, 1])
@pytest.mark.sweep
def test_squares_printed_on_a_mat_are_no_sure_backs(deck, noise):
    square = np.full((528, 378, 3), (170, 90, 90), np.uint8)
    scene = photograph(tableau("? ? ? ? ? A"), with_backs(square), shot=Shot((800, 450), noise=noise, shadow=0))
    assert [card.face for card in read_cards(scene.picture, deck) if card.sure] == [Face.ONE]


def test_the_faces_of_another_game_are_no_sure_backs(deck):
    paintings = iter(map(painting, range(5)))
    seen = read_cards(photograph(tableau("? " * 5), lambda *_: next(paintings), shot=SMALL_FRAME).picture, deck)
    assert len(seen) == 5
    assert not any(card.sure for card in seen)


@pytest.mark.parametrize("cards", ["? ? ?", "A ? 3"])
def test_a_back_with_a_picture_is_sure_beside_its_twin_or_beside_faces(deck, cards):
    scene = photograph(tableau(cards), with_backs(painting(1)), shot=SMALL_FRAME)
    assert_all_read(scene.picture, scene.cards, deck)


def shrunk(scene, length):
    scale = length / (1.4 * width(scene.cards[0]))
    picture = cv2.resize(scene.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return picture, [replace(card, outline=card.outline * scale) for card in scene.cards]


def test_cards_sixty_pixels_long_are_read(deck):
    assert_all_read(*shrunk(photograph(tableau("A 2 J Q K 6 7 8 9 10")), 60), deck)


@pytest.mark.slow
@pytest.mark.parametrize("letters", ["AJQK", "1VDR", "ABDK"])
@pytest.mark.parametrize("length", [30, 38, 45])
def test_a_card_that_is_too_small_is_never_wrong(deck, letters, length):
    for seed in range(3):
        scene = photograph(tableau("J Q K A 8 K Q J 6 9", seed=seed), StandardCards(letters=letters), seed=seed)
        picture, cards = shrunk(scene, length)
        for card, faces in zip(cards, sure_faces(cards, read_cards(picture, deck)), strict=True):
            assert faces in ([], [card.face])


@pytest.mark.parametrize("table", ["felt", "walnut", "pine", "white"])
@pytest.mark.sweep
def test_cards_that_lie_apart_on_a_plain_table_need_no_traced_edges(deck, table, monkeypatch):
    monkeypatch.delattr(search, "Edges")
    scene = photograph(tableau(TEN), table=table)
    assert_all_read(scene.picture, scene.cards, deck)


@pytest.mark.parametrize(
    ("numbers", "table", "gap"),
    [(False, "felt", -40), (False, "white", -30), (False, "pine", -20), (True, "felt", -40)],
)
@pytest.mark.sweep
def test_overlapped_cards_are_told_to_spread_out_and_are_not_blamed(deck, numbers, table, gap):
    cards, reader = (NumberCards(), NumberDeck()) if numbers else (STANDARD, deck)
    picture = photograph(tableau("1 2 3 4 5", gap=gap, mess=0.6), cards, table, Shot((800, 450), fill=0.7)).picture
    for size in (5, None):
        verification = verify(picture, reader, Rules(), size)
        assert verification.judgement.verdict is Verdict.UNSURE
        assert "Spread them out" in verification.advice


@pytest.mark.parametrize("pitch", [50, 45, 40])
@pytest.mark.sweep
def test_two_overlapped_rows_in_order_are_not_blamed(deck, pitch):
    askew = np.random.default_rng(0).uniform(-2.5, 2.5, (10, 3))
    laid = [Laid(Face(str(at + 1)), *askew[at] + (at % 5 * pitch, at // 5 * 102, 0)) for at in range(10)]
    verification = verify(photograph(laid, STANDARD, "felt", Shot(fill=0.65)).picture, deck, Rules(), 10)
    assert verification.judgement.verdict is Verdict.UNSURE
    assert "Spread them out" in verification.advice


@pytest.mark.parametrize(
    "card", [STANDARD(Face.SEVEN), STANDARD(Face.QUEEN), NumberCards()(Face.FIVE)], ids=["7", "Q", "5"]
)
@pytest.mark.sweep
def test_a_card_that_overflows_the_frame_is_told_to_move_back(deck, card):
    assert "Move it back" in verify(np.ascontiguousarray(card[100:-90, 60:-50]), deck, Rules(), 1).advice


@pytest.mark.parametrize("table", ["white", "gingham", "pine"])
@pytest.mark.sweep
def test_a_bare_table_is_not_too_close(deck, table):
    assert "any cards" in verify(photograph([], table=table, shot=SMALL_FRAME).picture, deck, Rules(), 5).advice
