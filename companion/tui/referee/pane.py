"""What the referee's tabs share."""

from textual.containers import Vertical

from companion.app.disputes import situation
from companion.referee import Picture, Situation
from companion.tui.screens import AtTable
from companion.tui.widgets.tableau import SlotPicture


class Pane(Vertical, AtTable):
    TITLE = ""

    @property
    def situation(self) -> Situation:
        return situation(self.table)

    def show_game(self) -> None:
        """Called when the tab comes to the front, and whenever the store has changed."""

    def take_focus(self) -> None:
        self.screen.set_focus(self)


def slot_pictures(picture: Picture, mark: str = "▲", tone: str = "$accent") -> list[SlotPicture]:
    return [
        SlotPicture(card, mark, tone) if slot in picture.marked else SlotPicture(card)
        for slot, card in enumerate(picture.cards, 1)
    ]
