"""What the referee's tabs share."""

from typing import TYPE_CHECKING, cast

from textual.containers import Vertical

from companion.referee.ruling import Picture
from companion.referee.situation import Situation
from companion.tui.widgets.tableau import SlotPicture

if TYPE_CHECKING:
    from companion.tui.app import GarbageApp


class Pane(Vertical):
    TITLE = ""

    @property
    def companion(self) -> "GarbageApp":
        return cast("GarbageApp", self.app)

    @property
    def situation(self) -> Situation:
        standings = self.companion.standings
        return Situation(self.companion.rules, standings if standings and not standings.over else None)

    def show_game(self) -> None:
        """Called when the tab comes to the front, and whenever the store has changed."""

    def take_focus(self) -> None:
        self.screen.set_focus(self)


def slot_pictures(picture: Picture, mark: str = "▲", tone: str = "$accent") -> list[SlotPicture]:
    return [
        SlotPicture(card, mark, tone) if slot in picture.marked else SlotPicture(card)
        for slot, card in enumerate(picture.cards, 1)
    ]
