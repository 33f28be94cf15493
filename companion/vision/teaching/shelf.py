"""The folder of taught decks. Nothing here loads OpenCV, so that naming and listing decks is quick."""

import hashlib
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from companion.game import Face, Refusal
from companion.game.refusal import suggest
from companion.game.text import join_words, plain_text, quoted, text_key
from companion.vision.teaching.deck_file import BuiltIn as BuiltIn
from companion.vision.teaching.deck_file import DeckFile, read_deck_file

BUILT_IN: dict[BuiltIn, str] = {
    "standard": "ordinary playing cards",
    "regal": "Regal's deck and other number cards",
}
MAX_NAME_LENGTH = 40

_SUFFIX = ".zip"
_LOCK_SECONDS = 20


@dataclass(frozen=True)
class ShelvedDeck:
    name: str
    """For a file that cannot be read, the file's own name."""
    built_in: bool
    taught: dict[Face, int] = field(default_factory=dict)
    """How many examples there are of each face."""
    extends: BuiltIn | None = None
    trouble: Refusal | None = None

    @property
    def description(self) -> str:
        if self.trouble:
            return self.trouble.problem
        parts = [f"built in: {about}" for name, about in BUILT_IN.items() if name == self.name]
        return "; ".join([*parts, f"taught: {name_faces(self.taught)}"] if self.taught else parts)


def deck_name(typed: str) -> str:
    """A name fit for a new deck."""
    name = plain_text(typed[: 10 * MAX_NAME_LENGTH])
    if not text_key(name):
        raise Refusal("A deck needs a name.", 'Give it one, such as "Blue box".')
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"{quoted(name)} is too long for a deck's name.", f"Use at most {MAX_NAME_LENGTH} characters.")
    return built_in(name) or name


def built_in(name: str) -> BuiltIn | None:
    return next((known for known in BUILT_IN if known == text_key(name)), None)


def deck_path(name: str, folder: Path) -> Path:
    """A few of the name's letters, for people, and its hash: safe on every file system whatever the name is."""
    key = text_key(name)
    hint = "-".join(re.findall("[a-z0-9]+", key))[:24].strip("-") or "deck"
    return folder / f"{hint}-{hashlib.sha256(key.encode()).hexdigest()[:12]}{_SUFFIX}"


def load_deck(name: str, folder: Path) -> DeckFile | None:
    """What has been taught under this name, if anything."""
    path = deck_path(name, folder)
    return read_deck_file(path) if path in _files(folder) else None


def list_decks(folder: Path) -> list[ShelvedDeck]:
    """The built-in decks, then the taught ones by name."""
    decks = {deck_path(name, folder): ShelvedDeck(name, built_in=True, extends=name) for name in BUILT_IN}
    for path in _files(folder):
        try:
            deck = read_deck_file(path)
            if path != (proper := deck_path(deck.name, folder)):
                raise Refusal(f"The deck file {path.name} has been renamed.", f"Rename it to {proper.name}.")
            taught = Counter(card.face for card in deck.cards)
            decks[path] = ShelvedDeck(deck.name, path in decks, taught, deck.extends)
        except Refusal as trouble:
            known = decks.get(path)
            decks[path] = ShelvedDeck(known.name if known else path.stem, bool(known), trouble=trouble)
    return sorted(decks.values(), key=lambda deck: "" if deck.built_in else text_key(deck.name))


def deck_names(folder: Path) -> list[str]:
    return [deck.name for deck in list_decks(folder) if not deck.trouble]


def find_deck(typed: str, folder: Path) -> str:
    """The name, as it was first written, of a deck that can be used."""
    deck = load_deck(typed, folder)
    if name := deck.name if deck else built_in(typed):
        return name
    raise unknown_deck(typed, folder)


def unknown_deck(typed: str, folder: Path) -> Refusal:
    return Refusal(f"There is no deck called {quoted(typed)}.", suggest(typed, deck_names(folder)))


def taught_file(typed: str, folder: Path) -> Path:
    """The file of a taught deck. One that cannot be read also goes by its own name."""
    files = _files(folder)
    paths = [deck_path(typed, folder), *(path for path in files if typed in (path.stem, path.name))]
    path = next((path for path in paths if path in files), None)
    if path is None and (name := built_in(typed)):
        raise Refusal(f"The {name} deck is built in, and has been taught nothing.", "Only taught decks can be removed.")
    if path is None:
        raise unknown_deck(typed, folder)
    return path


def remove_deck(path: Path) -> None:
    with changing(path.parent):
        path.unlink(missing_ok=True)


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    """One writer at a time, so that two lessons at once both count."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # SQLite's lock works on every system, and does not outlive a crash.
        with closing(sqlite3.connect(folder / ".lock", timeout=_LOCK_SECONDS)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Refusal(
            f"The decks in {folder} could not be changed: {reason}.",
            "Check that the folder can be written to and that the disk has room.",
        ) from error


def name_faces(counts: dict[Face, int]) -> str:
    """1 to 10, Wild and Garbage (3)."""
    runs: list[list[int]] = []
    for number in sorted(face.number for face in counts if face.number):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    numbers = [word for run in runs for word in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))]
    others = [face for face in Face if face in counts and not face.number]
    return join_words([*numbers, *(face.name.title() + f" ({counts[face]})" * (counts[face] > 1) for face in others)])


def _files(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix == _SUFFIX and not path.name.startswith("."))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise Refusal(f"{folder} could not be read: {error.strerror}.", "Check its permissions.") from error
