"""Every way in which the rows could be a tableau of any size, and how well each fits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, pairwise
from statistics import median_low

from companion.game import Face, Rules
from companion.game.cards import MAX_SIZE, ROW_LENGTH
from companion.vision.tableaux import weights
from companion.vision.tableaux.rows import Row, angle_between
from companion.vision.tableaux.table import CARD_HEIGHT, Lying, Place
from companion.vision.tableaux.tuning import Tuning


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
                shape = Tuning.card * found - Tuning.gap * gaps - spacing_cost
                beside = bool(cards[start - 1]) + bool(cards[end + 1])
                part = slice(start, end + 1)
                yield Run(cards[part], places[part], pitch, row.direction, shape, faces, beside)


def _spacing(steps: list[tuple[float, int]]) -> tuple[float, float]:
    """The pitch of steps, each a distance and a number of columns, and what counts against them."""
    pitch = median_low(distance / columns for distance, columns in steps)
    uneven = sum(weights.uneven_gap(distance / pitch - columns) for distance, columns in steps)
    return pitch, uneven + weights.wide_pitch(pitch)


@dataclass(eq=False, slots=True)
class Fit:
    top: Run
    bottom: Run | None
    shape: float
    """How like a tableau the cards lie, whatever they show."""
    score: float = field(init=False)
    """The shape, and how well the faces agree with it."""
    cards: tuple[Lying | None, ...] = field(init=False)
    found: frozenset[Lying] = field(init=False)
    size: int = field(init=False)

    def __post_init__(self) -> None:
        top, bottom = self.top, self.bottom
        self.score = round(self.shape + top.faces + (bottom.faces if bottom else 0), 6)
        self.cards = top.cards + bottom.cards if bottom else top.cards
        self.found = top.found | bottom.found if bottom else top.found
        self.size = len(self.cards)

    @property
    def runs(self) -> tuple[Run, ...]:
        return (self.top, self.bottom) if self.bottom else (self.top,)

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(place for run in self.runs for place in run.places)

    @property
    def gaps(self) -> int:
        return self.size - len(self.found)

    @property
    def second_row(self) -> int:
        """The first slot after the top row."""
        return len(self.top.cards) + 1

    @property
    def other_rows(self) -> bool:
        """Whether it has two rows, and the first is not of five."""
        return self.bottom is not None and len(self.top.cards) != ROW_LENGTH


def all_fits(rows: Sequence[Row], rules: Rules) -> list[Fit]:
    """Best first. At least half of a fit's slots have a card."""
    both_ways = [way for row in rows for way in (row, row.reversed())]

    @cache
    def runs_from(index: int, first_slot: int) -> list[Run]:
        return list(runs_of(both_ways[index], first_slot, MAX_SIZE + 1 - first_slot, rules))

    fits = []
    for row in both_ways:
        below = [index for index, other in enumerate(both_ways) if _alongside(row, other)]
        for top in runs_of(row, 1, MAX_SIZE, rules):
            fits.append(Fit(top, None, top.shape - Tuning.long_row * (len(top.cards) > ROW_LENGTH)))
            if len(top.cards) == ROW_LENGTH and len(top.found) > 1:
                near = (run for other in below for run in runs_from(other, ROW_LENGTH + 1))
                fits += _two_rows(top, chain(near, _unseen_bottoms(top)), rules)
            elif len(top.found) > 1 and _is_a_whole_row(top, 1):
                near = (run for other in below for run in runs_from(other, len(top.cards) + 1))
                fits += _two_rows(top, (run for run in near if _goes_on_from(top, run, rules)), rules)
    return sorted((fit for fit in fits if fit.gaps <= len(fit.found)), key=lambda fit: -fit.score)


def row_spacing(top: Run, bottom: Run) -> float:
    """In card heights. It is negative in a mirrored layout."""
    return ((bottom.middle - top.middle) / top.direction).imag / CARD_HEIGHT


def misalignment(top: Run, bottom: Run) -> float:
    """How many columns the second row is from being at the left or centred."""
    starts, middles = bottom.places[0].centre - top.places[0].centre, bottom.middle - top.middle
    return min(abs((starts / top.direction).real), abs((middles / top.direction).real)) / top.pitch


