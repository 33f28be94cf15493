"""Putting a question to the referee, with all that is known of the table, and mending what a ruling finds wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.app.table import Table
from companion.app.terms import Terms
from companion.game import Rules
from companion.game.cards import MAX_SIZE
from companion.game.events import SizeSet
from companion.game.game import State
from companion.game.players import Seat
from companion.game.text import counted
from companion.referee import Mend, Ruling, Situation, the_referee

_HEAD_START = 2


@dataclass(frozen=True)
class Mending:
    """One change to the game that a ruling offers. It can be undone."""

    label: str
    change: SizeSet | None
    """None takes back the last thing done."""


def situation(at: Table | Terms) -> Situation:
    return Situation(at.rules, at.under_way, tableaux=at.tableaux if isinstance(at, Table) else {})


def ask(at: Table | Terms, question: str, rules: Rules | None = None) -> list[Ruling]:
    """The best ruling first. The table's own decisions outrank the rulebook."""
    return the_referee().ask(question, rules or at.rules, at.under_way, at.store.decisions(), situation(at).tableaux)


def no_ruling(question: str, rulings: Sequence[Ruling]) -> str:
    """What to say in place of a ruling: another subject, another language, or no rule. Empty if there is a sure one."""
    return the_referee().no_ruling(question, rulings)


def mendings(table: Table, ruling: Ruling) -> list[Mending]:
    """The changes that need nothing more to be said. Other mends, such as a new player's name, take a screen."""
    game, standings = table.game, table.under_way
    if ruling.mend is Mend.UNDO and game and game.can_undo:
        return [Mending(f"Undo: {game.standings.history[-1].text}", None)]
    if standings is None or ruling.mend not in (Mend.SIZE, Mend.HEAD_START):
        return []
    seats = [seat for seat in standings.seats if seat.id == ruling.player] or standings.seats
    return [
        Mending(f"{'Set' if seat.deals_played else 'Start'} {_on(seat, size)}", SizeSet(seat.id, size))
        for seat in seats
        for size in _sizes_for(seat, ruling, alone=len(seats) == 1)
        if standings.rules.finish <= size <= MAX_SIZE and seat.id not in standings.play_off
    ]


def mend(table: Table, mending: Mending, seen: State | None = None) -> str:
    """Returns the news."""
    return table.record(mending.change, seen=seen).news if mending.change else table.undo(seen=seen)


def _on(seat: Seat, size: int) -> str:
    return f"{seat.called} {'to' if seat.deals_played else 'on'} {counted(size, 'card')}."


def _sizes_for(seat: Seat, ruling: Ruling, *, alone: bool) -> list[int]:
    if ruling.mend is Mend.HEAD_START:
        return [ruling.size if alone and ruling.size and ruling.size < seat.size else seat.size - _HEAD_START]
    others = sorted(set(range(1, MAX_SIZE + 1)) - {seat.size}, key=lambda size: abs(size - seat.size))
    return others if alone else [seat.size - 1, seat.size + 1]
