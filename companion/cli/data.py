"""Commands that move the saved games: export, import and restore."""

import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import JsonOption
from companion.cli.output import print_json
from companion.game import Refusal
from companion.store import Store, export_csv, export_json, export_to_file, import_games, restore

commands = typer.Typer()
_PANEL = "Data"


class _Format(StrEnum):
    JSON = "json"
    CSV = "csv"


@commands.command(rich_help_panel=_PANEL)
def export(
    form: Annotated[
        _Format | None,
        typer.Option(
            "--format", case_sensitive=False, help="json (the default) can be imported; csv is for spreadsheets."
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write a new file instead.")
    ] = None,
) -> None:
    """Write all games to standard output."""
    if output:
        print(export_to_file(Store(), output, None if form is None else form is _Format.CSV))
    else:
        sys.stdout.buffer.write((export_csv if form is _Format.CSV else export_json)(Store()).encode())


@commands.command("import", rich_help_panel=_PANEL)
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A JSON export, or - for standard input.")],
    as_json: JsonOption = False,
) -> None:
    """Add the games of an export: all or nothing, and none twice."""
    imported = import_games(Store(), sys.stdin.buffer if str(file) == "-" else file)
    if as_json:
        print_json(asdict(imported))
    else:
        print(imported)


@commands.command("restore", rich_help_panel=_PANEL)
def restore_(
    empty: Annotated[bool, typer.Option("--empty", help="Start with no games, instead of a backup.")] = False,
) -> None:
    """Set a damaged database aside, and go on with all that is sound in it and in the backups."""
    if (restored := restore(Store(), empty=empty)) is None:
        raise Refusal("The saved games are sound, so nothing was restored.", "To take back a step, use `garbage undo`.")
    print(restored)
