"""What every request has to get past. docs/dev/web.md gives the reasons."""

import asyncio
import time
from collections.abc import Callable, Collection
from ipaddress import ip_address
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from companion.game import Refusal

Body = TypeVar("Body")

DATA_FOLDER = web.AppKey("data folder", Path)
MAX_JSON_BYTES = 16_000
MAX_PICTURE_BYTES = 8_000_000
MAX_FRAME_BYTES = 3_000_000
MAX_CONNECTIONS = 200
"""macOS lets a program open 256 files."""
PATIENCE_SECONDS = 20.0

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=(), geolocation=()",
    "Server": "garbage",
}
_RELOAD = "Reload the page."


class Denied(Refusal):
    """A refusal with an HTTP status of its own."""

    def __init__(self, status: int, problem: str, next_step: str) -> None:
        super().__init__(problem, next_step)
        self.status = status


class Connections:
    """Drops a connection on which no guest's request has begun for a while: it is idle, slow, stalled or a stranger."""

    def __init__(self) -> None:
        self._deadlines: dict[web.RequestHandler, float] = {}
        self._strangers: set[web.RequestHandler] = set()
        self._unready: dict[web.RequestHandler, float] = {}
        """Those that were crowded out before they had a socket to close."""

    def watching(self, server: web.Server) -> Callable[[], asyncio.Protocol]:
        def connect() -> asyncio.Protocol:
            for closed in [c for c in self._deadlines if not c.transport and c not in self._strangers]:
                self._drop(closed)
            if len(self._deadlines) >= MAX_CONNECTIONS:
                # Strangers go first, so that they cannot crowd out the table.
                oldest = min(self._strangers or self._deadlines, key=self._deadlines.__getitem__)
                self._unready |= {} if oldest.transport else {oldest: self._deadlines[oldest]}
                self._drop(oldest)
            connection = server()
            self._deadlines[connection] = time.monotonic() + PATIENCE_SECONDS
            self._strangers.add(connection)
            return connection

        return connect

    def welcome(self, request: web.Request) -> None:
        if request.protocol in self._deadlines:
            self._deadlines[request.protocol] = time.monotonic() + PATIENCE_SECONDS
            self._strangers.discard(request.protocol)

    def sweep(self, *, everybody: bool = False) -> None:
        now = time.monotonic()
        for connection in self._unready:
            self._drop(connection)
        self._unready = {connection: until for connection, until in self._unready.items() if until > now}
        for connection in [c for c, deadline in self._deadlines.items() if everybody or deadline < now]:
            self._drop(connection)

    def _drop(self, connection: web.RequestHandler) -> None:
        self._deadlines.pop(connection, None)
        self._strangers.discard(connection)
        if connection.transport:
            connection.transport.abort()


class Allowance:
    """So many at once, and so many a second after that."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._at = float(at_once), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._most), now
        if self._left < 1:
            raise Denied(429, "That was too much at once.", "Wait a moment, and try again.")
        self._left -= 1


def same_site(names: Collection[str]) -> Middleware:
    """`names` are those that this computer goes by. Any address in digits is fine, since DNS cannot rebind one."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not _is_ours(host, names):
            raise Denied(403, "This computer does not go by that name.", "Scan the code on the laptop.")
        if request.headers.get("Origin") not in (None, f"{request.scheme}://{host}"):
            raise Denied(403, "Another site may not use this game.", "Scan the code on the laptop.")
        return await handler(request)

    return check


def _is_ours(host: str, names: Collection[str]) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return "@" not in host and (name in names or bool(ip_address(name)))
    except ValueError:
        return False


@web.middleware
async def answer_in_words(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        failure = refusal
        if str(request.app[DATA_FOLDER]) in str(refusal):  # The laptop's folders are no guest's business.
            failure = Denied(503, "Not saved: the laptop has trouble with its files.", "Look at the laptop.")
    except web.HTTPException as error:
        failure = Denied(error.status, "There is no such page.", "Scan the code on the laptop.")
    except Exception as error:  # noqa: BLE001 (its text may quote the request, so only its kind is told)
        failure = Denied(500, f"The laptop could not do that ({type(error).__name__}).", "Try again.")
    told = {"problem": failure.problem, "next_step": failure.next_step, "reason": failure.reason}
    response = web.json_response(told, status=getattr(failure, "status", 422))
    if request.can_read_body:
        response.force_close()
    return response


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


def secret_of(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def read_body(request: web.Request, limit: int) -> bytes:
    """In memory only. One that is too large is refused before any of it is read."""
    if request.content_length is None or "Content-Encoding" in request.headers:
        raise Denied(411, "That upload does not say how large it is.", _RELOAD)
    if request.content_length > limit:
        raise Denied(413, f"That is over the limit of {limit // 1000:,} KB.", "Send less, or a smaller photo.")
    return await request.content.read()


async def read_json(request: web.Request, kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(await read_body(request, MAX_JSON_BYTES), type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise Denied(400, "The laptop did not understand that.", _RELOAD) from None
