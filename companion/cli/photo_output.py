"""Going through photos, and what `read` and `verify` print for each. One bad photo does not stop the others."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import typer

from companion.app import views
from companion.cli.output import (
    BAD_INPUT,
    EXIT_STATUS,
    in_words,
    print_json,
    print_judgement,
    print_refusal,
)
from companion.game import Face, Refusal, Verdict
from companion.game.text import counted, plain_text

if TYPE_CHECKING:
    from companion.vision.seen import Picture, SeenCard, Verification

_Result = TypeVar("_Result")

_WORST_FIRST = (BAD_INPUT, *(EXIT_STATUS[v] for v in (Verdict.INCOMPLETE, Verdict.UNSURE, Verdict.COMPLETE)))
_LONG_BATCH = 4
_BAR_WIDTH = 24


def each_photo(
    photos: Sequence[str],
    look: Callable[["Picture"], _Result],
    report: Callable[[int, str, "Picture", _Result], int],
    as_json: bool,
) -> int:
    """Load, look at and report each photo. `report` gives its exit status, and the worst of those is returned."""
    from companion.vision import load_picture

    statuses = []
    for index, photo in enumerate(photos):
        try:
            with _progress(index, len(photos)):
                picture = load_picture(photo)
                result = look(picture)
            statuses.append(report(index, photo, picture, result))
        except Refusal as refusal:
            if as_json:
                print_json({"photo": photo, "error": in_words(refusal)})
            sys.stdout.flush()
            print_refusal(refusal)
            statuses.append(BAD_INPUT)
    return min(statuses, key=_WORST_FIRST.index)


@contextmanager
def _progress(done: int, total: int) -> Iterator[None]:
    """A bar that is wiped before each result, so that results can share its terminal."""
    if total < _LONG_BATCH or not sys.stderr.isatty():
        yield
        return
    bar = f"{'█' * (_BAR_WIDTH * done // total):░<{_BAR_WIDTH}} photo {done + 1} of {total}"
    print(bar, end="", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        print(f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)


def print_verification(photo: str, verification: "Verification", annotated: Path | None, *, named: bool) -> None:
    judgement = verification.judgement
    if named:
        typer.secho(plain_text(photo), underline=True)
    if any(verification.slot_cards):
        print_judgement(judgement)
    else:
        typer.secho(Verdict.UNSURE.headline, fg="yellow", bold=True)
    if verification.advice:
        print(verification.advice)
    if verification.other_deck:
        print(f"Add --deck {verification.other_deck} to read them with it.")
    if verification.size_assumed and any(verification.slot_cards):
        print(f"I assumed the size that I see, {len(judgement.slots)}. Give --size if it should be another.")
    if annotated:
        print(f"Wrote {plain_text(str(annotated))}.")
    if named:
        print()


def print_cards(photo: str, picture: "Picture", cards: Sequence["SeenCard"], ms: float, as_json: bool) -> None:
    lines = _in_lines(cards)
    if as_json:
        listed = [views.seen_card(card, picture) for line in lines for card in line]
        print_json({"photo": photo, "ms": round(ms, 1), "cards": listed})
        return
    unsure = sum(not card.sure for card in cards)
    doubt = f", {unsure} of them unsure (?)" if unsure else ""
    typer.secho(f"{plain_text(photo)}: {counted(len(cards), 'card') if cards else 'no cards'}{doubt}", bold=True)
    for line in lines:
        print("  " + "  ".join(map(_card_in_words, line)))


def _in_lines(cards: Sequence["SeenCard"]) -> list[list["SeenCard"]]:
    """As a page is read. A card joins the line whose last card it is level with."""
    lines: list[list[SeenCard]] = []
    for card in sorted(cards, key=lambda card: float(card.centre[0])):
        top, bottom = card.outline[:, 1].min(), card.outline[:, 1].max()
        if line := next((line for line in lines if top < line[-1].centre[1] < bottom), None):
            line.append(card)
        else:
            lines.append([card])
    return sorted(lines, key=lambda line: sum(float(card.centre[1]) for card in line) / len(line))


def _card_in_words(card: "SeenCard") -> str:
    return ("face-down" if card.face is Face.BACK else card.face or "") + ("" if card.sure else "?")
