"""Commands that keep the score."""

from collections.abc import Callable
from typing import Annotated

import typer

from companion.cli.options import (
    TAKES_CARDS,
    GameOption,
    JsonOption,
    RulesOption,
    SetOption,
    complete_player,
    require_game,
    rules_in_force,
)
from companion.cli.output import EXIT_STATUS, judgement_json, print_json, print_judgement
from companion.cli.status import print_status, status_json
from companion.game import Refusal, Rules, judge, parse_cards, with_switches
from companion.game.events import Checked, DealWon, Event, Redone, RulesChanged, Stopped, Undone
from companion.game.game import Game
from companion.game.standings import Standings
from companion.game.switches import parse_switches
from companion.game.text import quoted
from companion.store.store import Store

commands = typer.Typer()
_PANEL = "Play"


def report(game: Game, news: str, as_json: bool) -> None:
    if as_json:
        print_json({**status_json(game), "news": news})
    else:
        print(news)
        print_status(game)


def record(number: int | None, as_json: bool, event: Callable[[Standings], Event]) -> None:
    store = Store()
    game = require_game(store, number)
    game = store.record(game, event(game.standings))
    report(game, game.news, as_json)


@commands.command(rich_help_panel=_PANEL)
def new(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="The players, in seat order.")],
    preset: RulesOption = None,
    settings: SetOption = None,
    starts: Annotated[
        list[str] | None, typer.Option("--start", metavar="NAME=SIZE", help="A start of their own for one player.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Start a game. An earlier one is kept."""
    names = _as_a_list(names)
    store = Store()
    last = store.open_game()
    usual = last.standings.next_rules if last else Rules()
    rules = with_switches(usual if preset is None else Rules.of(preset), parse_switches(settings or ()))
    deck = last.standings.deck_for(rules) if last else None
    game = store.start_game(names, rules, dict(map(_own_start, starts or ())), deck)
    report(game, f"{game.news} You need {rules.packs_in_words(len(names))}.", as_json)


@commands.command(rich_help_panel=_PANEL)
def win(
    names: Annotated[
        list[str],
        typer.Argument(metavar="NAME...", help="Who finished, first one first.", autocompletion=complete_player),
    ],
    checked: Annotated[
        Checked, typer.Option(case_sensitive=False, help="How the tableau was checked.")
    ] = Checked.UNCHECKED,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Record a deal, and who finished it."""
    record(game, as_json, lambda standings: DealWon(players_in(standings, names), checked))


@commands.command(rich_help_panel=_PANEL)
def undo(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take back the last thing done in the game."""
    record(game, as_json, lambda _: Undone())


@commands.command(rich_help_panel=_PANEL)
def redo(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Bring back what was undone."""
    record(game, as_json, lambda _: Redone())


@commands.command(rich_help_panel=_PANEL)
def status(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Show the open game, or the one just finished."""
    shown = require_game(Store(), game)
    if as_json:
        print_json(status_json(shown))
    else:
        print_status(shown)


@commands.command(rich_help_panel=_PANEL, context_settings=TAKES_CARDS)
def check(
    cards: Annotated[
        list[str],
        typer.Argument(metavar="CARDS...", help="Slot by slot: 1 to 10, A, J, Q, K, W, G, ? (face down), - (empty)."),
    ],
    size: Annotated[int | None, typer.Option(help="The tableau's size. By default, the number of cards.")] = None,
    preset: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge a typed tableau. Exits with 0 if it is complete, and 1 if not."""
    tableau = parse_cards(" ".join(cards))
    if not tableau:
        raise Refusal("No cards were given.", "Name them slot by slot, such as: garbage check A 2 J 4 5")
    judgement = judge(tableau, rules_in_force(preset, settings), size)
    if as_json:
        print_json(judgement_json(judgement))
    else:
        print_judgement(judgement)
    raise typer.Exit(EXIT_STATUS[judgement.verdict])


@commands.command("set", rich_help_panel=_PANEL)
def set_switches(
    settings: Annotated[list[str], typer.Argument(metavar="KEY=VALUE...", help="House switches, as for --set.")],
    at_once: Annotated[bool, typer.Option("--now", help="Change them for the deal on the table too.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Change the game's house rules, from the next deal on."""
    record(game, as_json, lambda _: RulesChanged(parse_switches(settings), at_once))


@commands.command(rich_help_panel=_PANEL)
def stop(game: GameOption = None, as_json: JsonOption = False) -> None:
    """End the game now. The leader wins, or the tied leaders do."""
    record(game, as_json, lambda _: Stopped())


@commands.command(rich_help_panel=_PANEL)
def rematch(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Start another game with the same players and rules."""
    store = Store()
    again = store.rematch(require_game(store, game))
    report(again, again.news, as_json)


def players_in(standings: Standings, typed: list[str]) -> tuple[str, ...]:
    """Their ids. A name of several words may have been typed without quotes."""
    if not all(map(standings.find, typed)):
        typed = [" ".join(typed)] if standings.find(" ".join(typed)) else _as_a_list(typed)
    return tuple(standings.named(name).id for name in typed)


def _as_a_list(words: list[str]) -> list[str]:
    """Ada, Bo and Cy. Among several names, a comma inside one is part of it."""
    names = (
        words[0].split(",") if len(words) == 1 else [word.strip().removesuffix(",") for word in words if word != ","]
    )
    return [*names[:-2], names[-1]] if len(names) > 2 and names[-2] in ("and", "&") else names


def _own_start(typed: str) -> tuple[str, int]:
    name, _, size = typed.rpartition("=")
    if not name or not size.strip().isdecimal() or len(size) > 10:
        raise Refusal(f"{quoted(typed)} is not a start.", "Write NAME=SIZE, such as --start Mia=5.")
    return name, int(size)
