"""The ways in which some of the cards on a table could be a tableau of a given size."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from companion.game import Face
from companion.game.cards import MAX_SIZE, ROW_LENGTH
from companion.vision.whole_table.overhead import Lying
from companion.vision.whole_table.tuning import Tuning


@dataclass(frozen=True)
class Row:
    cards: tuple[int | None, ...]
    """By their number on the table. None is a place without a card."""
    places: tuple[complex, ...]
    step: complex
    cost: float

    @cached_property
    def missing(self) -> int:
        return self.cards.count(None)

    @cached_property
    def middle(self) -> complex:
        return (self.places[0] + self.places[-1]) / 2

    @cached_property
    def direction(self) -> complex:
        return self.step / abs(self.step)

    def reversed(self) -> "Row":
        return Row(self.cards[::-1], self.places[::-1], -self.step, self.cost)


_Way = tuple[tuple[Row, ...], complex, float]
"""The rows in the order of their slots, where their player looks, and the cost."""


@dataclass(frozen=True)
class Numbering:
    """One way to count the slots of a fit."""

    rows: tuple[Row, ...]
    ahead: complex
    """The direction in which its player looks."""
    cost: float

    @cached_property
    def cards(self) -> tuple[int | None, ...]:
        return tuple(card for row in self.rows for card in row.cards)

    @cached_property
    def places(self) -> tuple[complex, ...]:
        return tuple(place for row in self.rows for place in row.places)

    def facing(self, others: complex) -> float:
        """Its cost, given the direction in which the other players sit."""
        cosine = (self.ahead * others.conjugate()).real / (abs(others) or 1)
        uneven = len(self.rows[0].cards) != len(self.rows[-1].cards)
        away = Tuning.short_row_first if uneven else Tuning.mirrored
        return self.cost + away * (1 - cosine) / 2 + Tuning.sideways * (1 - abs(cosine))


@dataclass(frozen=True)
class Fit:
    numberings: tuple[Numbering, ...]
    cost: float
    remembered: bool = False

    @cached_property
    def cards(self) -> frozenset[int]:
        return frozenset(card for card in self.numberings[0].cards if card is not None)

    @cached_property
    def centre(self) -> complex:
        places = self.numberings[0].places
        return sum(places) / len(places)

    @cached_property
    def least_cost(self) -> float:
        return self.cost + min(numbering.cost for numbering in self.numberings)

    def distance(self, point: complex) -> float:
        return min(abs(place - point) for place in self.numberings[0].places)


class Fitter:
    def __init__(self, cards: Sequence[Lying], height: float) -> None:
        self._cards, self._height = cards, height
        self._centres = np.array([card.centre for card in cards], np.complex128)
        self._rows: dict[int, list[Row]] = {}
        self._fits: dict[int, list[Fit]] = {}
        self.settled: set[int] = set()
        """Cards that are known to be somebody's, and so need no search. It must be set before `fits` is called."""

    def fits(self, size: int) -> list[Fit]:
        if size not in self._fits:
            self._fits[size] = [fit for shape, cost in _shapes(size).items() for fit in self._in_rows(*shape, cost)]
        return self._fits[size]

    def _in_rows(self, first: int, second: int, cost: float) -> Iterator[Fit]:
        most_missing = min((first + second) // 2, Tuning.most_missing)
        for top in self._rows_of(first):
            if not second and top.missing <= most_missing:
                yield self._fit(_either_way(top), cost)
            for bottom in self._rows_of(second) if second else ():
                near = top.missing + bottom.missing <= most_missing and 1.2 < abs(top.middle - bottom.middle) < 4.5
                if near and (ways := self._two_rows(top, bottom)):
                    yield self._fit(ways, cost)

    def again(self, rows: Sequence[Sequence[complex]], across: complex) -> Fit:
        """The tableau that lay in these places, with whatever lies there now."""
        made, used = [], set[int | None]()
        for places in rows:
            cards: list[int | None] = []
            for place in places:
                card = self.card_at(place, None, 0.85 if len(places) == len(rows) == 1 else 0.6)
                cards.append(None if card in used else card)
                used.add(card)
            shifts = [self._cards[i].centre - place for i, place in zip(cards, places, strict=True) if i is not None]
            shift = sum(shifts) / len(shifts) if len(shifts) > 1 else 0
            now = tuple(
                place + shift if i is None else self._cards[i].centre for i, place in zip(cards, places, strict=True)
            )
            step = (now[-1] - now[0]) / (len(now) - 1) if len(now) > 1 else across * Tuning.usual_pitch[0]
            cost = sum(Tuning.missing_again if card is None else -Tuning.found_again for card in cards)
            made.append(Row(tuple(cards), now, step, cost))
        if len(made) > 1 and (made[1].step * made[0].step.conjugate()).real < 0:
            made[1] = made[1].reversed()
        fit = self._fit(self._ways(*made) if len(made) > 1 else _either_way(made[0]), -Tuning.remembered)
        return Fit(fit.numberings, fit.cost, remembered=True)

    def card_at(self, place: complex, direction: complex | None, reach: float = Tuning.most_off) -> int | None:
        away = np.abs(self._centres - place)
        near: list[int] = sorted(np.flatnonzero(away < reach).tolist(), key=away.item)
        return next((i for i in near if direction is None or self._in_line(i, direction)), None)

    def _fit(self, ways: Sequence[_Way], cost: float) -> Fit:
        numberings = tuple(Numbering(rows, ahead, extra + self._misplaced(rows)) for rows, ahead, extra in ways)
        return Fit(numberings, cost + sum(row.cost for row in ways[0][0]))

    def _misplaced(self, rows: Sequence[Row]) -> float:
        faces = (None if card is None else self._cards[card].face for row in rows for card in row.cards)
        return sum(
            Tuning.wrong_number if face.number else Tuning.no_number * (face in (Face.GARBAGE, Face.QUEEN))
            for slot, face in enumerate(faces, 1)
            if face and face.number != slot
        )

    def _two_rows(self, top: Row, bottom: Row) -> list[_Way]:
        if not set(top.cards).isdisjoint(set(bottom.cards) - {None}):
            return []
        if len(top.cards) == len(bottom.cards) and (top.middle.real, top.middle.imag) > (
            bottom.middle.real,
            bottom.middle.imag,
        ):
            return []  # The same two rows come again the other way round.
        if (bottom.step * top.step.conjugate()).real < 0:
            bottom = bottom.reversed()
        apart = (bottom.middle - top.middle) / top.direction
        gap, turn = abs(apart.imag) - self._height, abs(cmath.phase(bottom.step / top.step))
        slack = (len(top.cards) - len(bottom.cards)) * abs(top.step) / 2
        if not Tuning.row_gaps[0] < gap < Tuning.row_gaps[1] or turn > Tuning.most_askew:
            return []
        if abs(apart.real) > slack + 1:
            return []
        cost = _cost(gap, *Tuning.usual_row_gap) + min(_cost(turn, 0, Tuning.askew), Tuning.most_for_crooked)
        return [(rows, ahead, extra + cost) for rows, ahead, extra in self._ways(top, bottom)]

    def _ways(self, top: Row, bottom: Row) -> list[_Way]:
        """Either end may be slot 1, and of two equal rows either may be the first."""
        ways: list[_Way] = []
        orders = [(top, bottom), (bottom, top)] if len(top.cards) == len(bottom.cards) else [(top, bottom)]
        for first, second in (*orders, *((one.reversed(), other.reversed()) for one, other in orders)):
            apart = (second.middle - first.middle) / first.direction
            slack = (len(first.cards) - len(second.cards)) * abs(first.step) / 2
            at_left, centred, at_right = (_cost(apart.real, shift, 0.35) for shift in (-slack, 0, slack))
            lined_up = min(at_left, centred + 0.3, at_right + 1, 2.5)
            ahead = first.direction / 1j if apart.imag > 0 else first.direction * 1j
            ways.append(((first, second), ahead, lined_up + Tuning.mirrored * (apart.imag < 0)))
        return ways

    def _rows_of(self, length: int) -> list[Row]:
        """Each run of cards, with as many empty places before and after it as make up the length."""
        if length not in self._rows:
            rows = self._rows[length] = []
            for run in self._runs:
                spare = length - len(run.cards)
                if spare < 0 or spare > 3 or (len(run.cards) == 1 and spare > 1):
                    continue
                ends = (run.places[0] - run.step, run.places[-1] + run.step)
                before_it, after_it = (self.card_at(end, run.direction, 0.4) is not None for end in ends)
                for before in range(spare + 1):
                    after = spare - before
                    if (before and before_it) or (after and after_it):
                        continue
                    places = (
                        *(run.places[0] - run.step * i for i in range(before, 0, -1)),
                        *run.places,
                        *(run.places[-1] + run.step * i for i in range(1, after + 1)),
                    )
                    cost = run.cost + Tuning.missing * spare + Tuning.goes_on * (before_it + after_it)
                    rows.append(Row((*[None] * before, *run.cards, *[None] * after), places, run.step, cost))
        return self._rows[length]

    @cached_property
    def _heaped(self) -> set[int]:
        return {i for pair in combinations(range(len(self._cards)), 2) if self._touch(*pair) for i in pair}

    @cached_property
    def _runs(self) -> list[Row]:
        return [run for run in self._find_runs() if self.settled.isdisjoint(run.cards)]

    def _find_runs(self) -> Iterator[Row]:
        """Cards side by side at even steps, from a card to a card."""
        for i, card in enumerate(self._cards):
            yield Row((i,), (card.centre,), card.across * Tuning.usual_pitch[0], self._worth(i))
        for first, last in combinations(sorted(set(range(len(self._cards))) - self.settled), 2):
            start = self._cards[first].centre
            span = self._cards[last].centre - start
            if not span or not (self._in_line(first, span) and self._in_line(last, span)):
                continue
            for steps in range(1, MAX_SIZE):
                if Tuning.pitches[0] < abs(span) / steps < Tuning.pitches[1] and (
                    run := self._run(first, last, span / steps, steps)
                ):
                    yield run

    def _run(self, first: int, last: int, step: complex, steps: int) -> Row | None:
        places = [self._cards[first].centre + step * i for i in range(steps + 1)]
        cards = [first, *(self.card_at(place, step) for place in places[1:-1]), last]
        found = [(card, place) for card, place in zip(cards, places, strict=True) if card is not None]
        if len({card for card, _ in found}) < max(len(found), len(cards) - 3, len(cards) / 2 - 0.5):
            return None
        if any(self.card_at(place, None, 0.8) is not None for c, place in zip(cards, places, strict=True) if c is None):
            return None
        cost = _cost(abs(step), *Tuning.usual_pitch) + Tuning.missing * (len(cards) - len(found))
        for card, place in found:
            lying = self._cards[card]
            crooked = _cost(abs(lying.centre - place), 0, Tuning.off_line) + _cost(
                self._turn(card, step), 0, Tuning.askew
            )
            cost += min(crooked, Tuning.most_for_crooked) + self._worth(card)
        now = (place if card is None else self._cards[card].centre for card, place in zip(cards, places, strict=True))
        return Row(tuple(cards), tuple(now), step, cost)

    def _worth(self, card: int) -> float:
        return Tuning.heaped * (card in self._heaped) - Tuning.found * (1 if self._cards[card].face else 0.7)

    def _turn(self, card: int, direction: complex) -> float:
        return abs(cmath.phase((self._cards[card].across / direction) ** 2)) / 2

    def _in_line(self, card: int, direction: complex) -> bool:
        return self._turn(card, direction) < Tuning.most_askew

    def _touch(self, one: int, other: int) -> bool:
        apart = (self._cards[other].centre - self._cards[one].centre) / self._cards[one].across
        return abs(apart.real) < 0.75 and abs(apart.imag) < 0.75 * self._height


def _either_way(row: Row) -> list[_Way]:
    return [((way,), way.direction / 1j, 0) for way in (row, row.reversed())]


def _shapes(size: int) -> dict[tuple[int, int], float]:
    """The lengths of the two rows, and what each layout costs."""
    halves = ((size + 1) // 2, size // 2)
    if size <= ROW_LENGTH:
        return {(size, 0): 0} | ({halves: Tuning.odd_rows} if size > 3 else {})
    return {halves: Tuning.other_rows, (size, 0): Tuning.odd_rows} | {(ROW_LENGTH, size - ROW_LENGTH): 0}


def _cost(value: float, usual: float, spread: float) -> float:
    return ((value - usual) / spread) ** 2 / 2
