"""Chooses between rival outlines, asking the deck about as few of them as it can."""

from collections.abc import Callable, Sequence
from statistics import median

from companion.vision.flatten import card_width
from companion.vision.outlines.candidates import Candidate, Pool, outlines_of
from companion.vision.outlines.plane import Plane, fit_plane
from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import Quads
from companion.vision.outlines.search import Search
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Outline, Picture, Reading

Read = Callable[[Sequence[Outline]], list[Reading]]


class Finder:
    def __init__(self, picture: Picture, read: Read) -> None:
        pyramid = Pyramid(picture)
        self._search, self._pool, self._read = Search(pyramid), Pool(pyramid), read
        self._models: list[Candidate] = []
        self._plane: Plane | None = None
        self._in_vain = 0

    def cards(self) -> list[Candidate]:
        """Every likely card, read, the best first."""
        known = self._settle(self._search.bright_cards())
        if not any(card.sure_face and card.prior > Tuning.likely for card in known):
            known = self._settle(self._search.any_cards())
        for _ in range(Tuning.most_rounds):
            if self._plane is None or not known:
                break
            # A poor outline may be a card that lies under another, so the search there goes on.
            least = max(Tuning.well_outlined, median(card.prior for card in known) - Tuning.outline_spread)
            clear = [card for card in known if card.prior > least] or known
            faint = median(card.looks for card in clear) < Tuning.clear_looks
            before, known = known, self._settle(self._search.more_cards(outlines_of(clear), self._plane, faint))
            if len(known) <= len(before):
                break
        return self._read_above(Tuning.likely)

    def best_guess(self, least_width: float) -> Candidate | None:
        """For a picture that is known to show a card, and may show it poorly."""
        self.cards()
        fair = [
            card for card in self._pool if card.merit > Tuning.well_outlined and card_width(card.outline) >= least_width
        ]
        return max(fair, key=lambda card: card.merit, default=None)

    def _settle(self, quads: Quads) -> list[Candidate]:
        """Takes in new outlines, and returns the cards that are now certain."""
        if self._pool.add(quads):
            self._pool.measure(self._plane, self._models)
            self._ask(self._pool.best([card for card in self._pool if card.merit > Tuning.likely]))
            for _ in range(Tuning.retries):
                if self._in_vain >= Tuning.most_in_vain or not (rivals := self._rivals()):
                    break
                self._ask(rivals)
                self._in_vain += sum(not card.sure for card in rivals)
        return self._read_above(Tuning.certain)

    def _rivals(self) -> list[Candidate]:
        """Unread outlines that a good reading would put ahead of whatever lies in their place."""
        to_beat = self._pool.to_beat(self._read_above(Tuning.likely))
        unread = [card for card in self._pool if card.reading is None and card.prior > Tuning.worth_reading]
        hopeful = [card for card in unread if card.prior + Tuning.good_reading > to_beat[card.place]]
        return self._pool.best(hopeful)[: Tuning.most_retried]

    def _ask(self, cards: list[Candidate]) -> None:
        """Reads those that are still unread, and learns the table's plane anew if there are cards among them."""
        unread = [card for card in cards if card.reading is None]
        if not unread:
            return
        for card, reading in zip(unread, self._read([card.outline for card in unread]), strict=True):
            card.reading = reading
        if any(card.merit > Tuning.certain for card in unread):
            known = self._read_above(Tuning.certain)
            models = [card for card in known if card.sure_face] or known
            least = median(card.merit for card in models) - Tuning.model_spread
            self._models = [card for card in models if card.merit > least]
            self._plane = fit_plane(outlines_of(self._models))
            self._pool.measure(self._plane, self._models)

    def _read_above(self, least: float) -> list[Candidate]:
        return self._pool.best([card for card in self._pool if card.reading and card.merit > least])
