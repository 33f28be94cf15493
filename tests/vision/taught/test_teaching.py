from concurrent.futures import ThreadPoolExecutor
from functools import cache

import cv2
import numpy as np
import pytest

from companion.game import Face, Refusal, Rules, Verdict
from companion.vision import open_deck, read_cards, verify
from companion.vision.teaching.course import Course
from companion.vision.teaching.lesson import add_card, cut_cards, faces_to_teach, learn, unlearn
from companion.vision.teaching.shelf import list_decks, load_deck
from sample_photos.ink import Card
from sample_photos.layouts import Laid, tableau
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import Shot, photograph
from sample_photos.standard_cards import StandardCards
from tests.vision.numbers.styles import ALL_TEN, SIGNS, STYLES, Style, alone, photo

REGAL = Rules.of("regal")
PLAIN = NumberCards()


def in_colour(deck, variant):
    return lambda face, _: deck(face, variant)


def cut(picture, faces):
    return cut_cards([("the photo", picture)], faces_to_teach(faces))


@cache
def ten_cards(deck):
    """All in one colour."""
    return cut(photo(ALL_TEN, in_colour(deck, 0)), ALL_TEN)


def sure_faces(picture, deck):
    return [card.face if card.sure else None for card in sorted(read_cards(picture, deck), key=lambda c: c.centre[0])]


@pytest.mark.parametrize(
    "deck", [SIGNS, Style(signs=True, mark="", centre="doodle")], ids=["signs", "signs and pictures"]
)
@pytest.mark.sweep
def test_a_deck_that_cannot_be_read_is_read_in_every_colour_once_taught(tmp_path, deck):
    other_colours = photo(ALL_TEN, deck, seed=4, table="felt", turn=180, tilt=25)
    assert verify(other_colours, open_deck("regal", tmp_path), REGAL, 10).judgement.verdict is Verdict.UNSURE
    assert learn("Signs", tmp_path, ten_cards(deck)).warnings == ()
    taught = open_deck("signs", tmp_path)
    assert verify(other_colours, taught, REGAL, 10).judgement.verdict is Verdict.COMPLETE
    swapped = verify(photo("1 2 4 3 5 6 7 8 9 10", deck, seed=5), taught, REGAL, 10).judgement
    assert [slot.slot for slot in swapped.faults] == [3, 4]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.sweep
def test_teaching_a_readable_deck_keeps_it_readable(tmp_path, style):
    assert learn("Ours", tmp_path, ten_cards(STYLES[style])).warnings == ()
    judgement = verify(photo(ALL_TEN, STYLES[style], seed=2), open_deck("Ours", tmp_path), REGAL, 10).judgement
    assert judgement.verdict is Verdict.COMPLETE


@pytest.mark.slow
def test_a_picture_that_goes_with_the_colour_does_not_outvote_the_index(tmp_path):
    deck = Style(centre="mascot", mark="")
    lesson = photo(ALL_TEN, lambda face, _: deck(face, {"8": 1, "6": 2, "3": 3}.get(face, 0)))
    learn("Mascots", tmp_path, cut(lesson, ALL_TEN))
    taught = open_deck("Mascots", tmp_path)
    for colour in (1, 2, 3):
        assert sure_faces(photo("3 5 6 8 9", in_colour(deck, colour)), taught) == ["3", "5", "6", "8", "9"]


def test_a_taught_deck_is_read_in_a_mirror(tmp_path):
    learn("Signs", tmp_path, ten_cards(SIGNS))
    judgement = verify(photo(ALL_TEN, SIGNS, seed=1, mirrored=True), open_deck("Signs", tmp_path), REGAL, 10).judgement
    assert judgement.verdict is Verdict.COMPLETE


def test_an_untaught_face_is_not_taken_for_its_nearest_example(tmp_path):
    learn("Half", tmp_path, ten_cards(SIGNS)[:5])
    assert sure_faces(photo("4 6 7 8 9", SIGNS), open_deck("Half", tmp_path)) == ["4", None, None, None, None]


def test_a_taught_six_does_not_make_every_nine_a_six(tmp_path):
    deck = NumberCards(on_white=True, underlined=False)
    learn("regal", tmp_path, cut(photo("6", deck), "6"))
    assert sure_faces(photo("9 6 9", deck, turn=180), open_deck("regal", tmp_path)) == ["9", "6", "9"]


