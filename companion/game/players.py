"""Who plays, and where each of them stands in one game."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from companion.game.looks import Look
from companion.game.refusal import Refusal
from companion.game.text import plain_text, quoted, shortened, text_key, visible

MAX_NAME_LENGTH = 500
_LONGEST_IN_A_SENTENCE = 24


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

    @property
    def called(self) -> str:
        """The name in a sentence, which a very long one would crowd out."""
        return shortened(self.name, _LONGEST_IN_A_SENTENCE)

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
