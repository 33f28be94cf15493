"""What one view of a card shows: its indices and its pips or picture, and the face that they point to."""

from companion.game import Face
from companion.vision.standard.card import FlatCard
from companion.vision.standard.index import Index
from companion.vision.standard.jokers import stands_alone
from companion.vision.standard.pips import Pips, count_pips
from companion.vision.standard.weigh import weigh

# An index that matches this well is no accident of a back's pattern, and needs no closer look.
_PLAIN_INDEX = 0.78
_PROMISING_INDEX = 0.6


class Evidence:
    def __init__(self, card: FlatCard, index: Index, pips: Pips) -> None:
        self.card, self._index, self.pips = card, index, pips
        self._weigh()
        if not self.plain:
            self._index.look_again()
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
        if not (self.plain and (rank := self._index.rank)):
            return True
        return self.guess.face in (Face.JACK, Face.QUEEN, Face.KING) and not stands_alone(self.card, rank)

    def look_closer(self) -> None:
        self._index.look_closer()
        self._weigh()

    def _weigh(self) -> None:
        # A jumbo or inset index spoils the count until it is left out. Clean pips owe nothing to the index.
        if not self.pips.clean and (rank := self._index.rank):
            self.pips = count_pips(self.card.small_ink, rank)
        self.guess = weigh(self._index.marks, self.pips)
        # Dice and dominoes have pips, and text has letters. A joker has no suit.
        beyond_question = self.guess.face is Face.JOKER or (self.pips.clean and self.plain)
        if self.guess.sure and not beyond_question and not self._index.is_an_index(self.guess.mark):
            self.guess = self.guess.doubted()


def evidence_on(*cards: FlatCard) -> list[Evidence]:
    """A first look at each card."""
    indices, pips = Index.first_looks(cards), [count_pips(card.small_ink) for card in cards]
    return list(map(Evidence, cards, indices, pips))
