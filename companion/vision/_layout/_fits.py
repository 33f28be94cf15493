"""Every way in which the rows could be a tableau of any size, and how well each fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from companion.game import Face, Rules
from companion.game._cards import MAX_SIZE, ROW_LENGTH
from companion.vision._layout import _weights as weights
from companion.vision._layout._plane import CARD_HEIGHT, Place
from companion.vision._layout._rows import Row, angle_between
from companion.vision._layout._table import Lying

# From one row to the next, in card heights.
_ROW_SPACINGS = (0.55, 2.7)
_USUAL_ROW_SPACING = 1.15
_PARALLEL = 0.45
# How many columns a second row may stick out beyond the first.
_OVERHANG = 1.3


@dataclass(frozen=True, eq=False)
class Run:
    """Neighbouring columns of a row, taken as neighbouring slots."""

    cards: tuple[Lying | None, ...]
    places: tuple[Place, ...]
    pitch: float
    direction: complex
    shape: float = 0
    faces: float = 0
    beside: tuple[Lying, ...] = ()
    """The row's cards in the columns just before and after."""

    @cached_property
    def found(self) -> frozenset[Lying]:
        return frozenset(card for card in self.cards if card)

    @cached_property
    def middle(self) -> complex:
        return (self.places[0].centre + self.places[-1].centre) / 2


@dataclass(frozen=True, eq=False)
class Fit:
    top: Run
    bottom: Run | None
    shape: float
    """How like a tableau the cards lie, whatever they show."""

    @cached_property
    def score(self) -> float:
        return self.shape + sum(run.faces for run in self.runs)

    @property
    def runs(self) -> tuple[Run, ...]:
        return (self.top, self.bottom) if self.bottom else (self.top,)

    @property
    def cards(self) -> tuple[Lying | None, ...]:
        return self.top.cards + self.bottom.cards if self.bottom else self.top.cards

    @property
    def places(self) -> tuple[Place, ...]:
        return self.top.places + self.bottom.places if self.bottom else self.top.places

    @property
    def size(self) -> int:
        return len(self.cards)

    @cached_property
    def found(self) -> frozenset[Lying]:
        return self.top.found | self.bottom.found if self.bottom else self.top.found


def all_fits(rows: Sequence[Row], rules: Rules) -> list[Fit]:
    """Best first. At least half of a fit's slots have a card."""
    both_ways = [way for row in rows for way in (row, row.reversed())]
    bottoms = [(row, list(_runs(row, ROW_LENGTH + 1, ROW_LENGTH, rules))) for row in both_ways]
    fits = []
    for row in both_ways:
        for top in _runs(row, 1, MAX_SIZE, rules):
            fits.append(Fit(top, None, top.shape - weights.LONG_ROW * (len(top.cards) > ROW_LENGTH)))
            if len(top.cards) == ROW_LENGTH and len(top.found) > 1:
                near = [run for other, runs in bottoms if _alongside(row, other) for run in runs]
                fits += [fit for run in (*near, *_unseen_bottoms(top)) if (fit := _two_rows(top, run, rules))]
    return sorted((fit for fit in fits if 2 * len(fit.found) >= fit.size), key=lambda fit: -fit.score)


def row_spacing(top: Run, bottom: Run) -> float:
    """In card heights. It is negative in a mirrored layout."""
    return ((bottom.middle - top.middle) / top.direction).imag / CARD_HEIGHT


def misalignment(top: Run, bottom: Run) -> float:
    """How many columns the second row is from being at the left or centred."""
    starts, middles = bottom.places[0].centre - top.places[0].centre, bottom.middle - top.middle
    return min(abs((offset / top.direction).real) for offset in (starts, middles)) / top.pitch


def like_piles(cards: Sequence[Lying | None], first_slot: int, rules: Rules) -> bool:
    """Whether these are a face-down card and one that play would never leave here: the stock and a discard."""
    if len(cards) != 2:
        return False
    faces = [(slot, card.card.face) for slot, card in enumerate(cards, first_slot) if card and card.card.sure]
    strangers = [face for slot, face in faces if face and face.number != slot and face not in rules.wild]
    return len(strangers) == 2 and strangers.count(Face.BACK) == 1


def _runs(row: Row, first_slot: int, longest: int, rules: Rules) -> Iterator[Run]:
    columns = range(min(row.columns) - ROW_LENGTH, max(row.columns) + ROW_LENGTH + 1)
    cards, places = tuple(map(row.columns.get, columns)), tuple(map(row.place, columns))
    uneven = {
        right: weights.uneven_gap(abs(b.centre - a.centre) / row.pitch - (right - left))
        for (left, a), (right, b) in pairwise(row.columns.items())
    }
    for start in range(1, len(columns)):
        shape, faces, found = -weights.wide_pitch(row.pitch), 0.0, 0
        for end in range(start, min(start + longest, len(columns) - 1)):
            if card := cards[end]:
                shape += weights.CARD - (uneven[columns[end]] if found else 0)
                faces += weights.face(card.card, first_slot + end - start, rules)
                found += 1
            else:
                shape -= weights.GAP
            if found and end - start + 1 <= max(2 * found, ROW_LENGTH):
                beside = tuple(card for card in (cards[start - 1], cards[end + 1]) if card)
                part = slice(start, end + 1)
                # A lone card has no pitch to be blamed for.
                lone = weights.wide_pitch(row.pitch) if found == 1 else 0
                yield Run(cards[part], places[part], row.pitch, row.direction, shape + lone, faces, beside)


def _alongside(row: Row, other: Row) -> bool:
    same_way = (other.direction / row.direction).real > 0
    # One or two crooked cards say little about the way that their row runs.
    parallel = angle_between(row.direction, other.direction) < _PARALLEL * (1 if len(other.columns) > 2 else 1.4)
    return same_way and parallel and set(row.columns.values()).isdisjoint(other.columns.values())


def _unseen_bottoms(top: Run) -> Iterator[Run]:
    """Second rows in which no card was found."""
    for length in range(1, 2 * len(top.found) - ROW_LENGTH + 1):
        for side in (1j, -1j):
            for indent in {0, (ROW_LENGTH - length) / 2}:
                start = top.places[0].centre + side * top.direction * _USUAL_ROW_SPACING * CARD_HEIGHT
                centres = (start + (indent + column) * top.pitch * top.direction for column in range(length))
                places = tuple(Place(centre, top.direction) for centre in centres)
                yield Run((None,) * length, places, top.pitch, top.direction, -weights.GAP * length)


def _two_rows(top: Run, bottom: Run, rules: Rules) -> Fit | None:
    sideways = abs(((bottom.middle - top.middle) / top.direction).real) / top.pitch
    overhang = sideways - (ROW_LENGTH - len(bottom.cards)) / 2
    spacing = row_spacing(top, bottom)
    if overhang > _OVERHANG or not _ROW_SPACINGS[0] < abs(spacing) < _ROW_SPACINGS[1]:
        return None
    cost = (
        weights.far_row(abs(spacing))
        + weights.misaligned_row(misalignment(top, bottom), overhang)
        + weights.MIRRORED * (spacing < 0)
        + weights.LIKE_PILES * (len(bottom.beside) + like_piles(bottom.cards, ROW_LENGTH + 1, rules))
    )
    return Fit(top, bottom, top.shape + bottom.shape - cost)
