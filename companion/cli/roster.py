"""Commands for people who come and go during a game."""

from typing import Annotated

import typer

from companion.app.namesakes import namesake
from companion.cli.options import GameOption, JsonOption, PlayerArgument, table_at
from companion.cli.output import report
from companion.cli.play import record
from companion.game.events import Left, LookChosen, Moved, Returned, SatOut, SizeSet
from companion.game.looks import Animal, Colour, typed_look

commands = typer.Typer()
_PANEL = "People in this game"


@commands.command(rich_help_panel=_PANEL)
def join(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The newcomer.")],
    size: Annotated[int | None, typer.Option(help="By default, the largest size in play.")] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add a player, in the last seat."""
    table = table_at(game)
    joined = table.join(name, size)
    same = namesake(table.store, name, joined)
    way_out = "If not, undo this and join with an initial or a nickname."
    report(table, joined.news, as_json, [f"{same} That counts as one child. {way_out}"] if same else [])


@commands.command("sit-out", rich_help_panel=_PANEL)
def sit_out(name: PlayerArgument, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Let a player skip some deals, keeping their seat and size."""
    record(game, as_json, lambda standings: SatOut(standings.named(name).id))


@commands.command(rich_help_panel=_PANEL)
def leave(name: PlayerArgument, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take a player off the board. Their progress is kept."""
    record(game, as_json, lambda standings: Left(standings.named(name).id))


@commands.command("return", rich_help_panel=_PANEL)
def come_back(name: PlayerArgument, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Bring back a player who sat out or left."""
    record(game, as_json, lambda standings: Returned(standings.named(name).id))


@commands.command(rich_help_panel=_PANEL)
def seat(
    name: PlayerArgument,
    number: Annotated[int, typer.Argument(metavar="SEAT", help="Their new seat.")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Move a player to another seat."""
    record(game, as_json, lambda standings: Moved(standings.named(name).id, number))


@commands.command(rich_help_panel=_PANEL)
def rename(
    name: PlayerArgument,
    new_name: Annotated[str, typer.Argument(metavar="NEW", help="Their new name.")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rename a player. Their record goes with them."""
    table = table_at(game)
    report(table, table.rename(table.require_game().standings.named(name).id, new_name).news, as_json)
    if len(twins := table.store.namesakes(new_name)) > 1 and not as_json:
        first, last = twins[0].number, twins[-1].number
        print(f"Another player has that name. If they are one person, run: garbage merge '#{last}' '#{first}'")


@commands.command(rich_help_panel=_PANEL)
def size(
    name: PlayerArgument,
    cards: Annotated[int, typer.Argument(metavar="SIZE", help="How many cards they get.")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set a player's size by hand. Before their first deal, it is their start."""
    record(game, as_json, lambda standings: SizeSet(standings.named(name).id, cards))


@commands.command(rich_help_panel=_PANEL)
def look(
    name: PlayerArgument,
    words: Annotated[list[str], typer.Argument(metavar="LOOK...", help=f"{', '.join(Colour)}; {', '.join(Animal)}.")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Change a player's colour, animal or both, for later games too. Whoever had it swaps."""
    table = table_at(game)
    player = table.require_game().standings.named(name)
    report(table, table.record(LookChosen(player.id, typed_look(" ".join(words), player.look))).news, as_json)
