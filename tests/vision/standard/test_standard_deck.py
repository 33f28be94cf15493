"""The deck is given true outlines here, so that a failure is one of reading and not of finding."""

import cv2
import numpy as np
import pytest

from companion.game import Face
from companion.game.cards import NUMBERS
from companion.vision.faces.standard import StandardDeck
from sample_photos.ink import PAPER, PIXELS_PER_MM
from sample_photos.layouts import tableau
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import STANDARD, Shot, photograph
from sample_photos.standard_cards import StandardCards

EVERY_FACE = tableau("A 2 3 4 5 6 7 8 9 10") + tableau("J Q K joker ?", at=(0, 210))
COURTS = tableau("J Q K")
WIDE = (1280, 900)


def readings(scene, outline=lambda outline: outline):
    return StandardDeck().read(scene.picture, [outline(card.outline) for card in scene.cards])


def sure_faces(scene, outline=lambda outline: outline):
    return [reading.face if reading.sure else None for reading in readings(scene, outline)]


def truth(scene):
    return [card.face for card in scene.cards]


def erased(*patches, deck=STANDARD):
    """A deck with bare paper over these (left, top, right, bottom) patches, in millimetres."""

    def draw(face, variant):
        card = deck(face, variant).copy()
        for left, top, right, bottom in np.multiply(patches, PIXELS_PER_MM):
            card[top:bottom, left:right] = PAPER[::-1]
        return card

    return draw


TOP_INDEX, BOTTOM_INDEX = (0, 0, 10, 22), (53, 66, 63, 88)


@pytest.mark.parametrize(
    "deck",
    [
        STANDARD,
        StandardCards(jumbo=True),
        StandardCards(four_corners=True),
        StandardCards(jumbo=True, four_corners=True),
        StandardCards(letters="1VDR", four_corners=True),
        StandardCards(letters="ABDK"),
        StandardCards(letters="ABVH"),
        StandardCards(letters="TBDK"),
    ],
    ids=["plain", "jumbo", "four corners", "jumbo in four corners", "French", "German", "Dutch", "T for the ace"],
)
@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.sweep
def test_reads_every_face_of_every_kind_of_deck(deck, mirrored):
    scene = photograph(EVERY_FACE, deck, "walnut", Shot(WIDE, mirrored=mirrored))
    assert sure_faces(scene) == truth(scene)


@pytest.mark.parametrize(
    ("table", "shot"),
    [
        ("white", Shot(WIDE, tilt=45)),
        ("gingham", Shot((900, 1280), turn=90)),
        ("carpet", Shot(WIDE, turn=180, light=0.35, noise=3)),
        ("pine", Shot((800, 560), blur=0.8)),
        ("felt", Shot((2400, 1700))),
    ],
    ids=["slanted", "sideways", "dim", "small", "large"],
)
@pytest.mark.sweep
def test_reads_in_poor_photos(table, shot):
    scene = photograph(EVERY_FACE, STANDARD, table, shot, seed=1)
    assert sure_faces(scene) == truth(scene)


def test_reads_through_outlines_that_are_a_little_off():
    scene, chance = photograph(EVERY_FACE, shot=Shot(WIDE), seed=2), np.random.default_rng(0)
    assert sure_faces(scene, lambda outline: outline + chance.uniform(-4, 4, (4, 2)).astype(np.float32)) == truth(scene)


def test_reads_a_grey_picture():
    scene = photograph(EVERY_FACE, shot=Shot(WIDE))
    scene.picture[:] = cv2.cvtColor(scene.picture, cv2.COLOR_BGR2GRAY)[..., None]
    assert sure_faces(scene) == truth(scene)


def test_reads_pale_ink_on_black_cards():
    scene = photograph(tableau("A 2 6 9 10 J Q K"), lambda face, variant: 255 - STANDARD(face, variant), "pine")
    assert sure_faces(scene) == truth(scene)


def test_one_index_is_enough():
    scene = photograph(tableau("A 4 6 9 10 J Q K"), erased(BOTTOM_INDEX))
    assert sure_faces(scene) == truth(scene)


def test_a_hidden_pip_does_not_lower_the_number():
    scene = photograph(tableau("3 5 9"), erased((25, 36, 38, 52)))
    assert sure_faces(scene) == truth(scene)


def test_a_court_without_its_letters_is_not_sure():
    assert sure_faces(photograph(COURTS, erased(TOP_INDEX, BOTTOM_INDEX))) == [None] * 3


def test_pips_alone_make_no_playing_card():
    assert sure_faces(photograph(tableau("A 2 3 4 5 6"), erased(TOP_INDEX, BOTTOM_INDEX))) == [None] * 6


@pytest.mark.parametrize(("index", "middle"), [(Face.SIX, Face.NINE), (Face.JACK, Face.FOUR), (Face.TWO, Face.SEVEN)])
def test_an_index_that_the_pips_contradict_is_not_sure(index, middle):
    def misprint(_, variant):
        card, inside = STANDARD(index, variant).copy(), np.s_[:, 10 * PIXELS_PER_MM : -10 * PIXELS_PER_MM]
        card[inside] = STANDARD(middle, variant)[inside]
        return card

    assert sure_faces(photograph(tableau("A"), misprint)) == [None]


