import cv2
import numpy as np
import pytest

from companion.game import Face, Rules, Verdict
from companion.vision import verify
from companion.vision.faces.numbers import NumberDeck
from sample_photos.ink import BLACK, PAPER, Card
from sample_photos.number_cards import NumberCards
from sample_photos.standard_cards import StandardCards
from tests.vision.numbers.styles import ALL_TEN, STYLES, Style, X, Y, alone, photo

REGAL = Rules.of("regal")


def sure_of(card):
    reading = alone(NumberDeck(), card)
    return reading.face if reading.sure else None


def either_way_up(card):
    return [sure_of(card), sure_of(card[::-1, ::-1])]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("turn", [0, 180])
@pytest.mark.sweep
def test_a_whole_tableau_is_complete(style, turn):
    judgement = verify(photo(ALL_TEN, STYLES[style], seed=turn, turn=turn), NumberDeck(), REGAL, 10).judgement
    assert [slot.face for slot in judgement.slots] == ALL_TEN.split()
    assert judgement.verdict is Verdict.COMPLETE


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.sweep
def test_faults_are_blamed_on_their_slots(style):
    judgement = verify(photo("10 2 W 4 G 9 7 ? 6 1", STYLES[style], table="felt"), NumberDeck(), REGAL, 10).judgement
    assert judgement.verdict is Verdict.INCOMPLETE
    faults = {slot.slot: slot.face for slot in judgement.faults}
    assert faults == {1: "10", 3: "WILD", 5: "GARBAGE", 6: "9", 8: "BACK", 9: "6", 10: "1"}


def test_a_mirroring_camera_is_read():
    judgement = verify(photo(ALL_TEN, NumberCards(), mirrored=True), NumberDeck(), REGAL, 10).judgement
    assert judgement.verdict is Verdict.COMPLETE


@pytest.mark.parametrize("face", [Face.SIX, Face.NINE])
@pytest.mark.parametrize("mark", ["bar", "dot", "name", "logo", "index"])
def test_six_and_nine_are_told_apart_by_whatever_the_card_has(face, mark):
    assert either_way_up(Style(index=mark == "index", mark=mark)(face)) == [face, face]


@pytest.mark.parametrize("face", [Face.SIX, Face.NINE])
def test_a_bare_six_or_nine_is_unsure(face):
    assert either_way_up(Style(index=False, mark="")(face)) == [None, None]


@pytest.mark.parametrize("text", ["0", "11", "12", "20", "+2", "+4", "S", "G", "B", "R", "?", "SKIP"])
@pytest.mark.parametrize("centre", ["numeral", "doodle"])
@pytest.mark.sweep
def test_other_print_is_never_a_number(text, centre):
    assert either_way_up(Style(centre=centre).printed(text)) == [None, None]


@pytest.mark.parametrize("face", [Face.SIX, Face.NINE])
def test_an_underlined_numeral_on_its_side_is_not_a_ten(face):
    assert either_way_up(np.rot90(Style()(face))) == [None, None]


@pytest.mark.parametrize("blur", [2, 3, 4, 5])
def test_the_letters_of_a_blurred_word_are_not_numerals(blur):
    assert sure_of(cv2.GaussianBlur(NumberCards()(Face.GARBAGE), (0, 0), blur)) in (Face.GARBAGE, None)


def test_pictures_are_unsure():
    pictures = Style(centre="doodle", index=False, mark="")
    assert {sure_of(pictures.printed(str(seed), seed)) for seed in range(40)} == {None}


@pytest.mark.parametrize("face", [Face.JACK, Face.QUEEN, Face.KING, Face.JOKER])
def test_a_court_card_is_neither_a_number_nor_a_back(face):
    assert sure_of(StandardCards()(face, 0)) is None


@pytest.mark.parametrize(("word", "face"), [("WILD", "WILD"), ("Wild!", "WILD"), ("GARBAGE", "GARBAGE")])
@pytest.mark.parametrize("quarter_turns", range(4))
def test_words_are_read_across_and_along_the_card(word, face, quarter_turns):
    card = Card()
    card.write(word, X, Y, 10, 50, BLACK)
    picture = card.picture().copy()
    middle = picture[75:453]
    middle[:] = np.rot90(middle, quarter_turns).copy()
    assert sure_of(picture) == face


def test_the_name_of_the_game_on_a_number_card_leaves_it_a_number():
    assert sure_of(Style(mark="logo", centre="doodle")(Face.FOUR)) is Face.FOUR


def test_a_wild_that_also_shows_a_numeral_is_not_that_number():
    card = Card(BLACK)
    card.write("WILD", X, Y, 12, 50, PAPER)
    for _ in range(2):
        card.write("4", 11, 12, 10, 10, PAPER)
        card.turn()
    assert sure_of(card.picture()) is None


def test_numerals_that_disagree_are_unsure():
    card = Style()(Face.THREE).copy()
    card[150:380] = Style()(Face.EIGHT)[150:380]
    assert sure_of(card) is None


@pytest.mark.parametrize("grey", [0, 128, 255])
def test_a_blank_has_no_face(grey):
    assert alone(NumberDeck(), np.full((140, 100, 3), grey, np.uint8)).face is None
