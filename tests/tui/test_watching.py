"""The watch on the board, through a stream on loopback."""

from contextlib import asynccontextmanager

import pytest

from benchmarks.webcam import Mode, Webcam
from sample_photos.films import Stage
from sample_photos.scenes import Shot
from tests.screens import running, sees, shown
from tests.watched import start_game

pytestmark = pytest.mark.slow


@asynccontextmanager
async def seating(store, **switches):
    """Ada's cards are the nearest, which is also the guess."""
    start_game(store, [3, 3], **switches)
    stage = Stage([3, 3], shot=Shot(distance=850))
    with Webcam(stage.picture(), rate=10) as webcam:

        def lay(place, cards):
            stage.lay(place, cards)
            webcam.show(stage.picture())

        webcam.lay = lay
        async with running(store, camera_source=webcam.url) as pilot:
            await pilot.press("c")
            await sees(pilot, "Are the names right?")
            yield pilot, webcam


def winners(pilot):
    standings = pilot.app.table.standings
    return [standings.names(deal.winners) for deal in standings.deals]


async def test_two_keys_start_it_and_none_records_the_win(store):
    async with seating(store) as (pilot, webcam):
        await pilot.press("enter")
        await sees(pilot, "3 to go")
        webcam.lay(0, "A 3 ?")
        await sees(pilot, "Ada, that 3 is in slot 2.")
        assert pilot.app.table.tableaux[pilot.app.table.standings.seats[0].id] == ("1", "3", "BACK")
        webcam.mode = Mode.DROPPED
        await sees(pilot, "127.0.0.1")
        webcam.mode = Mode.NORMAL
        webcam.lay(0, "A 2 3")
        await sees(pilot, "Waiting for the next deal.")
        await pilot.press("1")
        assert (winners(pilot), "Counted once." in shown(pilot)) == (["Ada"], True)
        await pilot.press("u")
        await sees(pilot, "complete")
        await pilot.press("c", "escape")
        await sees(pilot, "Undone")
        assert (winners(pilot), pilot.app.table.camera.feed, pilot.app.table.tableaux) == ([], None, {})


async def test_the_names_can_be_turned_and_the_table_asked_first(store):
    async with seating(store) as (pilot, webcam):
        await pilot.press("t", "a", "enter")
        await sees(pilot, "3 to go")
        webcam.lay(0, "A 2 3")
        await sees(pilot, "Bo has finished. Record the win?")
        assert winners(pilot) == []
        await pilot.press("enter")
        assert winners(pilot) == ["Bo"]


async def test_in_last_turns_the_board_stays_and_a_key_adds_a_finisher(store):
    async with seating(store, last_turn="yes") as (pilot, webcam):
        await pilot.press("enter")
        await sees(pilot, "3 to go")
        webcam.lay(1, "A 2 3")
        await sees(pilot, "Watching the last turns")
        await pilot.press("1")
        assert (winners(pilot), len(pilot.app.screen_stack)) == (["Bo and Ada"], 1)
