"""Printing, for people and for scripts. Nothing printed here is ever read as markup."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import typer

from companion.game import Judgement, Refusal, Verdict
from companion.game.cards import ROW_LENGTH
from companion.game.text import plain_text
from companion.game.wording import MARKS, short_face
from companion.passwords import hide_passwords

BAD_INPUT = 2
EXIT_STATUS = {Verdict.COMPLETE: 0, Verdict.INCOMPLETE: 1, Verdict.UNSURE: 3}

_COLOURS = {Verdict.COMPLETE: "green", Verdict.INCOMPLETE: "red", Verdict.UNSURE: "yellow"}
_WIDEST_CELL = 48


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def print_refusal(refusal: Refusal) -> None:
    print(hide_passwords(plain_text(str(refusal))), file=sys.stderr)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns that line up whatever the script. The last one is never cut."""
    from rich.cells import cell_len, set_cell_size

    lines = [[plain_text(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [min(max(map(cell_len, column)), _WIDEST_CELL) for column in zip(*lines, strict=True)]

    def fitted(cell: str, width: int) -> str:
        return set_cell_size(cell, width) if cell_len(cell) <= width else set_cell_size(cell, width - 1) + "…"

    for index, line in enumerate(lines):
        typer.secho("  ".join([*map(fitted, line[:-1], widths), line[-1]]).rstrip(), bold=index == 0 or None)


def judgement_json(judgement: Judgement) -> dict[str, Any]:
    slots = [{"slot": slot.slot, "face": slot.face, "ok": slot.ok, "why": slot.why} for slot in judgement.slots]
    return {"verdict": judgement.verdict, "slots": slots}


def print_judgement(judgement: Judgement) -> None:
    """The headline, a picture of the layout, and the reason for each slot that is not right."""
    typer.secho(judgement.verdict.headline, fg=_COLOURS[judgement.verdict], bold=True)
    cells = [f"[{short_face(slot.face):^5}]{MARKS[slot.ok]}" for slot in judgement.slots]
    for first in range(0, len(cells), ROW_LENGTH):
        print("  " + " ".join(cells[first : first + ROW_LENGTH]))
    for why in dict.fromkeys(slot.why for slot in (*judgement.faults, *judgement.doubts)):
        print(why)


def confirm(question: str, *, yes: bool) -> None:
    """Ask on a terminal. A script has to pass --yes."""
    if yes:
        return
    if not sys.stdin or not sys.stdin.isatty():
        raise Refusal("Nothing was changed, because this needs a confirmation.", "Repeat the command with --yes.")
    if not typer.confirm(question, err=True):
        raise Refusal("Nothing was changed.", "Answer y to go ahead.")
