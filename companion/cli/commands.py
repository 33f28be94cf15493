"""Puts the commands together."""

import re
import sys
from typing import Annotated, cast

import typer
from typer.core import TyperGroup

from companion.cli import (
    all_games,
    cameras,
    data,
    decisions,
    decks,
    history,
    photos,
    play,
    referee,
    roster,
    serve,
    whole_table,
)
from companion.cli.options import GameOption
from companion.game import Refusal
from companion.game.text import quoted
from companion.passwords import hide_passwords
from companion.tui import open_board

_TAKING_FILES = {"read", "verify", "table", "teach", "import", "export", "--camera", "--output", "-o"}

app = typer.Typer(pretty_exceptions_enable=False)
for _module in (play, referee, photos, whole_table, cameras, serve, decks, roster, history, all_games, data):
    app.add_typer(_module.commands)
app.add_typer(decisions.commands, name="decisions", rich_help_panel="Referee")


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
        typer.Option(metavar="SOURCE", help="The camera: an index, a name, a stream URL, a video or a photo."),
    ] = None,
    game: GameOption = None,
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Scorekeeper, tableau checker and referee for the card game Garbage. With no command, it opens the board."""
    if context.invoked_subcommand is None:
        raise typer.Exit(open_board(camera, game))
    _hand_on(context, context.invoked_subcommand, {"camera": camera, "game": game})


def _hand_on(context: typer.Context, name: str, options: dict[str, object]) -> None:
    """An option in front of a command means what it would behind it."""
    given = {option: value for option, value in options.items() if value is not None}
    taken = {parameter.name for parameter in cast(TyperGroup, context.command).commands[name].params}
    for option in given.keys() - taken:
        raise Refusal(f"`garbage {name}` takes no --{option}.", f"Leave it out, or see `garbage {name} --help`.")
    context.default_map = {name: given}


def _require_text(words: list[str]) -> None:
    """Python keeps a byte that it cannot decode as half a character, which cleaning would silently drop."""
    takes_files = not _TAKING_FILES.isdisjoint(words)
    for word in words:
        marked = re.sub("[\ud800-\udfff]", "?", word)
        # A file's name is whatever bytes the disk has for it.
        if marked != word and not (takes_files and re.search(r"/|\.\w{2,5}$", word)):
            raise Refusal(
                f"{quoted(hide_passwords(marked))} is not UTF-8: it has bytes of another encoding, such as Latin-1.",
                "Set the terminal or the script to UTF-8, and try again.",
            )


def run_command() -> int:
    _require_text(sys.argv[1:])
    # Windows leaves wildcards to the program. That suits photos, but "?" is a card and "~" may be a name.
    takes_photos = next((word for word in sys.argv[1::2] if not word.startswith("-")), "") in (
        "read",
        "verify",
        "table",
    )
    try:
        return app(prog_name="garbage", standalone_mode=False, windows_expand_args=takes_photos) or 0
    except typer.TyperException as misuse:
        command = getattr(getattr(misuse, "ctx", None), "command_path", "garbage")
        problem = hide_passwords(misuse.format_message())[:300]
        raise Refusal(problem if problem.endswith((".", "?")) else f"{problem}.", f"See `{command} --help`.") from None
    except typer.Abort:
        raise KeyboardInterrupt from None
