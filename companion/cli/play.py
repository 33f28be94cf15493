"""Commands that keep the score."""

import shlex
from collections.abc import Callable
from typing import Annotated

import typer

from companion.app import views
from companion.app.evening import series
from companion.app.namesakes import namesake
from companion.app.new_game import NewGame
from companion.cli.odds import own_start, print_odds
from companion.cli.options import (
    TAKES_CARDS,
    GameOption,
    JsonOption,
    RulesOption,
    SetOption,
    complete_player,
    table_at,
    terms_of,
)
from companion.cli.output import (
    EXIT_STATUS,
    print_answer,
    print_judgement,
    print_status,
    report,
)
from companion.game import Refusal, Rules, judge, parse_cards, with_switches
from companion.game.events import Abandoned, Checked, Event, RulesChanged, Stopped
from companion.game.standings import Standings
from companion.game.switches import parse_switches

commands = typer.Typer()
_PANEL = "Play"


def record(number: int | None, as_json: bool, event: Callable[[Standings], Event]) -> None:
    table = table_at(number)
    report(table, table.record(event(table.require_game().standings)).news, as_json)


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
    table = table_at(None)
    draft = NewGame(table)
    draft.rules = with_switches(draft.rules if preset is None else Rules.of(preset), parse_switches(settings or ()))
    draft.names, draft.starts = _as_a_list(names), dict(map(own_start, starts or ()))
    game = draft.start()
    notes = [
        f"{same} That counts as one child. For another {same.name}, start again with an initial or a nickname."
        for name in draft.names
        if (same := namesake(table.store, name, game))
    ]
    report(table, f"{game.news} You need {draft.rules.packs_in_words(len(draft.names))}.", as_json, notes)


@commands.command(rich_help_panel=_PANEL)
def win(
    names: Annotated[
        list[str],
        typer.Argument(metavar="NAME...", help="Who finished, first one first.", autocompletion=complete_player),
    ],
    checked: Annotated[
        Checked, typer.Option(case_sensitive=False, help="How the tableau was checked.")
    ] = Checked.UNCHECKED,
    deal: Annotated[
        int | None, typer.Option(metavar="N", help="The deal that is meant. The same win then counts only once.")
    ] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Record a deal, and who finished it."""
    table = table_at(game)
    recorded = table.win(players_in(table.require_game().standings, names), checked, deal=deal)
    report(table, table.require_game().news if recorded else f"Deal {deal} was already recorded so.", as_json)


@commands.command(rich_help_panel=_PANEL)
def undo(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take back the last thing done in the game."""
    table = table_at(game)
    report(table, table.undo(), as_json)


@commands.command(rich_help_panel=_PANEL)
def redo(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Bring back what was undone."""
    table = table_at(game)
    report(table, table.redo(), as_json)


@commands.command(rich_help_panel=_PANEL)
def status(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Show the open game, or the one just finished."""
    shown = table_at(game).require_game()
    print_answer(views.status(shown), lambda: print_status(shown), as_json)


@commands.command(rich_help_panel=_PANEL, context_settings=TAKES_CARDS)
def check(
    cards: Annotated[
        list[str],
        typer.Argument(metavar="CARDS...", help="Slot by slot: 1 to 10, A, J, Q, K, W, G, ? (face down), - (empty)."),
    ],
    size: Annotated[int | None, typer.Option(help="The tableau's size. By default, the number of cards.")] = None,
    preset: RulesOption = None,
    settings: SetOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge a typed tableau. Exits with 0 if it is complete, and 1 if not."""
    tableau = parse_cards(" ".join(cards))
    if not tableau:
        raise Refusal("No cards were given.", "Name them slot by slot, such as: garbage check A 2 J 4 5")
    terms = terms_of(game, preset, settings)
    judgement = judge(tableau, terms.rules, size)
    differing = terms.finished_game_differs(lambda rules: [slot.ok for slot in judge(tableau, rules, size).slots])
    print_answer(views.judgement(judgement), lambda: print_judgement(judgement), as_json, differing)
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
def stop(
    abandon: Annotated[
        bool, typer.Option("--abandon", help="Nobody wins, and it stays out of the statistics.")
    ] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """End the game now. The leader wins, or the tied leaders do."""
    record(game, as_json, lambda _: Abandoned() if abandon else Stopped())


@commands.command(rich_help_panel=_PANEL)
def rematch(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Start another game with the same players and rules."""
    from companion.app.head_starts import suggestion

    table = table_at(game)
    again, notes, more = table.rematch(), [], {}
    if so_far := series(table.store, again):
        notes.append(f"The series so far: {so_far}.")
        more["series"] = views.series(so_far)
    if offer := suggestion(table.store, again):
        name = shlex.quote(again.standings.seat(offer.event.player).name)
        notes.append(f"{offer.why} With `garbage size {name} {offer.event.size}`, {offer.head_start}.")
        more["head_start"] = views.suggestion(offer)
    report(table, again.news, as_json, notes, more)


@commands.command(rich_help_panel=_PANEL)
def odds(
    starts: Annotated[
        list[str] | None, typer.Option("--start", metavar="NAME=SIZE", help="As if this player had so many cards.")
    ] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show each player's chance of winning, and the deals left. It changes nothing."""
    print_odds(starts or (), game, as_json)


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
