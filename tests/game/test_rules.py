import pytest

from companion.game import Preset, Refusal, Rules, with_switches
from companion.game.switches import SWITCHES, house_switches, parse_switches, switch_values
from tests.games import rules_with


@pytest.mark.parametrize(
    ("preset", "wild", "wild_finish", "last_turn", "first_discard", "players"),
    [
        ("regal", "WILD", "never", "no", "no", 4),
        ("standard", "J", "always", "no", "no", 8),
        ("kings", "K,JOKER", "always", "yes", "yes", 8),
        ("numbers", "none", "always", "no", "no", 8),
    ],
)
def test_presets(preset, wild, wild_finish, last_turn, first_discard, players):
    rules = Rules.of(f" {preset.upper()} ")
    assert rules.max_players == players
    assert switch_values(rules) == {
        "wild": wild,
        "wild-finish": wild_finish,
        "wild-move": "yes",
        "last-turn": last_turn,
        "first-discard": first_discard,
        "opener": "winner",
        "tie": "shared",
        "start": "10",
        "finish": "1",
    }


def test_packs():
    assert [Rules().packs(players) for players in range(2, 9)] == [1, 2, 2, 3, 3, 4, 4]
    assert Rules.of("regal").packs_in_words(4) == "1 box of Regal's cards"
    assert Rules.of("kings").packs_in_words(3) == "2 standard packs, jokers in"


@pytest.mark.parametrize("switch", SWITCHES.values(), ids=SWITCHES)
def test_every_choice_can_be_set_and_read_back(switch):
    for value, words in switch.choices.items():
        rules = with_switches(Rules(), {switch.key: value})
        assert (switch.value(rules), switch.answer(rules)) == (value, words)


def test_switches_are_read_however_they_are_typed():
    typed = parse_switches(["Wild_Finish = Except last", "WILD=king, Joker q", "last-turn=TRUE", "tie=playoff"])
    assert house_switches(with_switches(Rules(), typed)) == {
        "wild": "Q,K,JOKER",
        "wild-finish": "except-last",
        "last-turn": "yes",
        "tie": "play-off",
    }


def test_the_order_of_switches_does_not_matter():
    rules = rules_with("regal", wild_move="no", wild_finish="always")
    assert (rules.preset, rules.wild_move) == (Preset.REGAL, False)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("wild-finsh=never", "Did you mean wild-finish"),
        ("wild", "KEY=VALUE"),
        ("wild=7", "J, Q, K, JOKER and WILD"),
        ("wild=", "or say none"),
        ("start=11", "start cannot be"),
        ("start=-5", "start cannot be"),
        ("tie=maybe", "shared or play-off"),
        ("wild-move=no", "never be finished"),
        ("finish=9", "cannot start on 5 cards"),
    ],
)
def test_bad_switches_are_refused(setting, message):
    with pytest.raises(Refusal, match=message):
        with_switches(rules_with("regal", start=5), parse_switches([setting]))


def test_an_unknown_preset_gets_a_suggestion():
    with pytest.raises(Refusal, match="Did you mean regal"):
        Rules.of("regle")


def test_a_size_may_be_typed_in_any_script():
    assert with_switches(Rules(), {"start": "\u200f٥"}).start == 5
