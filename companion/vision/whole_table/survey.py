"""Every card on a table: what the reader finds, and then what can be found once the cards' size is known."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product

import numpy as np

from companion.game import Face
from companion.vision.outlines.pyramid import Pyramid
from companion.vision.reader import read_cards
from companion.vision.seen import Deck, Outline, Picture, SeenCard
from companion.vision.whole_table.backs import Backs, Print
from companion.vision.whole_table.locate import Locator
from companion.vision.whole_table.overhead import Overhead, Points, overlap
from companion.vision.whole_table.tuning import Tuning


class Survey:
    """The work on one picture."""

    def __init__(self, picture: Picture, deck: Deck, backs: Backs) -> None:
        self._picture, self._deck, self._backs = picture, deck, backs

    def everything(self, overhead: Overhead | None = None) -> tuple[Overhead | None, list[SeenCard]]:
        """`overhead` is the view so far, for when the reader finds too few cards to give a better one."""
        found = read_cards(self._picture, self._deck)
        overhead = self._view(found, overhead)
        if overhead is None:
            return None, found
        cards = self._with_backs([card for card in found if overhead.fits(card.outline, slack=_slack(card))])
        # A view that rests on a few cards is good only near them, so it is made again as more are found.
        for _ in range(Tuning.most_rounds):
            sure, knew_backs = [card for card in cards if card.sure], self._backs.known
            more = self.near(overhead, self._in_view(overhead, cards), 0, sure)
            left = [c for c in cards if not c.sure and all(overlap(c.outline, new.outline) < 0.5 for new in more)]
            cards = self._with_backs(sure + more + left)
            overhead = (len(cards) > 5 and Overhead.of(cards)) or overhead
            if len(more) <= len(sure) / 4 and knew_backs == self._backs.known:
                break
        return overhead, cards

    def near(
        self,
        overhead: Overhead,
        points: Points,
        reach: float,
        known: Sequence[SeenCard],
        wanted: Callable[[Outline], bool] = lambda _: True,
        turned: Sequence[complex] = (),
    ) -> list[SeenCard]:
        """The cards round these points that are not known yet. It is quicker if told how they are `turned`."""
        found = Locator(self._pyramid, overhead).near(points, reach, [card.outline for card in known], turned)
        places = [place for place in found if wanted(place.outline)]
        snapped, rough = [place.outline for place in places], [place.other for place in places]
        clear = [place.score > Tuning.surely_a_card for place in places]
        # Faint places are many, and mostly bare table.
        faint = [i for i, is_clear in enumerate(clear) if not is_clear and not self._is_printed_back(snapped[i])]
        tried = [i for i in range(len(places)) if i not in faint[Tuning.most_faint :]]
        cards = dict(zip(tried, self.read([snapped[i] for i in tried]), strict=True))
        cards = {i: _unless_borrowed(card, known) for i, card in cards.items()}
        again = [i for i in tried if not cards[i].sure and (clear[i] or cards[i].face not in (None, Face.BACK))]
        for i, card in zip(again, self.read([rough[i] for i in again]), strict=True):
            if _unless_borrowed(card, known).sure and (card.face is Face.BACK or cards[i].face in (None, card.face)):
                cards[i] = card
        kept = [card for i, card in cards.items() if i not in faint or (card.sure and card.face is not Face.BACK)]
        return [card for card in kept if card.sure or not self._is_blank(card.outline)]

    def read(self, outlines: Sequence[Outline]) -> list[SeenCard]:
        """A known back is not shown to the deck, which is slowest on what it cannot read."""
        down = list(map(self._is_back, outlines))
        asked = [outline for outline, is_down in zip(outlines, down, strict=True) if not is_down]
        readings = iter(self._deck.read(self._picture, asked) if asked else ())
        cards = []
        for outline, is_down in zip(outlines, down, strict=True):
            reading = None if is_down else next(readings)
            sure = (reading is None or reading.sure) and self._whole(outline)
            cards.append(SeenCard(outline, reading.face if reading else Face.BACK, sure))
        return cards

    @cached_property
    def _pyramid(self) -> Pyramid:
        return Pyramid(self._picture)

    def _view(self, found: Sequence[SeenCard], earlier: Overhead | None) -> Overhead | None:
        """A few poor outlines give a poor view. The best guess is the one in which most cards stand out near them."""
        if (first := Overhead.of(found)) is None:
            return earlier
        fitting = sum(first.fits(card.outline, slack=0.5) for card in found)
        if fitting >= Tuning.enough_for_a_view or (fitting > 4 and fitting >= 0.85 * len(found)):
            return first
        seeds = [card for card in found if card.sure and card.face is not Face.BACK] or found
        guesses = [first, *([earlier] if earlier else [])]
        outlines = np.array([seed.outline for seed in seeds])
        # On a patterned cloth, outlines stray outwards more than inwards.
        for shrink, tilt in product((1, 0.92), Tuning.tilts):
            guesses.append(Overhead.tilted(tilt, self._picture.shape, outlines, first.height, shrink))
        likeliest = sorted(guesses, key=lambda guess: -_total(self._clear(guess, seeds[:4], 1.5)))[:4]
        clear, overhead = max(
            ((self._clear(guess, seeds, 6), guess) for guess in likeliest), key=lambda t: _total(t[0])
        )
        if len(clear) < len(seeds):
            return first
        return (len(clear) > 5 and Overhead.of([card for card, _ in clear])) or overhead

    def _clear(self, overhead: Overhead, around: Sequence[SeenCard], reach: float) -> list[tuple[SeenCard, float]]:
        points = overhead.on_table([card.centre for card in around])
        places = Locator(self._pyramid, overhead).near(points[np.abs(points - points[0]) < Tuning.reach], reach, [])
        return [(SeenCard(one.outline, None, False), one.score) for one in places if one.score > Tuning.clearly_a_card]

    def _is_back(self, outline: Outline) -> bool:
        return self._backs.known and self._backs.shows(Print.of(self._picture, outline))

    def _is_printed_back(self, outline: Outline) -> bool:
        """A plain back proves nothing without a clear outline: an arm may have its colour."""
        return self._is_back(outline) and Print.of(self._picture, outline).strength > Tuning.printed_back

    def _is_blank(self, outline: Outline) -> bool:
        """Bare table between two cards has some of a card's edges."""
        return self._backs.known and Print.of(self._picture, outline).strength < Tuning.blank

    def _with_backs(self, cards: Sequence[SeenCard]) -> list[SeenCard]:
        prints = [Print.of(self._picture, card.outline) for card in cards]
        self._backs.learn(cards, prints)
        return list(map(self._backs.read, cards, prints))

    def _whole(self, outline: Outline) -> bool:
        inner = outline.mean(axis=0) + 0.85 * (outline - outline.mean(axis=0))
        return bool(((inner >= 0) & (inner < self._picture.shape[1::-1])).all())

    def _in_view(self, overhead: Overhead, cards: Sequence[SeenCard]) -> Points:
        """Points that span as much of the table as the picture shows, short of the horizon."""
        height, width = self._picture.shape[:2]
        known = overhead.on_table([card.centre for card in cards] or [(width / 2, height / 2)])
        middle = complex(np.median(known.real), np.median(known.imag))
        grid = np.mgrid[0:1:9j, 0:1:9j].reshape(2, -1).T * (width, height)
        points = overhead.on_table(grid)
        return np.append(points[np.abs(points - middle) < Tuning.reach], middle)


def _unless_borrowed(card: SeenCard, known: Sequence[SeenCard]) -> SeenCard:
    """An outline that strays onto a neighbour may show the neighbour's index."""
    alike = (other for other in known if other.face is card.face and card.face is not Face.BACK)
    borrowed = card.sure and any(overlap(card.outline, other.outline) > Tuning.shared_index for other in alike)
    return SeenCard(card.outline, None, False) if borrowed else card


def _total(clear: Sequence[tuple[SeenCard, float]]) -> float:
    return sum(score - Tuning.surely_a_card for _, score in clear)


def _slack(card: SeenCard) -> float:
    """Only a face proves an outline that fits poorly. Part of a back looks like a back."""
    return 1.5 if card.sure and card.face is not Face.BACK else 0.9
