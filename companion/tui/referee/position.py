"""A ruling on a position: "I hold this card, and my tableau looks like this"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Static

from companion.game import Face, Rules
from companion.game.cards import MAX_SIZE, NUMBERS, ROW_LENGTH
from companion.game.text import counted
from companion.game.turn import rule_on
from companion.referee import Picture
from companion.tui.dialogs import Choose
from companion.tui.referee.pane import Pane, slot_pictures
from companion.tui.screens import Dialog
from companion.tui.widgets.big_text import BigText
from companion.tui.widgets.tableau import TableauView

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


_NUMBER_KEYS = {**{face[-1]: face for face in NUMBERS}, "a": Face.ONE}
_REGAL_KEYS = {"w": Face.WILD, "g": Face.GARBAGE}
_STANDARD_KEYS = {"j": Face.JACK, "q": Face.QUEEN, "k": Face.KING, "o": Face.JOKER}
_ADVICE = (
    "Make the picture match the table: click a slot, or use the arrow keys with Space and Enter. "
    "Then type the card in hand (0 is 10), or press h to pick it."
)


class HandView(BigText):
    def on_click(self) -> None:
        self.query_ancestor(PositionPane).action_pick_hand()


class PositionPane(Pane, can_focus=True):
    TITLE = "Position"
    DEFAULT_CSS = """
    PositionPane Horizontal { height: 1fr; max-height: 26; }
    PositionPane #hand { width: auto; height: 100%; padding: 0 1; align-vertical: middle; }
    PositionPane TableauView { width: 1fr; height: 100%; }
    PositionPane HandView { width: 15; height: 9; color: $accent; border: round $accent; border-title-color: $accent; }
    PositionPane #move { height: 6; padding: 0 2; border: round $border-blurred; border-title-style: bold; }
    PositionPane #move.-plays { border: round $success; border-title-color: $success; }
    PositionPane #move.-ends { border: round $error; border-title-color: $error; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "pick_hand", "Hand", tooltip="Pick the card in hand. Its own key does too: 1 to 9, 0 for 10"),
        Binding("enter", "pick_slot", "Slot", tooltip="Pick the card in the slot that the arrow keys are on"),
        Binding("space", "flip", "Flip", show=False, tooltip="Turn that slot up to its own number, or back down"),
        Binding("minus", "resize(-1)", "Size", key_display="-/+", tooltip="Take the last slot away, or add one"),
        Binding("plus,equals_sign", "resize(1)", show=False),
        Binding("c", "from_camera", "Camera", tooltip="Start from what the camera last saw"),
        # Otherwise the key bar would offer q for quitting.
        Binding("q", "queen", "Queen", tooltip="Hold a queen. j, k and o are the jack, the king and the joker"),
        Binding("x", "clear", "Clear", show=False, tooltip="Turn every slot face down"),
        Binding("left", "walk(-1)", show=False),
        Binding("right", "walk(1)", show=False),
        Binding("up", f"walk({-ROW_LENGTH})", show=False),
        Binding("down", f"walk({ROW_LENGTH})", show=False),
    ]

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self._tableau: list[Face | None] = []
        self._hand: Face | None = None
        self._cursor = 1

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield TableauView().add_class("framed")
            with Vertical(id="hand"):
                hand = HandView()
                hand.border_title = "In hand"
                yield hand
        yield Static(id="move")

    def start_from(self, tableau: Sequence[Face | None], hand: Face | None) -> None:
        self._tableau, self._hand = list(tableau), hand

    def show_game(self) -> None:
        watched = self._watched
        self._tableau = self._tableau or list(watched[0][1] if watched else [Face.BACK] * self.situation.largest)
        self._cursor = min(self._cursor, len(self._tableau))
        move = rule_on(self._hand, self._tableau, self.table.rules) if self._hand else None
        view = self.query_one(TableauView)
        view.slots = slot_pictures(
            Picture(tuple(self._tableau), frozenset(move.slots if move else ())), "✓", "$success"
        )
        view.cursor = self._cursor
        view.border_title = f"The tableau, {counted(len(self._tableau), 'card')}"
        self.query_one(HandView).text = str(self._hand or "Press h…")
        told = self.query_one("#move", Static)
        told.set_classes([] if move is None else ["-ends" if move.ends_turn else "-plays"])
        if move is None:
            told.border_title = "Where can it go?"
            told.update(Content.styled(_ADVICE, "$text-muted"))
        else:
            told.border_title = "The turn ends" if move.ends_turn else "It has a place"
            told.update(Content.assemble((move.why, "bold"), "\n", (move.from_discards, "$text-muted")))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        applies = {
            "from_camera": bool(self._watched or self.table.last_reading),
            "queen": not self.table.rules.regal_deck,
        }
        return applies.get(action, True)

    def action_queen(self) -> None:
        self._hold(Picked(Face.QUEEN))

    def on_key(self, event: events.Key) -> None:
        keys = _NUMBER_KEYS | (_REGAL_KEYS if self.table.rules.regal_deck else _STANDARD_KEYS)
        if face := keys.get((event.character or "").lower()):
            event.stop()
            self._hold(Picked(face))

    def on_tableau_view_slot_clicked(self, event: TableauView.SlotClicked) -> None:
        self._cursor = event.slot
        self.show_game()
        self.action_pick_slot()

    def action_pick_hand(self) -> None:
        if self.screen.is_active:
            self.app.push_screen(PickCard("Which card is in hand?", self.table.rules, in_hand=True), self._hold)

    def action_pick_slot(self) -> None:
        if self.screen.is_active:
            self.app.push_screen(PickCard(f"What lies in slot {self._cursor}?", self.table.rules), self._lay)

    def action_flip(self) -> None:
        face_down = self._tableau[self._cursor - 1] is Face.BACK
        self._lay(Picked(NUMBERS[self._cursor - 1] if face_down else Face.BACK))

    def action_walk(self, by: int) -> None:
        if 1 <= self._cursor + by <= len(self._tableau):
            self._cursor += by
            self.show_game()

    def action_resize(self, by: int) -> None:
        if 1 <= (size := len(self._tableau) + by) <= MAX_SIZE:
            self._tableau = [*self._tableau, Face.BACK][:size]
            self.show_game()

    @property
    def _watched(self) -> list[tuple[str, tuple[Face | None, ...]]]:
        """Each name and tableau that the camera sees at a watched table."""
        standings, seen = self.table.under_way, self.table.tableaux
        return [(seat.called, seen[seat.id]) for seat in (standings.playing if standings else ()) if seat.id in seen]

    def action_from_camera(self) -> None:
        if not self._watched:
            self._start_from_reading(self.table.last_reading)
        elif self.screen.is_active:
            self.app.push_screen(Choose("Whose tableau?", self._watched), self._start_from_reading)

    def _start_from_reading(self, reading: tuple[Face | None, ...] | None) -> None:
        if not reading:
            return
        self._tableau = list(reading[:MAX_SIZE])
        if None in self._tableau:
            self._cursor = self._tableau.index(None) + 1
            self.tell("The blank slots were empty or could not be read. Press Enter to name them.")
        self.show_game()

    def action_clear(self) -> None:
        self._tableau, self._hand = [Face.BACK] * len(self._tableau), None
        self.show_game()

    def _hold(self, picked: Picked | None) -> None:
        if picked:
            self._hand = picked.face
            self.show_game()

    def _lay(self, picked: Picked | None) -> None:
        if picked:
            self._tableau[self._cursor - 1] = picked.face
            self.show_game()
