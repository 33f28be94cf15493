"""Words as people type them: split, stemmed, and with small typos put right."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from string import ascii_lowercase

from companion.game.text import ascii_digits, text_key, visible

_WORD = re.compile(r"\d+(?:x\d|st|nd|rd|th)?(?:s\b)?|[^\W\d_]+")
_VOWELS = "aeiouy"
_LONGEST_WORD = 20
# Typos are corrected only towards words that the rulebook uses this often. Bolder guesses need commoner words.
_COMMON = 2
_VERY_COMMON = 40
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_SOUNDS = (("ph", "f"), ("wh", "w"), ("wr", "r"), ("kn", "n"), ("ck", "k"), ("qu", "kw"), ("dg", "j"), ("z", "s"))


def split_words(text: str) -> list[str]:
    """Lower case, without accents or apostrophes: "Can't" is "cant"."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(
            c
            for c in unicodedata.normalize("NFD", text_key(ascii_digits(visible(text))))
            if not unicodedata.combining(c)
        )
    return _WORD.findall(text.lower().replace("'", ""))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for "flip", "flips", "flipped" and "flipping". It need not be a word."""
    if word[0].isdigit():
        return word.removesuffix("s")
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        root = word.removesuffix(ending)
        if root != word and len(root) > 1 and not word.endswith("eed") and any(c in _VOWELS for c in root):
            word = root[:-1] if root[-1] == root[-2] and root[-1] not in "lsd" else root
            break
    return word[:-1] if len(word) > 2 and word.endswith("e") and word not in _KEEP_THEIR_E else word


# Without their last letter these would be other words: not, on, her.
_KEEP_THEIR_E = frozenset({"note", "one", "here", "site", "care", "plane", "time", "same", "made", "use", "tie", "age"})


class Speller:
    """Corrects towards the rulebook's own words, the commonest first."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._stems = {stem(word) for word in counts}
        self._by_sound = defaultdict(list)
        for word, count in counts.items():
            if count >= _COMMON and len(word) >= 5 and len(sound := _sound(word)) >= 5:
                self._by_sound[sound].append(word)

    def knows(self, word: str) -> bool:
        return stem(word) in self._stems

    def correct(self, word: str) -> list[str]:
        """The word or words that were meant, or the word itself."""
        if self.knows(word) or not (word.isascii() and word.isalpha()) or not 3 <= len(word) <= _LONGEST_WORD:
            return [word]
        for guesses in (_slips(word), self._by_sound.get(_sound(word), ()), _edits(word)):
            if known := [guess for guess in guesses if self._counts.get(guess, 0) >= _COMMON]:
                return [self._commonest(known)]
        if known := [guess for guess in _any_letter_changed(word) if self._counts.get(guess, 0) >= _VERY_COMMON]:
            return [self._commonest(known)]
        for cut in range(2, len(word) - 2):
            if word[:cut] != "as" and min(self._counts.get(part, 0) for part in (word[:cut], word[cut:])) > _COMMON:
                return [word[:cut], word[cut:]]
        return [word]

    def complete(self, beginning: str) -> str:
        """A word that is still being typed."""
        if self.knows(beginning) or len(beginning) < 3:
            return beginning
        return self._commonest([word for word in self._counts if word.startswith(beginning)] or [beginning])

    def _commonest(self, words: list[str]) -> str:
        return max(words, key=lambda word: (self._counts.get(word, 0), word))


def _slips(word: str) -> Iterator[str]:
    """Two letters swapped, or one held down: these are seldom other words."""
    if len(set(word)) > 1:
        yield re.sub(r"(.)\1+", r"\1", word)
    yield re.sub(r"(.)\1+", r"\1\1", word)
    for at in range(len(word) - 1):
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def _edits(word: str) -> Iterator[str]:
    """One letter dropped, added or changed. In a short word that too easily makes another word."""
    for at in range(1 if len(word) < 6 else 0, len(word) + 1):
        before, after = word[:at], word[at:]
        yield from (before + letter + after for letter in (ascii_lowercase if len(word) > 3 else _VOWELS))
        if len(word) > 4:
            yield before + after[1:]
        if len(word) > 3 and after:
            letters = ascii_lowercase if len(word) > 6 else _mistaken_for(after[0])
            yield from (before + letter + after[1:] for letter in letters)


def _any_letter_changed(word: str) -> Iterator[str]:
    for at in range(1, len(word) if len(word) > 3 else 0):
        yield from (word[:at] + letter + word[at + 1 :] for letter in ascii_lowercase)


def _mistaken_for(letter: str) -> str:
    key = _KEYBOARD.index(letter)
    return _KEYBOARD[max(key - 1, 0) : key + 2] + (_VOWELS if letter in _VOWELS else "")


def _sound(word: str) -> str:
    """Alike for a word and a child's spelling of it: "garbij", "kween"."""
    for spelling, sound in _SOUNDS:
        word = word.replace(spelling, sound)
    word = re.sub("c(?=[eiy])", "s", re.sub("ge$", "j", word)).replace("c", "k")
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouy]+", "a", word.removesuffix("e")))
