import pytest

from companion.game.looks import Animal
from companion.tui.widgets.animals import ANIMAL_ROWS, ANIMAL_WIDTH, animal_picture
from companion.tui.widgets.big_text import big_letters, big_number, ten_width
from companion.tui.widgets.font import pixels_of

ALPHABETS = [
    "abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïñòóôõöøùúûüýþðßœłąęćčďěőűşșğžėāệơ",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѕ",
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


def test_the_measured_ten_is_the_drawn_one():
    for rows in range(3, 19):
        for width in range(4, 40, 3):
            assert ten_width(width, rows) == max(map(len, big_number(10, width, rows)), default=0)


def test_the_animals_differ_and_fill_one_frame():
    pictures = {tuple(animal_picture(animal)) for animal in Animal}
    assert len(pictures) == len(Animal)
    assert {(len(picture), *set(map(len, picture))) for picture in pictures} == {(ANIMAL_ROWS, ANIMAL_WIDTH)}
