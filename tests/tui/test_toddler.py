"""Random keys, clicks, pastes, bursts and resizes, on every screen, crash nothing and erase nothing."""

import asyncio
import importlib
import os
import pkgutil
import random
import string
from pathlib import Path

import cv2
import pytest
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.keys import key_to_character
from textual.screen import Screen
from textual.widgets import OptionList

import companion.tui
from companion.camera import Stream, devices
from companion.game.events import DealWon
from companion.tui.app import GarbageApp
from tests.games import rules_with
from tests.phones import Phone, photo
from tests.screens import running, sees, shown
from tests.store.test_recovery import garble

KEYS = [
    *(string.ascii_lowercase + "AU[/\\?-=,é小"),
    *string.digits * 2,
    *["enter"] * 10,
    *["escape", "tab", "down", "up", "space"] * 3,
    *("left", "right", "shift+tab", "backspace", "delete", "home", "end", "pageup", "pagedown"),
    *("ctrl+p", "ctrl+z", "ctrl+y", "ctrl+a", "ctrl+u", "ctrl+home", "ctrl+end", "shift+left", "f5"),
]
PASTES = ["", "Ada\r\nBo\tCy", "[/x] [b]$x", "\x1b[2J\x00", "1 2 J ? -", "\u202e\u3164", "no such.jpg", "小" * 3000]
SIZES = [(80, 24), (80, 24), (120, 40), (60, 18), (30, 10), (3, 2)]

# The state of the data folder, and the keys that lead from the board to each screen. "phone" is a phone's check.
DOORS = [
    ("Board", "empty", ""),
    ("Setup", "empty", "n"),
    ("Games", "empty", "g"),
    ("Records", "empty", "s"),
    ("RefereeScreen", "empty", "r"),
    ("DecksScreen", "empty", "d"),
    ("Help", "empty", "question_mark"),
    ("HouseRules", "empty", "n tab o"),
    ("Board", "new", ""),
    ("History", "new", "h"),
    ("Race", "new", "g r"),
    ("Board", "playing", ""),
    ("LastTurns", "playing", "2"),
    ("Setup", "playing", "n"),
    ("TypedCheck", "playing", "t 1"),
    ("SeatingScreen", "playing", "c"),
    ("VerifyScreen", "playing", "v 1"),
    ("PhotoPicker", "playing", "v 1 p"),
    ("_AskAddress", "playing", "v 1 c 1"),
    ("_AskPassword", "password", "v 1 c 1"),
    ("RefereeScreen", "playing", "r"),
    ("PickCard", "playing", "r tab tab enter"),
    ("Decide", "playing", "r shift+tab a"),
    ("Players", "playing", "p"),
    ("Ask", "playing", "p j"),
    ("Choose", "playing", "p m"),
    ("History", "playing", "h"),
    ("Finishers", "playing", "h c"),
    ("Race", "playing", "h r"),
    ("GameRules", "playing", "o"),
    ("EndGame", "playing", "e"),
    ("ConfirmChange", "playing", "h x"),
    ("ChoosePreferences", "playing", "f"),
    ("Phones", "playing", "j"),
    ("PhoneCheck", "playing", "j phone"),
    ("Confirm", "empty", "n A enter escape"),
    ("Games", "playing", "g"),
    ("Records", "playing", "s"),
    ("PlayerPage", "playing", "s enter"),
    ("ChooseLook", "playing", "p a"),
    ("_SameChild", "playing", "n Z o ë enter"),
    ("TeachScreen", "playing", "d t enter 1"),
    ("Palette", "playing", "ctrl+p"),
    ("Board", "over", ""),
    ("History", "over", "h"),
    ("Players", "over", "p"),
    ("Restore", "damaged", "g down enter"),
]
BASES = {"_Base", "Page", "Dialog", "ListPage", "UndoablePage", "CameraPage"}
"""These are only ever shown as one of their subclasses."""
QUICK = {("Records", "empty"), ("LastTurns", "playing")}


def screens(kind=Screen):
    for subclass in kind.__subclasses__():
        if subclass.__module__.startswith("companion."):
            yield subclass
        yield from screens(subclass)


def test_every_screen_has_a_door():
    for module in pkgutil.walk_packages(companion.tui.__path__, "companion.tui."):
        importlib.import_module(module.name)
    assert {kind.__name__ for kind in screens()} - BASES == {screen for screen, _, _ in DOORS}
    assert all(kind.__subclasses__() for kind in screens() if kind.__name__ in BASES)


