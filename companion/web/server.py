"""Listening for phones, on a thread of its own so that neither it nor the board waits for the other."""

import asyncio
import errno
import logging
import os
import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from ssl import SSLContext
from typing import Self

from aiohttp import web

from companion.app.remote import Remote
from companion.app.series import first_of_series
from companion.app.table import Table
from companion.game import Refusal
from companion.game.game import Game
from companion.game.text import quoted
from companion.store import Codes, Store
from companion.web import guards
from companion.web.addresses import LOOPBACK, addresses
from companion.web.rooms import Guest, Rooms
from companion.web.routes import Routes

USUAL_PORT = 8420
_USUAL_PORTS = range(USUAL_PORT, USUAL_PORT + 20, 2)
"""Always tried in this order, so that phones find a restarted laptop. HTTPS takes the odd one above."""
_CERTIFICATE = "certificate.pem"
_THREADS = 32
_STOP_SECONDS = 2.0

# aiohttp quotes the requests that it cannot parse, secret and all.
_NO_LOG = logging.Logger("phones", logging.CRITICAL + 1)


class Server:
    """`laptop` is the board's table, if there is a board. `on_change` is called on the server's thread."""

    def __init__(
        self,
        store: Store,
        host: str,
        port: int | None = None,
        *,
        name: str | None = None,
        laptop: Table | None = None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self.host, self.port = host, port or 0
        self._ports: Sequence[int] = _USUAL_PORTS if port is None else (port,)
        self._shown_host = name or (addresses()[0].host if host in ("0.0.0.0", "::") else host)
        self._store, self._laptop, self._codes = store, laptop, Codes(store.folder)
        self._rooms = Rooms(store, laptop, on_change)
        self._connections = guards.Connections()
        self._listeners: list[asyncio.Server] = []
        self._secure_port: int | None = None
        self._securing = asyncio.Lock()
        self._thread: threading.Thread | None = None

    def start(self) -> Self:
        """Returns once it listens."""
        listening: Future[None] = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(listening)), name="phones", daemon=True)
        self._thread.start()
        listening.result()
        return self

    def stop(self) -> None:
        if thread := self._thread:
            self._soon(self._serving.cancel)
            thread.join(_STOP_SECONDS)
        self._thread = None

    __enter__ = start

    def __exit__(self, *error: object) -> None:
        self.stop()

    def url(self, game: Game, *, here: bool = False) -> str:
        """What the QR code holds. A browser `here` gets loopback, where it lends its camera with no certificate."""
        host = LOOPBACK if here else self._shown_host
        secret = self._codes.of(first_of_series(self._store, game))
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/#{secret}"

    @property
    def is_reachable(self) -> bool:
        """Whether another device could get to the address in `url` at all."""
        return self._shown_host not in ("localhost", "::1") and not self._shown_host.startswith("127.")

    @property
    def guests(self) -> list[Guest]:
        return self._rooms.guests

    @property
    def at_laptop(self) -> Remote | None:
        """The remote of the game that is on the board, once a phone has used it."""
        return next((room.remote for room in self._rooms.all.values() if room.remote.at_laptop), None)

    def revoke(self) -> None:
        self._codes.revoke()
        self._soon(self._rooms.turn_out)

    def _soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # It has stopped.
            self._serving.get_loop().call_soon_threadsafe(call)

    async def _serve(self, listening: Future[None]) -> None:
        self._serving = asyncio.create_task(self._run(listening))
        self._serving.get_loop().set_exception_handler(lambda *_: None)  # A phone that hangs up is no news.
        try:
            await self._serving
        except (Exception, asyncio.CancelledError) as error:  # noqa: BLE001
            if not listening.done():
                listening.set_exception(error)

    async def _run(self, listening: Future[None]) -> None:
        # The default has too few for a classroom, where several taps may wait for the rulebook at once.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS, "phone taps"))
        own = socket.gethostname().lower().partition(".")[0]
        names = {"localhost", own, f"{own}.local", self.host.lower(), self._shown_host.lower()}
        app = web.Application(middlewares=[guards.answer_in_words, guards.same_site(names)])
        app[guards.DATA_FOLDER] = self._store.folder
        app.on_response_prepare.append(guards.add_headers)
        app.add_routes(Routes(self._codes, self._rooms, self._connections, self._secure).table())
        self._runner = web.AppRunner(app, access_log=None, logger=_NO_LOG, auto_decompress=False, shutdown_timeout=0.2)
        await self._runner.setup()
        stop_listening = self._laptop.listen(lambda: self._soon(self._rooms.stir)) if self._laptop else None
        try:
            self.port = await self._listen(self._ports)
            if (self._codes.folder / _CERTIFICATE).exists():  # A phone may be waiting on the secure page.
                with suppress(Refusal):
                    await self._secure()
            listening.set_result(None)
            await self._rooms.follow(self._connections.sweep)
        finally:
            if stop_listening:
                stop_listening()
            for listener in self._listeners:
                listener.close()
            self._connections.sweep(everybody=True)
            self._rooms.close()
            await self._runner.cleanup()

    async def _secure(self) -> int:
        """The port of the page over HTTPS, which is opened if need be."""
        async with self._securing:
            if self._secure_port is None:
                from companion.web.certificate import tls_context

                tls = await asyncio.to_thread(tls_context, self._codes, _CERTIFICATE, self._shown_host)
                self._secure_port = await self._listen(((self.port + 1) % 65536, 0), tls)
            return self._secure_port

    async def _listen(self, ports: Sequence[int], tls: SSLContext | None = None) -> int:
        """On the first of these ports that is free."""
        for port in ports:
            try:
                port = await self._bind(self.host, port, tls)
            except (OSError, UnicodeError) as error:
                if getattr(error, "errno", None) != errno.EADDRINUSE or port == ports[-1]:
                    raise _cannot_listen(self.host, port, error) from None
            else:
                break
        if self._laptop and self.host != LOOPBACK and not tls:
            with suppress(OSError):  # It is only for the laptop's own browser.
                await self._bind(LOOPBACK, port, None)
        return port

    async def _bind(self, host: str, port: int, tls: SSLContext | None) -> int:
        assert self._runner.server
        listener = await asyncio.get_running_loop().create_server(
            self._connections.watching(self._runner.server),
            host,
            port,
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            ssl=tls,
            ssl_handshake_timeout=guards.PATIENCE_SECONDS / 2 if tls else None,
        )
        self._listeners.append(listener)
        return int(listener.sockets[0].getsockname()[1])


def _cannot_listen(host: str, port: int, error: Exception) -> Refusal:
    number = getattr(error, "errno", None)
    if number in (errno.EADDRINUSE, errno.EACCES):
        return Refusal(f"Port {port} cannot be used: {os.strerror(number)}.", "Choose another port.")
    choices = ", ".join(address.host for address in addresses())
    return Refusal(f"{quoted(host)} is not an address of this computer.", f"It has {choices}.")
