"""Who a question is about: how many people it adds up to, and whose size it speaks of."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.game.cards import MAX_SIZE
from companion.referee.numbers import Counts, Number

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
