import pytest


def test_a_question(garbage):
    ran = garbage("rules", "are kings wild?", "--json")
    first = ran.json["rulings"][0]
    assert (ran.status, first["topic"], first["kind"]) == (0, "card-values", "printed")
    assert first["answer"].startswith("No. ")
    assert garbage("rules", "are", "kings", "wild", "--rules", "kings").out.startswith("Yes. ")
    assert garbage("rules", "are kings wild?", "--set", "wild=K", "--json").json["rulings"][0]["kind"] == "house"


def test_a_question_about_something_else(garbage):
    assert garbage("rules", "how do I bake scones?", "--json").json == {"rulings": []}
    assert "will not guess" in garbage("rules", "how do I bake scones?").out


def test_the_open_game_is_used_and_left_alone(garbage):
    garbage("new", "Mia", "Bo [/x]", "--rules", "regal")
    garbage("win", "Mia")
    before = garbage("export").out
    assert garbage("rules", "how many cards does Mia get?").out.startswith("9 cards for Mia")
    assert garbage("rules", "can I win with a wild?").out.startswith("No. ")
    assert garbage("rules", "can I win with a wild?", "--set", "wild-finish=always").out.startswith("Yes. ")
    assert garbage("move", "W", "--tableau", "? ?", "--json").json["slots"] == [1, 2]
    assert garbage("export").out == before


def test_the_guide_and_the_topics(garbage):
    assert "You lift another 3" in " ".join(garbage("rules").out.split())
    assert garbage("rules", "--rules", "kings", "--json").json["switches"]["last-turn"] == "yes"
    assert len(garbage("rules", "--topics").out.splitlines()) == 32
    assert "May you look at your face-down cards?\nNo. " in garbage("rules", "--topic", "Peeking").out


def test_saving_the_guide(garbage, tmp_path):
    page, text = tmp_path / "règles.html", tmp_path / "rules.txt"
    assert garbage("rules", "--save", page, "--rules", "regal").status == 0
    assert "Regal&#x27;s deck" in page.read_text("utf-8")
    assert garbage("rules", "--save", page).status == 2
    assert "Regal" in page.read_text("utf-8")
    garbage("rules", "--save", text)
    assert text.read_text("utf-8").startswith("HOW TO PLAY GARBAGE")


@pytest.mark.parametrize(
    ("words", "slots"),
    [
        (["4", "--tableau", "A 2 ? ? 5"], [4]),
        (["j♠", "--tableau", "-,2,?,j"], [1, 3]),
        (["two", "of", "hearts", "--tableau", "1 J"], [2]),
        (["3", "--tableau", "1", "-", "?"], [3]),
        (["2", "--tableau", "1 J", "--set", "wild-move=no"], []),
        (["Q", "--tableau", "? ?"], []),
    ],
)
def test_move(garbage, words, slots):
    ran = garbage("move", *words, "--json")
    assert (ran.status, ran.json["slots"], ran.json["ends_turn"]) == (0, slots, not slots)
    assert ran.json["why"] in " ".join(garbage("move", *words).out.split())


@pytest.mark.parametrize(
    "words",
    [
        ["move", "?", "--tableau", "? ?"],
        ["move", "3 4", "--tableau", "? ?"],
        ["move", "3", "4", "--tableau", "? ?"],
        ["move", "11", "--tableau", "? ?"],
        ["move", "3", "--tableau", ""],
        ["move", "3", "--tableau", "?" * 11],
        ["rules", "x" * 5000],
        ["rules", "--topic", "wilds"],
        ["rules", "who starts", "--topics"],
        ["rules", "who starts", "--rules", "poker"],
        ["decisions", "add", " ", "yes"],
        ["decisions", "edit", "1", "--answer", "no"],
        ["decisions", "remove", "0", "--yes"],
    ],
)
def test_bad_input(garbage, words):
    ran = garbage(*words)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)


def test_a_decision_outlives_the_game_until_it_is_removed(garbage):
    def answer():
        return garbage("rules", "he peeked", "--json").json["rulings"][0]["answer"]

    usual = answer()
    garbage("new", "Ada", "Bo")
    garbage("decisions", "add", "What if someone peeks?", "Sing [/x] \x1b[31mloudly.")
    garbage("new", "Cy", "Di")
    assert answer() == "Sing [/x] loudly."
    garbage("decisions", "edit", "1", "--answer", "Hum.")
    assert answer() == "Hum."
    assert garbage("decisions").out == " 1  What if someone peeks?\n    Hum.\n"
    assert garbage("decisions", "remove", "1").status == 2
    assert garbage("decisions", "remove", "1", "--yes").status == 0
    assert answer() == usual


def test_the_guide_is_not_saved_as_a_kind_of_file_that_it_is_not(garbage, tmp_path):
    ran = garbage("rules", "--save", tmp_path / "rules.pdf")
    assert (ran.status, ".html" in ran.err, (tmp_path / "rules.pdf").exists()) == (2, True, False)


def test_a_ruling_names_the_rules_that_it_used(garbage):
    assert garbage("rules", "are kings wild?").out.endswith("Rules in force: Standard cards, jacks wild.\n")
    changed = garbage("rules", "are kings wild?", "--set", "wild=K")
    assert changed.out.endswith("Rules in force: Standard cards, with house rules.\n")


def test_a_ruling_on_the_cards_says_what_it_understood(garbage):
    question = "I'm on 9 cards with a jack in slot 9 and I drew a 10. Can the 10 push the jack out?"
    ruling = garbage("rules", question, "--json").json["rulings"][0]
    assert ruling["sure"]
    assert ruling["answer"].startswith("No. A tableau of 9 cards has no slot 10.")
    assert ruling["picture"]["cards"] == ["BACK"] * 8 + ["J"]
    assert "Understood: You on 9 cards; a jack in slot 9; a 10 in hand." in garbage("rules", question).out


def test_a_weak_match_is_offered_and_not_read_out(garbage):
    answer = garbage("rules", "the cards are too slippery", "--json").json
    assert answer["rulings"]
    assert not any(ruling["sure"] for ruling in answer["rulings"])
    told = garbage("rules", "the cards are too slippery").out
    assert told.startswith("The referee has no rule for that.")
    assert answer["rulings"][0]["answer"][:30] not in told
    assert "garbage decisions add" in " ".join(told.split())


def test_another_language(garbage):
    answer = garbage("rules", "¿Puedo ganar con un comodín?", "--json").json
    assert answer == {"rulings": [], "no_ruling": "The referee understands only English."}


@pytest.mark.parametrize(
    ("question", "ending"),
    [
        ("can I win with a wild", "The switch is wild-finish."),
        ("at school they play with eight cards", "The switch is start=8."),
        ("I pressed the wrong winner", "Press u on the board, or run `garbage undo`."),
    ],
)
def test_switches_and_commands_are_named(garbage, question, ending):
    assert garbage("rules", question, "--json").json["rulings"][0]["answer"].endswith(ending)
