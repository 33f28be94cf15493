import errno

import pytest

from companion.game import Rules
from companion.game.events import Checked, DealWon
from companion.store import Store
from companion.tui.repeat_guard import RepeatGuard
from tests.games import rules_with, sizes
from tests.screens import running, sees, shown

NAMES = ["Ada", "Zoë", "Bob [/x]", "小明", "Maximiliana Wolfeschlegelstein", "Fay", "Gus", "Hal"]


async def test_a_whole_game_from_first_run_through_a_restart_to_a_rematch(store):
    async with running(store) as pilot:
        await pilot.press(*"Ada", "enter", *"Bo, Cy", "enter", "enter", "down")
        await sees(pilot, "1 box of Regal's cards")
        await pilot.press("enter", *"1213")
        await sees(pilot, "Cy won deal 4.")
        await pilot.press("q")
    async with running(store) as pilot:
        await sees(pilot, "Ada leads.  Cy opens.")
        await pilot.press(*"1" * 8)
        await sees(pilot, "Ada wins the game!")
        await pilot.press("2", "u")
        await sees(pilot, "Undone: Ada won deal 12.")
        assert "round 10 of 10" in shown(pilot)
        await pilot.press("y", "a")
        await sees(pilot, "Everyone is level.")
    assert store.game(1).standings.over
    assert (store.open_game().standings.rules, sizes(store.open_game())) == (
        Rules.of("regal"),
        dict.fromkeys(["Ada", "Bo", "Cy"], 10),
    )


@pytest.mark.parametrize("players", range(2, 9))
async def test_everybody_fits_at_80_by_24_and_after_a_resize(store, players):
    store.start_game(NAMES[:players], Rules())
    async with running(store) as pilot:
        for size in ((200, 60), (5, 3), (80, 24)):
            await pilot.resize_terminal(*size)
        await sees(pilot, f"1-{players} Won")
        assert shown(pilot).count("round 1 of 10") == players
        assert all(name[:7] in shown(pilot) for name in NAMES[:players])


async def test_a_click_records_a_win(store):
    store.start_game(["Ada", "Bo"], Rules())
    async with running(store) as pilot:
        await pilot.click("#seat-2", offset=(5, 5))
        await sees(pilot, "★ leads, opens")
    assert sizes(store.open_game()) == {"Ada": 10, "Bo": 9}


async def test_a_doubled_key_records_one_deal(store):
    store.start_game(["Ada", "Bo"], Rules())
    async with running(store) as pilot:
        pilot.app.screen.guard = RepeatGuard(lambda: 0)
        await pilot.press(*"1112")
        await sees(pilot, "Counted once. Ada won deal 1.")
        await pilot.press("u", "2")
    assert sizes(store.open_game()) == {"Ada": 10, "Bo": 9}


def test_a_key_may_be_held_for_any_time():
    now = 0
    guard = RepeatGuard(lambda: now)
    allowed = []
    for now in [0, *(0.7 + tick / 30 for tick in range(300)), 13]:
        allowed += [now] * guard.allows(1)
    assert allowed == [0, 13]


async def test_with_a_last_turn_the_win_is_saved_at_once_and_others_are_added(store):
    store.start_game(["Ada", "Bo", "Cy"], rules_with("kings", start=1))
    async with running(store) as pilot:
        await pilot.press("2")
        await sees(pilot, "Who else finished?")
        assert store.open_game().standings.headline == "Bo wins the game!"
        await pilot.press("2", "1", "3", "1", "enter")
        await sees(pilot, "Bo and Cy share the win!")
        await pilot.press("u")
        await sees(pilot, "Undone: Bo and Cy won deal 1.")
    assert store.open_game().standings.deals == ()


async def test_a_wrong_key_a_rematch_and_caps_lock_are_forgiven(store):
    store.start_game(["Ada", "Bo"], rules_with("kings", start=1))
    async with running(store) as pilot:
        await pilot.click("#seat-1", offset=(5, 5), button=3)
        await pilot.press("1", "u")
        await sees(pilot, "Undone: Ada won deal 1.")
        await pilot.press("2", "enter", "A")
        await sees(pilot, "game 2")
        await pilot.press("u")
        await sees(pilot, "Bo wins the game!")


async def test_a_typed_tableau_is_judged_and_recorded(store):
    store.start_game(["Ada", "Bo"], rules_with("regal", start=3))
    async with running(store) as pilot:
        await pilot.press("t", "2", *"1 2 w", "enter")
        await sees(pilot, "Slot 3 has a wild, and these rules need the real 3.")
        assert (shown(pilot).count("✓"), shown(pilot).count("✗")) == (2, 1)
        await pilot.press("backspace", "3", "enter")
        await sees(pilot, "Bo won deal 1.")
    assert store.open_game().standings.deals[0].checked is Checked.TYPED


async def test_bedtime_names_the_tied_leaders(store):
    store.start_game(["Ada", "Bo", "Cy"], Rules())
    async with running(store) as pilot:
        await pilot.press("3", "2", "e")
        await sees(pilot, "If you stop now: Bo and Cy share the win!")
        await pilot.press("enter")
        await sees(pilot, "Play again")


@pytest.mark.slow
async def test_help_and_the_palette_offer_what_applies_now(store):
    store.start_game(["Ada", "Bo"], Rules())
    async with running(store) as pilot:
        await pilot.press("?")
        await sees(pilot, "Settle a dispute")
        assert "Take back" not in shown(pilot)
        await pilot.press("escape", "1", "m", *"undo")
        await sees(pilot, "u  Undo")
        await pilot.press("enter")
        await sees(pilot, "Undone: Ada won deal 1.")


async def test_the_board_follows_another_terminal_but_stays_on_its_game(store):
    game = store.start_game(["Ada", "Bo"], Rules())
    async with running(store) as pilot:
        Store().record(game, DealWon((game.standings.seats[1].id,)))
        await sees(pilot, "Bo won deal 1.")
        other = Store().start_game(["Cy", "Di"], Rules())
        await sees(pilot, "Game 2 was opened")
        await pilot.press("1")
        await sees(pilot, "Ada won deal 2.")
    assert store.open_game() == other


async def test_an_action_that_was_not_saved_is_never_shown(store, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    store.start_game(["Ada", "Bo"], Rules())
    async with running(store) as pilot:
        with monkeypatch.context() as disk:
            disk.setattr("companion.store.database.connect", full)
            await pilot.press("1")
            await sees(pilot, "Not saved")
        assert "Everyone is level." in shown(pilot)
        await pilot.press("1")
        await sees(pilot, "Ada leads.")


@pytest.mark.parametrize("while_open", [False, True])
async def test_a_damaged_database_leads_to_the_backup(store, while_open):
    game = store.start_game(["Ada", "Bo"], Rules())
    store.record(game, DealWon((game.standings.seats[1].id,)))
    if not while_open:
        store.database.path.write_bytes(b"rubbish" * 999)
    async with running(store) as pilot:
        store.database.path.write_bytes(b"rubbish" * 999)
        await sees(pilot, "go on from the backup")
        await pilot.press("enter")
        await sees(pilot, "Bo leads.")
