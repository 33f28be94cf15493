"""Commands that look at a game's deals, and correct them."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from companion.cli.options import GameOption, JsonOption, complete_player, require_game
from companion.cli.output import confirm, print_json, print_table
from companion.cli.play import players_in, report
from companion.game.events import Correction, DealChanged, DealRemoved
from companion.game.standings import Standings
from companion.game.wording import clock, differences
from companion.store.codec import now
from companion.store.store import Store

commands = typer.Typer()
_PANEL = "Mistakes"

_DealArgument = Annotated[int, typer.Argument(metavar="DEAL", help="Its number in `garbage history`.")]
_YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")]


@commands.command(rich_help_panel=_PANEL)
def history(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List the deals, with their time, winners and how each was checked."""
    standings = require_game(Store(), game).standings
    if not as_json:
        rows = ((clock(line.at), line.deal.how if line.deal else "", line.text) for line in standings.history)
        print_table(("Time", "Check", "What happened"), rows)
        return
    deals = [
        {
            "deal": deal.number,
            "at": deal.at.isoformat(),
            "winners": [standings.seat(player).name for player in deal.winners],
            "checked": deal.checked,
            "changed": deal.changed,
        }
        for deal in standings.deals
    ]
    print_json(
        {"deals": deals, "history": [{"at": line.at.isoformat(), "text": line.text} for line in standings.history]}
    )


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
    store = Store()
    game = require_game(store, number)
    event = correction(game.standings)
    preview = differences(game.standings, game.then(event, now()).standings)
    print("With this correction:", *preview, sep="\n  ", file=sys.stderr if as_json else sys.stdout, flush=True)
    confirm("Apply it?", yes=yes)
    game = store.record(game, event, as_previewed=True)
    report(game, game.news, as_json)
