import pytest
from textual.events import Paste

from companion.game import Rules, WildFinish
from companion.game.events import DealWon
from companion.store.summaries import count_games
from tests.games import rules_with, sizes
from tests.screens import running, sees, shown


def played(store, names, seats, rules=None):
    game = store.start_game(names, rules or Rules())
    return store.record(game, *(DealWon((game.standings.seats[seat - 1].id,)) for seat in seats))


@pytest.mark.parametrize(
    ("typed", "keys", "message"),
    [
        ("Ada,ADA", [], "already has a player"),
        ("A,B,C,D,E,F,G,H,I", [], "at most 8"),
        ("A,B,C,D,E", ["enter", "down", "enter"], "at most 4"),
        ("Ada", ["tab", "tab", "enter"], "at least 2"),
    ],
)
async def test_set_up_explains_and_keeps_what_was_typed(store, typed, keys, message):
    async with running(store) as pilot:
        await pilot.press(*typed, "enter", *keys)
        await sees(pilot, message)
        assert typed in shown(pilot) or "1 🦊 A" in shown(pilot)
    assert store.open_game() is None


async def test_set_up_takes_a_pasted_class_list(store):
    async with running(store) as pilot:
        pilot.app.post_message(Paste("Zoë\r\n\x1b[31m小明\r\n\r\nBob [/x]\r\n"))
        await sees(pilot, "Bob [/x]")
        await pilot.click("#start")
        await sees(pilot, "Deal 1")
    assert list(sizes(store.open_game())) == ["Zoë", "小明", "Bob [/x]"]


@pytest.mark.slow
async def test_set_up_offers_known_players_own_starts_and_remembered_rules(store):
    first = played(store, ["Ada", "Bo"], [], rules_with("kings", tie="play-off"))
    async with running(store) as pilot:
        await pilot.press("n", "tab", "enter", "1", "enter", "1", "shift+tab", "home", "enter", "end", "up", "enter")
        await sees(pilot, "Ada starts on 2")
        await pilot.press("o", "down", "enter", "1", "escape")
        await sees(pilot, "With 2 house rules.")
        await pilot.click("#start")
        await sees(pilot, "game 2")
    standings = store.open_game().standings
    assert standings.rules == rules_with("kings", tie="play-off", wild_finish="never")
    assert [(seat.id, seat.size) for seat in standings.seats] == list(
        zip((s.id for s in first.standings.seats), (2, 10), strict=True)
    )


@pytest.mark.slow
async def test_people_come_and_go_and_all_of_it_is_undone(store):
    before = played(store, ["Ada", "Bo"], [1, 2])
    async with running(store) as pilot:
        await pilot.press("p", "j", *"ada", "enter")
        await sees(pilot, "already has a player")
        await pilot.press("ctrl+u", *"Cy", "enter", "s")
        await sees(pilot, "sitting out")
        await pilot.press("b", "m", "3", "n", *"Adi", "enter", "c", "4", "up", "enter", "2")
        await sees(pilot, "Cy left.")
        assert list(sizes(store.open_game()).items()) == [("Bo", 9), ("Adi", 4)]
        await pilot.press(*"u" * 7)
    assert store.open_game().standings == before.standings


async def test_mending_a_typo_offers_a_merge(store):
    played(store, ["Bob", "Ada"], [1])
    played(store, ["Bbo", "Ada"], [1])
    async with running(store) as pilot:
        await pilot.press("p", "n", *"Bob", "enter")
        await sees(pilot, "Is this the same Bob?")
        await pilot.press("enter")
    assert [player.number for player in store.namesakes("Bob")] == [1]


async def test_escape_does_not_drop_the_names_unasked(store):
    async with running(store) as pilot:
        await pilot.press(*"Ada", "enter", "escape", "escape")
        await sees(pilot, "1 🦊 Ada")
        await pilot.press("escape", "enter")
        await sees(pilot, "g for earlier ones")


@pytest.mark.slow
async def test_an_old_deal_is_changed_after_a_preview(store):
    played(store, ["Ada", "Bo"], [1, 2, 1])
    async with running(store) as pilot:
        await pilot.press("h", "down", "c", "1")
        await sees(pilot, "Ada goes from 8 to 7 cards.")
        assert sizes(store.open_game())["Ada"] == 8
        await pilot.press("enter")
        await sees(pilot, "changed later")
        await pilot.press("x", "escape", "x", "enter", "r")
        await sees(pilot, "The numbers on a trail")
    assert sizes(store.open_game()) == {"Ada": 8, "Bo": 10}


async def test_an_impossible_correction_is_explained(store):
    before = played(store, ["Ada", "Bo", "Cy"], [1, 2, 3], rules_with(start=2))
    async with running(store) as pilot:
        await pilot.press("h", "down", "c", "1")
        await sees(pilot, "With that correction")
    assert store.open_game() == before


async def test_a_house_rule_changes_from_the_next_deal_or_at_once(store):
    played(store, ["Ada", "Bo"], [])
    async with running(store) as pilot:
        await pilot.press("o", "down", "enter", "1")
        await sees(pilot, "Never *")
        assert store.open_game().standings.rules.wild_finish is WildFinish.ALWAYS
        await pilot.press("n", "down", "enter", "2")
        await sees(pilot, "neither move nor stay")
    assert store.open_game().standings.rules == rules_with(wild_finish="never")


@pytest.mark.slow
async def test_games_are_resumed_exported_erased_and_imported(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    played(store, ["Ada", "Bo"], [2])
    played(store, ["Cy", "Di"], [1])
    async with running(store) as pilot:
        await pilot.press("g", "down", "enter")
        await sees(pilot, "Bo leads.")
        await pilot.press("g", "e", *"a.json", "enter", "x", "y", "enter")
        await sees(pilot, "Nothing has been erased.")
        await pilot.press("backspace", *"Erase", "enter")
        await sees(pilot, "1 game ")
        await pilot.press("i", *"'a.json'", "enter")
        await sees(pilot, "Imported 1 new game")
    assert count_games(store) == 2


@pytest.mark.slow
async def test_statistics_merge_and_erase(store):
    played(store, ["Mia", "Bob [/x]"], [1], rules_with(start=1))
    played(store, ["Mai", "Bob [/x]"], [1], rules_with(start=1))
    async with running(store) as pilot:
        await pilot.press("s", "m", "1")
        await sees(pilot, "Mia, head to head")
        assert ["Bob", "[/x]", "2", "0", "0"] in [line.strip(" │").split() for line in shown(pilot).splitlines()]
        await pilot.press("down", "x", *"erase", "enter", "escape")
        await sees(pilot, "Former player")
    assert [player.name for player in store.known_players()] == ["Mia"]
