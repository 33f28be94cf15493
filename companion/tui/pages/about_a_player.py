"""Questions about one player, asked both in set-up and during a game."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from companion.app.namesakes import Namesake
from companion.game.looks import Animal, Colour, Look
from companion.game.text import join_words, shortened
from companion.tui.dialogs import Ask, Choose
from companion.tui.screens import Dialog
from companion.tui.theme import ink
from companion.tui.widgets.animals import animal_picture

_LONGEST_NAME = 24


class ChooseLook(Dialog[Look]):
    """A child can work it alone: the arrows change the picture."""

    DEFAULT_CSS = "ChooseLook Static { text-align: center; text-wrap: nowrap; text-overflow: clip; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "turn(1, 0)", "Animal", key_display="← →"),
        Binding("down", "turn(0, 1)", "Colour", key_display="↑ ↓"),
        Binding("left", "turn(-1, 0)", show=False),
        Binding("up", "turn(0, -1)", show=False),
        Binding("enter", "keep", "Keep"),
    ]

    def __init__(self, name: str, look: Look, others: Mapping[str, Look]) -> None:
        super().__init__(f"A colour and an animal for {shortened(name, _LONGEST_NAME)}")
        self._look, self._others = look, others

    def body(self) -> ComposeResult:
        yield Static(self._picture())

    def _picture(self) -> Content:
        look = self._look
        picture = [
            Content.styled(line.replace(" ", "\u00a0"), ink(look.colour)) for line in animal_picture(look.animal, 2)
        ]
        animals = (_choice(Content(animal.emoji), replace(look, animal=animal), look) for animal in Animal)
        colours = (_choice(Content.styled("███", ink(colour)), replace(look, colour=colour), look) for colour in Colour)
        sharing = [
            name for name, theirs in self._others.items() if {theirs.colour, theirs.animal} & {look.colour, look.animal}
        ]
        swap = f", by swapping with {join_words(shortened(name, 12) for name in sharing)}" if sharing else ""
        told = Content.assemble((f"The {look}", "bold"), swap)
        return Content("\n").join(
            [*picture, Content(), Content().join(animals), Content().join(colours), Content(), told]
        )

    def action_turn(self, animals: int, colours: int) -> None:
        colour = list(Colour)[(list(Colour).index(self._look.colour) + colours) % len(Colour)]
        animal = list(Animal)[(list(Animal).index(self._look.animal) + animals) % len(Animal)]
        self._wear(colour, animal)

    def on_click(self, event: events.Click) -> None:
        if look := event.style.meta.get("look"):
            self._wear(*look)

    def _wear(self, colour: str, animal: str) -> None:
        self._look = Look(Colour(colour), Animal(animal))
        self.query_one(Static).update(self._picture())

    def action_keep(self) -> None:
        self.dismiss(self._look)


def _choice(sign: Content, look: Look, worn: Look) -> Content:
    left, right = "[]" if look == worn else "\u00a0\u00a0"
    click = Style.from_meta({"look": (look.colour.value, look.animal.value)})
    return Content.assemble((left, "bold"), sign, (right, "bold")).stylize(click)


class _SameChild(Choose[bool]):
    """It comes up between two names. The Enter that ends the next name must not pass for a yes."""

    _typed_on = False

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character.isalpha():
            self._typed_on = True
            hint = ("\nAnswer this first, then type the next name again.", "bold $warning")
            self.query_one(Static).update(Content.assemble(self._text, hint))
        elif event.key in ("up", "down"):
            self._typed_on = False

    def action_take(self) -> None:
        if not self._typed_on:
            super().action_take()
        self._typed_on = False


def ask_if_same_child(
    app: App[Any], same: Namesake, rename: Callable[[str], object], then: Callable[[bool | None], object]
) -> None:
    """For another child, `rename` gets a name that tells them apart, and may refuse it. `then` gets None for Escape."""
    name = shortened(same.name, _LONGEST_NAME)

    def named(typed: str | None) -> None:
        then(None if typed is None else False)

    def answered(is_same: bool | None) -> None:
        if is_same is False:
            text = "Add an initial or use a nickname, so that each keeps their own record."
            ask = Ask(f"What is this {name} called?", text, f"{same.name} 2", lambda new: rename(same.other_name(new)))
            app.push_screen(ask, named)
        else:
            then(is_same)

    options = [("Yes, the same child", True), (f"No, another {name}", False)]
    app.push_screen(_SameChild(f"Is this the same {name}?", options, str(same)), answered)
