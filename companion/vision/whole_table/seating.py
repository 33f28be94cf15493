"""Whose tableau is which. All are chosen together, so that what is left over makes sense as the piles."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.game import Face
from companion.vision.whole_table.fits import Fit, Fitter, Numbering
from companion.vision.whole_table.overhead import Lying
from companion.vision.whole_table.tuning import Tuning

SMALL = 2
"""A tableau of this many cards could be the piles."""


@dataclass(frozen=True)
class Wanted:
    """One player's tableau, as far as it is known before looking."""

    size: int
    mark: complex | None = None
    """A point on or near it."""
    rows: tuple[tuple[complex, ...], ...] = ()
    """Where its cards lay a moment ago."""
    across: complex = 1


@dataclass(frozen=True)
class Seated:
    fit: Fit | None
    numbering: Numbering | None
    contested: frozenset[int] = frozenset()
    """The slots in which a reading that is nearly as good has another face."""
    sure: bool = False
    """No such reading gives this player other cards, except for the extra ones."""
    extra: int = 0
    """How many more cards carry its rows on."""


_Choice = tuple[Fit | None, ...]


class Seating:
    """The players are given in clockwise order, unless `in_order` is off."""

    def __init__(self, cards: Sequence[Lying], height: float, players: Sequence[Wanted], in_order: bool = True) -> None:
        self._cards, self._height, self._players = cards, height, players
        self._fitter = Fitter(cards, height)
        # Those with a mark may sit anywhere, and a single player without one gets what is left.
        self._in_order = in_order and sum(player.mark is None for player in players) > 1

    def seats(self, first_near: complex | None = None) -> list[Seated]:
        """Of seatings that are equally good, the one is taken whose first player is nearest to `first_near`."""
        ranked = []
        least = math.inf
        for cost, choice in sorted(self._choices(), key=lambda one: one[0]):
            if cost < least + Tuning.sure_lead:  # Weighing only adds to a cost.
                ranked.append(self._weighed(choice, cost))
                least = min(least, ranked[-1][0])
        ranked.sort(key=lambda one: one[0])
        close = [one for one in ranked if one[0] < ranked[0][0] + Tuning.sure_lead]
        best = close[0]
        if first_near is not None:
            ties = [one for one in close if one[0] < best[0] + 0.01]
            best = min(ties, key=lambda one: abs(one[1][0].centre - first_near) if one[1][0] else math.inf)
        _, choice, numberings = best
        spare = self._spare(choice)
        seats = []
        for seat, (fit, numbering) in enumerate(zip(choice, numberings, strict=True)):
            if fit is None or numbering is None:
                seats.append(Seated(None, None))
                continue
            rivals = [other[seat] for _, _, other in close] + self._from_the_other_end(fit, numbering, choice)
            contested = frozenset(
                slot
                for rival in rivals
                for slot, card in enumerate(numbering.cards, 1)
                if rival is None or self._face(rival.cards[slot - 1]) != self._face(card)
            )
            extra = self._extra(numbering, spare)
            seats.append(Seated(fit, numbering, contested, _agree(fit, [one[1][seat] for one in close], extra), extra))
        return seats

    def _from_the_other_end(self, fit: Fit, numbering: Numbering, choice: _Choice) -> list[Numbering | None]:
        """One number among wilds is too little to finish a tableau that runs against its player's view."""
        faces = [self._face(card) for card in numbering.cards]
        if Face.BACK in faces or sum(bool(face and face.number) for face in faces) > 1:
            return []
        return list(fit.numberings) if (numbering.ahead * _ahead(fit, choice).conjugate()).real < 0 else []

    def _face(self, card: int | None) -> Face | None:
        return None if card is None else self._cards[card].face

    def _choices(self) -> list[tuple[float, _Choice]]:
        """A beam search, from the largest tableau to the smallest, which has the most places to choose from."""
        again = [self._fitter.again(one.rows, one.across) if one.rows else None for one in self._players]
        # A tableau that lies whole where it lay needs no search, which is most of the work.
        stays = [fit is not None and len(fit.cards) == one.size for fit, one in zip(again, self._players, strict=True)]
        self._fitter.settled = {
            card for fit, whole in zip(again, stays, strict=True) if fit and whole for card in fit.cards
        }
        beam: list[tuple[float, frozenset[int], dict[int, Fit | None]]] = [(0, frozenset(), {})]
        order = sorted(range(len(self._players)), key=lambda i: (self._players[i].mark is None, -self._players[i].size))
        for seat in order:
            player, fit = self._players[seat], again[seat]
            options = self._options(
                player, [*([fit] if fit else ()), *(() if stays[seat] else self._fitter.fits(player.size))]
            )
            grown = []
            for cost, used, chosen in beam:
                free = [option for option in options if used.isdisjoint(option[1].cards)][: Tuning.most_fits]
                grown += [(cost + own, used | fit.cards, chosen | {seat: fit}) for own, fit in free]
                grown.append((cost + Tuning.unseen, used, chosen | {seat: None}))
            grown.sort(key=lambda one: one[0])
            beam = sorted(grown[: 8 * Tuning.beam], key=lambda one: one[0] + self._disorder(one[2]))[: Tuning.beam]
        return [(cost, tuple(chosen[seat] for seat in range(len(order)))) for cost, _, chosen in beam]

    def _options(self, player: Wanted, fits: Sequence[Fit]) -> list[tuple[float, Fit]]:
        best: dict[frozenset[int], list[tuple[float, Fit]]] = {}
        for fit in fits:
            off = 0 if player.mark is None else max(fit.distance(player.mark) - Tuning.near_the_mark, 0)
            cost = fit.least_cost + min(Tuning.off_the_mark * off, Tuning.most_off_the_mark)
            best.setdefault(fit.cards, []).append((cost, fit))
        options = []
        for same_cards in best.values():
            same_cards.sort(key=lambda option: option[0])
            # With a card missing at the end of a row, the same cards can be two tableaux.
            whole = len(same_cards[0][1].cards) == player.size
            options += same_cards[: 1 if whole or same_cards[0][1].remembered else 3]
        return sorted(options, key=lambda option: option[0])

    def _disorder(self, chosen: dict[int, Fit | None]) -> float:
        centres = [fit.centre for _, fit in sorted(chosen.items()) if fit]
        if not self._in_order or len(centres) < 3:
            return 0
        middle = sum(centres) / len(centres)
        angles = [cmath.phase(centre - middle) for centre in centres]
        turns = sum((after - before) % math.tau for before, after in zip(angles, [*angles[1:], angles[0]], strict=True))
        return Tuning.out_of_order * (round(turns / math.tau) > 1)

    def _weighed(self, choice: _Choice, cost: float) -> tuple[float, _Choice, tuple[Numbering | None, ...]]:
        spare = [self._cards[card] for card in self._spare(choice)]
        cost += self._disorder(dict(enumerate(choice)))
        if not any(card.face in (Face.BACK, None) for card in spare):
            small = any(fit and fit.cards and p.size <= SMALL for p, fit in zip(self._players, choice, strict=True))
            cost += Tuning.no_stock * small
        numberings: list[Numbering | None] = []
        for player, fit in zip(self._players, choice, strict=True):
            if fit is None:
                numberings.append(None)
                taken = (mark := player.mark) is not None and any(o and o.distance(mark) < 1.5 for o in choice)
                cost += Tuning.anothers_mark * taken
                continue
            others = [other for other in choice if other and other is not fit]
            ahead = _ahead(fit, choice)
            numbering = min(fit.numberings, key=lambda way: way.facing(ahead))
            numberings.append(numbering)
            cost += numbering.facing(ahead) - (fit.least_cost - fit.cost)
            if (mark := player.mark) is not None and any(o.distance(mark) < fit.distance(mark) for o in others):
                cost += Tuning.anothers_mark
            if player.size <= SMALL and not fit.remembered:
                cost += self._like_the_piles(fit, ahead, spare)
        return cost, choice, tuple(numberings)

    def _like_the_piles(self, fit: Fit, ahead: complex, spare: Sequence[Lying]) -> float:
        """The piles lie together, and between the players."""
        cost = 0.0
        if ahead and any(abs(cmath.phase((fit.centre - card.centre) / ahead)) < 1.1 for card in spare):
            cost += Tuning.behind
        beside = [card for card in spare if abs(card.centre - fit.centre) < 2.1]
        stocks = [card for card in beside if card.face in (Face.BACK, None)]
        if len(fit.cards) == 1 and stocks and self._face(next(iter(fit.cards))) is not Face.BACK:
            # The stock may lie this near to a tableau. Then the discards are another card beside it.
            discards = [card for card in spare if card.face is not Face.BACK and card not in stocks]
            cost += Tuning.beside_the_stock * all(abs(card.centre - stocks[0].centre) > 2.6 for card in discards)
        return cost

    def _spare(self, choice: _Choice) -> list[int]:
        used = frozenset[int]().union(*(fit.cards for fit in choice if fit))
        return [card for card in range(len(self._cards)) if card not in used]

    def _extra(self, numbering: Numbering, spare: Sequence[int]) -> int:
        """The stock, or a discard that is none of the next numbers, may lie in line without being one more slot."""
        size, rows = len(numbering.cards), numbering.rows
        starts = [(row.places[-1] + row.step, row.step) for row in rows]
        starts += [(row.places[0] - row.step, -row.step) for row in rows]
        if len(rows) == 1 and size > SMALL:
            behind = -numbering.ahead * (self._height + Tuning.usual_row_gap[0])
            starts += [(place + behind, rows[0].step) for place in (*rows[0].places, rows[0].middle)]
        extra: set[int] = set()
        for place, step in starts:
            while (card := self._fitter.card_at(place, step, 0.45)) in spare and card is not None and card not in extra:
                extra.add(card)
                place = self._cards[card].centre + step
        stock_elsewhere = any(self._face(card) is Face.BACK for card in spare if card not in extra)
        backs = sum(self._face(card) is Face.BACK for card in extra)
        numbers = [face.number for card in extra if (face := self._face(card)) and face.number]
        if stock_elsewhere and (backs or len(spare) > len(extra) + 1):
            return len(extra)
        return max(backs - 1, 0) + sum(size < number <= size + len(extra) for number in numbers)


def _ahead(fit: Fit, choice: _Choice) -> complex:
    """From a tableau to the others."""
    others = [other.centre for other in choice if other and other is not fit]
    return sum(others) / len(others) - fit.centre if others else 0j


def _agree(fit: Fit, rivals: Sequence[Fit | None], extra: int) -> bool:
    """In a row that is too long, either end may be left over. It is that player's row all the same."""
    overlapping = [rival.cards for rival in rivals if rival and (rival.cards & fit.cards or rival.cards == fit.cards)]
    cards = fit.cards.union(*overlapping)
    shifted = extra > 0 and len(cards) == len(fit.cards) + extra
    return len(overlapping) == len(rivals) and (shifted or all(one == fit.cards for one in overlapping))
