"""Puts the commands together."""

import sys
from typing import Annotated

import typer

from companion.cli import camera as _camera
from companion.cli import data as _data
from companion.cli import decks as _decks
from companion.cli import history as _history
from companion.cli import past as _past
from companion.cli import photos as _photos
from companion.cli import play as _play
from companion.cli import referee as _referee
from companion.cli import roster as _roster
from companion.cli.entry import open_board
from companion.cli.options import GameOption
from companion.game import Refusal
from companion.passwords import hide_passwords

app = typer.Typer(pretty_exceptions_enable=False)
for _module in (_play, _referee, _photos, _camera, _decks, _roster, _history, _past, _data):
    app.add_typer(_module.commands)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"garbage {version('garbage-companion')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _board(
    context: typer.Context,
    camera: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="The board's camera: an index, a name, a stream URL, a video or a photo."),
    ] = None,
    game: GameOption = None,
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Scorekeeper, tableau checker and referee for the card game Garbage. With no command, it opens the board."""
    if context.invoked_subcommand:
        if camera is not None or game is not None:
            raise Refusal("Options in front of a command are only for the board.", "Put them after the command.")
        return
    raise typer.Exit(open_board(camera, game))


def run_command() -> int:
    # Windows leaves wildcards to the program. That suits photos, but "?" is a card and "~" may be a name.
    takes_photos = sys.argv[1:2] in (["read"], ["verify"])
    try:
        return app(prog_name="garbage", standalone_mode=False, windows_expand_args=takes_photos) or 0
    except typer.TyperException as misuse:
        command = getattr(getattr(misuse, "ctx", None), "command_path", "garbage")
        problem = hide_passwords(misuse.format_message())[:300]
        raise Refusal(problem if problem.endswith((".", "?")) else f"{problem}.", f"See `{command} --help`.") from None
    except typer.Abort:
        raise KeyboardInterrupt from None