def test_taught_faces_outrank_the_built_in_ones_which_read_the_rest(tmp_path):
    lesson = learn("regal", tmp_path, cut(photo("7", in_colour(PLAIN, 0)), "W"))
    assert lesson.warnings == ("I take your word for it, but the Wild card seems to show a 7.",)
    assert sure_faces(photo("7 1 G", in_colour(PLAIN, 1)), open_deck("regal", tmp_path)) == ["WILD", "1", "GARBAGE"]


@pytest.mark.slow
def test_a_standard_deck_taught_in_one_suit_is_read_in_all(tmp_path):
    standard = StandardCards()
    learn("Grandma's", tmp_path, ten_cards(standard))
    assert load_deck("Grandma's", tmp_path).extends == "standard"
    picture = photo("1 2 J 4 5 6 7 8 9 10", standard, seed=3)
    assert verify(picture, open_deck("Grandma's", tmp_path), Rules(), 10).judgement.verdict is Verdict.COMPLETE


def test_a_correction_is_read_from_then_on(tmp_path):
    scene = photograph(tableau("1 2 3"), SIGNS)
    assert add_card("regal", tmp_path, scene.picture, scene.cards[1].outline, Face.TWO).known == {Face.TWO: 1}
    assert sure_faces(photo("1 2 3", SIGNS, seed=9), open_deck("regal", tmp_path)) == [None, "2", None]


def test_look_alikes_are_warned_of_and_stay_unsure(tmp_path):
    bare = Style(signs=True, mark="")
    lesson = learn("Twins", tmp_path, cut(photo("3 3 5", bare), "3 8 5"))
    assert lesson.warnings == ("These look alike, so I may not tell them apart: the 3 and the 8.",)
    deck = open_deck("Twins", tmp_path)
    assert (alone(deck, bare(Face.THREE, 3)).sure, alone(deck, bare(Face.FIVE, 3)).sure) == (False, True)


@pytest.mark.slow
def test_the_same_photo_again_corrects_its_names(tmp_path):
    picture = photo("1 2", SIGNS)
    learn("Ours", tmp_path, cut(picture, "1 3"))
    lesson = learn("Ours", tmp_path, cut(picture, "1 2"))
    assert lesson.known == {Face.ONE: 1, Face.TWO: 1}
    assert "the 3 is now a 2" in lesson.warnings[0]


@pytest.mark.parametrize("turn", [-25, 0, 25])
@pytest.mark.sweep
def test_reading_order_follows_sloping_rows(tmp_path, turn):
    assert learn("Ours", tmp_path, cut(photo("1 2 3 4 5 6 7", PLAIN, turn=turn), "1 2 3 4 5 6 7")).warnings == ()


def test_a_card_at_the_edge_counts_and_parts_of_cards_do_not(tmp_path):
    scene = photograph(tableau("1 2 3", mess=0), PLAIN, "felt", Shot(tilt=0))
    (left, top), (right, bottom) = scene.cards[1].outline.min(axis=0), scene.cards[1].outline.max(axis=0)
    margin = 0.75 * (right - left)
    close_up = scene.picture[int(top) - 40 : int(bottom) + 2, int(left - margin) : int(right + margin)]
    assert learn("Ours", tmp_path, cut(close_up, "2")).warnings == ()


@pytest.mark.parametrize("turn", [0, 35, 100])
@pytest.mark.sweep
def test_a_tight_close_up_of_an_unreadable_card_is_that_card(tmp_path, turn):
    learn("Ours", tmp_path, cut(photo("4", SIGNS, table="pine", frame=(320, 320), fill=0.75, turn=turn), "4"))
    assert sure_faces(photo("4 5", SIGNS), open_deck("Ours", tmp_path)) == ["4", None]


def test_a_close_up_that_the_reader_misses_is_taught_all_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.vision.teaching.lesson.whole_cards", lambda _: [])
    learn("Ours", tmp_path, cut(photo("4", SIGNS, frame=(640, 480), fill=0.6), "4"))
    assert sure_faces(photo("4 5", SIGNS), open_deck("Ours", tmp_path)) == ["4", None]
    with pytest.raises(Refusal, match="I found no"):
        cut(photograph([], table="pine").picture, "4")


def test_a_pale_picture_on_a_dark_card_is_not_taken_for_the_card(tmp_path):
    learn("Ours", tmp_path, cut(photo("G", PLAIN), "J"))
    assert alone(open_deck("Ours", tmp_path), PLAIN(Face.GARBAGE)).face is Face.JACK


