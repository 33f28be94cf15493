"""What every screen and dialog is built on."""

from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen, Screen

from companion.tui.widgets.key_bar import KeyBar
from companion.tui.widgets.title_bar import TitleBar

if TYPE_CHECKING:
    from companion.tui.app import GarbageApp

Answer = TypeVar("Answer")


class _Base(Screen[Answer | None]):
    ALLOW_SELECT = False

    @property
    def companion(self) -> "GarbageApp":
        return cast("GarbageApp", self.app)

    def show_game(self) -> None:
        """Called whenever the game or anything else in the store has changed, here or in another terminal."""

    def dismiss(self, result: Answer | None = None) -> AwaitComplete:
        # Keys that were queued behind the one that closed this screen must not close the one below.
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def action_back(self) -> None:
        self.dismiss(None)


class Page(_Base[Answer]):
    """A whole screen: title bar, `body`, and a footer of the keys that apply. Escape leaves it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back", tooltip="Leave this screen")]
    HEADING = ""
    HELP = ""
    """A few plain sentences, shown above the keys."""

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
