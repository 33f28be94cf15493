"""What words and phrases mean, so that "junk", "trash" and "dead card" are one thing."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from companion.referee.numbers import NUMBER_WORDS
from companion.referee.spelling import split_words, stem

FILLER = "filler"
FOREIGN = "foreign"
"""A meaning that every word of another subject has besides its own."""
# Without these a yes or no could be given where it does not fit.
_GRAMMAR = ("not", "may", "must", "or", "what", "who", "where", "how", "why", "how-many", "someone", "wild", "garbage")
_DIGITS = {word: str(value) for word, value in NUMBER_WORDS.items() if value > 1 and not word.endswith("th")}

Words = tuple[str, ...]


class Phrase(NamedTuple):
    start: int
    end: int
    meanings: Words


class WordLists(msgspec.Struct, forbid_unknown_fields=True, rename="kebab"):
    """vocabulary.toml. Each list is a text with commas in it, and its key is what its entries mean."""

    filler: str
    grammar: dict[str, str]
    meanings: dict[str, str]
    other_subjects: dict[str, str]
    spelled_right: str = ""

    def __post_init__(self) -> None:
        if missing := [meaning for meaning in _GRAMMAR if not self.grammar.get(meaning)]:
            raise ValueError(f"[grammar] needs a list called {missing[0]}")


class Vocabulary:
    def __init__(self, lists: WordLists) -> None:
        self._exact: dict[Words, Words] = defaultdict(tuple)
        self._spelled_right = split_words(lists.spelled_right)
        for meaning, entries in ((FILLER, lists.filler), *lists.grammar.items(), *lists.meanings.items()):
            self._learn(entries, meaning)
        for meaning, entries in lists.other_subjects.items():
            self._learn(entries, meaning, FOREIGN)
        # Where entries share a stem, the shortest gives it its meaning: "place", not "placed".
        longest_first = sorted(self._exact, key=lambda words: -len("".join(words)))
        self._stemmed = {_stems(words): self._exact[words] for words in longest_first}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for stems in self._stemmed:
            self._lengths[stems[0]].add(len(stems))

    @property
    def words(self) -> list[str]:
        return [*(word for words in self._exact for word in words), *self._spelled_right]

    def meanings(self, word: str) -> Words:
        return self._meanings((word,), _stems([word])) or ()

    def phrases(self, words: Sequence[str]) -> list[Phrase]:
        """Every word in exactly one phrase, in order. An unknown word has no meanings."""
        words, stems = tuple(words), _stems(words)
        found = [
            Phrase(start, start + length, meanings)
            for start, first in enumerate(stems)
            for length in self._lengths.get(first, ())
            if start + length <= len(words)
            and (meanings := self._meanings(words[start : start + length], stems[start : start + length]))
        ]
        free = set(range(len(words)))
        kept = []
        # Longer phrases win. Of two equally long ones that overlap, the later wins, since it ends in the noun.
        for phrase in sorted(found, key=lambda phrase: (phrase.start - phrase.end, -phrase.start)):
            if free.issuperset(covered := range(phrase.start, phrase.end)):
                free.difference_update(covered)
                kept.append(phrase)
        return sorted(kept + [Phrase(at, at + 1, ()) for at in free])

    def _meanings(self, words: Words, stems: Words) -> Words | None:
        return self._exact.get(words) or self._stemmed.get(stems)

    def _learn(self, entries: str, meaning: str, *also: str) -> None:
        for entry in re.split(r"[,;\n]", entries):
            if (words := tuple(split_words(entry))) and meaning not in self._exact[words]:
                self._exact[words] += (meaning, *also)


def _stems(words: Sequence[str]) -> Words:
    """The same for "two winners" and "2 winner"."""
    return tuple(_DIGITS.get(word) or stem(word) for word in words)
