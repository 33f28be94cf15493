import pytest

from companion.game import Face, Refusal, parse_cards
from companion.game.cards import parse_card
from companion.game.text import plain_text, text_key


@pytest.mark.parametrize(
    "typed",
    [
        "1 2 J ? - 10",
        "a,2,j,?,-,t",
        "Ace; two; jack; face down; empty; TEN.",
        "A♠️/2h/J♦/?/–/10S",
        "\ufeffAs\r\n2d\r\nJc\r\nBACK\r\n-\r\nTh\r\n",
        "ace of spades, 2 of hearts, Jack of clubs, ?, -, 10",
        "１，２，Ｊ，？，－，１０",
        '["1", "2", "J", "?", "-", "10"]',
    ],
)
def test_cards_are_read_however_they_are_typed(typed):
    assert parse_cards(typed) == [Face.ONE, Face.TWO, Face.JACK, Face.BACK, None, Face.TEN]


def test_every_face_reads_back_from_its_own_name():
    assert parse_cards(" ".join(Face)) == list(Face)
    assert parse_cards("w G ???") == [Face.WILD, Face.GARBAGE, *[Face.BACK] * 3]


@pytest.mark.parametrize("word", ["11", "0", "x", "1-2", "?h", "s", "2.5"])
def test_an_unknown_card_is_named(word):
    with pytest.raises(Refusal, match="is not a card") as refusal:
        parse_cards(f"1 {word} 3")
    assert word in refusal.value.problem


def test_a_huge_list_is_refused_unread():
    with pytest.raises(Refusal, match="10,000 characters"):
        parse_cards("1 " * 100_000)


@pytest.mark.parametrize("typed", ["", "1 2", "-"])
def test_one_card_means_one(typed):
    with pytest.raises(Refusal, match="not one card"):
        parse_card(typed)


def test_text_loses_what_a_terminal_would_obey():
    assert plain_text("\x1b[31mA\x1b]0;title\x07da\u202e\x00 \t\n Lee\x9b ") == "Ada Lee"
    assert plain_text("👩\u200d👧 Bob [/x]") == "👩\u200d👧 Bob [/x]"


@pytest.mark.parametrize(
    ("one", "other"), [("Zoë", "ZOE\u0308"), ("Straße", "STRASSE"), ("O’Hara", "o'hara "), ("Ｂｏ", "bo")]
)
def test_names_match_in_any_case_or_form(one, other):
    assert text_key(one) == text_key(other)
    assert text_key(one) != text_key(other + "x")


@pytest.mark.parametrize(
    "typed",
    [
        "\u200e1 \u200f2 \u202a10\u202c \u2066J\u2069",
        "1\u00ad 2\u2060 1\u200d0 J\ufe0f",
        "1\u28002\u316410\u200bJ\U000e0100",
        "١، ٢، ١٠، J",
        "۱ ۲ ۱۰ J",
        "१ २ १०h J",
        "１ ２ １０ Ｊ",
        "1\ufe0f\u20e3 2\ufe0f\u20e3 10 J",
    ],
)
def test_invisible_characters_and_other_scripts_digits_do_not_spoil_cards(typed):
    assert parse_cards(typed) == [Face.ONE, Face.TWO, Face.TEN, Face.JACK]
