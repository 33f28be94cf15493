"""Where the commands and the board must agree."""

import pytest


def test_undoing_a_rematch_goes_back_and_leaves_nothing(garbage):
    garbage("new", "Ada", "Bo", "--set", "start=1"), garbage("win", "Bo")
    for _ in range(2):
        assert garbage("rematch", "--json").json["game"] == 2
        assert garbage("undo", "--json").json["winners"] == ["Bo"]
    assert [game["game"] for game in garbage("games", "--json").json["games"]] == [1]
    assert garbage("redo", "--json").json["game"] == 2


def test_the_game_may_be_named_in_front_of_the_command(garbage):
    garbage("new", "Ada", "Sam", "--rules", "regal"), garbage("new", "Cy", "Di", "--rules", "standard")
    assert garbage("--game", 1, "win", "Sam", "--json").json["leaders"] == ["Sam"]
    assert garbage("status", "--json").json["game"] == 2
    assert (garbage("--game", 1, "check", "1", "W").status, garbage("check", "1", "J").status) == (1, 0)
    refused = garbage("--game", 1, "export")
    assert (refused.status, refused.out) == (2, "")
    assert "takes no --game" in refused.err


def test_a_win_for_a_named_deal_counts_once(garbage):
    garbage("new", "Ada", "Bo")
    assert [garbage("win", "Bo", "--deal", 1, "--json").json["deal"] for _ in range(2)] == [2, 2]
    assert [garbage("win", "Ada", "--deal", deal).status for deal in (0, 1, 3, 2)] == [2, 2, 2, 0]


@pytest.mark.parametrize(
    "words", [("check", "1", "J"), ("move", "K", "--tableau", "? ?"), ("rules", "is a king wild?"), ("rules",)]
)
def test_a_line_says_when_the_finished_game_would_rule_otherwise(garbage, words):
    garbage("new", "Ada", "Bo", "--rules", "kings", "--set", "start=1"), garbage("win", "Bo")
    assert "--game 1, or --rules kings --set start=1." in garbage(*words).out
    answer = garbage(*words, "--json").json
    assert answer.pop("note").startswith("Game 1, just finished, would rule otherwise.")
    assert answer == garbage(*words, "--json", "--rules", "standard").json
    assert "note" not in garbage(*words, "--json", "--game", 1).json


def test_no_line_when_it_would_rule_the_same(garbage):
    garbage("new", "Ada", "Bo", "--rules", "kings", "--set", "start=1"), garbage("win", "Bo")
    assert "note" not in garbage("check", "1", "2", "--json").json
