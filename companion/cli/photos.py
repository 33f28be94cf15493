"""Commands that look at photos: read and verify. OpenCV is loaded only once one of them runs."""

import sys
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.app import views
from companion.app.terms import Terms
from companion.cli.options import (
    GameOption,
    JsonOption,
    RulesOption,
    SetOption,
    complete_player,
    terms_of,
)
from companion.cli.output import EXIT_STATUS, print_answer
from companion.cli.photo_output import each_photo, print_cards, print_verification
from companion.game import Refusal, Rules, judge
from companion.native import native_warnings_hidden

if TYPE_CHECKING:
    from companion.vision.seen import Deck, Picture, Verification

commands = typer.Typer()
_PANEL = "Camera"
_CAMERA_SECONDS = 15
_PHOTOS_HELP = "JPEG, PNG, WebP, BMP, TIFF or HEIC files."

_DeckOption = Annotated[
    str | None,
    typer.Option("--deck", metavar="NAME", help="standard, regal or a taught deck. By default, the one in play."),
]


@commands.command(rich_help_panel=_PANEL)
def verify(
    photos: Annotated[list[str] | None, typer.Argument(metavar="PHOTO", help=_PHOTOS_HELP)] = None,
    size: Annotated[int | None, typer.Option(metavar="N", help="How many slots the tableau has.")] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Take the size from this player.", autocompletion=complete_player)
    ] = None,
    deck_name: _DeckOption = None,
    annotate: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Write the picture with outlines, faces and verdict."),
    ] = None,
    camera: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="Watch a camera, a stream or a video instead of photos.")
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help=f"How long to watch it. By default, {_CAMERA_SECONDS}.")
    ] = None,
    preset: RulesOption = None,
    settings: SetOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge a photographed tableau. Exits with 0 if it is complete, 1 if not, and 3 if it cannot tell."""
    photos = photos or []
    _require_one_source(photos, camera, timeout)
    terms = terms_of(game, preset, settings)
    rules, slots = terms.rules, terms.size(size, player)

    from companion import vision
    from companion.vision.annotate import annotated_files, save_annotated

    files = annotated_files(annotate, photos if camera is None else [camera]) if annotate else []
    deck = _open_deck(deck_name, terms)

    def report(index: int, name: str, picture: "Picture", verification: "Verification") -> int:
        view, annotated = {"photo": name, **views.verification(verification)}, files[index] if files else None
        if annotated:
            save_annotated(picture, verification, annotated)
            view["annotated"] = str(annotated)
        faces = [None if slot.ok is None else slot.face for slot in verification.judgement.slots]
        differing = terms.finished_game_differs(
            lambda other: [slot.ok for slot in judge(faces, other).slots], by_deck=deck_name is None
        )
        for_people = partial(print_verification, name, verification, annotated, named=len(photos) > 1)
        print_answer(view, for_people, as_json, differing)
        return EXIT_STATUS[verification.judgement.verdict]

    if camera is not None:
        seconds = _CAMERA_SECONDS if timeout is None else timeout
        raise typer.Exit(report(0, *_watch(camera, deck, rules, slots, seconds)))
    raise typer.Exit(each_photo(photos, lambda picture: vision.verify(picture, deck, rules, slots), report, as_json))


@commands.command(rich_help_panel=_PANEL)
def read(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO", help=_PHOTOS_HELP)],
    deck_name: _DeckOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """List every card in a photo, wherever it lies."""
    from companion.vision import SeenCard, read_cards

    deck = _open_deck(deck_name, terms_of(game))

    def timed(picture: "Picture") -> tuple[list[SeenCard], float]:
        start = time.perf_counter()
        return read_cards(picture, deck), 1000 * (time.perf_counter() - start)

    def report(_index: int, name: str, picture: "Picture", result: tuple[list[SeenCard], float]) -> int:
        print_cards(name, picture, *result, as_json)
        return 0

    raise typer.Exit(each_photo(photos, timed, report, as_json))


def _require_one_source(photos: list[str], camera: str | None, timeout: float | None) -> None:
    if camera is None and not photos:
        raise Refusal("No photo was given.", "Name one, or watch a camera with --camera 0.")
    if camera is not None and photos:
        raise Refusal("Both photos and a camera were given.", "Leave out one or the other.")
    if camera is None and timeout is not None:
        raise Refusal("--timeout is only for a camera.", "Leave it out, or use --camera instead of photos.")


def _watch(
    source: str, deck: "Deck", rules: Rules, size: int | None, seconds: float
) -> tuple[str, "Picture", "Verification"]:
    """The source's name without any password, its last frame, and the verdict that its frames agreed on."""
    from companion.app.reading import watch_for_verdict
    from companion.camera import parse_source

    camera = parse_source(source)
    if sys.stderr.isatty():
        print(f"Watching {camera.label} for up to {seconds:g} s.", file=sys.stderr)
    with native_warnings_hidden():
        return camera.label, *watch_for_verdict(camera, deck, rules, size, seconds)


def _open_deck(name: str | None, terms: Terms) -> "Deck":
    from companion.vision import open_deck

    return open_deck(terms.deck if name is None else name, terms.store.decks_folder)
