"""Stretches of a row, taken as neighbouring slots."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from companion.game import Rules
from companion.game.cards import ROW_LENGTH
from companion.vision.layout import weights
from companion.vision.layout.plane import Place
from companion.vision.layout.rows import Row
from companion.vision.layout.table import Lying


@dataclass(eq=False, slots=True)
class Run:
    cards: tuple[Lying | None, ...]
    places: tuple[Place, ...]
    pitch: float
    direction: complex
    shape: float
    faces: float = 0
    beside: int = 0
    """How many of the columns just before and after have a card."""
    found: frozenset[Lying] = field(init=False)
    middle: complex = field(init=False)

    def __post_init__(self) -> None:
        self.found = frozenset(filter(None, self.cards))
        self.middle = (self.places[0].centre + self.places[-1].centre) / 2

    def pitches(self) -> dict[tuple[int, int], float]:
        """The distance per column between each card and the next, by their indices."""
        found = [(index, card.centre) for index, card in enumerate(self.cards) if card]
        return {(left, right): abs(other - one) / (right - left) for (left, one), (right, other) in pairwise(found)}


def runs_of(row: Row, first_slot: int, longest: int, rules: Rules) -> Iterator[Run]:
    """Every stretch with a card in it, including those that reach beyond the row's ends."""
    columns = range(min(row.columns) - ROW_LENGTH, max(row.columns) + ROW_LENGTH + 1)
    cards, places = tuple(map(row.columns.get, columns)), tuple(map(row.place, columns))
    steps = {
        right: (abs(other.centre - one.centre), right - left)
        for (left, one), (right, other) in pairwise(row.columns.items())
    }
    for start in range(1, len(columns)):
        faces, found, spacing_cost, pitch = 0.0, 0, 0.0, row.pitch
        taken = []
        for end in range(start, min(start + longest, len(columns) - 1)):
            if card := cards[end]:
                found += 1
                faces += weights.face(card.card, first_slot + end - start, rules)
                if found > 1:
                    taken.append(steps[columns[end]])
                    pitch, spacing_cost = _spacing(taken)
            gaps = end - start + 1 - found
            if found and (gaps <= found or end - start < ROW_LENGTH):
                shape = weights.CARD * found - weights.GAP * gaps - spacing_cost
                beside = bool(cards[start - 1]) + bool(cards[end + 1])
                part = slice(start, end + 1)
                yield Run(cards[part], places[part], pitch, row.direction, shape, faces, beside)


def _spacing(steps: list[tuple[float, int]]) -> tuple[float, float]:
    """The pitch of steps, each a distance and a number of columns, and what counts against them."""
    pitch = median_low(distance / columns for distance, columns in steps)
    uneven = sum(weights.uneven_gap(distance / pitch - columns) for distance, columns in steps)
    return pitch, uneven + weights.wide_pitch(pitch)