@pytest.fixture(autouse=True)
def playpen(tmp_path, monkeypatch):
    """Whatever gets typed, no camera or address is opened, and no file is written outside the tests' folders."""
    open_file, allowed = Path.open, [tmp_path.resolve(), Path(os.environ["GARBAGE_CACHE"]).resolve()]

    def inside(path, mode="r", *arguments, **options):
        if set(mode) & set("wxa") and not any(map(path.resolve().is_relative_to, allowed)):
            raise PermissionError(13, "Permission denied")
        return open_file(path, mode, *arguments, **options)

    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "open", inside)
    monkeypatch.setattr(Stream, "pictures", lambda *_: iter(()))
    monkeypatch.setattr(devices, "_enumerate", lambda backend: [])
    monkeypatch.setattr(devices, "_driver", lambda: cv2.CAP_IMAGES)
    monkeypatch.setattr("companion.web.server._USUAL_PORTS", (0,))
    monkeypatch.setattr("companion.tui.phones.screen._ASKS_ABOUT_THE_FIREWALL", ())
    monkeypatch.setattr(GarbageApp, "exit", lambda *_, **__: None)


def prepare(store, state):
    """Returns the games that must survive."""
    if state == "empty":
        return []
    names, games = ["Zoë", "Bob [/x]", "小明" * 30], []
    for start in {"new": [], "over": [1], "damaged": [3, 3]}.get(state, [1, 3]):
        game = store.start_game(names, rules_with("kings", start=start, tie="play-off"))
        games.append(store.record(game, DealWon((game.standings.seats[0].id,))))
    if state == "new":
        return [store.start_game(names, rules_with("regal"))]
    store.decide("Dropped card [/x]?", "Put it back.")
    if state == "password":
        store.set_setting("camera", "rtsp://me:***@127.0.0.1:9/")
    if state == "damaged":
        garble(store.database.path)
        return games[1:]
    return games


def key(name):
    return events.Key(name, name if len(name) == 1 else key_to_character(name))


def gesture(app, chance):
    roll = chance.random()
    x, y = chance.randrange(app.size.width), chance.randrange(app.size.height)
    if roll < 0.2:
        kinds = (events.MouseMove, *(events.MouseDown, events.MouseUp) * chance.choice([1, 1, 2]))
        return [kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds]
    if roll < 0.24:
        return [chance.choice([events.MouseScrollUp, events.MouseScrollDown])(None, x, y, 0, 0, 0, False, False, False)]
    if roll < 0.3:
        return [events.Paste(chance.choice(PASTES))]
    return [
        key(chance.choice(sorted(app.screen.active_bindings) if roll < 0.55 and app.screen.active_bindings else KEYS))
    ]


async def send_a_photo(pilot):
    app = pilot.app
    if game := app.table.under_way and app.table.game:
        await asyncio.to_thread(app.phones.listen)
        phone = Phone(app.phones.server.url(game))
        await asyncio.to_thread(phone.check, game.standings.playing[0].name, photo("swapped"))


async def walk(pilot, door):
    """Back to the board, and then through the door."""
    app = pilot.app
    app.table.last_turns = None
    while app.screen_stack[1:]:  # A screen may close itself meanwhile.
        await app.pop_screen()
    app._damage = None
    for name in door.split():
        if name == "phone":
            await send_a_photo(pilot)
        else:
            app.post_message(key(name))
        for _ in range(3):
            await pilot.pause(0)


async def enter(pilot, screen, door):
    await walk(pilot, door)
    for _ in range(100):
        await pilot.pause()
        if type(pilot.app.screen).__name__ == screen:
            break
    assert type(pilot.app.screen).__name__ == screen


