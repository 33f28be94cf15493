"""The app holds the game on the board. Every change is saved first, and only then shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual.binding import Binding, BindingType

from companion.game import Face, Refusal, Rules
from companion.game.events import Event
from companion.game.game import Game
from companion.game.standings import Standings
from companion.game.text import plain_text
from companion.store.store import Store
from companion.store.trouble import DamagedStore
from companion.tui.board.screen import Board
from companion.tui.help import Help, Key, Palette, live_keys
from companion.tui.screens import Dialog, Page
from companion.tui.theme import THEME
from companion.tui.type_ahead import InOrderApp

_FOLLOW_INTERVAL_S = 0.5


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
        self.store = store
        self.camera_source = camera_source
        """From --camera. It outranks the remembered camera."""
        self.last_reading: tuple[Face | None, ...] | None = None
        """What the camera last saw in each slot, for the referee."""
        self.game: Game | None = None
        self._opened: str | None = None
        self._damage: DamagedStore | None = None
        self._stamp = store.database.stamp()
        try:
            opened = store.open_game()
            self._opened = opened.id if opened else None
            self.game = opened if game_number is None else store.game(game_number)
        except DamagedStore as damage:
            self._damage = damage
        self.register_theme(THEME)
        self.theme = THEME.name

    @property
    def standings(self) -> Standings | None:
        return self.game.standings if self.game else None

    @property
    def rules(self) -> Rules:
        return self.game.standings.rules if self.game else Rules()

    def get_default_screen(self) -> Board:
        return Board(id="_default")

    def on_mount(self) -> None:
        self.set_interval(_FOLLOW_INTERVAL_S, self._follow)
        if self._damage:
            self._offer_restore(self._damage)
        elif self.game is None:
            self.set_up()

    def set_up(self) -> None:
        from companion.tui.pages.setup import Setup

        self.push_screen(Setup())

    def save(self, *events: Event, previewed: Game | None = None) -> None:
        """Save events and show them, or raise the refusal. With `previewed`, only if the game is still that one."""
        game = previewed or self.game
        if game is None:
            raise Refusal("No game is open.", "Start one first.")
        self.show(self.store.record(game, *events, as_previewed=previewed is not None))

    def record(self, *events: Event, previewed: Game | None = None) -> bool:
        """As `save`, but a refusal is shown to the user."""
        with self.refusals():
            self.save(*events, previewed=previewed)
            return True
        return False

    def show(self, game: Game | None) -> None:
        """Put a saved game on the board."""
        self.game = game
        for screen in self.screen_stack:
            if isinstance(screen, Page | Dialog) and screen.is_mounted:
                screen.show_game()

    def reload(self) -> None:
        """Read the store again. A game under way stays on the board, so that a key never lands in another game."""
        opened = self.store.open_game()
        opened_elsewhere = opened is not None and opened.id != self._opened
        self._opened = opened.id if opened else None
        game = self.store.reloaded(self.game) if self.game else None
        if opened and opened_elsewhere and game and game.id != opened.id and not game.standings.over:
            self.tell(f"Game {opened.number} was opened in another window. To put it on this board, press g.")
        elif opened_elsewhere or game is None:
            game = opened
        self.show(game)

    def tell(self, text: str) -> None:
        self.notify(plain_text(text), markup=False)

    def refuse(self, refusal: Refusal) -> None:
        self.clear_notifications()
        self.notify(plain_text(str(refusal)), severity="error", markup=False, timeout=10)
        if isinstance(refusal, DamagedStore) and not self._damage:
            self._offer_restore(refusal)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show a refusal and carry on. Anything that touches the store belongs inside this."""
        try:
            yield
        except Refusal as refusal:
            self.refuse(refusal)

    def get_key_display(self, binding: Binding) -> str:
        return "enter" if binding.key == "enter" else super().get_key_display(binding)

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
        if not self.is_running:  # The timer can fire once more while the screens are being taken down.
            return
        stamp = self.store.database.stamp()
        if stamp != self._stamp and not self._damage:
            self._stamp = stamp
            with self.refusals():
                self.reload()

    def _offer_restore(self, damage: DamagedStore) -> None:
        from companion.tui.pages.restore import Restore

        def restored(_: object) -> None:
            self._damage = None
            with self.refusals():
                self.reload()

        self._damage = damage
        self.clear_notifications()
        self.push_screen(Restore(damage), restored)
