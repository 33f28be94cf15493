"""The server for phones, for as long as the board runs."""

from threading import RLock
from typing import TYPE_CHECKING, Any, Protocol, cast

from textual.app import App

from companion.app.table import Table
from companion.game.text import plain_text
from companion.tui.screens import Page

if TYPE_CHECKING:
    from companion.web import Guest, Server

_CHECKS_REMEMBERED = 20


class _HasPhones(Protocol):
    phones: "PhoneHost"


def phones_of(app: App[Any]) -> "PhoneHost":
    return cast(_HasPhones, app).phones


class PhoneHost:
    def __init__(self, app: App[Any], table: Table) -> None:
        self.server: Server | None = None
        self._app, self._table = app, table
        self._lock = RLock()
        self._greeted: set[Guest] = set()
        self._checks_met: list[str] = []
        """One that was closed here does not come back."""

    def listen(self, host: str | None = None) -> None:
        """At that address, or else wherever it is already listening or usually does. It blocks for a moment."""
        from companion import web

        with self._lock:
            if self.server and host in (None, self.server.host):
                return
            self.stop()
            store = self._table.store
            host = host or web.usual_address(store).host
            self.server = web.Server(store, host, laptop=self._table, on_change=self._changed).start()

    def stop(self) -> None:
        with self._lock:
            server, self.server = self.server, None
            if server:
                server.stop()

    def _changed(self) -> None:
        self._app.call_later(self._tell)

    def _tell(self) -> None:
        if self.server is None or not self._app.is_running:
            return
        screen = self._app.screen
        for guest in set(self.server.guests) - self._greeted:
            self._greeted.add(guest)
            if not screen.has_class("-lists-guests"):
                self._app.notify(plain_text(f"Joined: {guest}."), markup=False)
        remote = self.server.at_laptop
        lens = remote.lens_in_use if remote else None
        if lens and (shown := lens.checking or lens.judged_table) and shown.id not in self._checks_met:
            self._checks_met = [*self._checks_met[-_CHECKS_REMEMBERED:], shown.id]
            if lens.checking and lens.checking.on_laptop:
                return
            # Somebody who is typing or choosing at the laptop is not interrupted.
            if isinstance(screen, Page) and screen.GIVES_WAY_TO_A_PHONE:
                from companion.tui.phones.check import PhoneCheck

                self._app.push_screen(PhoneCheck(lens))