@pytest.mark.parametrize("blur", [1.3, 1.8, 2.5, 4])
@pytest.mark.sweep
def test_blur_makes_cards_unsure_and_never_wrong(blur):
    scene = photograph(EVERY_FACE, shot=Shot((800, 560), blur=blur), seed=3)
    assert all(read in (None, face) for read, face in zip(sure_faces(scene), truth(scene), strict=True))


def test_a_v_beside_an_a_may_be_french_or_dutch():
    scene = photograph(tableau("A 2 Q"), StandardCards(letters="ABVH"))
    assert sure_faces(scene) == [Face.ONE, Face.TWO, None]


def test_the_language_holds_for_one_picture_and_no_longer():
    deck = StandardDeck()
    dutch, french = (photograph(COURTS, StandardCards(letters=letters)) for letters in ("ABVH", "1VDR"))
    deck.read(dutch.picture, [dutch.cards[2].outline])
    assert deck.read(dutch.picture, [dutch.cards[1].outline])[0].face is Face.QUEEN
    assert deck.read(french.picture, [french.cards[0].outline])[0].face is Face.JACK


def test_a_star_in_the_corners_is_a_joker():
    def starred(face, variant):
        card = erased((0, 0, 10, 40), (53, 48, 63, 88))(face, variant)
        turn = np.arange(10) * np.pi / 5
        star = np.column_stack([np.sin(turn), -np.cos(turn)]) * np.tile([24, 10], 5)[:, None] + 42
        return cv2.fillPoly(card, [np.int32(star), np.int32(card.shape[1::-1] - star)], (30, 30, 30))

    assert sure_faces(photograph(tableau("joker"), starred)) == [Face.JOKER]


@pytest.mark.parametrize(
    "misframed",
    [
        lambda outline: np.roll(outline, 1, axis=0),
        lambda outline: outline + (outline.mean(axis=0) - outline) * np.float32(0.3),
        lambda outline: np.array(
            [outline[1], (outline[1] + outline[2]) / 2, (outline[0] + outline[3]) / 2, outline[0]]
        ),
    ],
    ids=["turned", "inner frame", "half"],
)
@pytest.mark.sweep
def test_the_true_outline_scores_best(misframed):
    scene = photograph(tableau("A 2 4 7 10 J Q K"))
    pairs = zip(readings(scene), readings(scene, misframed), strict=True)
    assert all(true.score > rival.score + 0.1 for true, rival in pairs)


@pytest.mark.parametrize("table", ["felt", "walnut", "pine", "carpet", "white", "gingham"])
@pytest.mark.sweep
def test_bare_table_is_no_card(table):
    outlines = [card.outline for card in photograph(EVERY_FACE).cards]
    seen = StandardDeck().read(photograph([], table=table).picture, outlines)
    assert not any(reading.sure for reading in seen)
    assert max(reading.score for reading in seen) < 0.3


def test_cards_of_a_number_deck_are_neither_misread_nor_face_down():
    scene = photograph(tableau("1 2 3 4 5 6 7 8 9 10"), NumberCards())
    assert all(read in (None, face) for read, face in zip(sure_faces(scene), NUMBERS, strict=True))


@pytest.mark.parametrize(
    "corners",
    [[[5, 5]] * 4, [[0, 0], [9, 0], [18, 0], [27, 0]], [[-900, -900], [-800, -900], [-800, -760], [-900, -760]]],
    ids=["a point", "a line", "outside the picture"],
)
def test_a_senseless_outline_gets_no_face(corners):
    (reading,) = StandardDeck().read(photograph(COURTS).picture, [np.float32(corners)])
    assert (reading.face, reading.sure) == (None, False)


def domino(card):
    for x, y in [(x, y) for x in (95, 283) for y in (110, 264, 418)]:
        cv2.circle(card, (x, y), 28, (20, 20, 20), cv2.FILLED)


def three_diamonds(card):
    for x in (80, 189, 298):
        cv2.fillPoly(card, [np.int32([[x, 75], [x + 42, 264], [x, 453], [x - 42, 264]])], (40, 30, 200))


def shopping_list(card):
    for line, words in enumerate(["7 eggs", "Rice", "2 limes", "Jam"]):
        cv2.putText(card, words, (30, 80 + 120 * line), cv2.FONT_HERSHEY_SIMPLEX, 1.8, (20, 20, 20), 4)


@pytest.mark.parametrize("draw", [domino, three_diamonds, shopping_list])
def test_other_things_of_a_cards_shape_get_no_face(draw):
    card = np.full((528, 378, 3), 240, np.uint8)
    draw(card)
    assert sure_faces(photograph(tableau("A A A"), lambda face, variant: card)) == [None] * 3
