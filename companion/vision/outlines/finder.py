"""Chooses between rival outlines, asking the deck about as few of them as it can."""

from collections.abc import Callable, Iterator, Sequence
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
        known: list[Candidate] = []
        # The quick looks come first. What they leave in doubt waits for the full search, which may outline it better.
        for look, retries in self._looks():
            settled = outlines_of([card for card in known if card.settled])
            if self._search.is_done(settled):
                return self._read_above(Tuning.likely)
            known = self._settle(look(settled), retries)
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
        self._by_print()
        return self._read_above(Tuning.likely)

    def _looks(self) -> Iterator[tuple[Callable[[Quads], Quads], int]]:
        """The ways to look for cards, the cheapest first, each with the times that rivals may be read after it."""
        search = self._search
        yield search.pale_cards, 0
        quick = [search.ringed_cards, lambda known: search.next_cards(known, self._plane)]
        # Where most cards were paler than the table, the rest are backs or lie in shade.
        for look in reversed(quick) if len(self._models) >= Tuning.most_of_a_tableau else quick:
            yield look, 0
        yield search.cards_on_cloth, 0
        yield search.bright_cards, Tuning.retries

    def _by_print(self) -> None:
        """Reads the cards that only their print shows. A court's frame alone gives no size to go by."""
        known = self._known_for_good()
        if not any(card.sure_face and card.looks > Tuning.good_looks for card in known):
            if not self._read_prints(known, None):
                return
            known = self._known_for_good()
        self._read_prints(known, self._plane)

    def _known_for_good(self) -> list[Candidate]:
        known = self._read_above(Tuning.certain)
        return [card for card in known if card.looks > Tuning.clean_outline or card.merit > Tuning.merit_of_a_face]

    def _read_prints(self, known: list[Candidate], plane: Plane | None) -> bool:
        """Returns whether a face is in view afterwards."""
        if new := self._pool.add(self._search.printed_cards(outlines_of(known), plane), Tuning.printed_looks):
            self._pool.measure(plane, self._models)
            self._ask(new[::2][: 2 * Tuning.most_retried])
        return any(card.sure_face for card in self._read_above(Tuning.certain))

    def best_guess(self, least_width: float) -> Candidate | None:
        """For a picture that is known to show a card, and may show it poorly."""
        self.cards()
        fair = [
            card for card in self._pool if card.merit > Tuning.well_outlined and card_width(card.outline) >= least_width
        ]
        return max(fair, key=lambda card: card.merit, default=None)

    def _settle(self, quads: Quads, retries: int = Tuning.retries) -> list[Candidate]:
        """Takes in new outlines, and returns the cards that are now certain."""
        if self._pool.add(quads):
            self._pool.measure(self._plane, self._models)
            self._ask(self._pool.best([card for card in self._pool if card.merit > Tuning.likely]))
        for _ in range(retries):
            if self._in_vain >= Tuning.most_in_vain or not (rivals := self._rivals()):
                break
            self._ask(rivals)
            self._in_vain += sum(not card.sure for card in rivals)
        return self._read_above(Tuning.certain)

    def _rivals(self) -> list[Candidate]:
        """Unread outlines that a good reading would put ahead of whatever lies in their place."""
        placed = self._read_above(Tuning.likely)
        to_beat = self._pool.to_beat(placed)
        hopeful = [card for card in self._pool if card.prior + Tuning.good_reading > to_beat[card.place]]
        hopeful = [card for card in hopeful if card.prior > Tuning.worth_reading]
        # A clean outline of an odd size may be of another pack, or the only real card among its own pips.
        taken = self._pool.to_beat([card for card in placed if card.sure_face or card.looks > Tuning.clean_outline])
        hopeful += [card for card in self._pool if card.looks > Tuning.clean_outline and not taken[card.place]]
        return self._pool.best([card for card in hopeful if card.reading is None])[: Tuning.most_retried]

    def _ask(self, cards: list[Candidate]) -> None:
        """Reads those that are still unread, and learns the table's plane anew if there are cards among them."""
        unread = [card for card in cards if card.reading is None]
        if not unread:
            return
        for card, reading in zip(unread, self._read([card.outline for card in unread]), strict=True):
            card.reading = reading
        if any(card.merit > Tuning.certain for card in unread):
            known = self._read_above(Tuning.certain)
            faces = [card for card in known if card.sure_face]
            # A face can be read through the loose outline of a whole pile.
            models = [card for card in faces if card.looks > Tuning.good_looks] or faces or known
            least = median(card.merit for card in models) - Tuning.model_spread
            # Backs of the right size carry the plane on to the parts of the table where no face lies.
            backs = [card for card in known if card.sure and card.shape > 0 and card not in models]
            self._models = [card for card in models if card.merit > least] + backs
            self._plane = fit_plane(outlines_of(self._models))
            self._pool.measure(self._plane, self._models)

    def _read_above(self, least: float) -> list[Candidate]:
        return self._pool.best([card for card in self._pool if card.reading and card.merit > least])
