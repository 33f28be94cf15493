"""The numbers in a question, and what each one counts: "a 9" is a card, "9 cards" a size, "9 kids" a headcount."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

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
_PEOPLE = (
    r"(?:players?|people|persons?|kids|children|adults|of us|friends|boys|girls|cousins|students|pupils|"
    r"grand(?:kids|children|sons|daughters))\b"
)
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
        ("", r"(?:cards|slots|spots|spaces) (?:face down|still|left (?:to|face)|to go|this turn)\b", Counts.THINGS),
        ("", _ADJECTIVE + r"(?:cards|slots|spots|spaces|places|positions|each|left)\b", Counts.SIZE),
        ("(?:round|level|hand)", "", Counts.ROUND),
        ("(?:can|could)", r"play\b", Counts.PLAYERS),
        ("(?:(?:decks?|packs?|enough|do|ok) for|family of|group of|we are|play with)", "", Counts.PLAYERS),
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


ASKING = frozenset({"can", "could", "may", "do", "does", "did", "is", "are", "am", "must", "should", "will", "would"})
FIRST_PERSON = frozenset({"i", "im", "ive", "me", "my"})

_THIRD_PERSON = frozenset({"he", "hes", "she", "shes", "they", "someone"})
_ONE_PERSON = frozenset({
    "i", "me", "myself", "someone", "mum", "mom", "mummy", "mommy", "mother", "dad", "daddy", "father", "grandma",
    "grandpa", "granny", "nana", "wife", "husband", "brother", "sister", "son", "daughter", "friend", "teacher",
    "adult", "child", "kid",
})  # fmt: skip
_LINKS = frozenset({"and", "plus", "my", "our", "his", "her", "the", "a", "an", "one"})
_AFTER_A_LIST = frozenset({"play", "playing"})
_COMPANY = frozenset({"friends", "cousins", "other"})
_NEWCOMERS = frozenset({"more", "extra"})


class Party(NamedTuple):
    headcount: int
    joining: bool
    """Whether they come on top of those who are playing."""


def find_party(words: Sequence[str], numbers: Mapping[int, Number]) -> Party | None:
    """Five, for "me, 2 adults and 2 kids". Only a list with a number in it counts."""
    counts = {at: number.value for at, number in numbers.items() if number.counts is Counts.PLAYERS}
    if not counts:
        return None
    first = min(counts)
    # Up to two words follow a number: "3 kids", "3 little kids", "3 of us".
    nouns = {at + 1 for at in counts} | {at + 2 for at in counts if set(words[at + 1 : at + 2]).isdisjoint(_LINKS)}

    def listed(at: int) -> bool:
        return 0 <= at < len(words) and (at in counts or at in nouns or words[at] in _ONE_PERSON | _LINKS)

    start = end = first
    while listed(start - 1):
        start -= 1
    while listed(end + 1):
        end += 1
    members = [at for at in range(start, end + 1) if at in counts or (at not in nouns and words[at] in _ONE_PERSON)]
    if members[-1] not in counts and not _AFTER_A_LIST.issuperset(words[members[-1] + 1 : members[-1] + 2]):
        members.pop()  # "4 people and I want to know" starts another clause.
    # Without a word that joins them, neighbours are no list: "4 players, I think".
    members = members if {"and", "plus"}.intersection(words[start : end + 1]) else [first]
    following = words[first + 1 : first + 2]
    host = members == [first] and "with" in words[max(first - 2, 0) : first] and not _COMPANY.isdisjoint(following)
    return Party(sum(counts.get(at, 1) for at in members) + host, not _NEWCOMERS.isdisjoint(following))


def spoken_size(words: Sequence[str], numbers: Mapping[int, Number], players_named: int) -> int | None:
    """The first size that is spoken of and is not somebody else's: "he has 10 cards, can I play a 9?" has none."""
    people = [at for at, word in enumerate(words) if word in FIRST_PERSON | _THIRD_PERSON]
    asked_about = next((at for at in reversed(people) if at and words[at - 1] in ASKING), None)

    def is_own(at: int) -> bool:
        owner = max((person for person in people if person < at), default=None)
        if owner is None or asked_about is None or owner == asked_about:
            return True
        pair = {words[owner], words[asked_about]}
        return pair <= FIRST_PERSON or (pair <= _THIRD_PERSON and players_named < 2)

    sizes = (number.value for at, number in numbers.items() if number.counts is Counts.SIZE and is_own(at))
    return next((size for size in sizes if size <= MAX_SIZE), None)


_AHEAD_BY = re.compile(r"(?:head ?start|lead|ahead) (?:of|by) #|# (?:cards? )?(?:head ?start|lead|ahead|fewer|less)")


def head_start(words: Sequence[str], numbers: Mapping[int, Number]) -> int | None:
    """Two, for "a head start of 2 cards". Nobody means eight fewer by "a head start of 8 cards"."""
    small = ((at, number.value) for at, number in numbers.items() if 2 * number.value <= MAX_SIZE)
    said = ((" ".join([*words[:at], "#", *words[at + 1 :]]), value) for at, value in small)
    return next((value for text, value in said if _AHEAD_BY.search(text)), None)
