"""Patterns over whole words, such as `can P (take|draw) it`.

Each word becomes one character, so a pattern is an ordinary regular expression, and a span counts words.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from companion.game.cards import Face
from companion.game.refusal import Refusal, suggest
from companion.game.text import quoted

BREAKS = (",", ".", "?")
COURT_WORDS = ("wild", "wilds", "garbage")
TAKEN = "\0"
"""Stands for a word that an earlier pattern has used."""
_UNKNOWN = "\1"
_FIRST_CODE = 0x100
_PART = re.compile(r"\w+=|[\w-]+|\.\.\.?|\S")
_WORD = re.compile(r"[a-z0-9][a-z0-9-]*")


class Word(NamedTuple):
    plain: str
    person: str = ""
    """Who is meant by "somebody", "own" or "their"."""
    face: Face | None = None
    """The picture card behind "wild" or "garbage", or the ace behind "1"."""
    at: int = -1
    """Its place in the story."""


class Patterns:
    def __init__(self, shapes: Mapping[str, str], texts: Iterable[str]) -> None:
        self._shapes = shapes
        self.words = sorted({*BREAKS, *_WORD.findall(re.sub(r"\w+=", " ", " ".join([*shapes.values(), *texts])))})
        self._codes = {word: chr(_FIRST_CODE + at) for at, word in enumerate(self.words)}
        self._gaps = {"ANY": ".", "..": f"[^{''.join(self._codes[mark] for mark in BREAKS)}]*", "...": ".*"}
        self.compiled = cache(self._compile)
        self._shape = cache(self._expand_shape)

    def encode(self, words: Sequence[Word]) -> str:
        return "".join(self._codes.get(word.plain, _UNKNOWN) for word in words)

    def search(self, pattern: str, words: Sequence[Word]) -> re.Match[str] | None:
        return self.compiled(pattern).search(self.encode(words))

    def match(self, pattern: str, words: Sequence[Word]) -> re.Match[str] | None:
        return self.compiled(pattern).match(self.encode(words))

    def longest(self, pattern: str, words: Sequence[Word]) -> re.Match[str] | None:
        """The match from the first word that takes the most words, and not just the first one found."""
        compiled, code = self.compiled(pattern), self.encode(words)
        if not (first := compiled.match(code)):
            return None
        return next(
            filter(None, (compiled.fullmatch(code, 0, end) for end in range(len(code), first.end(), -1))), first
        )

    def _compile(self, pattern: str) -> re.Pattern[str]:
        try:
            return re.compile(self._expand(pattern))
        except (re.error, StopIteration, KeyError, RecursionError):
            problem = f"The rulebook has a mistake in the pattern {quoted(pattern)}."
            raise Refusal(problem, "Look there for a missing bracket, or a stray sign.") from None

    def _expand(self, pattern: str) -> str:
        parts = iter(_PART.finditer(pattern))
        return "".join([self._item(part, parts) for part in parts])

    def _expand_shape(self, name: str) -> str:
        if name not in self._shapes:
            raise Refusal(f"The rulebook has no shape called {quoted(name)}.", suggest(name, self._shapes))
        return f"(?:{self._expand(self._shapes[name])})"

    def _item(self, found: re.Match[str], rest: Iterator[re.Match[str]]) -> str:
        part, before = found[0], found.string[found.start() - 1 : found.start()]
        if part == "(":
            inside = []
            while (following := next(rest))[0] != ")":
                inside.append(self._item(following, rest))
            return f"(?:{''.join(inside)})"
        if part[-1] in "=!":
            opening = f"?P<{part[:-1]}_{found.start()}>" if part[:-1] else f"?{part}"
            return f"({opening}{self._item(next(rest), rest)})"
        # A question mark straight after something makes it optional. One that stands alone is the mark itself.
        if part in "|*+^$" or (part == "?" and before not in " |("):
            return part
        if part in self._gaps:
            return self._gaps[part]
        return self._shape(part) if part[0].isupper() else self._codes[part]


def caught(found: re.Match[str], name: str, words: Sequence[Word]) -> Sequence[Word]:
    """The words that a named part of a pattern stands for. There are none if it took no part in the match."""
    group = next((key for key, text in found.groupdict().items() if text and key.partition("_")[0] == name), None)
    return words[found.start(group) : found.end(group)] if group else ()


def numbers_in(words: Iterable[Word]) -> list[int]:
    return [int(word.plain) for word in words if word.plain.isascii() and word.plain.isdigit()]


def names_a_card(word: Word) -> bool:
    return word.plain in COURT_WORDS or word.plain.isdigit()


@cache
def lines(text: str) -> tuple[str, ...]:
    return tuple(" ".join(line.split()) for line in text.splitlines() if line.strip())
