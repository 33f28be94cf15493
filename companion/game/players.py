"""Who plays, and where each of them stands in one game."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.game.looks import Look
from companion.game.refusal import Refusal
from companion.game.text import plain_text, quoted, text_key, visible

MAX_NAME_LENGTH = 500
LONGEST_IN_A_SENTENCE = 24


@dataclass(frozen=True)
class Player:
    id: str
    """The same in every game, whatever the name becomes."""
    name: str


class Presence(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting-out"
    LEFT = "left"


@dataclass(frozen=True)
class Seat:
    id: str
    name: str
    start: int
    size: int
    key: int
    """The number that records their win. It stays when somebody else leaves."""
    look: Look
    presence: Presence = Presence.PLAYING
    deals_played: int = 0
    deals_won: int = 0
    own_start: bool = False
    short_name: str = ""

    @property
    def called(self) -> str:
        """The name in a sentence, which a very long one would crowd out."""
        return self.short_name or self.name

    @property
    def round(self) -> int:
        return self.start - self.size + 1


def clean_name(typed: str) -> str:
    if len(typed) > MAX_NAME_LENGTH:
        raise Refusal(f"The name {quoted(typed)} is too long.", f"Keep it to {MAX_NAME_LENGTH} characters.")
    if not text_key(typed):
        raise Refusal("A name is empty.", "Give every player a name.")
    return plain_text(typed)


def typed_name(typed: str) -> str:
    """A name that is given now. Stored games may hold one that cannot be seen, and must still open."""
    name = clean_name(typed)
    if all(unicodedata.category(character)[0] in "MZ" for character in visible(name)):
        raise Refusal("That name has nothing in it that can be seen.", "Type it with letters, digits or an emoji.")
    return name


def distinct_names(names: Sequence[str], room: int, width: Callable[[str], int] = len) -> list[str]:
    """Each name cut to fit. Of names that start alike, the part that differs is kept."""

    def start_of(text: str, room: int) -> str:
        text = text[: max(room, 0)]
        while width(text) > max(room, 0):
            text = text[:-1]
        return text.rstrip()

    def fitted(text: str, room: int) -> str:
        return text if width(text) <= room else f"{start_of(text, room - 1)}…"

    def told_apart(name: str) -> str:
        alike = max((_alike_for(name, other) for other in names if other != name), default=0)
        if width(name) <= room or width(name[: alike + 2]) < room:
            return fitted(name, room)
        word = name.rfind(" ", 0, alike + 1) + 1
        rest = name[word:] if word and width(name[word : alike + 1]) <= room - 3 else name[max(alike - 2, 0) :]
        head = start_of(name, max(room - 1 - width(rest), 1))
        return f"{head}…{fitted(rest, room - 1 - width(head))}"

    short = [told_apart(name) for name in names]
    return [f"{fitted(s, room - 2)} {n}" if short.count(s) > 1 else s for n, s in enumerate(short, 1)]


def telling_word(name: str, names: Sequence[str]) -> str:
    """The first word of a name that none of the others has, for where the whole will not go. Else the whole name."""
    shared = {text_key(word) for other in names if other != name for word in other.split()}
    return next((word for word in name.split() if any(map(str.isalpha, word)) and text_key(word) not in shared), name)


def _alike_for(one: str, other: str) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
