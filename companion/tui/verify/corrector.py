"""Saying what is in a slot. It takes the verdict's place, so that the cards stay in sight."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.style import Style

from companion.game import Face, Rules
from companion.game.cards import NUMBERS
from companion.tui.verify.panel import Says, VerdictPanel

_NUMBERS = [(face[-1], face, "is 10" if face is Face.TEN else "") for face in NUMBERS]
_STANDARD = [("j", Face.JACK, "Jack"), ("q", Face.QUEEN, "Queen"), ("k", Face.KING, "King"), ("o", Face.JOKER, "Joker")]
_REGAL = [("w", Face.WILD, "Wild"), ("g", Face.GARBAGE, "Garbage")]
_NO_FACE = [("?", Face.BACK, "Face down"), ("-", None, "Empty")]
_FACES = {key: face for key, face, _ in (*_NUMBERS, *_STANDARD, *_REGAL, *_NO_FACE)} | {"a": Face.ONE, "t": Face.TEN}


class Corrector(VerdictPanel):
    """While it has the focus, it asks about a slot in the verdict's place."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "screen.stop_correcting", "Cancel"),
        Binding("left,shift+tab", "screen.step(-1)", "Another slot", key_display="←→"),
        Binding("right,tab", "screen.step(1)", show=False),
        Binding("up,down", "screen.step(5)", show=False),
    ]

    @dataclass
    class Named(Message):
        face: Face | None

    def ask(self, slot: int, rules: Rules) -> None:
        own, other = (_REGAL, _STANDARD) if rules.regal_deck else (_STANDARD, _REGAL)
        pictures = [*own, *(choice for choice in other if choice[1] in rules.wild), *_NO_FACE]
        rows = (Content(" ").join(_button(key, label) for key, _, label in row) for row in (_NUMBERS, pictures))
        question, blank = Content.styled(f"What is in slot {slot}?", "bold"), Content()
        lines = (question, *(line for row in rows for line in (blank, row)))
        self.show(Says(f"Correct slot {slot}", "primary", lines=lines))

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key == "enter" or (character is not None and character.isprintable())

    def on_key(self, event: events.Key) -> None:
        if self.check_consume_key(event.key, event.character):
            event.stop()
            event.prevent_default()
            self._name_card((event.character or "").lower())

    def on_click(self, event: events.Click) -> None:
        if self.can_focus:
            self._name_card(event.style.meta.get("key", ""))

    def _name_card(self, key: str) -> None:
        if key in _FACES:
            self.post_message(self.Named(_FACES[key]))


def _button(key: str, label: str) -> Content:
    """Its spaces do not break, so that it stays in one piece."""
    words = f" {label} " if label else " "
    face = Content.assemble(("\u00a0" + key, "bold $accent"), words.replace(" ", "\u00a0"))
    return face.stylize("on $panel").stylize(Style.from_meta({"key": key}))
