"""Commands for what a table has decided where no rule exists."""

from typing import Annotated

import typer

from companion.app import views
from companion.cli.options import JsonOption
from companion.cli.output import confirm, print_json
from companion.game import Refusal
from companion.game.decision import Decision
from companion.game.text import quoted
from companion.store import Store

commands = typer.Typer()
NumberArgument = Annotated[int, typer.Argument(metavar="NUMBER", help="As `garbage decisions` lists it.")]


@commands.callback(invoke_without_command=True)
def by_default(context: typer.Context, as_json: JsonOption = False) -> None:
    """List, add, edit and remove what this table has decided where no rule exists."""
    if context.invoked_subcommand is None:
        list_decisions(as_json)


@commands.command("list")
def list_decisions(as_json: JsonOption = False) -> None:
    """List the decisions, oldest first."""
    numbered = list(enumerate(Store().decisions(), 1))
    if as_json:
        print_json({"decisions": [{"number": number, **views.decision(one)} for number, one in numbered]})
    elif not numbered:
        print('Nothing has been decided yet. Write it down with: garbage decisions add "QUESTION" "ANSWER"')
    else:
        print("\n".join(f"{number:>2}  {one.question}\n    {one.answer}" for number, one in numbered))


@commands.command()
def add(
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="What was argued about.")],
    answer: Annotated[str, typer.Argument(metavar="ANSWER", help="What the table decided.")],
    as_json: JsonOption = False,
) -> None:
    """Write a decision down. The referee gives it first from now on, in later games too."""
    _report(Store().decide(question, answer), "Written down", as_json)


@commands.command()
def edit(
    number: NumberArgument,
    question: Annotated[str | None, typer.Option(metavar="TEXT", help="The new question.")] = None,
    answer: Annotated[str | None, typer.Option(metavar="TEXT", help="The new answer.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Change a decision's question or answer."""
    if question is None and answer is None:
        raise Refusal("There is nothing to change.", "Give --question, --answer or both.")
    old = _numbered(number)
    texts = (old.question if question is None else question, old.answer if answer is None else answer)
    _report(Store().decide(*texts, replacing=old), "Changed", as_json)


@commands.command()
def remove(
    number: NumberArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Remove a decision."""
    decision = _numbered(number)
    confirm(f"Remove the decision on {quoted(decision.question)}?", yes=yes)
    Store().remove_decision(decision)
    _report(decision, "Removed", as_json)


def _numbered(number: int) -> Decision:
    known = Store().decisions()
    if not 1 <= number <= len(known):
        raise Refusal(f"There is no decision {number}.", "See `garbage decisions` for the list.")
    return known[number - 1]


def _report(decision: Decision, done: str, as_json: bool) -> None:
    if as_json:
        print_json(views.decision(decision))
    else:
        print(f"{done}: {decision.question}\n  {decision.answer}")
