import pytest

from companion.game.looks import Animal
from companion.game.players import telling_word
from companion.tui.widgets.animals import ANIMAL_ROWS, ANIMAL_WIDTH, animal_picture
from companion.tui.widgets.big_text import big_letters, big_number, ten_width
from companion.tui.widgets.font import pixels_of

ALPHABETS = [
    "abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïñòóôõöøùúûüýþðßœłąęćčďěőűşșğžėāệơŋŧɛɔ",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѕһҳҷ",
    "αβγδεζηθικλμνξοπρστυφχψω",
]


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_every_letter_has_a_shape_of_its_own(alphabet):
    shapes = [tuple(pixels_of(letter)) for letter in alphabet]
    assert all(len(set(map(len, shape))) == 1 for shape in shapes)
    assert len(set(shapes)) == len(alphabet)


def test_greek_capitals_drop_the_stress_and_other_scripts_fall_back():
    assert pixels_of("Σοφία") == pixels_of("ΣΟΦΙΑ")
    assert [big_letters(name, 80, 10) for name in ("小明", "ليلى", "Mia 🦄")] == [[], [], []]


def test_a_name_is_condensed_before_it_falls_back():
    assert [bool(big_letters("François", width, 5)) for width in (36, 30, 20)] == [True, True, False]


@pytest.mark.parametrize("name", ["Nguyễn", "Hồng", "Tuấn", "Nhật", "Józefą", "Sam (B)"])
def test_accents_above_and_below_fit_the_rows_that_a_panel_has(name):
    assert big_letters(name, 36, 5)


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Grandma Josephine", "grandma Joanna", "Aunt Liz"], ["Josephine", "Joanna", "Aunt"]),
        (["🦄 Mia", "Leo 🐶", "Christopher B"], ["Mia", "Leo", "Christopher"]),
        (["Mia 🦄", "Mia 🐶", "Mia"], ["Mia 🦄", "Mia 🐶", "Mia"]),
    ],
)
def test_one_word_stands_for_a_name_only_if_it_is_nobody_elses(names, words):
    assert [telling_word(name, names) for name in names] == words


def test_the_measured_ten_is_the_drawn_one():
    for rows in range(3, 19):
        for width in range(4, 40, 3):
            assert ten_width(width, rows) == max(map(len, big_number(10, width, rows)), default=0)


def test_the_animals_differ_and_fill_one_frame():
    pictures = {tuple(animal_picture(animal)) for animal in Animal}
    assert len(pictures) == len(Animal)
    assert {(len(picture), *set(map(len, picture))) for picture in pictures} == {(ANIMAL_ROWS, ANIMAL_WIDTH)}
