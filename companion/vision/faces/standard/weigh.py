"""From the evidence on a card to its face, and whether that is sure."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from companion.game import Face
from companion.game.cards import NUMBERS
from companion.vision.faces.standard.card import Detail
from companion.vision.faces.standard.marks import FACE_OF_MARK, STREAKS
from companion.vision.faces.standard.pips import Pips
from companion.vision.faces.standard.tuning import Tuning

_Bar = tuple[float, float]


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
    needs_company: bool = False

    def doubted(self) -> "Guess":
        return replace(self, sure=False, score=Tuning.unsure_score * self.score) if self.sure else self


def weigh(marks: Mapping[str, float], pips: Pips, detail: Detail) -> Guess:
    marks = {mark: match - Tuning.handicaps.get(mark, 0) for mark, match in marks.items()}
    if pips.counted:
        counted = _best(marks, [Face(str(pips.count))])
        fuller = max((marks[str(count)] for count in pips.fuller), default=0)
        if _clears(marks, counted, _bar_with(pips)) and fuller - marks[counted] <= Tuning.fuller_slack:
            guess = _guess(marks, counted, sure=True, support=min(pips.match + Tuning.pips_support, 1))
            return replace(guess, score=max(guess.score, Tuning.perfect_pips_score)) if pips.beyond_doubt else guess
    marks = {mark: match for mark, match in marks.items() if mark not in STREAKS}
    best = _best(marks, _ANY)
    number = _best(marks, NUMBERS)
    backed = not pips.clean and FACE_OF_MARK[number].number in pips.possible
    if (
        backed
        and _clears(marks, number, Tuning.with_some_pips, NUMBERS)
        and marks[best] - marks[number] <= Tuning.misfit_slack
    ):
        return _guess(marks, number, sure=True, support=Tuning.some_support)
    if (letter := _on_a_picture(marks, pips, detail)) and marks[best] - marks[letter] <= Tuning.misfit_slack:
        return _guess(marks, letter, sure=True, support=1)
    # Pips that say otherwise are overruled only when the missing ones may be hidden.
    contradicted = pips.counted and pips.match >= Tuning.telling_pips and FACE_OF_MARK[best].number not in pips.fuller
    sure = _clears(marks, best, Tuning.alone) and not contradicted and not _misleads(best, pips, detail)
    return _guess(marks, best, sure=sure, support=Tuning.no_support)


def _on_a_picture(marks: Mapping[str, float], pips: Pips, detail: Detail) -> str | None:
    """The letter of a court or an ornate ace, if it is sure."""
    letter = _best(marks, _PICTURED)
    if _misleads(letter, pips, detail):
        return None
    if not pips.pictured:
        washed_out = pips.match < Tuning.washed_out_pips and pips.picture >= Tuning.washed_out_picture
        return letter if washed_out and letter in "JQK" and _clears(marks, letter, Tuning.under_glare) else None
    if letter != "A":
        bar = Tuning.v_with_a_picture if letter == "V" else Tuning.with_a_picture
        bar = Tuning.tiny_with_a_picture if detail is Detail.TINY else bar
        return letter if _clears(marks, letter, bar, _PICTURED) else None
    if pips.compact and pips.picture >= Tuning.ornament and marks[letter] >= Tuning.ace_with_an_ornament:
        return letter
    fits = pips.picture >= Tuning.ace_picture and _clears(marks, letter, Tuning.ace_with_a_picture, _PICTURED)
    return letter if fits else None


def _misleads(mark: str, pips: Pips, detail: Detail) -> bool:
    """In a few pixels a B is an H, and the big pip beside a court's index is an A or a V.

    In fewer still, all the letters with a stem at the left are alike.
    """
    if detail is Detail.TINY and mark in ("B", "D", "De", "K", "R"):
        return True
    return detail is not Detail.FINE and (mark in ("H", "V") or (mark == "A" and not pips.compact))


def _bar_with(pips: Pips) -> _Bar:
    if pips.beyond_doubt:
        return Tuning.with_perfect_pips
    return Tuning.with_clean_pips if pips.clean else Tuning.with_pips


def _best(marks: Mapping[str, float], faces: Collection[Face]) -> str:
    return max((mark for mark in marks if FACE_OF_MARK[mark] in faces), key=marks.__getitem__)


def _clears(marks: Mapping[str, float], mark: str, bar: _Bar, among: Collection[Face] = _ANY) -> bool:
    least_match, least_lead = bar
    rival = _best(marks, set(among) - {FACE_OF_MARK[mark]})
    return marks[mark] >= least_match and marks[mark] - marks[rival] >= least_lead


def _guess(marks: Mapping[str, float], mark: str, *, sure: bool, support: float) -> Guess:
    match = marks[mark]
    score = min(max((match - Tuning.no_match) / (Tuning.full_match - Tuning.no_match), 0), 1) * (
        1 - Tuning.support_share + Tuning.support_share * support
    )
    face = FACE_OF_MARK[mark] if sure or match >= Tuning.min_guess else None
    return Guess(face, sure, score if sure else Tuning.unsure_score * score, mark, match)