def like_piles(cards: Sequence[Lying | None], first_slot: int, rules: Rules) -> bool:
    """Whether these are a face-down card and one that play would never leave here: the stock and a discard."""
    if len(cards) != 2:
        return False
    faces = [(slot, card.card.face) for slot, card in enumerate(cards, first_slot) if card and card.card.sure]
    strangers = [face for slot, face in faces if face and face.number != slot and face not in rules.wild]
    return len(strangers) == 2 and strangers.count(Face.BACK) == 1


def _alongside(row: Row, other: Row) -> bool:
    same_way = (other.direction / row.direction).real > 0
    limit = Tuning.parallel if len(other.columns) > 2 else Tuning.short_row_parallel
    parallel = angle_between(row.direction, other.direction) < limit
    return same_way and parallel and set(row.columns.values()).isdisjoint(other.columns.values())


def _own_numbers(run: Run, first_slot: int) -> int:
    return sum(card.card.face == str(slot) for slot, card in enumerate(run.cards, first_slot) if card)


def _is_a_whole_row(run: Run, first_slot: int) -> bool:
    """Whether the run is a row by itself. With more cards in line, its numbers must show where it ends."""
    if len(run.cards) - len(run.found) > 1:
        return False
    return not run.beside or (run.beside == 1 and _own_numbers(run, first_slot) >= max(len(run.cards) - 1, 2))


def _goes_on_from(top: Run, bottom: Run, rules: Rules) -> bool:
    """Whether a top row that is not of five has this second row. Otherwise any nearby cards would make one."""
    first_slot = len(top.cards) + 1
    if not _is_a_whole_row(bottom, first_slot) or like_piles(bottom.cards, first_slot, rules):
        return False
    if 2 * _own_numbers(bottom, first_slot) >= len(bottom.cards):
        return True
    if abs(row_spacing(top, bottom)) > Tuning.usual_rows_up_to:
        return False
    halves = len(bottom.found) > 1 and abs(len(top.cards) - len(bottom.cards)) <= 1
    faces = [card.card.face for card in bottom.found]
    return halves or _own_numbers(bottom, first_slot) > 0 or all(face in rules.wild for face in faces)


def _unseen_bottoms(top: Run) -> Iterator[Run]:
    """Second rows in which no card was found."""
    for length in range(1, 2 * len(top.found) - ROW_LENGTH + 1):
        for side in (1j, -1j):
            for indent in {0, (ROW_LENGTH - length) / 2}:
                start = top.places[0].centre + side * top.direction * Tuning.usual_row_spacing * CARD_HEIGHT
                centres = (start + (indent + column) * top.pitch * top.direction for column in range(length))
                places = tuple(Place(centre, top.direction) for centre in centres)
                yield Run((None,) * length, places, top.pitch, top.direction, -Tuning.gap * length)


def _two_rows(top: Run, bottoms: Iterable[Run], rules: Rules) -> Iterator[Fit]:
    across = len(top.cards)
    for bottom in bottoms:
        offset = (bottom.middle - top.middle) / top.direction
        overhang = abs(offset.real) / top.pitch - abs(across - len(bottom.cards)) / 2
        spacing = offset.imag / CARD_HEIGHT
        if overhang > Tuning.overhang or not Tuning.row_spacings[0] < abs(spacing) < Tuning.row_spacings[1]:
            continue
        if 2 * (len(top.found) + len(bottom.found)) < across + len(bottom.cards):
            continue
        cost = (
            weights.far_row(abs(spacing))
            + weights.misaligned_row(misalignment(top, bottom), overhang)
            + Tuning.mirrored * (spacing < 0)
            + Tuning.like_piles * (bottom.beside + like_piles(bottom.cards, across + 1, rules))
            + (Tuning.other_rows + Tuning.longer_second_row * (len(bottom.cards) > across)) * (across != ROW_LENGTH)
        )
        yield Fit(top, bottom, top.shape + bottom.shape - cost)
