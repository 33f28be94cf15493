"""Reading any deck of standard playing cards: a quick look at each, and more effort only where there is doubt."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game import Face
from companion.vision._back import SURE_BACK, back_likeness
from companion.vision._flatten import flatten
from companion.vision._seen import Outline, Picture, Reading
from companion.vision._standard._card import HEIGHT, MARGIN, WIDTH, FlatCard
from companion.vision._standard._index import Index
from companion.vision._standard._jokers import joker_match, stands_alone
from companion.vision._standard._language import Language
from companion.vision._standard._marks import mark_templates
from companion.vision._standard._pip_layouts import pip_layouts
from companion.vision._standard._pips import count_pips
from companion.vision._standard._weigh import Guess, weigh

# An index that matches this well is no accident of a back's pattern, and needs no closer look.
_PLAIN_INDEX = 0.78
_CONTESTING_INDEX = 0.68
_PROMISING_INDEX = 0.6
_SURE_JOKER, _MAYBE_JOKER = 0.62, 0.55
_MIRROR_HANDICAP = 0.12
_BACK_SCORE = 0.6
_NO_CARD = Guess(None, False, 0)


class StandardDeck:
    def __init__(self) -> None:
        mark_templates()
        pip_layouts()
        self._language = Language()

    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        guesses = self._language.settle(picture, [_read_card(picture, outline) for outline in outlines])
        return [Reading(guess.face, guess.sure, guess.score) for guess in guesses]


class _Evidence:
    def __init__(self, card: FlatCard) -> None:
        self.index = Index(card)
        self.pips = count_pips(card.small_ink)
        self._card = card
        self._weigh()
        if not self.plain:
            self.index.look_again()
            self._weigh()

    @property
    def plain(self) -> bool:
        """Sure, and by more than a narrow margin."""
        return self.guess.sure and self.guess.match >= (_PROMISING_INDEX if self.pips.clean else _PLAIN_INDEX)

    @property
    def promising(self) -> bool:
        return self.pips.counted or self.pips.pictured or self.guess.match >= _PROMISING_INDEX

    @property
    def may_be_a_word(self) -> bool:
        """JOKER holds a J, a K, an R, and an O that is nearly a Q."""
        if self.pips.clean or not self.promising:
            return False
        if not (self.plain and (rank := self.index.rank)):
            return True
        return self.guess.face in (Face.JACK, Face.QUEEN, Face.KING) and not stands_alone(self._card, rank)

    def look_closer(self) -> None:
        self.index.look_closer()
        self._weigh()

    def _weigh(self) -> None:
        # A jumbo or inset index spoils the count until it is left out. Clean pips owe nothing to the index.
        if not self.pips.clean and (rank := self.index.rank):
            self.pips = count_pips(self._card.small_ink, rank)
        self.guess = weigh(self.index.marks, self.pips)


def _read_card(picture: Picture, outline: Outline) -> Guess:
    card = FlatCard(flatten(picture, outline, (WIDTH, HEIGHT), MARGIN))
    evidence = _Evidence(card) if card.has_ink_on_paper else None
    if evidence and evidence.pips.clean:
        return _read_face(card, evidence)
    if (negative := card.negative()) and (on_black := _Evidence(negative)).guess.sure:
        card, evidence = negative, on_black
    likeness = 0.0 if evidence and evidence.plain else back_likeness(picture, outline)
    if likeness >= SURE_BACK:
        contested = evidence is not None and evidence.guess.sure and evidence.guess.match >= _CONTESTING_INDEX
        return Guess(Face.BACK, not contested and not card.is_lopsided, _BACK_SCORE * likeness)
    return _read_face(card, evidence) if evidence else _NO_CARD


def _read_face(card: FlatCard, evidence: _Evidence) -> Guess:
    joker = joker_match(card) if evidence.may_be_a_word else 0.0
    if joker >= _SURE_JOKER:
        return Guess(Face.JOKER, True, joker)
    if not evidence.plain:
        evidence = _best_view(card, evidence)
    guess = evidence.guess
    return replace(guess, sure=False) if joker >= _MAYBE_JOKER and guess.face is not Face.JOKER else guess


def _best_view(card: FlatCard, evidence: _Evidence) -> _Evidence:
    """A closer look at the card as it is, or as in a mirror, since some cameras send that."""
    mirrored = _Evidence(card.mirrored())
    if mirrored.plain and mirrored.guess.match > evidence.guess.match:
        return mirrored
    if mirrored.promising and mirrored.guess.match > evidence.guess.match + _MIRROR_HANDICAP:
        mirrored.look_closer()
        if mirrored.guess.sure and mirrored.guess.match >= _PROMISING_INDEX + _MIRROR_HANDICAP:
            return mirrored
    if evidence.promising:
        evidence.look_closer()
    return evidence
