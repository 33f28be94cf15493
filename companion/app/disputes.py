"""Putting a question to the referee, with all that is known of the table."""

from companion.app.table import Table
from companion.app.terms import Terms
from companion.game import Rules
from companion.referee import Ruling, Situation, the_referee


def situation(at: Table | Terms) -> Situation:
    return Situation(at.rules, at.under_way, tableaux=at.tableaux if isinstance(at, Table) else {})


def ask(at: Table | Terms, question: str, rules: Rules | None = None) -> list[Ruling]:
    """The best ruling first. The table's own decisions outrank the rulebook."""
    return the_referee().ask(question, rules or at.rules, at.under_way, at.store.decisions(), situation(at).tableaux)
