"""Help and the command palette, both made from the keys that work on the screen just now."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from companion.tui._screens import Dialog


class Key(NamedTuple):
    shown: str
    does: str
    active: ActiveBinding


def live_keys(screen: Screen[object]) -> list[Key]:
    """The product's own bindings: those with a tooltip."""
    keys: dict[str, Key] = {}
    for active in screen.active_bindings.values():
        binding = active.binding
        if active.enabled and binding.tooltip and binding.key not in ("ctrl+p", "ctrl+q"):
            keys.setdefault(binding.action, Key(screen.app.get_key_display(binding), binding.tooltip, active))
    return list(keys.values())


class Help(Dialog[None]):
    DEFAULT_CSS = """
    Help > #dialog { width: 78; padding: 0 2; max-height: 96%; overflow-y: hidden; }
    Help VerticalScroll { height: auto; max-height: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,enter,q", "back", "Close")]

    def __init__(self, text: str, keys: list[Key]) -> None:
        super().__init__("Help")
        self._text, self._keys = text, keys

    def body(self) -> ComposeResult:
        lines = [Content.assemble((f"{key.shown:>6}  ", "bold $accent"), key.does) for key in self._keys]
        with VerticalScroll():
            yield Static(Content("\n").join([Content(f"{self._text}\n"), *lines] if self._text else lines))
