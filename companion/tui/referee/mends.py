"""The one key that does what a ruling offers: at once, or through the screen that asks what is still needed."""

from collections.abc import Callable

from companion.app.disputes import Mending, mend, mendings
from companion.app.table import Table
from companion.game.events import Stopped
from companion.referee import Mend, Ruling
from companion.tui.dialogs import Ask, Choose, ConfirmChange
from companion.tui.pages.history import History
from companion.tui.pages.players import Players
from companion.tui.referee.pane import Pane

_CHOICES = {Mend.SIZE: "Set somebody's number of cards", Mend.HEAD_START: "Give somebody a head start"}
_IN_THE_HISTORY = (Mend.HISTORY, Mend.UNDO)
_SCREENS = {
    Mend.JOIN: "Add a player.",
    Mend.PLAYERS: "Open the list of players.",
    **dict.fromkeys(_IN_THE_HISTORY, "Open the history, to change a deal."),
    Mend.STOP: "End the game now.",
}


def offer(table: Table, ruling: Ruling) -> str:
    """What the key would do. Empty if there is nothing that it could."""
    if ruling.mend and (found := mendings(table, ruling)):
        return found[0].label if len(found) == 1 else f"{_CHOICES[ruling.mend]}."
    game = table.game if ruling.mend in _IN_THE_HISTORY else table.under_way
    return _SCREENS.get(ruling.mend, "") if game and ruling.mend else ""


def carry_out(pane: Pane, ruling: Ruling, done: Callable[[], None]) -> None:
    """`done` is called once the game has been changed from here."""
    table, show = pane.table, pane.app.push_screen
    seen = table.require_game().state

    def chosen(mending: Mending | None) -> None:
        if mending:
            with pane.refusals():
                pane.app.clear_notifications()
                pane.tell(mend(table, mending, seen))
                done()

    def joined(name: str | None) -> None:
        if name and table.game:
            pane.tell(table.game.news)

    found = mendings(table, ruling)
    with pane.refusals():
        if len(found) == 1:
            chosen(found[0])
        elif found and ruling.mend:
            show(Choose(_CHOICES[ruling.mend], [(mending.label, mending) for mending in found]), chosen)
        elif ruling.mend is Mend.JOIN:
            known = [player.name for player in table.store.known_players()]
            show(Ask("Who is joining?", ruling.says, submit=table.join, suggestions=known), joined)
        elif ruling.mend is Mend.STOP:
            preview = table.preview(Stopped())
            show(ConfirmChange("End the game?", f"If you stop now: {preview.after.headline}", preview))
        else:
            show(History() if ruling.mend in _IN_THE_HISTORY else Players())
