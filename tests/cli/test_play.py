import subprocess
import sys

import pytest


def board(garbage):
    return {player["name"]: player["size"] for player in garbage("status", "--json").json["players"]}


def test_a_game_from_start_to_finish(garbage):
    assert "2 standard packs" in garbage("new", "Zoë", "小明", "Bob [/x]", "--set", "start=2").out
    garbage("win", "ZOE\u0308")
    garbage("win", "bob [/X]")
    status = garbage("status", "--json").json
    assert (status["deal"], status["over"], status["winners"], status["opener"]) == (3, False, [], "Bob [/x]")
    assert [(p["name"], p["round"], p["size"]) for p in status["players"]] == [
        ("Zoë", 2, 1),
        ("小明", 1, 2),
        ("Bob [/x]", 2, 1),
    ]
    assert "Zoë wins the game!" in garbage("win", "zoë").out
    assert garbage("status", "--json").json["winners"] == ["Zoë"]
    assert "This game is over" in garbage("win", "小明").err
    assert garbage("undo").out.startswith("Undone: Zoë won deal 3.")
    assert garbage("redo", "--json").json["over"]


@pytest.mark.parametrize(
    "typed", [["Ada,", "Mary Ann", "and", "Cy"], ["Ada, Mary Ann,Cy"], ["Ada", ",", "Mary Ann,", "Cy"]]
)
def test_names_are_read_as_people_list_them(garbage, typed):
    garbage("new", *typed, "--rules", "kings")
    garbage("win", "mary", "ann")
    garbage("win", "Cy,", "Mary Ann")
    assert board(garbage) == {"Ada": 10, "Mary Ann": 8, "Cy": 9}


def test_mending_a_typo_points_to_the_merge(garbage):
    garbage("new", "Ada", "Smith, Bob")
    garbage("new", "Ada", "Bbo")
    assert "garbage merge '#3' '#2'" in garbage("rename", "Bbo", "smith, bob").out
    assert garbage("merge", "#3", "#2").status == 0


