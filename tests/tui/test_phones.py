"""The code on the laptop's screen, and the board beside a phone."""

import asyncio
import sys

import cv2
import numpy as np
import pytest

from companion.game.events import Checked
from companion.tui.phones import screen
from companion.web import server
from tests.games import rules_with
from tests.phones import Phone, photo, table_photo
from tests.screens import running, sees, shown


@pytest.fixture(autouse=True)
def game(store, monkeypatch):
    monkeypatch.setattr(server, "_USUAL_PORTS", (0,))
    monkeypatch.setattr(screen, "_ASKS_ABOUT_THE_FIREWALL", ())
    return store.start_game(["Ada", "Bo"], rules_with())


def scanned(pilot):
    """What a camera makes of the terminal's cells, by their colours."""
    rows = []
    for strip in pilot.app.screen._compositor.render_strips():
        cells = [(sign, segment.style) for segment in strip for sign in segment.text]
        for inked in ("▀█", "▄█"):
            rows.append([(s.color if sign in inked else s.bgcolor).get_truecolor().green for sign, s in cells])
    picture = cv2.resize(np.array(rows, np.uint8), None, fx=8, fy=8, interpolation=cv2.INTER_NEAREST)
    # Each of OpenCV's detectors misses a few perfect codes in a hundred, and the secret is random.
    detectors = (cv2.QRCodeDetectorAruco(), cv2.QRCodeDetector())
    views = (np.ascontiguousarray(np.rot90(picture, turns)) for turns in range(4))
    return next(text for view in views for one in detectors if (text := one.detectAndDecode(view)[0]))


async def scan(pilot):
    await pilot.press("j")
    await sees(pilot, "Or type")
    return Phone(scanned(pilot))


async def until(pilot, condition):
    for _ in range(600):
        if await asyncio.to_thread(condition):
            return
        await pilot.pause(0.05)
    raise AssertionError(f"It never happened on:\n{shown(pilot)}")


@pytest.mark.parametrize("light", [False, pytest.param(True, marks=pytest.mark.slow)])
async def test_one_key_shows_a_code_that_brings_a_phone_to_the_board(store, light):
    store.set_preference("light", "on" if light else "off")
    async with running(store) as pilot:
        assert pilot.app.phones.server is None
        phone = await scan(pilot)
        assert f"http://127.0.0.1:{phone.port}/#{phone.secret}" in shown(pilot)
        phone.win("Bo")
        await sees(pilot, "✓ iPhone")
        await pilot.press("enter")
        await sees(pilot, "Bo leads.")
        await pilot.press("1")
        await until(pilot, lambda: phone.state["deal"] == 3)
    with pytest.raises(ConnectionError):
        phone.send("/")


@pytest.mark.slow
async def test_the_longest_address_fits(store, monkeypatch):
    url = "http://192.168.100.200:65535/#" + "x" * 22
    monkeypatch.setattr(server.Server, "url", lambda *_: url)
    async with running(store) as pilot:
        await scan(pilot)
        assert scanned(pilot) == url
        assert url in shown(pilot)


