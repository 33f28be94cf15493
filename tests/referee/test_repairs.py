import pytest

from companion.game import Rules, judge, parse_cards
from companion.referee import repair


@pytest.mark.parametrize(
    ("cards", "told"),
    [
        ("1 3 2 4", "Only the order is wrong"),
        ("1 4 3 ?", "Move the 4 to slot 4, and the card from there to slot 2."),
        ("1 4 3 4", "Discard it, fill slot 2"),
        ("1 9 3 4", "Discard it, fill slot 2"),
        ("1 2 G 4", "Discard it, fill slot 3"),
        ("1 2 W 4", "until the real 3 replaces the wild"),
        ("1 ? 3 4", "A hidden card counts only"),
        ("- 2 3 4", "Fill slot 1 face down"),
    ],
)
def test_each_fault_has_its_repair(cards, told):
    assert told in repair(judge(parse_cards(cards), Rules.of("regal")))


def test_a_complete_tableau_needs_none():
    assert repair(judge(parse_cards("1 2"), Rules())) is None
