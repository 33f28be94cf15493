"""Reading any deck of standard playing cards: a quick look at each, and more effort only where there is doubt."""

import weakref
from collections.abc import Sequence
from dataclasses import replace

from companion.game import Face
from companion.vision.faces.backs import Design, back_likeness, design_of, is_back
from companion.vision.faces.matching import Box
from companion.vision.faces.standard.card import Detail, FlatCard
from companion.vision.faces.standard.index import Index
from companion.vision.faces.standard.jokers import joker_match, stands_alone
from companion.vision.faces.standard.marks import mark_templates
from companion.vision.faces.standard.pips import Pips, count_pips, pip_layouts
from companion.vision.faces.standard.tuning import Tuning
from companion.vision.faces.standard.weigh import Guess, weigh
from companion.vision.seen import Outline, Picture, Reading

_FRENCH = frozenset("1RD")
_DUTCH = frozenset("BH")
_COURTS = (Face.JACK, Face.QUEEN, Face.KING)
_NO_CARD = Guess(None, False, 0)


class Evidence:
    def __init__(self, card: FlatCard, index: Index, pips: Pips) -> None:
        self.card, self._index, self.pips = card, index, pips
        self._left_out: Box | None = None
        self._weigh()
        if not self.plain:
            self._index.look_again()
            self._weigh()

    @property
    def plain(self) -> bool:
        """Sure, and by more than a narrow margin."""
        if not self.guess.sure:
            return False
        if (
            self.pips_agree
            and self.pips.beyond_doubt
            and max(self._marks, key=self._marks.__getitem__) == self.guess.mark
        ):
            return self.guess.match >= Tuning.worth_following
        return self.guess.match >= (
            Tuning.promising_index if self.pips.clean else Tuning.one_corner if self.pips_agree else Tuning.plain_index
        )

    @property
    def pips_agree(self) -> bool:
        return self.pips.counted and self.guess.face is not None and self.guess.face.number == self.pips.count

    @property
    def promising(self) -> bool:
        return self.pips.counted or self.pips.pictured or self.guess.match >= Tuning.promising_index

    @property
    def may_be_a_word(self) -> bool:
        """JOKER holds a J, a K, an R, and an O that is nearly a Q."""
        if self.pips.clean or not self.promising or (self.plain and self.pips_agree):
            return False
        if not (self.plain and (rank := self._index.rank)):
            return True
        return self.guess.face in _COURTS and not stands_alone(self.card, rank)

    def look_closer(self) -> None:
        self._index.look_closer()
        self._weigh()
        if not self.plain:
            self._index.look_at_both()
            self._weigh()

    def _weigh(self) -> None:
        self._marks = self._index.marks
        self.guess = weigh(self._marks, self.pips, self.card.detail)
        # A jumbo or inset index spoils the count until it is left out. Clean pips owe nothing to the index.
        if not (self.pips.clean or self.plain) and (rank := self._index.rank) and rank != self._left_out:
            [self.pips], self._left_out = count_pips([self.card.small_ink], rank), rank
            self.guess = weigh(self._marks, self.pips, self.card.detail)
        # Dice have pips and any text has letters, so the mark must look like an index. A joker's has no suit.
        beyond_question = self.guess.face is Face.JOKER or (self.pips.clean and self.plain)
        if self.guess.sure and not beyond_question and not self._index.is_an_index(self.guess.mark):
            self.guess = self.guess.doubted()


def evidence_on(*cards: FlatCard) -> list[Evidence]:
    """A first look at each card."""
    pips = count_pips([card.small_ink for card in cards])
    return list(map(Evidence, cards, Index.first_looks(cards, pips), pips))


class Language:
    """Remembers the marks of the latest picture, since its cards may be read in several calls."""

    def __init__(self) -> None:
        self._latest: tuple[weakref.ref[Picture], frozenset[str]] | None = None

    def settle(self, picture: Picture, guesses: list[Guess]) -> list[Guess]:
        marks = frozenset(guess.mark for guess in guesses if guess.sure and guess.match >= Tuning.plain_mark)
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


class StandardDeck:
    def __init__(self) -> None:
        mark_templates()
        pip_layouts()
        self._language = Language()

    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        cards = [FlatCard(picture, outline) for outline in outlines]
        evidence = {found.card: found for found in evidence_on(*(card for card in cards if card.has_ink_on_paper))}
        guesses = [_read_card(picture, at, card, evidence.get(card)) for at, card in zip(outlines, cards, strict=True)]
        guesses = self._language.settle(picture, guesses)
        return [Reading(guess.face, guess.sure, guess.score, guess.needs_company) for guess in guesses]


def _read_card(picture: Picture, outline: Outline, card: FlatCard, evidence: Evidence | None) -> Guess:
    if evidence and (evidence.pips.clean or (evidence.plain and evidence.pips_agree)):
        return _read_face(evidence)
    if (negative := card.negative()) and (on_black := evidence_on(negative)[0]).guess.sure:
        evidence = on_black
    likeness = 0.0 if evidence and evidence.plain else back_likeness(picture, outline)
    if is_back(likeness):
        contested = evidence is not None and evidence.guess.sure and evidence.guess.match >= Tuning.contesting_index
        design = design_of(picture, outline)
        # In deep shade, or in a few pixels, a court is as evenly printed as a back.
        if (
            evidence
            and evidence.guess.match >= Tuning.min_guess
            and (evidence.promising or design is not Design.PATTERN)
        ):
            court = _read_face(evidence)
            if court.sure and court.face in _COURTS and court.match >= Tuning.contesting_index:
                return court
        sure = design not in (Design.BLANK, Design.TWO_WAY_PICTURE) and not (contested or card.is_lopsided)
        sure &= design is not Design.PICTURE or card.detail is not Detail.TINY
        return Guess(Face.BACK, sure, Tuning.back_score * likeness, needs_company=design is not Design.PATTERN)
    return _read_face(evidence) if evidence else _NO_CARD


def _read_face(evidence: Evidence) -> Guess:
    if not evidence.plain:
        evidence = _best_view(evidence)
    joker = joker_match(evidence.card) if evidence.may_be_a_word else 0.0
    if joker >= Tuning.sure_joker:
        return Guess(Face.JOKER, True, joker)
    guess = evidence.guess
    return guess.doubted() if joker >= Tuning.maybe_joker and guess.face is not Face.JOKER else guess


def _best_view(evidence: Evidence) -> Evidence:
    """A closer look at the card as it is, or as in a mirror, since some cameras send that."""
    [mirrored] = evidence_on(evidence.card.mirrored())
    if mirrored.plain and mirrored.guess.match > evidence.guess.match:
        return mirrored
    if mirrored.promising and mirrored.guess.match > evidence.guess.match + Tuning.mirror_lead:
        mirrored.look_closer()
        if mirrored.guess.sure and mirrored.guess.match >= Tuning.mirror_index:
            return mirrored
    if evidence.promising:
        evidence.look_closer()
    return evidence
