"""Options that several commands share, and the table or the terms that they lead to."""

from typing import Annotated

import typer

from companion.app.table import Table
from companion.app.terms import Terms
from companion.game import Preset, Refusal
from companion.game.switches import SWITCHES
from companion.store import Store

# Lets a list of cards start with the dash of an empty slot.
TAKES_CARDS = {"ignore_unknown_options": True}


def _complete_switch(incomplete: str) -> list[str]:
    settings = (f"{key}={value}" for key, switch in SWITCHES.items() for value in switch.choices)
    return [setting for setting in settings if setting.startswith(incomplete)]


def _complete_preset(incomplete: str) -> list[str]:
    return [preset.value for preset in Preset if preset.startswith(incomplete)]


def complete_player(incomplete: str) -> list[str]:
    try:
        game = Store().open_game()
    except Refusal:
        return []
    return [seat.name for seat in game.standings.everyone if seat.name.startswith(incomplete)] if game else []


JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON for scripts.")]
RulesOption = Annotated[
    str | None,
    typer.Option("--rules", metavar="PRESET", help=f"{', '.join(Preset)}.", autocompletion=_complete_preset),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help=f"A house switch; repeat for more. Keys: {', '.join(SWITCHES)}.",
        autocompletion=_complete_switch,
    ),
]
GameOption = Annotated[
    int | None, typer.Option("--game", metavar="NUMBER", help="Another game than the open one. See `garbage games`.")
]
PlayerArgument = Annotated[str, typer.Argument(metavar="NAME", help="A player.", autocompletion=complete_player)]


def table_at(number: int | None) -> Table:
    """The game asked for, or else the open one or the one just finished."""
    return Table(Store(), shown=False).open(number)


def terms_of(number: int | None, preset: str | None = None, settings: list[str] | None = None) -> Terms:
    return Terms(Store(), number, preset, settings or ())
