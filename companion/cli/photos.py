"""Commands that look at photos: read and verify. OpenCV is loaded only once one of them runs."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli import camera as _camera
from companion.cli.batch import each_photo
from companion.cli.options import JsonOption, RulesOption, SetOption, complete_player, open_standings, rules_in_force
from companion.cli.output import EXIT_STATUS
from companion.cli.photo_output import print_cards, print_verification
from companion.game import Refusal, Rules
from companion.game.standings import built_in_deck
from companion.game.text import counted, join_words
from companion.game.verdict import require_size
from companion.store.store import Store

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
    as_json: JsonOption = False,
) -> None:
    """Judge a photographed tableau. Exits with 0 if it is complete, 1 if not, and 3 if it cannot tell."""
    photos = photos or []
    _require_one_source(photos, camera, timeout)
    rules, slots = rules_in_force(preset, settings), _size(size, player)

    from companion import vision
    from companion.vision.annotate import annotated_files, save_annotated

    files = annotated_files(annotate, photos if camera is None else [camera]) if annotate else []
    deck = _deck(deck_name, rules)

    def report(index: int, name: str, picture: "Picture", verification: "Verification") -> int:
        if files:
            save_annotated(picture, verification, files[index])
        print_verification(name, verification, files[index] if files else None, as_json, named=len(photos) > 1)
        return EXIT_STATUS[verification.judgement.verdict]

    if camera is not None:
        seconds = _CAMERA_SECONDS if timeout is None else timeout
        raise typer.Exit(report(0, *_camera.watch_camera(camera, deck, rules, slots, seconds)))
    raise typer.Exit(each_photo(photos, lambda picture: vision.verify(picture, deck, rules, slots), report, as_json))


@commands.command(rich_help_panel=_PANEL)
def read(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO", help=_PHOTOS_HELP)],
    deck_name: _DeckOption = None,
    as_json: JsonOption = False,
) -> None:
    """List every card in a photo, wherever it lies."""
    from companion.vision import SeenCard, read_cards

    deck = _deck(deck_name, None)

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


def _size(size: int | None, player: str | None) -> int | None:
    """None means the size that is seen."""
    if size is not None:
        require_size(size)
        if player is None:
            return size
    standings = open_standings()
    if player is not None:
        if standings is None:
            raise Refusal("No game is open, so --player names nobody.", "Give the size with --size.")
        seat = standings.named(player)
        if size not in (None, seat.size):
            raise Refusal(
                f"{seat.name} has {counted(seat.size, 'card')}, not {size}.", "Give --player or --size alone."
            )
        return seat.size
    if standings and standings.common_size is None:
        sizes = join_words(f"{seat.name} has {seat.size}" for seat in standings.playing)
        raise Refusal(f"Whose tableau is it? {sizes}.", "Add --player NAME or --size N.")
    return standings.common_size if standings else None


def _deck(name: str | None, rules: Rules | None) -> "Deck":
    """The deck named; else the open game's, unless the rules ask for the other kind of cards."""
    from companion.vision import open_deck

    if name is None:
        standings = open_standings()
        if standings and (rules is None or rules.regal_deck == standings.rules.regal_deck):
            name = standings.deck_name
        else:
            name = built_in_deck(rules or Rules())
    return open_deck(name, Store().decks_folder)
