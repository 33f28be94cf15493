"""The pages that share a code, and telling them of every change."""

import asyncio
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from companion.app.remote import Remote
from companion.app.table import POLL_SECONDS, Table
from companion.app.views import View
from companion.store import Store
from companion.web.guards import Allowance

Result = TypeVar("Result")

HOLD_SECONDS = 4.0
"""How long a page's question for news waits for some. The page takes a longer silence for a lost link."""
_GONE_SECONDS = 2 * HOLD_SECONDS
_LIVELY_SECONDS = 0.15
_MOST_GUESTS = 100
_DEVICES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "TV|Tizen|Web0S": "television",
    "Android.*Mobile": "Android phone",
    "Android": "Android tablet",
    "CrOS": "Chromebook",
}


@dataclass(frozen=True)
class Guest:
    device: str
    address: str
    game: int | None

    def __str__(self) -> str:
        return f"{self.device} at {self.address}, game {self.game or 'erased'}"


class Room:
    def __init__(self, remote: Remote) -> None:
        self.remote = remote
        self.version = 0
        """It only grows, across restarts too, so that a page can tell a late answer from a new one."""
        self.state = b""
        self.taps, self.photos, self.frames = Allowance(60, 20), Allowance(8, 1), Allowance(30, 20)
        self.reading = asyncio.Lock()
        """One picture at a time, so that a table cannot take the others' turns."""
        self.guests: dict[str, tuple[str, str, float]] = {}
        """By a page's own id: its device, its address, and when it was last heard."""
        self._view: View | None = None
        self._news = asyncio.Event()
        self._looking = asyncio.Lock()

    def greet(self, page: str, agent: str, address: str) -> None:
        device = next((name for sign, name in _DEVICES.items() if re.search(sign, agent[:300])), "browser")
        if page in self.guests or len(self.guests) < _MOST_GUESTS:
            self.guests = {**self.guests, page: (device, address, time.monotonic())}  # The laptop's thread reads it.

    async def refresh(self) -> bool:
        """Returns whether there was news."""
        async with self._looking:
            view = await asyncio.to_thread(self.remote.view)
            if view == self._view:
                return False
            self._view, self.version = view, max(self.version + 1, time.time_ns() // 1_000_000)
            self.state = msgspec.json.encode({**view, "version": self.version})
            self.wake()
            return True

    def wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def wait(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._news.wait(), HOLD_SECONDS)


class Rooms:
    def __init__(self, store: Store, laptop: Table | None, on_change: Callable[[], None]) -> None:
        self.all: dict[str, Room] = {}
        self._store, self._laptop, self._on_change = store, laptop, on_change
        self._stirred = asyncio.Event()
        self._guests: list[Guest] = []
        # Pictures have threads of their own, so that no tap ever waits behind one.
        self._readers = ThreadPoolExecutor(2, "phone pictures")

    @property
    def guests(self) -> list[Guest]:
        return self._guests

    async def of(self, game: str) -> Room:
        if game not in self.all:
            self.all = {**self.all, game: Room(Remote(self._store, game, self._laptop))}
        room = self.all[game]
        if not (room.guests and room.state):  # Nobody keeps an empty room up to date.
            await room.refresh()
        return room

    async def read(self, room: Room, work: Callable[[], Result]) -> Result:
        async with room.reading:
            return await asyncio.get_running_loop().run_in_executor(self._readers, work)

    async def changed(self, room: Room) -> None:
        if await room.refresh():
            self._on_change()

    def stir(self) -> None:
        self._stirred.set()

    async def follow(self, each_time: Callable[[], None]) -> None:
        """Keep every room up to date, for ever."""
        while True:
            lively = any(room.remote.lively for room in self.all.values())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), _LIVELY_SECONDS if lively else POLL_SECONDS)
            self._stirred.clear()
            each_time()
            for room in self.all.values():
                if room.guests or room.remote.busy:
                    with suppress(Exception):  # The other tables play on, and the next tap says what is wrong.
                        await self.changed(room)
            self.count_guests()

    def count_guests(self) -> None:
        since, guests = time.monotonic() - _GONE_SECONDS, []
        for room in self.all.values():
            room.guests = {page: guest for page, guest in room.guests.items() if guest[2] > since}
            number = game.number if (game := room.remote.table.game) else None
            guests += [Guest(device, address, number) for device, address, _ in room.guests.values()]
        if guests != self._guests:
            self._guests = guests
            self._on_change()

    def turn_out(self) -> None:
        """After the codes were revoked."""
        for room in self.all.values():
            room.guests = {}
            room.remote.put_down()
            room.wake()
        self.count_guests()

    def close(self) -> None:
        self.turn_out()
        self._readers.shutdown(wait=False, cancel_futures=True)
