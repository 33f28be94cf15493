"""Thousands of random keys, clicks and resizes on every screen crash nothing and erase nothing."""

import random
import string

import pytest
from textual import events

from companion.game.events import DealWon
from tests.games import rules_with
from tests.screens import running

KEYS = [
    *(string.ascii_lowercase + "A[/\\?-=,é小"),
    *string.digits * 2,
    *["enter"] * 12,
    *["escape", "tab", "down", "space"] * 3,
    *("up", "left", "right", "shift+tab", "backspace", "delete", "home", "end", "pagedown", "ctrl+p", "ctrl+z"),
]
SIZES = [(80, 24), (80, 24), (120, 40), (60, 18), (30, 10), (3, 2)]
DOORS = ["", "n", "t1", "v1", "r", "p", "h", "hr", "o", "g", "s", "d", "?"]
STEPS = 200


async def slap(pilot, chance):
    app = pilot.app
    roll = chance.random()
    if roll < 0.04:
        await pilot.resize_terminal(*chance.choice(SIZES))
    elif roll < 0.25:
        x, y = chance.randrange(app.size.width), chance.randrange(app.size.height)
        for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
            app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    else:
        # A fist lands on several keys before the screen has answered the first.
        for key in chance.choices(KEYS, k=chance.choice([1, 1, 1, 4])):
            app.post_message(events.Key(key, {"space": " "}.get(key, key if len(key) == 1 else None)))
    await pilot.pause(0)


@pytest.mark.slow
@pytest.mark.parametrize("door", DOORS, ids=lambda door: door or "board")
async def test_a_toddler(store, tmp_path, monkeypatch, door):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    chance = random.Random(door)
    games = []
    for rules in (rules_with(start=1), rules_with(chance.choice(["kings", "regal"]), start=3, tie="play-off")):
        game = store.start_game(["Zoë", "Bob [/x]", "小明" * 30], rules)
        games.append(store.record(game, DealWon((game.standings.seats[0].id,))))
    decision = store.decide("Dropped card [/x]?", "Put it back.")
    players = {player.id for player in store.known_players()}

    async with running(store, camera_source=str(tmp_path / "no such camera.avi")) as pilot:
        app = pilot.app
        monkeypatch.setattr(app, "exit", lambda *_, **__: None)
        for _ in range(STEPS):
            if len(app.screen_stack) == 1:
                await pilot.press(*door)
            await slap(pilot, chance)

    for game in games:
        assert store.game(game.number).entries[: len(game.entries)] == game.entries
    assert players <= {player.id for player in (*store.known_players(), *store.merged_players())}
    assert decision.id in {kept.id for kept in store.decisions()}
