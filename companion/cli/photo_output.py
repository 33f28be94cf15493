"""What `read` and `verify` print."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from companion.cli.output import judgement_json, print_json, print_judgement
from companion.game import Face, Verdict
from companion.game.text import counted, plain_text

if TYPE_CHECKING:
    from companion.vision.seen import Picture, SeenCard, Verification


def print_verification(
    photo: str, verification: "Verification", annotated: Path | None, as_json: bool, *, named: bool
) -> None:
    judgement = verification.judgement
    if as_json:
        more = {"size": len(judgement.slots), "size_assumed": verification.size_assumed, "advice": verification.advice}
        written = {"annotated": str(annotated)} if annotated else {}
        print_json({"photo": photo, **judgement_json(judgement), **more, **written})
        return
    if named:
        typer.secho(plain_text(photo), underline=True)
    if any(verification.slot_cards):
        print_judgement(judgement)
    else:
        typer.secho(Verdict.UNSURE.headline, fg="yellow", bold=True)
    if verification.advice:
        print(verification.advice)
    if verification.size_assumed and any(verification.slot_cards):
        print(f"I assumed the size that I see, {len(judgement.slots)}. Give --size if it should be another.")
    if annotated:
        print(f"Wrote {plain_text(str(annotated))}.")
    if named:
        print()


def print_cards(photo: str, picture: "Picture", cards: Sequence["SeenCard"], ms: float, as_json: bool) -> None:
    lines = _in_lines(cards)
    if as_json:
        listed = [_card_json(card, picture) for line in lines for card in line]
        print_json({"photo": photo, "ms": round(ms, 1), "cards": listed})
        return
    unsure = sum(not card.sure for card in cards)
    doubt = f", {unsure} of them unsure (?)" if unsure else ""
    typer.secho(f"{plain_text(photo)}: {counted(len(cards), 'card') if cards else 'no cards'}{doubt}", bold=True)
    for line in lines:
        print("  " + "  ".join(map(_in_words, line)))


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


def _in_words(card: "SeenCard") -> str:
    return ("face-down" if card.face is Face.BACK else card.face or "") + ("" if card.sure else "?")


def _card_json(card: "SeenCard", picture: "Picture") -> dict[str, Any]:
    height, width = picture.shape[:2]
    centre, *corners = (
        [round(float(x) / width, 4), round(float(y) / height, 4)] for x, y in (card.centre, *card.outline)
    )
    return {"face": card.face, "sure": bool(card.sure), "centre": centre, "corners": corners}
