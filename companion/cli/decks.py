"""Commands for the decks that the camera knows: teach and decks."""

from pathlib import Path
from typing import Annotated

import typer

from companion.app import views
from companion.cli.options import GameOption, JsonOption, table_at
from companion.cli.output import confirm, in_words, print_json, print_table
from companion.game import Refusal
from companion.game.text import quoted
from companion.store import Store

commands = typer.Typer()
_PANEL = "Camera"


@commands.command(rich_help_panel=_PANEL)
def teach(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A new deck, or one to extend.")],
    photos: Annotated[list[Path], typer.Argument(metavar="PHOTO...", help="Photos of the cards.")],
    faces: Annotated[
        str, typer.Option(metavar="CARDS", help='The cards of all photos, in reading order: "1 2 3 W G back".')
    ],
    replace: Annotated[bool, typer.Option("--replace", help="Forget earlier examples of these faces.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Teach the camera a deck from photos of its cards."""
    from companion.camera import load_picture
    from companion.vision.teaching.lesson import cut_cards, faces_to_teach, learn
    from companion.vision.teaching.shelf import deck_name, name_faces

    name, named = deck_name(name), faces_to_teach(faces)
    cards = cut_cards(((quoted(photo.name), load_picture(photo)) for photo in photos), named)
    lesson = learn(name, Store().decks_folder, cards, replace=replace)
    if as_json:
        print_json(views.lesson(lesson))
        return
    print(lesson.summary)
    if sum(lesson.known.values()) != len(lesson.learned):
        print(f"It now knows {name_faces(lesson.known)}.")
    if lesson.missing:
        print(f"Not taught yet: {name_faces(dict.fromkeys(lesson.missing, 1))}.")
    for warning in lesson.warnings:
        typer.secho(f"Warning: {warning}", fg="yellow")


@commands.command(rich_help_panel=_PANEL)
def decks(
    use: Annotated[str | None, typer.Option(metavar="NAME", help="Read this deck in the open game.")] = None,
    remove: Annotated[str | None, typer.Option(metavar="NAME", help="Forget a taught deck.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Remove without asking.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the decks that the camera knows, choose one for the open game, or remove one."""
    if use is not None and remove is not None:
        raise Refusal("--use and --remove do not go together.", "Give one of them.")
    from companion.app.decks import deck_in_use, forget_deck, use_deck
    from companion.vision.teaching.shelf import list_decks, taught_file

    table = table_at(game)
    done = None if use is None else use_deck(table, use)
    if remove is not None:
        taught_file(remove, table.store.decks_folder)  # Nobody is asked about a deck that is not there.
        confirm(f"Forget all that was taught to {quoted(remove)}? This cannot be undone.", yes=yes)
        done = forget_deck(table, remove)
    shelf, in_use = list_decks(table.store.decks_folder), deck_in_use(table)
    if as_json:
        errors = [{"error": in_words(deck.trouble)} if deck.trouble else {} for deck in shelf]
        print_json({"decks": [views.deck(deck, in_use) | error for deck, error in zip(shelf, errors, strict=True)]})
    elif done:
        print(done)
    else:
        rows = (
            (deck.name, "in use" * (deck.name == in_use), in_words(deck.trouble) if deck.trouble else deck.description)
            for deck in shelf
        )
        print_table(("Deck", "", "Reads"), rows)
