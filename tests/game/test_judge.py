import pytest

from companion.game import Doubt, Face, Refusal, Rules, Verdict, judge, parse_cards
from tests.games import rules_with


@pytest.mark.parametrize(
    ("cards", "rules", "reasons"),
    [
        ("A 2 3 4 5 6 7 8 9 10", Rules(), []),
        ("1 J 3", Rules(), []),
        ("K joker", Rules.of("kings"), []),
        ("1 2 ?", Rules(), ["Slot 3 is still face down."]),
        ("- 2", Rules(), ["Slot 1 is empty."]),
        ("2 1", Rules(), ["Slot 1 has a 2, and needs the 1.", "Slot 2 has a 1, and needs the 2."]),
        ("8", Rules(), ["Slot 1 has an 8, and needs the 1."]),
        ("1 2 W", Rules.of("regal"), ["Slot 3 has a wild, and these rules need the real 3."]),
        ("1 G", Rules.of("regal"), ["Slot 2 has a Garbage card, and needs the 2."]),
        ("J", Rules.of("numbers"), ["Slot 1 has a jack, which is garbage under these rules, and needs the 1."]),
        ("1 J", rules_with(wild_finish="except-last"), []),
        ("J", rules_with(wild_finish="except-last"), ["Slot 1 has a wild, and the last round needs the real 1."]),
        (
            "1 J",
            rules_with(wild_finish="except-last", finish=2),
            ["Slot 2 has a wild, and the last round needs the real 2."],
        ),
    ],
)
def test_faults_have_reasons(cards, rules, reasons):
    judgement = judge(parse_cards(cards), rules)
    assert [slot.why for slot in judgement.faults] == reasons
    assert judgement.verdict is (Verdict.INCOMPLETE if reasons else Verdict.COMPLETE)


def test_a_guess_never_passes_or_fails_a_slot():
    assert judge([Face.ONE, Doubt("Glare.", Face.TWO)], Rules()).verdict is Verdict.UNSURE
    assert judge([Face.ONE, Doubt("Glare.", Face.NINE)], Rules()).verdict is Verdict.UNSURE
    assert judge([Face.BACK, Doubt("Glare.")], Rules()).verdict is Verdict.INCOMPLETE


def test_slots_left_unnamed_are_empty():
    assert [slot.slot for slot in judge(parse_cards("1 2"), Rules(), 4).faults] == [3, 4]


@pytest.mark.parametrize(("cards", "size"), [("1 2 3", 2), ("1 " * 11, None), ("", None), ("1", 0)])
def test_an_impossible_size_is_refused(cards, size):
    with pytest.raises(Refusal, match="tableau"):
        judge(parse_cards(cards), Rules(), size)
