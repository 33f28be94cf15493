"""What every screen and dialog is built on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar, cast

from textual import events
from textual.app import App, ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.dom import DOMNode
from textual.message import Message
from textual.screen import ModalScreen, Screen

from companion.app.table import Table
from companion.game import Refusal
from companion.game.events import Event
from companion.game.text import plain_text
from companion.store import DamagedStore
from companion.tui.widgets.bars import KeyBar, TitleBar

Answer = TypeVar("Answer")


class _HasTable(Protocol):
    table: Table


@dataclass
class FoundDamage(Message):
    damage: DamagedStore


class AtTable(DOMNode):
    """For whatever shows the table or acts on it."""

    @property
    def table(self) -> Table:
        return cast(_HasTable, self.app).table

    @property
    def moves(self) -> bool:
        """Whether anything may be animated."""
        return self.table.preferences.motion and self.app.animation_level != "none"

    def play(self, sound: str) -> None:
        """One of `app.sounds.Sound`, unless sound is off. It returns at once."""
        app = self.app
        if self.table.preferences.sound and not app.is_headless:
            from companion.app.sounds import Sound, play

            play(Sound(sound), lambda: app.call_later(app.bell))

    def tell(self, text: str) -> None:
        self.app.notify(plain_text(text), markup=False)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show a refusal and carry on. Anything that touches the store belongs inside this."""
        try:
            yield
        except Refusal as refusal:
            show_refusal(self.app, refusal)

    def record(self, *events: Event) -> bool:
        with self.refusals():
            self.table.record(*events)
            return True
        return False


def show_refusal(app: App[Any], refusal: Refusal) -> None:
    app.clear_notifications()
    app.notify(plain_text(str(refusal)), severity="error", markup=False, timeout=10)
    if isinstance(refusal, DamagedStore):
        app.post_message(FoundDamage(refusal))


class _Base(Screen[Answer | None], AtTable):
    ALLOW_SELECT = False

    def show_game(self) -> None:
        """Called whenever the game or anything else in the store has changed, here or in another terminal."""

    def dismiss(self, result: Answer | None = None) -> AwaitComplete:
        # Keys that were queued behind the one that closed this screen must not close the one below.
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def call_after_refresh(self, callback: Callable[..., Any], *args: Any, **kwargs: Any) -> bool:
        # It waits for whichever screen is on top, and this one may have been closed by then.
        return super().call_after_refresh(lambda: callback(*args, **kwargs) if self in self.app.screen_stack else None)

    def on_screen_suspend(self) -> None:
        # Textual ends a closed screen's work only after taking away the widgets that it would draw on.
        if self not in self.app.screen_stack:
            self.workers.cancel_node(self)

    def action_back(self) -> None:
        self.dismiss(None)


class Page(_Base[Answer]):
    """A whole screen: title bar, `body`, and a footer of the keys that apply. Escape leaves it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back", tooltip="Leave this screen")]
    HEADING = ""
    HELP = ""
    """A few plain sentences, shown above the keys."""
    GIVES_WAY_TO_A_PHONE = False
    """Whether a check that a phone begins may be shown over this screen."""

    def compose(self) -> ComposeResult:
        yield TitleBar(self.HEADING)
        yield from self.body()
        yield KeyBar()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def on_key(self, event: events.Key) -> None:
        if len(event.key) == 1 and event.key.isupper() and event.key.lower() in self.active_bindings:  # Caps Lock.
            self.app.simulate_key(event.key.lower())


class Dialog(_Base[Answer], ModalScreen[Answer | None]):
    """A box over the screen below. Escape leaves it with None."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 70%; }
    Dialog > #dialog {
        width: 66; max-width: 100%; height: auto; max-height: 100%; padding: 1 2 0 2; overflow-y: auto;
        border: round $primary; border-title-style: bold; border-title-color: $accent; background: $surface;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Cancel")]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = Content(self._heading)
            yield from self.body()
        yield KeyBar()

    def body(self) -> ComposeResult:
        raise NotImplementedError
