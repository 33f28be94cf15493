"""Card faces, and cards as people type them."""

import re
import unicodedata
from enum import StrEnum

from companion.game.refusal import Refusal
from companion.game.text import ascii_digits, quoted, visible

MAX_SIZE = 10
ROW_LENGTH = 5
_MAX_TYPED_LENGTH = 10_000


class Face(StrEnum):
    """What a card shows. Suits never matter, and an ace is ONE."""

    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    JOKER = "JOKER"
    WILD = "WILD"
    GARBAGE = "GARBAGE"
    BACK = "BACK"

    @property
    def number(self) -> int | None:
        """The slot that this face belongs in, if it is a number."""
        return int(self) if self.isdigit() else None

    @property
    def noun(self) -> str:
        """The face in a sentence: "7", "jack", "Wild card"."""
        return _NOUNS.get(self, self.value if self.number else self.name.lower())

    @property
    def spoken(self) -> str:
        """The noun with its article: "a 7", "an 8"."""
        return f"{'an' if self is Face.EIGHT else 'a'} {self.noun}"


NUMBERS = tuple(face for face in Face if face.number)

_NOUNS = {Face.WILD: "Wild card", Face.GARBAGE: "Garbage card", Face.BACK: "face-down card"}
_SHORT = {None: "", Face.BACK: "▒▒▒▒▒", Face.GARBAGE: "GARB"}
_SPELLINGS: dict[str, Face | None] = {
    **{spelling.lower(): face for face in Face for spelling in (face.value, face.name)},
    **{f"0{face}": face for face in NUMBERS[:9]},
    **dict.fromkeys(("a", "ace"), Face.ONE),
    "t": Face.TEN,
    **dict.fromkeys(("jk", "jkr", "🃏"), Face.JOKER),
    "w": Face.WILD,
    **dict.fromkeys(("g", "trash"), Face.GARBAGE),
    **dict.fromkeys(("?", "down", "facedown"), Face.BACK),
    **dict.fromkeys(("-", "‐", "–", "—", "−", "_", "empty")),
}
_SUIT_IN_WORDS = re.compile(r"\s+of\s+(club|diamond|heart|spade)s?\b")
_SUIT_SIGN = re.compile("[♠♡♢♣♤♥♦♧\u20e3]")
_SEPARATOR = re.compile(r"""[\s,;/|、،؛\[\]()"'“”‘’]+""")
_HOW_TO_TYPE = "Type 1 to 10, A, J, Q, K, joker, W (Wild), G (Garbage), ? (face down) or - (empty slot)."


def parse_cards(text: str) -> list[Face | None]:
    """The cards in a typed list, None standing for an empty slot."""
    if len(text) > _MAX_TYPED_LENGTH:
        raise Refusal(f"That list of cards is over {_MAX_TYPED_LENGTH:,} characters long.", _HOW_TO_TYPE)
    text = ascii_digits(unicodedata.normalize("NFKC", visible(text))).casefold()
    text = re.sub(r"face[ -]down", "?", _SUIT_SIGN.sub(" ", _SUIT_IN_WORDS.sub("", text))).rstrip().removesuffix(".")
    return [face for word in _SEPARATOR.split(text) if word for face in _parse_word(word)]


def parse_card(text: str) -> Face:
    """Exactly one typed card."""
    match parse_cards(text):
        case [Face() as face]:
            return face
    raise Refusal(f"{quoted(text)} is not one card.", "Name a single card, such as 7, J or W.")


def _parse_word(word: str) -> list[Face | None]:
    if word in _SPELLINGS:
        return [_SPELLINGS[word]]
    if set(word) == {"?"}:
        return [Face.BACK] * len(word)
    suited = _SPELLINGS.get(word[:-1]) if word[-1] in "cdhs" else None
    if suited is None or suited is Face.BACK:
        raise Refusal(f"{quoted(word)} is not a card.", _HOW_TO_TYPE)
    return [suited]


def short_face(face: Face | None) -> str:
    """A face in at most five columns."""
    return _SHORT.get(face, str(face))
