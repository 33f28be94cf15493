"""Options that several commands share, and the game and rules that they lead to."""

from typing import Annotated

import typer

from companion.game import Preset, Refusal, Rules, with_switches
from companion.game.game import Game
from companion.game.standings import Standings
from companion.game.switches import SWITCHES, parse_switches
from companion.store.store import Store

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


def require_game(store: Store, number: int | None = None) -> Game:
    """The game asked for, or else the open one or the one just finished."""
    game = store.open_game() if number is None else store.game(number)
    if game is None:
        raise Refusal("No game is open.", "Start one with `garbage new NAME NAME`, or just run `garbage`.")
    return game


def open_standings() -> Standings | None:
    """The game under way, if there is one."""
    game = Store().open_game()
    return game.standings if game and not game.standings.over else None


def rules_in_force(preset: str | None, settings: list[str] | None) -> Rules:
    """--rules, or the open game's rules, or the standard ones; then --set on top."""
    if preset is not None:
        rules = Rules.of(preset)
    else:
        standings = open_standings()
        rules = standings.rules if standings else Rules()
    return with_switches(rules, parse_switches(settings or ()))