@pytest.mark.slow
async def test_the_checklist_the_browser_revoking_and_turning_off(store, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(screen, "NOBODY_CAME_SECONDS", 0.1)
    async with running(store) as pilot:
        phone = await scan(pilot)
        await sees(pilot, "3. Turn off any VPN")
        await pilot.press("b")
        await until(pilot, lambda: opened == [f"http://127.0.0.1:{phone.port}/#{phone.secret}"])
        await pilot.press("r", "enter")
        await until(pilot, lambda: phone.secret not in shown(pilot) and phone.send("/api/state").status == 401)
        pilot.app.clear_notifications()
        await pilot.pause()
        assert Phone(scanned(pilot)).state["deal"] == 1
        await pilot.press("x")
        with pytest.raises(ConnectionError):
            phone.send("/")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address.")
async def test_another_address_can_be_chosen_and_the_laptops_browser_keeps_its_own(store, monkeypatch):
    both = [screen.web.Address(host, "test") for host in ("127.0.0.1", "127.0.0.2")]
    monkeypatch.setattr(screen.web, "addresses", lambda: both)
    async with running(store) as pilot:
        await scan(pilot)
        await pilot.press("a", "2")
        await sees(pilot, "http://127.0.0.2:")
        assert Phone(scanned(pilot)).state["deal"] == 1


@pytest.mark.slow
async def test_where_a_firewall_will_ask_it_is_explained_first_and_once(store, monkeypatch):
    monkeypatch.setattr(screen, "_ASKS_ABOUT_THE_FIREWALL", (sys.platform,))
    async with running(store) as pilot:
        await pilot.press("j")
        await sees(pilot, "choose Allow")
        await pilot.pause(0.3)
        assert pilot.app.phones.server is None
        await pilot.press("enter")
        await sees(pilot, "Or type")
    async with running(store) as pilot:
        assert pilot.app.phones.server is None
        await scan(pilot)


@pytest.mark.slow
async def test_the_list_of_games_gives_each_table_its_code(store):
    store.start_game(["Cy", "Di"], rules_with())
    async with running(store) as pilot:
        await pilot.press("g", "down")
        phone = await scan(pilot)
        phone.win("Ada")
        await pilot.press("escape")
        await sees(pilot, "deal 2: Ada leads")
        assert "Ada 9, Bo 10" in shown(pilot)
        assert pilot.app.table.game.number == 2


@pytest.mark.slow
async def test_the_board_shows_a_phones_check_until_the_deal_is_over(store):
    async with running(store) as pilot:
        phone = await scan(pilot)
        await pilot.press("escape")
        await asyncio.to_thread(phone.check, "Bo", photo("swapped"))
        await sees(pilot, "Slot 3 has a 4")
        await sees(pilot, "From the phone")
        await asyncio.to_thread(phone.check, "Bo", photo("complete"))
        await sees(pilot, "Well done, Bo!")
        await pilot.press("enter")
        await sees(pilot, "Bo leads.")
        await until(pilot, lambda: phone.state["check"] is None)
        await asyncio.to_thread(phone.check, "Ada", photo("swapped"))
        await sees(pilot, "Slot 3 has a 4")
        await pilot.press("1")
        await sees(pilot, "Ada won deal 2.")
    assert [deal.checked for deal in store.open_game().standings.deals] == [Checked.CAMERA, Checked.UNCHECKED]


@pytest.mark.slow
async def test_a_phone_is_a_camera_like_any_other(store, tmp_path):
    async with running(store, camera_source=str(tmp_path / "no camera.mp4")) as pilot:
        await pilot.press("v", "1")
        await sees(pilot, "j Use your phone")
        phone = await scan(pilot)
        await pilot.press("escape")
        phone.send("/api/photo/laptop", photo("swapped"))
        await sees(pilot, "Slot 3 has a 4")

        def all_marked_right():
            return (
                sum(bool(m.get("ok")) for m in phone.send("/api/frame", photo("complete")).json.get("marks", ())) == 10
            )

        await until(pilot, all_marked_right)
        await sees(pilot, "Well done, Ada!")
        second = Phone(f"http://127.0.0.1:{phone.port}/#{phone.secret}", "another page")
        all_marked_right()
        assert second.send("/api/frame", b"").json["problem"] == "Another phone is the camera."
        await until(pilot, lambda: phone.state["check"]["verdict"] == "complete")
        assert phone.tap("check/record")["state"]["deal"] == 2
        await sees(pilot, "Ada leads.")


@pytest.mark.slow
async def test_the_board_shows_a_phones_photo_of_the_whole_table(store):
    store.start_game(["Cy", "Di"], rules_with(start=5))
    async with running(store) as pilot:
        phone = await scan(pilot)
        await asyncio.to_thread(phone.send, "/api/photo/check", table_photo("A 2 3 4 5", "A ? 3 ? 5"))
        await sees(pilot, "Cy has finished!")
        await pilot.press("enter")
        await until(pilot, lambda: phone.state["headline"] == "Cy leads.")


@pytest.mark.slow
async def test_the_laptop_watches_the_table_through_a_phone(store, tmp_path):
    store.start_game(["Cy", "Di"], rules_with(start=5))
    playing, finished = (table_photo(cards, "A ? 3 ? 5") for cards in ("A ? 3 4 5", "A 2 3 4 5"))
    async with running(store, camera_source=str(tmp_path / "no camera.mp4")) as pilot:
        await pilot.press("c")
        phone = await scan(pilot)
        await until(pilot, lambda: phone.send("/api/frame", playing) and phone.state["watch"]["can_confirm"])
        await until(pilot, lambda: phone.send("/api/frame", playing) and "Are the names right?" in shown(pilot))
        await pilot.press("enter")
        await until(pilot, lambda: phone.send("/api/frame", playing) and phone.seat("Di")["watched"])
        assert phone.seat("Di")["watched"]["slots"] == ["1", "BACK", "3", "BACK", "5"]
        assert len(phone.send("/api/frame", playing).json["marks"]) == 10
        await until(pilot, lambda: phone.send("/api/frame", finished) and phone.state["headline"] == "Cy leads.")
        phone.tap("camera/stop")
        await sees(pilot, "The phone's camera is off.")
