"""Small questions. Every string given to them is shown as plain text."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Input, OptionList, Static

from companion.app.table import Preview
from companion.game import Refusal
from companion.game.text import text_key
from companion.tui.screens import Answer, Dialog
from companion.tui.widgets.controls import Listing, TextInput


class Choose(Dialog[Answer]):
    """One of a list, by arrow keys, a click or its number. The tenth is 0, and players go by their own `keys`."""

    DEFAULT_CSS = """
    Choose Static { margin-bottom: 1; max-height: 9; }
    Choose OptionList { text-wrap: nowrap; text-overflow: ellipsis; max-height: 14; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take", "Choose", priority=True),
        *(Binding(str((index + 1) % 10), f"pick({index})", show=False) for index in range(10)),
    ]

    def __init__(
        self,
        heading: str,
        options: Sequence[tuple[str | Content, Answer]],
        text: str = "",
        first: int = 0,
        *,
        numbered: bool = True,
        keys: Sequence[int] = (),
    ) -> None:
        super().__init__(heading)
        self._options, self._text, self._first, self._numbered = options, text, first, numbered
        self._keys = keys or range(1, len(options) + 1)

    def body(self) -> ComposeResult:
        if self._text:
            yield Static(Content(self._text))
        listing = Listing(
            *(
                Content.assemble(((f"{number % 10}  " if number <= 10 else "   ") * self._numbered, "bold"), label)
                for number, (label, _) in zip(self._keys, self._options, strict=True)
            )
        )
        listing.highlighted = self._first
        yield listing

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._options[event.option_index][1])

    def action_take(self) -> None:
        self.query_one(OptionList).action_select()

    def action_pick(self, index: int) -> None:
        if self._numbered and index + 1 in self._keys:
            self.dismiss(self._options[self._keys.index(index + 1)][1])


class Ask(Dialog[str]):
    """A line of text. `submit` does the work, and if it refuses, the dialog stays with the reason and the text."""

    DEFAULT_CSS = "Ask .problem { min-height: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "OK", priority=True)]

    def __init__(
        self,
        heading: str,
        text: str = "",
        value: str = "",
        submit: Callable[[str], object] | None = None,
        suggestions: Sequence[str] = (),
    ) -> None:
        super().__init__(heading)
        self._text, self._value, self._submit, self._suggestions = text, value, submit, suggestions

    def body(self) -> ComposeResult:
        yield Static(Content(self._text))
        yield TextInput(self._value, suggester=SuggestFromList(self._suggestions, case_sensitive=False))
        yield Static(classes="problem")

    def action_submit(self) -> None:
        if not self.is_active:
            return
        typed = self.query_one(Input).value
        try:
            if self._submit:
                self._submit(typed)
        except Refusal as refusal:
            self.query_one(".problem", Static).update(Content(str(refusal)))
        else:
            self.dismiss(typed)


def confirm_erasing(heading: str, text: str, erase: Callable[[], object]) -> Ask:
    """For what cannot be undone. It takes a typed word, which stray keys will not produce."""

    def submit(typed: str) -> None:
        if text_key(typed) != "erase":
            raise Refusal("Nothing has been erased.", "Type the word erase, or press Escape.")
        erase()

    return Ask(heading, f"{text}\n\nThis cannot be undone. Type erase to go ahead.", submit=submit)


class Confirm(Dialog[bool]):
    """A preview of something that can be undone."""

    DEFAULT_CSS = "Confirm Static { margin-bottom: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,y", "agree", "Yes"),
        Binding("n", "back", show=False),
    ]

    def __init__(self, heading: str, text: str) -> None:
        super().__init__(heading)
        self._text = text

    def body(self) -> ComposeResult:
        yield Static(Content(self._text))
        yield Static("[b $accent][@click=screen.agree]Enter[/][/] yes    [b $accent][@click=screen.back]Esc[/][/] no")

    def action_agree(self) -> None:
        self.dismiss(True)


class ConfirmChange(Confirm):
    """Applies a change to the game, if that is still as it was previewed."""

    def __init__(self, heading: str, text: str, preview: Preview) -> None:
        super().__init__(heading, text)
        self._preview = preview

    def action_agree(self) -> None:
        if self.is_active:
            self.dismiss(True)
            with self.refusals():
                self.table.apply(self._preview)