async def play(store, screen, state, door, seed, steps):
    chance = random.Random(f"{screen} {state} {seed}")
    games = prepare(store, state)
    players, decisions = {player.id for player in store.known_players()}, {one.id for one in store.decisions()}
    # Half of the time, a photo gives the camera's screens something to show.
    source = str(Path(__file__).parents[2] / "sample_photos" / "swapped.jpg") if seed % 2 else None
    async with running(store, camera_source=None if state == "password" else source) as pilot:
        app = pilot.app
        await enter(pilot, screen, door)
        away = 0
        for _ in range(steps):
            away = 0 if type(app.screen).__name__ == screen else away + 1
            if away > 5:
                await walk(pilot, door)
                away = 0
            if chance.random() < 0.03:
                await pilot.resize_terminal(*chance.choice(SIZES))
            # A fist lands on several keys, and the touchpad, before the screen has answered the first.
            for _ in range(chance.choice([1, 1, 3, 6])):
                for event in gesture(app, chance):
                    app.post_message(event)
                if chance.random() < 0.3:
                    await asyncio.sleep(0)
            await pilot.pause(0)
        app.post_message(key(chance.choice("nrpgshj")))  # And the app is closed before that key has had its answer.
        await asyncio.sleep(chance.choice([0, 0.002, 0.02]))
    for game in games:
        assert store.game(game.number).entries[: len(game.entries)] == game.entries
    assert players <= {player.id for player in (*store.known_players(), *store.merged_players())}
    assert decisions <= {one.id for one in store.decisions()}


@pytest.mark.parametrize(
    ("screen", "state", "door"),
    [
        pytest.param(*door, id=f"{door[0]}-{door[1]}", marks=[pytest.mark.slow] * (door[:2] not in QUICK))
        for door in DOORS
    ],
)
async def test_a_toddler(store, screen, state, door):
    seed = int(os.environ.get("TODDLER_SEED", DOORS.index((screen, state, door))))
    await play(store, screen, state, door, seed, 12 if (screen, state) in QUICK else 30)


@pytest.mark.parametrize("door", "sg")
async def test_an_empty_list_takes_every_key_that_moves(store, door):
    async with running(store) as pilot:
        await pilot.press("escape", door, "up", "pagedown", "enter", "down", "pageup", "end", "x", "r", "m")
        assert len(pilot.app.screen_stack) == 2


async def test_a_key_behind_a_click_waits_for_the_dialog(store):
    store.start_game(["Ada", "Bo", "Cy"], rules_with("kings"))
    async with running(store) as pilot:
        click = [kind(None, 2, 3, 0, 0, 1, False, False, False) for kind in (events.MouseDown, events.MouseUp)]
        for event in (key("2"), *click, key("3")):
            pilot.app.post_message(event)
        await pilot.pause()
        await pilot.press("enter")
    assert store.open_game().standings.seats[1].size == 9


async def test_a_double_click_on_back_closes_one_screen(store):
    store.start_game(["Ada", "Bo"], rules_with())
    async with running(store) as pilot:
        await pilot.press("h")
        *_, keys = lines = shown(pilot).splitlines()
        for kind in (events.MouseDown, events.MouseUp) * 3:
            pilot.app.post_message(kind(None, keys.index("Back"), len(lines) - 1, 0, 0, 1, False, False, False))
        await pilot.pause()
        assert type(pilot.app.screen).__name__ != "History"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("screen", "door"), {screen: door for screen, state, door in DOORS if state == "playing"}.items()
)
async def test_a_window_can_be_dragged_down_to_nothing(store, screen, door):
    prepare(store, "playing")
    async with running(store) as pilot:
        await enter(pilot, screen, door)
        for width in (24, 20, *range(14, 0, -1)):
            size = Size(width, 1 + width % 12)
            pilot.app.post_message(events.Resize(size, size))
            await pilot.pause(0.02)
        assert type(pilot.app.screen).__name__ == screen


async def test_the_mouse_may_move_while_the_last_deal_is_undone(store):
    prepare(store, "over")
    async with running(store) as pilot:
        pilot.app.table.undo()
        for row in range(24):
            pilot.app.screen.get_style_at(40, row)  # What a move does, before the board has been laid out again.
        await sees(pilot, "Undone")


async def test_a_click_on_a_line_that_a_key_has_just_removed_does_nothing(store):
    prepare(store, "new")
    async with running(store) as pilot:
        await pilot.press("m", *"zzz")
        listing = pilot.app.screen.query_one(OptionList)
        listing.post_message(events.Click(listing, 1, 1, 0, 0, 1, False, False, False, style=Style(meta={"option": 9})))
        await pilot.pause()
        assert type(pilot.app.screen).__name__ == "Palette"


async def test_a_closed_screens_work_ends_while_it_still_has_its_widgets(store):
    async def draw():
        while True:
            history.query_one("#news")
            await asyncio.sleep(0)

    prepare(store, "new")
    async with running(store) as pilot:
        await pilot.press("h")
        work = (history := pilot.app.screen).run_worker(draw())
        await pilot.app.pop_screen()
        await pilot.pause(0)
        assert work.is_cancelled
