"""Commands that look at a game's deals, and correct them."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from companion.app import views
from companion.cli.options import GameOption, JsonOption, complete_player, table_at
from companion.cli.output import confirm, print_answer, print_table, report
from companion.cli.play import players_in
from companion.game.clock import when
from companion.game.events import Correction, DealChanged, DealRemoved
from companion.game.standings import Standings

commands = typer.Typer()
_PANEL = "Mistakes"

_DealArgument = Annotated[int, typer.Argument(metavar="DEAL", help="Its number in `garbage history`.")]
_YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")]


@commands.command(rich_help_panel=_PANEL)
def history(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List the deals, with their time, winners and how each was checked."""
    standings = table_at(game).require_game().standings
    rows = ((when(line.at), line.deal.how if line.deal else "", line.text) for line in standings.history)
    print_answer(views.history(standings), lambda: print_table(("Time", "Check", "What happened"), rows), as_json)


@commands.command("change-deal", rich_help_panel=_PANEL)
def change_deal(
    deal: _DealArgument,
    names: Annotated[
        list[str], typer.Argument(metavar="NAME...", help="Who really finished it.", autocompletion=complete_player)
    ],
    yes: _YesOption = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Change who won an old deal, after a preview."""

    def correction(standings: Standings) -> Correction:
        return DealChanged(standings.deal_numbered(deal).position, players_in(standings, names))

    _correct(game, correction, yes, as_json)


@commands.command("remove-deal", rich_help_panel=_PANEL)
def remove_deal(
    deal: _DealArgument, yes: _YesOption = False, game: GameOption = None, as_json: JsonOption = False
) -> None:
    """Remove an old deal, after a preview."""
    _correct(game, lambda standings: DealRemoved(standings.deal_numbered(deal).position), yes, as_json)


def _correct(number: int | None, correction: Callable[[Standings], Correction], yes: bool, as_json: bool) -> None:
    table = table_at(number)
    preview = table.preview(correction(table.require_game().standings))
    print("With this correction:", *preview.changes, sep="\n  ", file=sys.stderr if as_json else sys.stdout, flush=True)
    confirm("Apply it?", yes=yes)
    report(table, table.apply(preview).news, as_json)
