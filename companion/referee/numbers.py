"""The numbers in a question, and what each one counts: "a 9" is a card, "9 cards" a size, "9 kids" a headcount."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import MAX_SIZE
from companion.referee.spelling import stem

_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_ORDINAL = "fourth fifth sixth seventh eighth ninth tenth"
NUMBER_WORDS = {
    **{word: value for value, word in enumerate(_COUNTING.split(), 1)},
    **{word: value for value, word in enumerate(_ORDINAL.split(), 4)},
    "ace": 1,
    "deuce": 2,
}
_BY_STEM = {stem(word): value for word, value in NUMBER_WORDS.items()}
_DIGITS = re.compile(r"([0-9]{1,3})(?:th|s)?")


class Counts(StrEnum):
    CARD = "number"
    SIZE = "size"
    PLAYERS = "headcount"
    ROUND = "round-number"
    THINGS = "several"


_ADJECTIVE = r"(?:(?:more|extra|different|little|face down|face up|whole) )?"
_PEOPLE = r"(?:players?|people|persons?|kids|children|adults|of us|friends|boys|girls|cousins|students|grandkids)\b"
_THINGS = (
    r"(?:wilds?|jacks|jokers|kings|queens|garbage|trash|numbers|duplicates|discards|decks?|packs?|box|piles|rows|lines|"
    r"rounds|times|turns|goes|years?|minutes|wins|winners|[0-9]+s|of (?:the|my|his|her|them|each))\b"
)
# What stands before a number, what stands after it, and what it then counts. The first that fits decides.
_CLUES = tuple(
    (re.compile(f"(?:^| ){before}$" if before else ""), re.compile(after), counts)
    for before, after, counts in (
        ("", _ADJECTIVE + _PEOPLE, Counts.PLAYERS),
        ("", _ADJECTIVE + _THINGS, Counts.THINGS),
        ("", _ADJECTIVE + r"(?:cards|slots|spots|spaces|places|positions|each|left)\b", Counts.SIZE),
        ("(?:round|level|hand)", "", Counts.ROUND),
        ("(?:can|could)", r"play\b", Counts.PLAYERS),
        ("(?:(?:decks?|packs?|enough) for|family of|group of|we are|play with)", "", Counts.PLAYERS),
        ("(?:a|an|the|another|real|my|her|his|slot|spot|space|number)", "", Counts.CARD),
        ("(?:(?:down|up|goes|back) to|(?:ends?|stops?) at|start (?:with|at|on)|size|dealt)", "", Counts.SIZE),
        ("(?:am|im|is|hes|shes|are|still|only|whos) (?:on|at)", "", Counts.SIZE),
        ("(?:only (?:have|has|got|get|gets|need|needs)|(?:should|to) (?:have|get))", "", Counts.SIZE),
    )
)
_ONE_AS_A_CARD = re.compile(r"(?:^| )(?:a|as|slot|spot|space|number|real|ace|aces)$")


@dataclass(frozen=True)
class Number:
    value: int
    counts: Counts


def find_numbers(words: Sequence[str]) -> dict[int, Number]:
    """By the position of each word that is a number."""
    found = {}
    for at, word in enumerate(words):
        digits = _DIGITS.fullmatch(word) if word[0].isdigit() else None
        if value := int(digits[1]) if digits else _BY_STEM.get(stem(word)):
            before, after = " ".join(words[max(at - 2, 0) : at]), " ".join(words[at + 1 : at + 4])
            if stem(word) == "one" and not _ONE_AS_A_CARD.search(before):
                continue
            counts = Counts.CARD if stem(word) == stem("ace") or word.endswith("s") else _counts(before, after)
            found[at] = Number(value, Counts.THINGS if counts is Counts.CARD and value > MAX_SIZE else counts)
    return found


def _counts(before: str, after: str) -> Counts:
    return next((counts for left, right, counts in _CLUES if right.match(after) and left.search(before)), Counts.CARD)
