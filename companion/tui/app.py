"""The app: it opens the board on a table, and passes the table's changes on to every screen."""

import threading
from collections.abc import Sequence
from typing import ClassVar

from textual.app import ScreenStackError
from textual.binding import Binding, BindingType
from textual.css.query import NoMatches
from textual.filter import LineFilter
from textual.worker import WorkerFailed

from companion.app.table import POLL_SECONDS, Table
from companion.game import Refusal
from companion.game.refusal import Why
from companion.game.text import plain_text
from companion.store import DamagedStore, Store
from companion.tui import textual_faults
from companion.tui.board.screen import Board, page
from companion.tui.few_colours import NearestColours
from companion.tui.help import Help, Key, Palette, live_keys
from companion.tui.phones.host import PhoneHost
from companion.tui.screens import Dialog, FoundDamage, Page, show_refusal
from companion.tui.theme import LIGHT_THEME, THEME
from companion.tui.type_ahead import InOrderApp


class GarbageApp(InOrderApp):
    TITLE = "Garbage Companion"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help", tooltip="Show this help"),
        Binding("q", "quit", "Quit", tooltip="Quit. Everything is already saved"),
        Binding("ctrl+c", "quit", show=False),
    ]

    def __init__(self, store: Store, camera_source: str | None = None, game_number: int | None = None) -> None:
        super().__init__()
        textual_faults.mend()
        self._few_colours = [NearestColours()] if self.console.color_system == "256" else []
        self.table = Table(store, camera=camera_source)
        self.fault: BaseException | None = None
        """What ended the app, if a screen failed."""
        self._damage: Refusal | None = None
        try:
            self.table.open(game_number)
        except DamagedStore as damage:
            self._damage = damage
        self.phones = PhoneHost(self, self.table)
        self.register_theme(THEME)
        self.register_theme(LIGHT_THEME)
        self._choose_theme()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._few_colours]

    def _choose_theme(self) -> None:
        self.theme = (LIGHT_THEME if self.table.preferences.light else THEME).name

    def get_default_screen(self) -> Board:
        return Board(id="_default")

    def on_mount(self) -> None:
        self._drawing_thread = threading.get_ident()
        self.table.listen(self._show_game)
        self.set_interval(POLL_SECONDS, self._follow)
        if self._damage:
            self._offer_restore(self._damage)
        elif self.table.game is None:
            self.push_screen(page("set-up"))

    def on_unmount(self) -> None:
        self.phones.stop()

    def _show_game(self) -> None:
        if threading.get_ident() != self._drawing_thread:
            self.call_later(self._show_game)
            return
        self._choose_theme()
        for screen in tuple(self.screen_stack):
            if isinstance(screen, Page | Dialog) and screen.is_mounted:
                screen.show_game()

    def _handle_exception(self, error: Exception) -> None:
        cause = error.error if isinstance(error, WorkerFailed) else error
        # A key just before quitting opens a screen that never gets its widgets.
        if isinstance(cause, NoMatches | ScreenStackError) and (self._exit or not self.is_running):
            return
        # Textual would print a traceback with every variable's value, a stream's password among them.
        self.fault = self.fault or cause
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        if not self.fault:
            super()._print_error_renderables()

    def get_key_display(self, binding: Binding) -> str:
        return "enter" if binding.key == "enter" else super().get_key_display(binding)

    def action_phones(self) -> None:
        self.push_screen(page("phones"))

    def action_help(self) -> None:
        if isinstance(self.screen, Page):
            self.push_screen(Help(self.screen.HELP, live_keys(self.screen)))

    def action_command_palette(self) -> None:
        async def run(key: Key | None) -> None:
            if key:
                await self.run_action(key.active.binding.action, key.active.node)

        if isinstance(self.screen, Page):
            self.push_screen(Palette(live_keys(self.screen)), run)

    def _follow(self) -> None:
        # The timer can fire once more while the screens are being taken down.
        if not self.is_running or self._damage:
            return
        self.table.store.database.back_up_if_owed()
        try:
            if opened := self.table.poll():
                self.notify(f"Game {opened.number} was opened in another window. To put it on this board, press g.")
        except Refusal as refusal:
            show_refusal(self, refusal)
        for notice in self.table.store.notices():
            if notice.reason is Why.PARTLY_DAMAGED:
                self._offer_restore(notice)
            else:
                self.notify(plain_text(str(notice)), severity="warning", markup=False, timeout=30)

    def on_found_damage(self, found: FoundDamage) -> None:
        if not self._damage:
            self._offer_restore(found.damage)

    def _offer_restore(self, damage: Refusal) -> None:
        from companion.tui.pages.restore import Restore

        def restored(_: object) -> None:
            self._damage = None
            self._follow()

        self._damage = damage
        self.clear_notifications()
        self.push_screen(Restore(damage), restored)
