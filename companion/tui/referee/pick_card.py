"""Naming one card, with a single key or a click."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Grid
from textual.content import Content
from textual.widgets import Button

from companion.game import Face, Rules
from companion.game.cards import NUMBERS
from companion.tui.screens import Dialog

_KEYS: dict[Face | None, str] = {
    **{face: face[-1] for face in NUMBERS},
    Face.JACK: "j",
    Face.QUEEN: "q",
    Face.KING: "k",
    Face.JOKER: "o",
    Face.WILD: "w",
    Face.GARBAGE: "g",
    Face.BACK: "?",
    None: "-",
}
_ALSO = {"a": "1", "t": "0"}
_LABELS = {Face.WILD: "Wild", Face.GARBAGE: "Garbage", Face.BACK: "Face down", None: "Empty"}


@dataclass(frozen=True)
class Picked:
    face: Face | None
    """None is an empty slot."""


class PickCard(Dialog[Picked]):
    DEFAULT_CSS = """
    PickCard > #dialog { width: 72; }
    PickCard Grid { grid-size: 5; grid-rows: 3; grid-gutter: 0 1; height: auto; margin-bottom: 1; }
    PickCard Grid Button { width: 100%; min-width: 0; }
    """
    AUTO_FOCUS: ClassVar[str | None] = ""

    def __init__(self, heading: str, rules: Rules, *, in_hand: bool = False) -> None:
        """A card in hand is neither face down nor missing."""
        super().__init__(heading)
        pictures = {Face.WILD, Face.GARBAGE} if rules.regal_deck else {Face.JACK, Face.QUEEN, Face.KING, Face.JOKER}
        offered = {*NUMBERS, *pictures, *rules.wild, *(() if in_hand else (Face.BACK, None))}
        self._faces = {key: face for face, key in _KEYS.items() if face in offered}

    def body(self) -> ComposeResult:
        with Grid():
            for key, face in self._faces.items():
                label = _LABELS.get(face) or (face.noun.capitalize() if face else "")
                yield Button(Content.assemble(("" if key == label else f"{key} ", "$accent"), label), name=key)

    def on_key(self, event: events.Key) -> None:
        typed = (event.character or "").lower()
        if (key := _ALSO.get(typed, typed)) in self._faces:
            event.stop()
            self.dismiss(Picked(self._faces[key]))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(Picked(self._faces[event.button.name or ""]))
