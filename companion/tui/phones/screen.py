"""The code that brings a phone to the table."""

import asyncio
import os
import sys
import time
import webbrowser
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from companion import web
from companion.game import Refusal
from companion.game.game import Game
from companion.game.text import join_words, shortened
from companion.tui.dialogs import Choose, Confirm
from companion.tui.phones.host import phones_of
from companion.tui.screens import Page
from companion.tui.widgets.bars import TitleBar, key_offers

NOBODY_CAME_SECONDS = 25.0
_LOOK_SECONDS = 0.5
_GUESTS_LISTED = 6
_THEY_STAY = "Phones stay in when you go back."
_WARNED_SETTING = "phone-firewall-explained"
_ASKS_ABOUT_THE_FIREWALL = ("darwin", "win32")


class Phones(Page[None]):
    DEFAULT_CSS = """
    Phones { align: center middle; }
    Phones Horizontal { height: auto; max-width: 96; }
    Phones #code { width: auto; height: auto; margin-left: 1; color: #000000; background: #ffffff; text-wrap: nowrap; }
    Phones #words { width: 1fr; height: 19; padding: 0 1 0 2; }
    Phones #address { height: 2; max-width: 96; padding: 0 1; content-align: left bottom; }
    """
    HEADING = "Phones"
    HELP = (
        "A phone, tablet or television on the same Wi-Fi can show the score, record wins, check cards with its "
        "camera and ask the referee. It needs no app and no internet. A code opens one game and its rematches, for "
        "anybody who has it, until you revoke it. For another table's code, choose its game under g and press j."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "Go on", tooltip="Start listening for phones"),
        Binding("enter,j", "back", show=False),
        Binding("a", "address", "Address", tooltip="Use another of this computer's network addresses"),
        Binding("b", "browser", "Browser", tooltip="Open the page in this computer's own browser"),
        Binding("h", "checklist", "No luck?", tooltip="What to check when a phone does not arrive"),
        Binding("r", "revoke", "Revoke", tooltip="Make every code that was given out useless"),
        Binding("x", "turn_off", "Turn off", tooltip="Stop listening. The codes work again when you turn it on"),
    ]
    DEFAULT_CLASSES = "-lists-guests"
    GIVES_WAY_TO_A_PHONE = True

    def __init__(self, game: Game | None = None) -> None:
        """With no `game`, it is for the one on the board."""
        super().__init__()
        self._game = game
        self._code, self._words, self._address = Static(id="code"), Static(id="words"), Static(id="address")
        self._url = ""
        self._trouble: Refusal | None = None
        self._asking = self._checklist = self._awaits_a_camera = False
        self._shown_at = time.monotonic()

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._code
            yield self._words
        yield self._address

    def on_mount(self) -> None:
        self._host = phones_of(self.app)
        with self.refusals():
            first_time = not self._host.server and not self.table.store.setting(_WARNED_SETTING)
            self._asking = first_time and sys.platform in _ASKS_ABOUT_THE_FIREWALL
        self._awaits_a_camera = self.table.is_looking and not self.table.camera.has_a_phone
        self.show_game()
        self.set_interval(_LOOK_SECONDS, self._look)
        if not self._asking:
            self.call_after_refresh(self._listen)  # So the firewall is explained before it speaks.

    def _look(self) -> None:
        if self._awaits_a_camera and self.is_active and self.table.camera.has_a_phone:
            self.dismiss()
        else:
            self._show_words()

    @property
    def _for_game(self) -> Game | None:
        return self._game or self.table.game

    def _listen(self, host: str | None = None) -> None:
        async def listen() -> None:
            try:
                await asyncio.to_thread(self._host.listen, host)
                self._trouble = None
            except Refusal as refusal:
                self._trouble = refusal
            self.show_game()

        self.run_worker(listen())

    def show_game(self) -> None:
        server, game, url = self._host.server, self._for_game, ""
        with self.refusals():
            url = server.url(game) if server and game else ""
        if url != self._url:
            self._url, self._shown_at = url, time.monotonic()
            self._code.update(_drawn(url) if url else "")
            self._address.update(Content.assemble(("Or type  ", "$text-muted"), (url, "bold")) if url else "")
        names = game and join_words(seat.called for seat in game.standings.seats)
        self.query_one(TitleBar).detail = f"game {game.number} · {names}" if game else ""
        self.refresh_bindings()
        self._show_words()

    def _show_words(self) -> None:
        if (words := Content("\n\n").join(self._paragraphs())) != self._words.content:
            self._words.update(words)

    def _paragraphs(self) -> list[Content]:
        server, game, firewall = self._host.server, self._for_game, Content.styled(web.FIREWALL, "$text-warning")
        if self._trouble:
            offers = key_offers(("enter", "Try again", "start"), ("a", "Another address", "address"))
            return [Content.styled(str(self._trouble), "$text-error"), offers]
        if self._asking:
            why = "Phones reach this computer over your Wi-Fi, and its firewall may ask about that next."
            cost = "If you cancel, it goes on blocking them until you change its settings."
            return [Content.styled(why, "bold"), firewall, Content(cost), key_offers(("enter", "Go on", "start"))]
        if server is None or game is None:
            return [Content.styled("Starting…" if game else "This game has been erased.", "bold"), firewall]
        guests = [guest for guest in server.guests if guest.game == game.number]
        if self._checklist or (not guests and time.monotonic() - self._shown_at > NOBODY_CAME_SECONDS):
            steps = (Content(f"{number}. {step}") for number, step in enumerate(web.WHAT_TO_CHECK, 1))
            return [Content.styled("No phone yet? Check these.", "bold $accent"), *steps, *_joined(guests)[:1]]
        scan = Content.styled("Point a phone's camera at the code.", "bold $accent")
        if guests:
            back = key_offers(("enter", "Back", "back"))
            then = "On the phone, tap Check, and then Live camera." if self._awaits_a_camera else _THEY_STAY
            return [scan, Content("\n").join(_joined(guests)), Content(then), back]
        needs = "It must be on the same Wi-Fi. It needs no app and no internet."
        where = firewall if server.is_reachable else Content.styled(web.NO_NETWORK, "$text-warning")
        return [scan, Content(needs), where, Content.styled("Nobody has joined yet.", "$text-muted")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "start":
            return bool(self._asking or self._trouble)
        if action == "address":
            return not self._asking
        return bool(self._url) or action not in ("browser", "checklist", "revoke", "turn_off")

    def action_start(self) -> None:
        self._asking = False
        with self.refusals():
            self.table.store.set_setting(_WARNED_SETTING, "yes")
        self._listen()

    def action_checklist(self) -> None:
        self._checklist, self._shown_at = not self._checklist, time.monotonic()
        self._show_words()

    def action_address(self) -> None:
        def chosen(host: str | None) -> None:
            if host:
                with self.refusals():
                    web.prefer_address(self.table.store, host)
                self._listen(host)

        found, now = web.addresses(), self._host.server and self._host.server.host
        options = [(f"{address.host:16} {address.interface}", address.host) for address in found]
        text = "Choose the network that the phone is on. Phones that have joined must scan again."
        first = next((index for index, address in enumerate(found) if address.host == now), 0)
        self.app.push_screen(Choose("Which address?", options, text, first), chosen)

    async def action_browser(self) -> None:
        if (server := self._host.server) and (game := self._for_game):
            with self.refusals():
                url = server.url(game, here=True)
                opened = _has_windows() and await asyncio.to_thread(webbrowser.open, url)
                self.tell("The page is open in the browser." if opened else f"No browser would open. Go to {url}")

    def action_revoke(self) -> None:
        def revoke(agreed: bool | None) -> None:
            if agreed and (server := self._host.server):
                with self.refusals():
                    server.revoke()
                self.show_game()

        text = "Every phone, in every game, is put out until it scans a new code. No score changes."
        self.app.push_screen(Confirm("Revoke all codes?", text), revoke)

    def action_turn_off(self) -> None:
        self._host.stop()
        self.tell("Nothing listens for phones now.")
        self.dismiss()


def _drawn(url: str) -> Content:
    """A full block is black behind as well, or a terminal with spaced lines would stripe the code."""
    code = Content("\n".join(web.qr_lines(url)))
    return code.highlight_regex("█+", style="on #000000")


def _joined(guests: list[web.Guest]) -> list[Content]:
    lines = [
        Content.assemble(("✓ ", "$text-success"), guest.device, (f"  {shortened(guest.address, 18)}", "$text-muted"))
        for guest in guests[:_GUESTS_LISTED]
    ]
    more = [Content(f"and {len(guests) - _GUESTS_LISTED} more")] * (len(guests) > _GUESTS_LISTED)
    return [Content.styled(f"{len(guests)} joined", "bold $text-success"), *lines, *more] if guests else []


def _has_windows() -> bool:
    """With none, Python would start a text browser on top of the board."""
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
