"""From the evidence on a card to its face, and whether that is sure."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.game import Face
from companion.game.cards import NUMBERS
from companion.vision.faces.standard.marks import FACE_OF_MARK, STREAKS
from companion.vision.faces.standard.pips import Pips


class _Bar(NamedTuple):
    """What an index must reach: a match, and a lead over the best other face."""

    match: float
    lead: float


# The more the rest of the card says, the less the index has to.
_WITH_PERFECT_PIPS = _Bar(0.33, -0.22)
_WITH_CLEAN_PIPS = _Bar(0.56, -0.08)
_WITH_PIPS = _Bar(0.68, 0)
_WITH_SOME_PIPS = _Bar(0.74, 0.15)
_WITH_A_PICTURE = _Bar(0.64, 0.14)
# The big spade on a court is rather like an A, but an ace's ornament is a neater patch.
_ACE_PICTURE = 0.62
_ACE_WITH_A_PICTURE = _Bar(0.71, 0.14)
_ALONE = _Bar(0.84, 0.15)
# A number on a picture, or a letter among pips, may match this much better than the face that is read.
_MISFIT_SLACK = 0.03
# And this much, a number that has these pips and more.
_FULLER_SLACK = 0.04
# Half a heart, a diamond or a K is a V, any hook is a J, a blurred B is an R or an H, and an A a Д.
_HANDICAPS = {"V": 0.06, "J": 0.03, "R": 0.03, "H": 0.03, "De": 0.05}
# Pips that match this well can veto an index.
_TELLING_PIPS = 0.68
_MIN_GUESS = 0.5

# The score runs from 0 to 1 between these matches.
_NO_MATCH, _FULL_MATCH = 0.3, 0.95
_UNSURE_SCORE = 0.6

_ANY = frozenset(Face)
_PICTURED = (Face.ONE, Face.JACK, Face.QUEEN, Face.KING, Face.JOKER)


@dataclass(frozen=True)
class Guess:
    face: Face | None
    sure: bool
    score: float
    mark: str = ""
    match: float = 0.0
    """How well that mark matches the index."""

    def doubted(self) -> "Guess":
        return replace(self, sure=False, score=_UNSURE_SCORE * self.score) if self.sure else self


def weigh(marks: Mapping[str, float], pips: Pips) -> Guess:
    marks = {mark: match - _HANDICAPS.get(mark, 0) for mark, match in marks.items()}
    if pips.counted:
        counted = _best(marks, [Face(str(pips.count))])
        fuller = max((marks[str(count)] for count in pips.fuller), default=0)
        if _clears(marks, counted, _bar_with(pips)) and fuller - marks[counted] <= _FULLER_SLACK:
            return _guess(marks, counted, sure=True, support=min(pips.match + 0.15, 1))
    marks = {mark: match for mark, match in marks.items() if mark not in STREAKS}
    best = _best(marks, _ANY)
    number = _best(marks, NUMBERS)
    backed = not pips.clean and FACE_OF_MARK[number].number in pips.possible
    if backed and _clears(marks, number, _WITH_SOME_PIPS, NUMBERS) and marks[best] - marks[number] <= _MISFIT_SLACK:
        return _guess(marks, number, sure=True, support=0.5)
    if pips.pictured:
        letter = _best(marks, _PICTURED)
        bar = _ACE_WITH_A_PICTURE if letter == "A" else _WITH_A_PICTURE
        fits = marks[best] - marks[letter] <= _MISFIT_SLACK and (letter != "A" or pips.picture >= _ACE_PICTURE)
        if fits and _clears(marks, letter, bar, _PICTURED):
            return _guess(marks, letter, sure=True, support=1)
    # Pips that say otherwise are overruled only when the missing ones may be hidden.
    contradicted = pips.counted and pips.match >= _TELLING_PIPS and FACE_OF_MARK[best].number not in pips.fuller
    return _guess(marks, best, sure=_clears(marks, best, _ALONE) and not contradicted, support=0.3)


def _bar_with(pips: Pips) -> _Bar:
    if pips.beyond_doubt:
        return _WITH_PERFECT_PIPS
    return _WITH_CLEAN_PIPS if pips.clean else _WITH_PIPS


def _best(marks: Mapping[str, float], faces: Collection[Face]) -> str:
    return max((mark for mark in marks if FACE_OF_MARK[mark] in faces), key=marks.__getitem__)


def _clears(marks: Mapping[str, float], mark: str, bar: _Bar, among: Collection[Face] = _ANY) -> bool:
    rival = _best(marks, set(among) - {FACE_OF_MARK[mark]})
    return marks[mark] >= bar.match and marks[mark] - marks[rival] >= bar.lead


def _guess(marks: Mapping[str, float], mark: str, *, sure: bool, support: float) -> Guess:
    match = marks[mark]
    score = min(max((match - _NO_MATCH) / (_FULL_MATCH - _NO_MATCH), 0), 1) * (0.6 + 0.4 * support)
    face = FACE_OF_MARK[mark] if sure or match >= _MIN_GUESS else None
    return Guess(face, sure, score if sure else _UNSURE_SCORE * score, mark, match)
