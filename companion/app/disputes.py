"""Putting a question to the referee, with all that is known of the table, and mending what a ruling finds wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.app.table import Table
from companion.app.terms import Terms
from companion.game import Rules
from companion.game.cards import MAX_SIZE
from companion.game.events import DealWon, Event, SizeSet, Undone
from companion.game.game import Game, State
from companion.game.players import Presence, Seat
from companion.game.text import counted
from companion.referee import Mend, Ruling, Situation, the_referee

_HEAD_START = 2


@dataclass(frozen=True)
class Mending:
    """One change to the game that a ruling offers. It can be undone."""

    label: str
    events: tuple[Event, ...]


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
        return _for_a_wrong_winner(game, ruling.players)
    if standings is None or ruling.mend not in (Mend.SIZE, Mend.HEAD_START):
        return []
    seats = [seat for seat in standings.seats if seat.id in ruling.players[:1]] or standings.seats
    return [
        Mending(f"{'Set' if seat.deals_played else 'Start'} {_on(seat, size)}", (SizeSet(seat.id, size),))
        for seat in seats
        for size in _sizes_for(seat, ruling, alone=len(seats) == 1)
        if standings.rules.finish <= size <= MAX_SIZE and seat.id not in standings.play_off
    ]


def mend(table: Table, mending: Mending, seen: State | None = None) -> str:
    """Returns the news."""
    return table.record(*mending.events, seen=seen).news


def _for_a_wrong_winner(game: Game, named: Sequence[str]) -> list[Mending]:
    """Only the last thing done can be undone. An earlier deal is changed in the history."""
    standings = game.standings
    deal = standings.deals[-1] if standings.deals else None
    if deal is None or deal.position != game.last_done:
        return []
    wrong, right = ([player for player in named if (player in deal.winners) is won] for won in (True, False))
    if len(deal.winners) == len(wrong) == len(right) == 1 and standings.seat(right[0]).presence is Presence.PLAYING:
        to, instead = (standings.seat(player).called for player in (*right, *wrong))
        return [Mending(f"Give deal {deal.number} to {to} instead of {instead}.", (Undone(), DealWon(tuple(right))))]
    return [] if len(right) > 1 and not wrong else [Mending(f"Undo: {standings.history[-1].text}", (Undone(),))]


def _on(seat: Seat, size: int) -> str:
    return f"{seat.called} {'to' if seat.deals_played else 'on'} {counted(size, 'card')}."


def _sizes_for(seat: Seat, ruling: Ruling, *, alone: bool) -> list[int]:
    if ruling.mend is Mend.HEAD_START and ruling.head_start:
        return [seat.size - ruling.head_start]
    if ruling.mend is Mend.HEAD_START:
        return [ruling.size if alone and ruling.size and ruling.size < seat.size else seat.size - _HEAD_START]
    others = sorted(set(range(1, MAX_SIZE + 1)) - {seat.size}, key=lambda size: abs(size - seat.size))
    return others if alone else [seat.size - 1, seat.size + 1]
