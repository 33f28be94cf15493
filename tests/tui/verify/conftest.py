import asyncio
import time
from contextlib import asynccontextmanager
from functools import cache

import cv2
import pytest

from companion.camera import Stream, devices
from companion.game import Rules, with_switches
from companion.tui.app import GarbageApp
from sample_photos.layouts import tableau
from sample_photos.scenes import Shot, photograph


@cache
def _picture(cards):
    return photograph(tableau(cards) if cards else [], shot=Shot(frame=(640, 360))).picture


@pytest.fixture
def picture():
    return _picture


@pytest.fixture
def photo(tmp_path):
    def save(cards, name="table.jpg"):
        (tmp_path / name).write_bytes(cv2.imencode(".jpg", _picture(cards))[1].tobytes())
        return tmp_path / name

    return save


@pytest.fixture(autouse=True)
def no_real_cameras(monkeypatch, tmp_path):
    """Whatever gets typed, nothing is opened but a test's own files and streams."""
    pictures = Stream.pictures

    def only_loopback(stream, stopping):
        return pictures(stream, stopping) if "127.0.0.1:" in stream.address else iter(())

    monkeypatch.setattr(Stream, "pictures", only_loopback)
    monkeypatch.setattr(devices, "_enumerate", lambda backend: [])
    monkeypatch.setattr(devices, "_driver", lambda: cv2.CAP_IMAGES)  # It opens no camera.
    monkeypatch.chdir(tmp_path)


class Table:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def text(self):
        """The screen's words, with frames and line breaks taken out."""
        rows = (strip.text for strip in self.app.screen._compositor.render_strips())
        return " ".join(" ".join(rows).replace("│", " ").split())

    @property
    def deals(self):
        return [entry.event for entry in self.app.table.store.open_game().entries[1:]]

    async def until(self, wanted):
        """Wait for words or a condition. The limit only keeps a broken test from hanging."""
        limit = time.monotonic() + 60
        while not (wanted in self.text if isinstance(wanted, str) else wanted()):
            assert time.monotonic() < limit, self.text
            await asyncio.sleep(0.05)

    async def click(self, words):
        for y, strip in enumerate(self.app.screen._compositor.render_strips()):
            if (x := strip.text.replace("\u00a0", " ").find(words)) >= 0:
                return await self.pilot.click(offset=(x + 1, y))
        pytest.fail(f"{words} is not on the screen: {self.text}")


@pytest.fixture
def checking(store):
    """Opens the check screen for Ada, who has five cards."""
    store.start_game(["Ada [/x]", "Bo"], with_switches(Rules(), {"start": "5"}))

    @asynccontextmanager
    async def check(source=None, size=(80, 24)):
        async with GarbageApp(store, source and str(source)).run_test(size=size, notifications=True) as pilot:
            await pilot.press("v", "1")
            yield Table(pilot)

    return check
