"""Commands that look across games: the list, the players and their records."""

from typing import Annotated

import typer

from companion.app import views
from companion.app.table import Table
from companion.cli.options import JsonOption
from companion.cli.output import confirm, print_json, print_table, report
from companion.game import Refusal
from companion.game.clock import when
from companion.game.refusal import suggest
from companion.game.text import join_words, quoted, text_key
from companion.store import (
    HEAD_TO_HEAD,
    RECORD,
    DamagedStore,
    KnownPlayer,
    Store,
    count_games,
    erase_game,
    erase_player,
    head_to_head,
    past_games,
    player_records,
    record_row,
)

commands = typer.Typer()
_PANEL = "All games"

_NumberArgument = Annotated[int, typer.Argument(metavar="NUMBER", help="From `garbage games`.")]
_KnownArgument = Annotated[str, typer.Argument(metavar="PLAYER", help="A name, or a number from `garbage stats`.")]
_YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Erase without asking.")]


@commands.command(rich_help_panel=_PANEL)
def games(
    everything: Annotated[bool, typer.Option("--all", help="List them all, not just the first 20.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List the unfinished and past games."""
    store = Store()
    total, open_game = count_games(store), store.open_game()
    open_number = open_game and open_game.number
    listed = past_games(store, total if everything or as_json else 20)
    if as_json:
        print_json({"games": [views.past_game(game, is_open=game.number == open_number) for game in listed]})
    elif not listed:
        print("No games yet. Start one with `garbage new NAME NAME`.")
    else:
        print_table(
            ("Game", "Played", "Players", "Result"),
            (
                (
                    f"{g.number}{' (open)' * (g.number == open_number and not g.over)}",
                    when(g.played),
                    g.who,
                    g.outcome,
                )
                for g in listed
            ),
        )
        if total > len(listed):
            print(f"And {total - len(listed)} more: add --all.")


@commands.command(rich_help_panel=_PANEL)
def resume(number: _NumberArgument, as_json: JsonOption = False) -> None:
    """Make another game the open one. The present one is kept."""
    table = Table(Store(), shown=False)
    report(table, f"Game {table.resume(number).number} is open.", as_json)


@commands.command(rich_help_panel=_PANEL)
def stats(
    player: Annotated[
        str | None, typer.Argument(metavar="[PLAYER]", help="Adds their form, bests and head to head.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show each player's games, wins, deals won and best streaks."""
    records = player_records(Store())
    shown = list(records) if player is None else [_the_one(list(records), player)]
    if as_json:
        print_json({"players": [views.player_record(records, known) for known in shown]})
        return
    print_table(list(RECORD.values()), (record_row(known, records[known]) for known in shown))
    if player is not None:
        record = records[shown[0]]
        form = " ".join("won" if game.won else "-" for game in record.form)
        print(
            "", record.in_words, *([f"Latest games, oldest first: {form}"] if form else []), *record.bests, "", sep="\n"
        )
        print_table(list(HEAD_TO_HEAD.values()), head_to_head(records, shown[0]))


@commands.command(rich_help_panel=_PANEL)
def merge(
    extra: _KnownArgument,
    kept: Annotated[str, typer.Argument(metavar="INTO", help="The entry whose name stays.")],
) -> None:
    """Count two entries as one person. `garbage unmerge` takes it back."""
    store = Store()
    known = store.known_players()
    twins = store.namesakes(extra)
    if len(twins) == 2 and text_key(extra) == text_key(kept):
        into, gone = twins
    else:
        gone, into = _the_one(known, extra), _the_one(known, kept)
    print(f"{store.merge_players(gone, into)} To take it back: garbage unmerge {gone.number}")


@commands.command(rich_help_panel=_PANEL)
def unmerge(extra: _KnownArgument) -> None:
    """Make a merged entry a player of its own again."""
    store = Store()
    merged = store.merged_players()
    if not merged:
        raise Refusal("No players have been merged.", "`garbage stats` lists them all.")
    print(store.unmerge_player(_the_one(merged, extra)))


@commands.command("erase-game", rich_help_panel=_PANEL)
def erase_a_game(number: _NumberArgument, yes: _YesOption = False) -> None:
    """Erase a game for good, from the backups too."""
    store = Store()
    try:
        which = f"of {join_words(seat.name for seat in store.game(number).standings.everyone)}"
    except DamagedStore:
        which = "which is damaged"
    confirm(f"Erase game {number}, {which}, for good? This cannot be undone.", yes=yes)
    print(erase_game(store, number))


@commands.command("erase-player", rich_help_panel=_PANEL)
def erase_a_player(name: _KnownArgument, yes: _YesOption = False) -> None:
    """Erase a player for good, from the backups too. The others keep their games."""
    store = Store()
    player = _the_one(store.known_players(), name)
    confirm(f"Erase {player.name}'s name and record for good? This cannot be undone.", yes=yes)
    print(erase_player(store, player))


def _matches(known: list[KnownPlayer], typed: str) -> list[KnownPlayer]:
    key = text_key(typed)
    by_name = [player for player in known if text_key(player.name) == key]
    return by_name or [player for player in known if str(player.number) == key.removeprefix("#")]


def _the_one(known: list[KnownPlayer], typed: str) -> KnownPlayer:
    match _matches(known, typed):
        case [player]:
            return player
        case []:
            next_step = suggest(typed, (player.name for player in known[:12])) if known else "Nobody has played yet."
            raise Refusal(f"No player is called {quoted(typed)}.", next_step)
        case several:
            numbers = join_words((player.number for player in several), "or")
            raise Refusal(f"Several players are called {quoted(typed)}.", f"Give their number instead: {numbers}.")
