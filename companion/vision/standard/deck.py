"""Reading any deck of standard playing cards: a quick look at each, and more effort only where there is doubt."""

from collections.abc import Sequence

from companion.game import Face
from companion.vision.back import SURE_BACK, back_likeness
from companion.vision.flatten import flatten
from companion.vision.seen import Outline, Picture, Reading
from companion.vision.standard.card import HEIGHT, MARGIN, WIDTH, FlatCard
from companion.vision.standard.evidence import Evidence, evidence_on
from companion.vision.standard.jokers import joker_match
from companion.vision.standard.language import Language
from companion.vision.standard.marks import mark_templates
from companion.vision.standard.pip_layouts import pip_layouts
from companion.vision.standard.weigh import Guess

# With an index this good, a card that looks like a back may be a court that fills it.
_CONTESTING_INDEX = 0.68
_SURE_JOKER, _MAYBE_JOKER = 0.62, 0.55
# Few cameras mirror, so that view must match better to earn a closer look, and better to be believed.
_MIRROR_LEAD, _MIRROR_INDEX = 0.12, 0.72
# Below a sure face, which wins where two outlines compete.
_BACK_SCORE = 0.6
_NO_CARD = Guess(None, False, 0)


class StandardDeck:
    def __init__(self) -> None:
        mark_templates()
        pip_layouts()
        self._language = Language()

    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        cards = [FlatCard(flatten(picture, outline, (WIDTH, HEIGHT), MARGIN)) for outline in outlines]
        evidence = {found.card: found for found in evidence_on(*(card for card in cards if card.has_ink_on_paper))}
        guesses = [_read_card(picture, at, card, evidence.get(card)) for at, card in zip(outlines, cards, strict=True)]
        return [Reading(guess.face, guess.sure, guess.score) for guess in self._language.settle(picture, guesses)]


def _read_card(picture: Picture, outline: Outline, card: FlatCard, evidence: Evidence | None) -> Guess:
    if evidence and evidence.pips.clean:
        return _read_face(evidence)
    if (negative := card.negative()) and (on_black := evidence_on(negative)[0]).guess.sure:
        evidence = on_black
    likeness = 0.0 if evidence and evidence.plain else back_likeness(picture, outline)
    if likeness >= SURE_BACK:
        contested = evidence is not None and evidence.guess.sure and evidence.guess.match >= _CONTESTING_INDEX
        return Guess(Face.BACK, not (contested or card.is_lopsided), _BACK_SCORE * likeness)
    return _read_face(evidence) if evidence else _NO_CARD


def _read_face(evidence: Evidence) -> Guess:
    if not evidence.plain:
        evidence = _best_view(evidence)
    joker = joker_match(evidence.card) if evidence.may_be_a_word else 0.0
    if joker >= _SURE_JOKER:
        return Guess(Face.JOKER, True, joker)
    guess = evidence.guess
    return guess.doubted() if joker >= _MAYBE_JOKER and guess.face is not Face.JOKER else guess


def _best_view(evidence: Evidence) -> Evidence:
    """A closer look at the card as it is, or as in a mirror, since some cameras send that."""
    [mirrored] = evidence_on(evidence.card.mirrored())
    if mirrored.plain and mirrored.guess.match > evidence.guess.match:
        return mirrored
    if mirrored.promising and mirrored.guess.match > evidence.guess.match + _MIRROR_LEAD:
        mirrored.look_closer()
        if mirrored.guess.sure and mirrored.guess.match >= _MIRROR_INDEX:
            return mirrored
    if evidence.promising:
        evidence.look_closer()
    return evidence
