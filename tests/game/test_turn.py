import pytest

from companion.game import Refusal, Rules, parse_cards, with_switches
from companion.game.cards import parse_card
from companion.game.turn import Reason, rule_on


def move(card, tableau, preset="standard", **switches):
    return rule_on(parse_card(card), parse_cards(tableau), with_switches(Rules.of(preset), switches))


@pytest.mark.parametrize(
    ("card", "tableau", "preset", "slots", "reason"),
    [
        ("3", "? ? ? ?", "standard", (3,), Reason.OWN_SLOT),
        ("A", "?", "regal", (1,), Reason.OWN_SLOT),
        ("3", "? ? 3 ?", "standard", (), Reason.DUPLICATE),
        ("5", "? ? ? ?", "standard", (), Reason.TOO_HIGH),
        ("2", "? J ? ?", "standard", (2,), Reason.DISPLACES_WILD),
        ("J", "1 ? J ?", "standard", (2, 4), Reason.WILD),
        ("J", "1 ? K ?", "kings", (), Reason.GARBAGE),
        ("joker", "? ?", "kings", (1, 2), Reason.WILD),
        ("joker", "? ?", "standard", (), Reason.GARBAGE),
        ("G", "? ?", "regal", (), Reason.GARBAGE),
        ("W", "1 W", "regal", (), Reason.NO_ROOM),
        ("J", "? ?", "numbers", (), Reason.GARBAGE),
    ],
)
def test_where_a_card_may_go(card, tableau, preset, slots, reason):
    ruled = move(card, tableau, preset)
    assert (ruled.slots, ruled.reason) == (slots, reason)
    assert ruled.ends_turn is not ruled.may_take
    assert ("the turn ends" in ruled.why) == (not slots)


def test_a_wild_that_does_not_move_blocks_its_number():
    assert move("2", "? J ?", wild_move="no").reason is Reason.WILD_STAYS


def test_a_displaced_wild_is_played_again_or_discarded():
    assert move("2", "? W ?", "regal").why.endswith("Play the wild again at once, in slot 1 or 3.")
    assert move("2", "W W 3", "regal").why.endswith("so discard it.")


def test_only_a_tableau_that_the_judge_passes_is_finished():
    assert move("J", "1 ?").finishes
    assert not move("W", "1 ?", "regal").finishes
    assert move("2", "1 W", "regal").why.endswith("That completes the tableau!")


def test_an_impossible_position_is_described():
    ruled = move("2", "1 7 Q -")
    assert ruled.slots == (2,)
    assert "The 7 in slot 2 does not belong there. The queen in slot 3 does not belong there." in ruled.why
    assert move("4", "1 7 Q -").why.startswith("The 4 goes in slot 4. No card lies there to lift.")
    assert move("9", "1 2").why.endswith("already complete.")


@pytest.mark.parametrize(("card", "tableau"), [("?", "? ?"), ("3", ""), ("3", "?" * 11)])
def test_refusals(card, tableau):
    with pytest.raises(Refusal):
        move(card, tableau)
