"""Printing, for people and for scripts. Nothing printed here is ever read as markup."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence

import typer

from companion.app import views
from companion.app.table import Table
from companion.app.views import View
from companion.game import Judgement, Refusal, Verdict
from companion.game.awards import awards, why_stopped_so
from companion.game.cards import ROW_LENGTH, short_face
from companion.game.clock import now, pace
from companion.game.game import Game
from companion.game.refusal import Why
from companion.game.switches import house_switches
from companion.game.text import plain_text
from companion.game.verdict import MARKS
from companion.passwords import hide_passwords

BAD_INPUT = 2
EXIT_STATUS = {Verdict.COMPLETE: 0, Verdict.INCOMPLETE: 1, Verdict.UNSURE: 3}

_COLOURS = {Verdict.COMPLETE: "green", Verdict.INCOMPLETE: "red", Verdict.UNSURE: "yellow"}
_WIDEST_CELL = 48
_NEXT_STEPS = {
    Why.NO_OPEN_GAME: "Start one with `garbage new NAME NAME`, or just run `garbage`.",
    Why.NO_SUCH_GAME: "Look at the list of games: `garbage games`.",
    Why.ONE_WINNER: "Name the player who finished first, or give the others a last turn (last-turn=yes).",
    Why.STUCK_WILD: "Let wilds move (wild-move=yes), or let them always stay (wild-finish=always).",
    Why.NOBODY_TO_CHECK: "Give the size with --size.",
    Why.WRONG_SIZE: "Give --player or --size alone.",
    Why.WHOSE_TABLEAU: "Add --player NAME or --size N.",
    Why.WHO_SITS_WHERE: "Say where one player sits, as in --at Ada=0.5,0.9 for the bottom of the picture.",
    Why.DAMAGED: "Run `garbage restore` to go on from the backup of {subject}.",
    Why.DAMAGED_WITHOUT_BACKUP: (
        "There is no backup. `garbage restore` keeps what can be read, and `garbage restore --empty` starts afresh."
    ),
    Why.PARTLY_DAMAGED: "Run `garbage restore` to mend them.",
    Why.NO_BACKUP: "Run `garbage restore --empty` to start afresh.",
    Why.NOT_AN_EXPORT: "Choose a file that `garbage export` wrote as JSON.",
    Why.NO_SUCH_CAMERA: "Choose one from `garbage cameras`.",
    Why.DECK_FULL: "Teach with --replace, which forgets earlier examples of the same faces.",
    Why.DAMAGED_DECK: "Restore it from a copy, or run `garbage decks --remove {subject}` and teach the deck again.",
    Why.ANNOTATION_NAME_TAKEN: "Give --annotate another name.",
}


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def in_words(refusal: Refusal) -> str:
    """With the command line's own next step, where it has one."""
    next_step = _NEXT_STEPS.get(refusal.reason) if refusal.reason else None
    return f"{refusal.problem} {next_step.format(subject=refusal.subject)}" if next_step else str(refusal)


def print_refusal(refusal: Refusal) -> None:
    print(hide_passwords(plain_text(in_words(refusal))), file=sys.stderr)


def print_answer(view: View, for_people: Callable[[], object], as_json: bool, differing: Game | None = None) -> None:
    """`differing` is the game just finished, when it would have answered otherwise."""
    note = differing and _how_to_ask(differing)
    if as_json:
        print_json({**view, "note": note} if note else view)
        return
    for_people()
    if note:
        typer.secho(note, fg="yellow")


def _how_to_ask(game: Game) -> str:
    rules = game.standings.rules
    options = "".join(f" --set {key}={value}" for key, value in house_switches(rules).items())
    return (
        f"Game {game.number}, just finished, would rule otherwise. "
        f"To ask under its rules, add --game {game.number}, or --rules {rules.preset}{options}."
    )


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns that line up whatever the script. The last one is never cut."""
    from rich.cells import cell_len, set_cell_size

    lines = [[plain_text(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [min(max(map(cell_len, column)), _WIDEST_CELL) for column in zip(*lines, strict=True)]

    def fitted(cell: str, width: int) -> str:
        return set_cell_size(cell, width) if cell_len(cell) <= width else set_cell_size(cell, width - 1) + "…"

    for index, line in enumerate(lines):
        typer.secho("  ".join([*map(fitted, line[:-1], widths), line[-1]]).rstrip(), bold=index == 0 or None)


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


def print_status(game: Game) -> None:
    standings = game.standings
    house = "".join(f", {key}={value}" for key, value in house_switches(standings.rules).items())
    print(f"Game {game.number}, deal {standings.deal} ({standings.rules.preset} rules{house}): {pace(game, now())}")
    print_table(
        ("Seat", "Player", "Cards", "Round", "Is the", ""),
        (
            (
                number if number == seat.key else f"{number} (key {seat.key})",
                seat.name,
                seat.size,
                f"{seat.round} of {standings.rounds(seat)}",
                seat.look,
                standings.badge(seat),
            )
            for number, seat in enumerate(standings.seats, 1)
        ),
    )
    print(standings.headline if standings.over else f"{standings.headline} {standings.opener.called} opens.")
    if why := why_stopped_so(standings):
        print(why)
    for player, award in awards(standings).items():
        print(f"  {standings.seat(player).called}: {award.text}")


def report(table: Table, news: str, as_json: bool, notes: Sequence[str] = (), more: View | None = None) -> None:
    """What was just done, and how the game stands now."""
    game = table.require_game()
    if as_json:
        print_json({**views.status(game), "news": news, **({"notes": notes} if notes else {}), **(more or {})})
    else:
        print(news, *notes, sep="\n")
        print_status(game)