@pytest.mark.parametrize(
    ("picture", "faces", "reason"),
    [
        (lambda: np.full((480, 640, 3), 200, np.uint8), "1", "looks blank"),
        (lambda: np.zeros((1, 1, 3), np.uint8), "1", "looks blank"),
        (lambda: photo("1", lambda *_: Card().picture(), table="felt"), "1", "looks blank"),
        (lambda: photo("1", lambda *_: Card().picture(), table="felt"), "back", "looks blank"),
        (lambda: photo(ALL_TEN, PLAIN, blur=4.5), ALL_TEN, "blurred"),
        (lambda: photo(ALL_TEN, PLAIN, blur=14), ALL_TEN, "blurred"),
        (lambda: cv2.blur(photo("1 2 3", PLAIN), (31, 1)), "1 2 3", "blurred"),
        (lambda: photo("1 2 3", PLAIN), "1 2", "You named 2 cards, but I found 3 in the photo"),
        (lambda: photo("1 2 3", PLAIN), "1 2 3 4", "You named 4 cards, but I found 3 in the photo"),
        (lambda: photo("1 2 3", PLAIN, frame=(640, 480), fill=0.27), "1 2 3", "too small"),
    ],
)
def test_a_bad_picture_is_refused_with_its_reason(picture, faces, reason):
    with pytest.raises(Refusal, match=reason):
        cut(picture(), faces)


@pytest.mark.slow
def test_a_soft_webcam_picture_and_a_plain_coloured_back_will_do():
    assert len(cut(photo(ALL_TEN, PLAIN, blur=1.8), ALL_TEN)) == 10
    assert len(cut(photo("?", lambda *_: Card((200, 30, 40)).picture(), table="felt"), "back")) == 1


def test_lessons_at_the_same_time_all_count(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda card: learn("Ours", tmp_path, [card], extends="regal"), ten_cards(SIGNS)[:4]))
    assert set(list_decks(tmp_path)[-1].taught) == {"1", "2", "3", "4"}


@pytest.mark.parametrize("shot", [{"turn": 0}, {"turn": 180}, {"turn": 90}, {"mirrored": True}])
@pytest.mark.sweep
def test_the_course_numbers_a_tableau_from_any_side(shot):
    scene = photograph(tableau(ALL_TEN), PLAIN, "felt", Shot(frame=(1280, 960), **shot))
    found = Course("regal").look(scene.picture).outlines
    assert np.allclose([outline.mean(axis=0) for outline in found], [card.centre for card in scene.cards], atol=10)


@pytest.mark.slow
def test_the_course_leaves_out_cards_of_earlier_steps():
    course = Course("regal").take(photo(ALL_TEN, PLAIN))
    with pytest.raises(Refusal, match="no new card"):
        course.take(photo(ALL_TEN, PLAIN, seed=1))
    beside = photograph([*tableau(ALL_TEN), Laid(Face.WILD, 400, 50)], PLAIN, "walnut", seed=2).picture
    assert [card.face for card in course.take(beside).cards[10:]] == [Face.WILD]


def test_a_lesson_that_is_taken_back_leaves_the_earlier_ones(tmp_path):
    *nine, ten = ten_cards(PLAIN)
    learn("ours", tmp_path, nine)
    before = load_deck("ours", tmp_path)
    unlearn(learn("ours", tmp_path, [ten]), tmp_path)
    assert load_deck("ours", tmp_path) == before


@pytest.mark.sweep
@pytest.mark.parametrize("turn", [0, 180, 90])
def test_the_course_takes_ace_to_king_in_one_picture(turn):
    laid = [*tableau(ALL_TEN), *tableau("J Q K", at=(0, 204))]
    scene = photograph(laid, StandardCards(), "felt", Shot(frame=(1280, 1100), turn=turn))
    look, course = Course("standard").look(scene.picture), Course("standard").take(scene.picture)
    assert np.allclose([one.mean(axis=0) for one in look.outlines], [card.centre for card in scene.cards], atol=10)
    assert [card.face for card in course.cards] == [card.face for card in laid]
    assert (course.step.name, course.warnings) == ("Joker", ())


def test_a_run_of_faces_can_be_shortened():
    assert faces_to_teach("Ace to King, back") == faces_to_teach(f"{ALL_TEN} J Q K back")
    for typed in ("king to ace", "1 to wild", "back to 3"):
        with pytest.raises(Refusal, match="no run"):
            faces_to_teach(typed)
