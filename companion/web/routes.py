"""What the page can ask for. Whatever is not here, a phone cannot do."""

import asyncio
import gzip
from collections.abc import Awaitable, Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from aiohttp import web

from companion.app.views import View
from companion.store import Codes
from companion.web.guards import (
    MAX_FRAME_BYTES,
    MAX_PICTURE_BYTES,
    Connections,
    Denied,
    read_body,
    read_json,
    secret_of,
)
from companion.web.rooms import Room, Rooms
from companion.web.taps import SLOW_TAPS, TAPS, Tap

STATIC = Path(__file__).parent / "static"
# Windows' own table of types is sometimes wrong about scripts, and then no module loads.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}

Answer = Callable[[web.Request, Room], Awaitable[web.Response]]


class Routes:
    def __init__(
        self, codes: Codes, rooms: Rooms, connections: Connections, secure: Callable[[], Awaitable[int]]
    ) -> None:
        self._codes, self._rooms, self._connections, self._secure = codes, rooms, connections, secure

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/api/state", self._guarded(self._state)),
            web.get("/api/photo/{id}", self._guarded(self._shown_photo)),
            web.post("/api/photo/{for:check|teaching|laptop}", self._guarded(self._photo)),
            web.post("/api/frame", self._guarded(self._frame)),
            web.post("/api/secure", self._guarded(self._secure_port)),
            web.route("*", "/api/{tap:.*}", self._guarded(self._tap)),
            web.get("/{file:.*}", _static_file),
        ]

    def _guarded(self, answer: Answer) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            game = self._game_of(request)
            self._connections.welcome(request)
            return await answer(request, await self._rooms.of(game))

        return handle

    def _game_of(self, request: web.Request) -> str:
        if (game := self._codes.game_of(secret_of(request))) is None:
            raise Denied(401, "This code does not open a game.", "Scan the code on the laptop.")
        return game

    async def _state(self, request: web.Request, room: Room) -> web.Response:
        """At once if the page is behind, and otherwise when there is news, or nothing after a while."""
        known = _page(request) in room.guests
        room.greet(_page(request), request.headers.get("User-Agent", ""), request.remote or "")
        if not known:
            self._rooms.count_guests()
        if request.query.get("after") == str(room.version):
            await room.wait()
            self._game_of(request)  # It may have been revoked meanwhile.
        if request.query.get("after") == str(room.version):
            return web.Response(status=204)
        return web.Response(body=room.state, content_type="application/json")

    async def _tap(self, request: web.Request, room: Room) -> web.Response:
        name = request.match_info["tap"]
        if request.method != "POST" or (act := TAPS.get(name) or SLOW_TAPS.get(name)) is None:
            raise web.HTTPNotFound
        room.taps.spend()
        tap = await read_json(request, Tap)
        tap.page = _page(request)

        def work() -> View | None:
            return act(room.remote, tap)

        return await self._done(room, asyncio.to_thread(work) if name in TAPS else self._rooms.read(room, work))

    async def _photo(self, request: web.Request, room: Room) -> web.Response:
        room.photos.spend()
        photo, purpose = await read_body(request, MAX_PICTURE_BYTES), request.match_info["for"]

        def work() -> View:
            lens = room.remote.lens
            if purpose == "laptop":
                lens.hand_to_laptop(photo)
                return {"told": "The laptop has the photo."}
            if purpose == "teaching":
                return {"photo": lens.lesson().see(photo)}
            return {"photo": lens.check_photo(request.query.get("player"), photo)}

        return await self._done(room, self._rooms.read(room, work))

    async def _done(self, room: Room, work: Awaitable[View | None]) -> web.Response:
        """The answer carries the state after the work, which by then is on disk."""
        try:
            answer = await work
        finally:
            await self._rooms.changed(room)
        body = msgspec.json.encode({**(answer or {}), "state": msgspec.Raw(room.state)})
        return web.Response(body=body, content_type="application/json")

    async def _shown_photo(self, request: web.Request, room: Room) -> web.Response:
        room.taps.spend()
        lens = room.remote.lens_in_use
        if not (photo := lens and lens.photo_called(request.match_info["id"])):
            raise Denied(404, "That photo is no longer kept.", "Take another.")
        return web.Response(body=photo, content_type="image/jpeg")

    async def _frame(self, request: web.Request, room: Room) -> web.Response:
        room.frames.spend()
        frame = await read_body(request, MAX_FRAME_BYTES)

        def take(frame: bytes) -> View:
            return room.remote.lens.take_frame(_page(request), frame)

        if room.reading.locked():  # It would be old by its turn, but it shows that the camera is there.
            return web.json_response({**await asyncio.to_thread(take, b""), "dropped": True})
        return web.json_response(await self._rooms.read(room, lambda: take(frame)))

    async def _secure_port(self, _request: web.Request, room: Room) -> web.Response:
        room.taps.spend()
        return web.json_response({"port": await self._secure()})


def _page(request: web.Request) -> str:
    """What a page calls itself. It tells pages apart, and proves nothing."""
    return request.headers.get("X-Page", "")[:40]


class _File(NamedTuple):
    plain: bytes
    packed: bytes
    headers: dict[str, str]


@cache
def _files() -> dict[str, _File]:
    """A request's path is only ever a key of this."""
    files = {}
    for path in (path for path in STATIC.rglob("*") if path.suffix in _TYPES):
        plain = path.read_bytes()
        headers = {
            "Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8",
            "ETag": f'W/"{sha256(plain).hexdigest()[:16]}"',
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
        }
        files[path.relative_to(STATIC).as_posix()] = _File(plain, gzip.compress(plain), headers)
    return files


async def _static_file(request: web.Request) -> web.Response:
    if (file := _files().get(request.match_info["file"] or "index.html")) is None:
        raise web.HTTPNotFound
    if request.headers.get("If-None-Match") == file.headers["ETag"]:
        return web.Response(status=304, headers=file.headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return web.Response(body=file.packed, headers={**file.headers, "Content-Encoding": "gzip"})
    return web.Response(body=file.plain, headers=file.headers)
