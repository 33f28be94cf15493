"""Commands for the decks that the camera knows: teach and decks."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import JsonOption, require_game
from companion.cli.output import confirm, print_json, print_table
from companion.game import Refusal
from companion.game.events import DeckChosen
from companion.game.standings import built_in_deck
from companion.game.text import quoted, text_key
from companion.store.store import Store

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
    from companion.camera.pictures import load_picture
    from companion.vision.teaching.lesson import cut_cards, faces_to_teach, learn
    from companion.vision.teaching.shelf import deck_name, name_faces

    name, named = deck_name(name), faces_to_teach(faces)
    cards = cut_cards(((quoted(photo.name), load_picture(photo)) for photo in photos), named)
    lesson = learn(name, Store().decks_folder, cards, replace=replace)
    if as_json:
        print_json({"deck": lesson.deck, "learned": lesson.learned, "faces": lesson.known, "warnings": lesson.warnings})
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
    as_json: JsonOption = False,
) -> None:
    """List the decks that the camera knows, choose one for the open game, or remove one."""
    if use is not None and remove is not None:
        raise Refusal("--use and --remove do not go together.", "Give one of them.")
    store = Store()
    done = _use(store, use) if use is not None else _remove(store, remove, yes) if remove is not None else None
    if done and not as_json:
        print(done)
    else:
        _list(store, as_json)


def _use(store: Store, typed: str) -> str:
    from companion.vision.teaching.shelf import find_deck

    name, game = find_deck(typed, store.decks_folder), require_game(store)
    if name != game.standings.deck_name:
        store.record(game, DeckChosen(None if name == built_in_deck(game.standings.rules) else name))
    return f"The camera reads the deck {quoted(name)} in this game."


def _remove(store: Store, typed: str, yes: bool) -> str:
    from companion.vision.teaching.shelf import built_in, remove_deck, taught_file

    path, game = taught_file(typed, store.decks_folder), store.open_game()
    confirm(f"Forget all that was taught to {quoted(typed)}? This cannot be undone.", yes=yes)
    if game and text_key(game.standings.deck or "") == text_key(typed) and not built_in(typed):
        store.record(game, DeckChosen(None))
    remove_deck(path)
    return f"Forgot what was taught to {quoted(typed)}."


def _list(store: Store, as_json: bool) -> None:
    from companion.vision.teaching.shelf import list_decks

    game, shelf = store.open_game(), list_decks(store.decks_folder)
    chosen = game.standings.deck_name if game else None
    if as_json:
        print_json(
            {
                "decks": [
                    {"name": deck.name, "built_in": deck.built_in, "in_use": deck.name == chosen, "faces": deck.taught}
                    | ({"error": str(deck.trouble)} if deck.trouble else {})
                    for deck in shelf
                ]
            }
        )
        return
    rows = [(deck.name, "in use" if deck.name == chosen else "", deck.trouble or deck.description) for deck in shelf]
    print_table(("Deck", "", "Reads"), rows)
