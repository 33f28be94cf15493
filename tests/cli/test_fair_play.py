"""Odds, head starts, looks, the series and honest records, as commands."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from companion.app.evening import series
from companion.game.clock import now

FORMATS = Path(__file__).parent.parent / "store" / "formats"


def looks(ran):
    return {player["name"]: f"{player['colour']} {player['animal']}" for player in ran.json["players"]}


def test_odds_answer_a_what_if_and_change_nothing(garbage):
    before = garbage("new", "Mia", "Leo", "--rules", "regal", "--json").json
    found = garbage("odds", "--start", "mia=8", "--json").json
    assert found == {
        "deals_left": pytest.approx(13.1, abs=0.2),
        "players": [
            {"name": "Mia", "chance": pytest.approx(0.72, abs=0.02)},
            {"name": "Leo", "chance": pytest.approx(0.28, abs=0.02)},
        ],
    }
    assert garbage("odds", "--json", "--start=Mia=8", "--game", 1).json == found
    assert garbage("odds", "--start", "Mia=8").out.endswith("About 13 deals to play.\n")
    assert garbage("status", "--json").json.items() <= before.items()


@pytest.mark.parametrize("words", [["--start", "Zed=3"], ["--start", "Mia=11"], ["--start", "Mia"], ["--start"], ["x"]])
def test_odds_refuse_bad_input(garbage, words):
    assert "No game is open" in garbage("odds").err
    garbage("new", "Mia", "Leo")
    ran = garbage("odds", *words)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)


def test_an_abandoned_game_has_no_winner_and_no_effect_until_it_is_undone(garbage):
    garbage("new", "Mia", "Leo")
    before = garbage("stats", "--json").json
    garbage("win", "Mia")
    garbage("win", "Leo")
    status = garbage("stop", "--abandon", "--json").json
    assert (status["over"], status["abandoned"], status["winners"]) == (True, True, [])
    assert garbage("stats", "--json").json == before
    assert "abandoned after 2 deals" in garbage("games").out
    assert garbage("win", "Mia").status == 2
    assert garbage("undo", "--json").json["over"] is False
    assert [player["deals_won"] for player in garbage("stats", "--json").json["players"]] == [1, 1]


def test_a_look_lasts_across_games_and_is_only_lent_when_two_clash(garbage):
    garbage("new", "Mia", "Leo")
    assert "Mia is now the red owl." in garbage("look", "mia", "Owl,", "RED").out
    assert "Did you mean purple?" in garbage("look", "Mia", "purpel").err
    garbage("new", "Ada", "Bo")
    garbage("look", "Ada", "red")
    ada = looks(garbage("status", "--json"))["Ada"]
    both = looks(garbage("new", "Leo", "Ada", "Mia", "--json"))
    assert (both["Leo"], both["Ada"], both["Mia"].split()[1]) == ("blue rabbit", ada, "owl")
    assert both["Mia"] != "red owl"
    garbage("new", "Leo", "Bo")
    assert looks(garbage("join", "Mia", "--json"))["Mia"] == "red owl"


def test_players_of_the_first_release_keep_the_look_of_their_last_game(garbage, home):
    home.mkdir()
    shutil.copy(FORMATS / "database-1.sqlite3", home / "games.sqlite3")
    before = looks(garbage("status", "--json"))
    assert looks(garbage("new", *reversed(before), "--json")) == before


def test_an_export_carries_looks_preferences_and_abandoned_games(garbage, store):
    garbage("import", FORMATS / "export-2.json")
    assert store.preferences() == {"light": "on"}
    assert [game["abandoned"] for game in garbage("games", "--json").json["games"]] == [False, True, False]
    assert ",Маша,10,1,unchecked,0,red,whale,1" in garbage("export", "--format", "csv").out
    assert looks(garbage("new", "Eli", "Маша", "--json")) == {"Eli": "teal owl", "Маша": "red whale"}


def test_a_name_from_another_unfinished_game_is_pointed_out(garbage):
    assert "also in" not in garbage("new", "Sam", "Ada").out
    assert "Sam is also in game 1, with Ada, which is not finished." in garbage("new", "Bo", "Sam").out
    assert garbage("join", "ada", "--json").json["notes"][0].startswith("ada is also in game 1")
    garbage("stop", "--abandon", "--game", 1)
    garbage("stop")
    assert "also in" not in garbage("new", "Sam", "Ada").out


def test_history_marks_only_checked_wins(garbage):
    garbage("new", "Mia", "Leo")
    garbage("win", "Mia")
    garbage("win", "Leo", "--checked", "camera")
    assert [line.split()[1] for line in garbage("history").out.splitlines()[2:]] == ["Mia", "by"]
    assert garbage("history", "--json").json["deals"][0]["checked"] == "unchecked"


def test_a_rematch_shows_the_series_and_suggests_a_head_start_after_three_losses(garbage, store, monkeypatch):
    garbage("new", "Mia", "Leo", "--rules", "regal")
    told = []
    for winner in ("Mia", "Leo", "Leo", "Leo"):
        garbage("win", winner)
        garbage("stop")
        told.append(garbage("rematch", "--json").json)
    assert ["head_start" in again for again in told] == [False, False, False, True]
    assert told[-1]["series"]["text"] == "Leo 3, Mia 1"
    assert told[-1]["head_start"]["text"] == "Mia starts on 8, and wins about 7 games in 10"

    garbage("size", "Mia", 8)
    garbage("stop", "--abandon")
    assert "The series so far: Leo 3, Mia 1.\nGame" in garbage("rematch").out
    monkeypatch.setattr("companion.store.store.now", lambda: now() + timedelta(days=1))
    assert series(store, store.rematch(store.open_game())) is None


def test_a_players_statistics_have_their_form_and_bests(garbage):
    garbage("new", "Mia", "Leo", "--set", "start=2")
    for winner in ("Mia", "Leo", "Leo", None, "Mia", "Mia"):
        garbage("win", winner) if winner else garbage("rematch")
    (mia,) = garbage("stats", "Mia", "--json").json["players"]
    assert (mia["win_rate"], mia["most_deals"]) == (0.5, 2)
    assert mia["form"] == [{"won": False, "deals_won": 1}, {"won": True, "deals_won": 2}]
    assert "2 games, 3 deals won, and 1 win (50%)." in garbage("stats", "Mia").out
