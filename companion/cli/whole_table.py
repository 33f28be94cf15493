"""Commands that look at every player's cards at once: table and watch."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from companion.app.table import Table
from companion.cli.options import GameOption, JsonOption
from companion.cli.output import EXIT_STATUS, print_answer, print_json, print_judgement, print_refusal
from companion.cli.photo_output import each_photo
from companion.game import Refusal
from companion.game.refusal import Why
from companion.game.standings import Standings
from companion.game.text import plain_text
from companion.native import native_warnings_hidden
from companion.store import Store

if TYPE_CHECKING:
    from companion.app.watching.photo import TablePhoto
    from companion.camera import Picture

commands = typer.Typer()
_PANEL = "Camera"

_AtOption = Annotated[
    list[str] | None,
    typer.Option(
        "--at",
        metavar="NAME=X,Y",
        help="Where a player's cards lie, in fractions of the picture from its top left. The others follow clockwise.",
    ),
]


@commands.command("table", rich_help_panel=_PANEL)
def whole_table(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO", help="Pictures of the whole table.")],
    at: _AtOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge every player's tableau in one photo. Exits with 0 if somebody has finished, else 3 if in doubt, else 1."""
    table, standings = _under_way(game)

    from companion.app.watching.photo import TablePhoto, parse_marks
    from companion.vision import open_deck

    marks = parse_marks(at or (), standings)
    deck = open_deck(standings.deck_name, table.store.decks_folder)

    def report(_index: int, name: str, _picture: "Picture", seen: "TablePhoto") -> int:
        print_answer(
            {"photo": name, **seen.view()}, partial(_print_table, name if len(photos) > 1 else None, seen), as_json
        )
        return EXIT_STATUS[seen.verdict]

    raise typer.Exit(
        each_photo(photos, lambda picture: TablePhoto.read(picture, deck, standings, marks), report, as_json)
    )


@commands.command(rich_help_panel=_PANEL)
def watch(
    camera: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="An index, a name, a stream URL or a video. By default, the usual one."),
    ] = None,
    at: _AtOption = None,
    hints: Annotated[bool, typer.Option(help="Point out wrong cards and misdeals.")] = True,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Watch the table and record each deal, until the game or the video ends, or ctrl+c."""
    table, standings = _under_way(game)

    from companion.app.watching.film import keep_score
    from companion.app.watching.photo import parse_marks
    from companion.camera import Device, parse_source

    marks = parse_marks(at or (), standings)
    named = camera if camera is not None else table.camera.named
    source = Device() if named is None else parse_source(named)
    if not as_json:
        print(f"Watching {source.label}. Ctrl+c stops, and every deal is already saved.", flush=True)
    with native_warnings_hidden():
        for news in keep_score(table, source, marks, hints=hints):
            if as_json:
                print_json(news.view())
            else:
                minutes, seconds = divmod(int(news.time), 60)
                print(f"{minutes:3}:{seconds:02}  {plain_text(news.text)}", flush=True)
            for notice in table.store.notices():
                print_refusal(notice)


def _under_way(number: int | None) -> tuple[Table, Standings]:
    table = Table(Store()).open(number)
    standings = table.require_game().standings
    if standings.over:
        raise Refusal("That game is over.", "Start another one first.", reason=Why.NO_OPEN_GAME)
    return table, standings


def _print_table(photo: str | None, seen: "TablePhoto") -> None:
    from companion.app.watching.photo import advice

    if photo:
        typer.secho(plain_text(photo), underline=True)
    for seat in seen.seats:
        tableau = seen.tableaux[seat.id]
        typer.secho(plain_text(seat.called), bold=True)
        if tableau.outlines:
            print_judgement(tableau.judgement)
        if helps := advice(seat, tableau):
            print(plain_text(helps))
        print()
    typer.secho(plain_text(seen.headline), bold=True)
