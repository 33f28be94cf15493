"""Verifying frame after frame. Searching for the cards is the slow part, so it is skipped while they lie still."""

from dataclasses import replace

from companion.game import Rules, Verdict
from companion.vision.live.motion import Landmarks
from companion.vision.live.slot import AGREEING_FRAMES
from companion.vision.seen import Deck, Picture, SeenCard, Verification
from companion.vision.verification import verify

_FOLLOWED_FRAMES = 36
_FOLLOWED_FRAMES_IN_DOUBT = 4
"""Focus and exposure may be settling, which another search would profit from."""
_CARDS_IN_TURN = 2
"""Once enough frames have agreed on every card, only so many are read again in each."""


class FrameReader:
    def __init__(self, deck: Deck, rules: Rules, size: int | None) -> None:
        self._deck, self._rules, self._size = deck, rules, size
        self._searched: tuple[Verification, Landmarks] | None = None
        self._followed = 0

    def __call__(self, picture: Picture) -> Verification:
        if followed := self._follow(picture):
            return followed
        found = verify(picture, self._deck, self._rules, self._size)
        self._searched = (found, Landmarks(picture, [card.outline for card in found.cards])) if found.cards else None
        self._followed = 0
        return found

    def _follow(self, picture: Picture) -> Verification | None:
        """The last search's result moved to this frame, if the pixels and the deck both bear it out."""
        if self._searched is None:
            return None
        found, landmarks = self._searched
        self._followed += 1
        in_doubt = found.judgement.verdict is Verdict.UNSURE
        if self._followed > (_FOLLOWED_FRAMES_IN_DOUBT if in_doubt else _FOLLOWED_FRAMES):
            return None
        if (outlines := landmarks.follow(picture)) is None:
            return None
        moved = {card: replace(card, outline=outline) for card, outline in zip(found.cards, outlines, strict=True)}
        slot_cards = tuple(card and moved[card] for card in found.slot_cards)
        due = self._due([card for card in slot_cards if card and card.sure])
        readings = self._deck.read(picture, [card.outline for card in due])
        if any(not again.sure or again.face is not card.face for card, again in zip(due, readings, strict=True)):
            return None
        return replace(found, cards=tuple(moved.values()), slot_cards=slot_cards)

    def _due(self, cards: list[SeenCard]) -> list[SeenCard]:
        if self._followed < AGREEING_FRAMES or len(cards) <= _CARDS_IN_TURN:
            return cards
        return [cards[(self._followed * _CARDS_IN_TURN + offset) % len(cards)] for offset in range(_CARDS_IN_TURN)]
