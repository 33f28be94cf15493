"""Puts the commands together, opens the TUI when none is named, and turns every refusal into one message."""

import io
import sys
from typing import Annotated, NoReturn

import typer

from companion._native import prompt_exit
from companion._passwords import hide_passwords
from companion.cli import _camera, _data, _decks, _history, _past, _photos, _play, _referee, _roster
from companion.cli._options import GameOption
from companion.cli._output import BAD_INPUT, print_refusal
from companion.game import Refusal

_INTERRUPTED = 130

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
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refusal("The board needs a terminal.", "Run it in one, or see `garbage --help` for the commands.")
    from companion.tui._run import run

    raise typer.Exit(run(camera, game))


def main() -> NoReturn:
    """Run the command in sys.argv, and exit with its status."""
    with prompt_exit():
        sys.exit(_run())


def _run() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        # Windows leaves wildcards to the program. That suits photos, but "?" is a card and "~" may be a name.
        takes_photos = sys.argv[1:2] in (["read"], ["verify"])
        status = app(prog_name="garbage", standalone_mode=False, windows_expand_args=takes_photos)
        sys.stdout.flush()
    except Refusal as refusal:
        print_refusal(refusal)
        status = BAD_INPUT
    except typer.TyperException as misuse:
        command = getattr(getattr(misuse, "ctx", None), "command_path", "garbage")
        problem = hide_passwords(misuse.format_message())[:300]
        print_refusal(Refusal(problem if problem.endswith((".", "?")) else f"{problem}.", f"See `{command} --help`."))
        status = BAD_INPUT
    except (typer.Abort, KeyboardInterrupt):
        status = _INTERRUPTED
    except OSError as error:
        print_refusal(
            Refusal(f"That could not be finished: {error.strerror or error}.", "Check the disk and try again.")
        )
        sys.stdout = io.StringIO()  # Or the interpreter fails again as it flushes.
        status = BAD_INPUT
    return status or 0
