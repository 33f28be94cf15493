"""Damage, a backup that fails, and a screen that fails."""

import shutil

from companion.game import Rules
from tests.screens import running, sees, shown
from tests.store.test_recovery import garble, win


async def test_a_backup_that_fails_is_told(store, home):
    store.start_game(["Ada", "Bo"], Rules())
    shutil.rmtree(home / "backups")
    (home / "backups").touch()
    async with running(store) as pilot:
        await pilot.press("1")
        await sees(pilot, "have no new backup")
    assert store.open_game().standings.deal == 2


async def test_a_damaged_old_game_can_wait_and_what_a_restore_loses_stays_on_the_screen(store, home):
    win(store, store.start_game(["Ada", "Bo"], Rules()), 0, 1)
    store.start_game(["Cy", "Di"], Rules())
    for path in home.rglob("*.sqlite3"):
        garble(path)
    async with running(store) as pilot:
        await pilot.press("g", "down", "enter")
        await sees(pilot, "Escape plays on")
        await pilot.press("escape")
        assert ("Escape plays on" in shown(pilot), store.is_damaged()) == (False, True)
        await pilot.press("down", "enter")
        await sees(pilot, "Escape plays on")
        await pilot.press("enter")
        await sees(pilot, "Game 1, of Ada and Bo, has lost 1 deal.")
        await pilot.press("enter")
        await sees(pilot, "Games")
    assert not store.is_damaged()
