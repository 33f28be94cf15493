"""The one letter that depends on the deck: V is a French jack (valet) and a Dutch queen (vrouw)."""

import weakref
from dataclasses import replace

from companion.game import Face
from companion.vision.seen import Picture
from companion.vision.standard.weigh import Guess

_FRENCH = frozenset("1RD")
_DUTCH = frozenset("BH")
_PLAIN_MARK = 0.75


class Language:
    """Remembers the marks of the latest picture, since its cards may be read in several calls."""

    def __init__(self) -> None:
        self._latest: tuple[weakref.ref[Picture], frozenset[str]] | None = None

    def settle(self, picture: Picture, guesses: list[Guess]) -> list[Guess]:
        marks = frozenset(guess.mark for guess in guesses if guess.sure and guess.match >= _PLAIN_MARK)
        if (latest := self._latest) and latest[0]() is picture:
            marks |= latest[1]
        self._latest = weakref.ref(picture), marks
        return [_settled(guess, marks) if guess.mark == "V" and guess.face else guess for guess in guesses]


def _settled(guess: Guess, marks: frozenset[str]) -> Guess:
    if marks & _FRENCH:
        return guess
    if marks & _DUTCH:
        return replace(guess, face=Face.QUEEN)
    # French aces mostly say 1, so an A hints at Dutch but does not prove it.
    return replace(guess, face=Face.QUEEN, sure=False) if "A" in marks else guess