def test_a_new_game_starts_from_the_last_rules(garbage):
    garbage("new", "Ada", "Bo", "--rules", "kings", "--set", "start=5")
    garbage("set", "tie=play-off")
    status = garbage("new", "Cy", "Di", "--start", "di=3", "--json").json
    assert (status["rules"], status["switches"]["tie"], board(garbage)) == ("kings", "play-off", {"Cy": 5, "Di": 3})
    assert garbage("new", "Cy", "Di", "--rules", "kings", "--json").json["switches"]["start"] == "10"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["new", "Ada"], "at least 2"),
        (["new", "Ada", " "], "empty"),
        (["new", "Zoë", "ZOE\u0308"], "already has a player"),
        (["new", *"ABCDEFGHI"], "at most 8"),
        (["new", *"ABCDE", "--rules", "regal"], "at most 4"),
        (["new", "A", "B", "--rules", "poker"], "no rules called"),
        (["new", "A", "B", "--set", "speed=9"], "no switch called"),
        (["new", "A", "B", "--start", "C=4"], "no seat"),
        (["new", "A", "B", "--start", "A"], "NAME=SIZE"),
        (["win", "Adda"], "Did you mean Ada?"),
        (["win", "\x1b[2JEve"], 'called "Eve"'),
        (["win", "Ada", "Bo"], "one winner"),
        (["win"], "Missing argument"),
        (["undo"], "nothing to undo"),
        (["redo"], "nothing to redo"),
        (["check", "1", "eleven"], "not a card"),
        (["check", ","], "No cards"),
        (["check", "1", "2", "--size", "1"], "1 slot"),
        (["check", "1", "--size", "many"], "--size"),
        (["status", "--game", "9" * 30], "no game"),
        (["remove-deal", "1"], "no deal 1"),
        (["erase-game", "1"], "--yes"),
        (["erase-player", "Ada"], "--yes"),
        (["merge", "Ada", "ada"], "two separate"),
        (["import", "no such file"], "Cannot read"),
        (["wim"], "Did you mean"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(garbage, words, message):
    garbage("new", "Ada", "Bo")
    before = garbage("export").out
    ran = garbage(*words)
    assert (ran.status, ran.out, ran.err.count("\n"), "\x1b" in ran.err) == (2, "", 1, False)
    assert message in ran.err
    assert garbage("export").out == before


@pytest.mark.parametrize("command", ["status", "undo", "history", "stop", "rematch"])
def test_without_a_game_the_next_step_is_named(garbage, command):
    assert "garbage new" in garbage(command).err


def test_check_follows_the_open_game_until_it_is_over(garbage):
    assert garbage("check", "1 W").status == 1
    garbage("new", "Ada", "Bo", "--rules", "regal", "--set", "wild-finish=always")
    assert garbage("check", "1 W").status == 0
    assert garbage("check", "1 W", "--rules", "regal").status == 1
    assert garbage("check", "1 W", "--set", "wild-finish=never").status == 1
    garbage("stop")
    assert garbage("check", "1 J").status == 0


@pytest.mark.parametrize("cards", [["-", "2", "?"], ["- 2 ?"], ["-,2h,?"]])
def test_check_takes_a_leading_empty_slot(garbage, cards):
    assert garbage("check", *cards, "--json").json == {
        "verdict": "incomplete",
        "slots": [
            {"slot": 1, "face": None, "ok": False, "why": "Slot 1 is empty."},
            {"slot": 2, "face": "2", "ok": True, "why": "Slot 2 has its 2."},
            {"slot": 3, "face": "BACK", "ok": False, "why": "Slot 3 is still face down."},
        ],
    }


def test_people_come_and_go(garbage):
    for line in (
        "new Ada Bo",
        "win Ada",
        "win Bo",
        "join Cy",
        "sit-out ada",
        "seat cy 1",
        "rename bo Bob",
        "size bob 4",
    ):
        assert garbage(*line.split()).status == 0
    assert "sitting out" in garbage("status").out
    garbage("return", "Ada")
    garbage("leave", "Cy")
    assert board(garbage) == {"Ada": 9, "Bob": 4}
    garbage("join", "cy")
    assert list(board(garbage).items()) == [("Cy", 9), ("Ada", 9), ("Bob", 4)]


def test_a_correction_is_previewed_before_it_is_applied(garbage):
    garbage("new", "Ada", "Bo")
    garbage("win", "Ada", "--checked", "camera")
    garbage("win", "Ada", "--checked", "camera")
    preview = garbage("change-deal", 1, "Bo")
    assert (preview.status, "Bo goes from 10 to 9 cards." in preview.out, board(garbage)["Bo"]) == (2, True, 10)
    assert garbage("change-deal", 1, "Bo", "--yes", "--json").json["leaders"] == ["Ada", "Bo"]
    deals = garbage("history", "--json").json["deals"]
    assert [(deal["winners"], deal["checked"]) for deal in deals] == [(["Bo"], "unchecked"), (["Ada"], "camera")]
    garbage("remove-deal", 2, "-y")
    assert board(garbage) == {"Ada": 10, "Bo": 9}


def test_several_games_and_their_statistics(garbage):
    for line in (
        "new Mia Bo",
        "new Mai Bo",
        "win Mia --game 1",
        "win Mai",
        "stop",
        "resume 1",
        "stop",
        "merge mai mia",
    ):
        assert garbage(*line.split()).status == 0
    assert [(game["game"], game["open"]) for game in garbage("games", "--json").json["games"]] == [
        (1, True),
        (2, False),
    ]
    (mia,) = garbage("stats", "mia", "--json").json["players"]
    assert (mia["wins"], mia["against"]) == (2, [{"name": "Bo", "ahead": 2, "level": 0, "behind": 0}])
    assert "Behind" in garbage("stats", "mia").out
    garbage("unmerge", "Mai")
    garbage("erase-player", "Mai", "--yes")
    garbage("erase-game", 1, "--yes")
    assert "Former player, Bo" in garbage("games").out
    assert "Mia" not in garbage("stats").out


def test_export_and_import_through_a_file(garbage, tmp_path, monkeypatch):
    garbage("new", "Ada", "Bo")
    garbage("win", "Bo")
    garbage("export", "--output", tmp_path / "all games.json")
    assert garbage("export", "--format", "CSV").out.count("\r\n") == 3
    monkeypatch.setenv("GARBAGE_HOME", str(tmp_path / "new laptop"))
    assert garbage("import", tmp_path / "all games.json", "--json").json["added"] == 1
    assert board(garbage) == {"Ada": 10, "Bo": 9}


@pytest.mark.slow
def test_piped_output_is_utf8_whatever_the_locale(garbage, monkeypatch):
    garbage("new", "Zoë", "小明")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "小明".encode() in subprocess.check_output([sys.executable, "-m", "companion", "status"])


@pytest.mark.parametrize("word", ["status", "--help", "--version"])
def test_light_commands_load_no_heavy_library(garbage, word):
    garbage("new", "Ada", "Bo")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "companion", word], capture_output=True, check=True
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "typer" in loaded
    assert not loaded & {"textual", "cv2", "numpy", "PIL"}


def test_the_shell_completes_players(garbage, monkeypatch):
    garbage("new", "Ada", "Bo")
    for name, value in {"_GARBAGE_COMPLETE": "complete_bash", "COMP_WORDS": "garbage win A", "COMP_CWORD": "2"}.items():
        monkeypatch.setenv(name, value)
    assert garbage().out.split() == ["Ada"]


def test_a_rematch_leaves_an_erased_player_out(garbage):
    garbage("new", "Ann", "Ben", "Cy")
    garbage("erase-player", "Ben", "--yes")
    assert [player["name"] for player in garbage("rematch", "--json").json["players"]] == ["Ann", "Cy"]
