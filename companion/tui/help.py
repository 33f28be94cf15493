"""Help and the command palette, both made from the keys that work on the screen just now."""

from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from companion.tui.screens import Dialog
from companion.tui.widgets.controls import Listing, TextInput


class Key(NamedTuple):
    shown: str
    does: str
    active: ActiveBinding


def live_keys(screen: Screen[Any]) -> list[Key]:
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


class Palette(Dialog[Key]):
    """Textual's own palette searches in a worker, which crashes the app if a fist closes it at the wrong moment."""

    DEFAULT_CSS = """
    Palette { align-vertical: top; }
    Palette > #dialog { width: 78; padding: 0 1; margin-top: 1; max-height: 92%; overflow-y: hidden; }
    Palette OptionList { max-height: 17; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "list('select')", "Do it", priority=True),
        Binding("down", "list('cursor_down')", show=False),
        Binding("up", "list('cursor_up')", show=False),
    ]

    def __init__(self, keys: list[Key]) -> None:
        super().__init__("What would you like to do?")
        self._keys = self._found = keys

    def body(self) -> ComposeResult:
        yield TextInput(placeholder="Type to search, or choose with ↑ and ↓")
        yield Listing()

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value.casefold().strip())

    def _search(self, typed: str) -> None:
        def title(key: Key) -> str:
            return key.active.binding.description

        found = (
            key for key in self._keys if all(word in f"{title(key)} {key.does}".casefold() for word in typed.split())
        )
        self._found = sorted(found, key=lambda key: (key.shown != typed, not title(key).casefold().startswith(typed)))
        listing = self.query_one(OptionList)
        listing.set_options(
            Content.assemble((f"{key.shown:>5}  {title(key):<15} ", "bold"), key.does) for key in self._found
        )
        listing.highlighted = 0

    async def action_list(self, action: str) -> None:
        await self.query_one(OptionList).run_action(action)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._found):
            self.dismiss(self._found[event.option_index])
