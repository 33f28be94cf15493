"""Chooses between rival outlines, asking the deck about as few of them as it can."""

from collections.abc import Callable, Sequence
from statistics import median

from companion.vision._outlines._candidate import Candidate, outlines_of
from companion.vision._outlines._plane import Plane, fit_plane
from companion.vision._outlines._pool import Pool
from companion.vision._outlines._pyramid import Pyramid
from companion.vision._outlines._search import Search
from companion.vision._seen import Outline, Picture, Reading

Read = Callable[[Sequence[Outline]], list[Reading]]

_MOST_ROUNDS = 6
_RETRIES = 3
_MOST_RETRIED = 8
_WORTH_A_LOOK = -4
_GOOD_READING = 8
_CLEAR_LOOKS = 4
_LIKELY = 0
_CERTAIN = 3


class Choice:
    def __init__(self, picture: Picture, read: Read) -> None:
        pyramid = Pyramid(picture)
        self._search, self._pool, self._read = Search(pyramid), Pool(pyramid), read
        self._plane: Plane | None = None
        self._models: list[Candidate] = []

    def cards(self) -> list[Candidate]:
        known = self._settle(self._search.bright_cards())
        if not any(card.sure_face for card in known):
            known = self._settle(self._search.any_cards())
        for _ in range(_MOST_ROUNDS):
            if self._plane is None or not known:
                break
            # A poor outline may be a card that lies under another, so the search there goes on.
            clear = [card for card in known if card.prior > _WORTH_A_LOOK / 2] or known
            faint = median(card.looks for card in clear) < _CLEAR_LOOKS
            before, known = known, self._settle(self._search.more_cards(outlines_of(clear), self._plane, faint))
            if len(known) <= len(before):
                break
        return self._read_with_merit(_LIKELY)

    def _settle(self, quads) -> list[Candidate]:
        """Takes in new outlines, and returns the cards that are now certain."""
        self._pool.add(quads)
        self._pool.measure(self._plane, self._models)
        self._ask(self._pool.best([card for card in self._pool if card.merit > _LIKELY]))
        for _ in range(_RETRIES):
            to_beat = self._pool.to_beat(self._read_with_merit(_LIKELY))
            rivals = [card for card in self._pool if card.reading is None and card.prior > _WORTH_A_LOOK]
            rivals = [card for card in rivals if card.prior + _GOOD_READING > to_beat[card.place]]
            if not self._ask(self._pool.best(rivals)[:_MOST_RETRIED]):
                break
        return self._read_with_merit(_CERTAIN)

    def _ask(self, cards: list[Candidate]) -> bool:
        """Reads the cards that are still unread, if any, and learns the table's plane anew from the answers."""
        unread = [card for card in cards if card.reading is None]
        if not unread:
            return False
        for card, reading in zip(unread, self._read([card.outline for card in unread]), strict=True):
            card.reading = reading
        if any(card.merit > _CERTAIN for card in unread):
            known = self._read_with_merit(_CERTAIN)
            models = [card for card in known if card.sure_face] or known
            least = models[len(models) // 2].merit - 3
            self._models = [card for card in models if card.merit > least]
            self._plane = fit_plane(outlines_of(self._models))
            self._pool.measure(self._plane, self._models)
        return True

    def _read_with_merit(self, least: float) -> list[Candidate]:
        return self._pool.best([card for card in self._pool if card.reading and card.merit > least])
