"""Cards that lie side by side, numbered by column so that a gap wide enough for a card is a column too."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from statistics import median_low

from companion.vision.tableaux.table import CARD_HEIGHT, Lying, Place
from companion.vision.tableaux.tuning import Tuning

_OUT_OF_ROW = Tuning.out_of_row * CARD_HEIGHT


@dataclass(frozen=True)
class Row:
    columns: dict[int, Lying]
    pitch: float
    direction: complex

    def place(self, column: int) -> Place:
        """Between its neighbours, or beyond the nearest one."""
        if column in self.columns:
            return self.columns[column].place
        before = max((c for c in self.columns if c < column), default=None)
        after = min((c for c in self.columns if c > column), default=None)
        if before is not None and after is not None and after - before <= 3:
            left, right = self.columns[before].centre, self.columns[after].centre
            return Place(left + (right - left) * (column - before) / (after - before), self.direction)
        nearest = min(self.columns, key=lambda c: abs(c - column))
        return Place(self.columns[nearest].centre + (column - nearest) * self.pitch * self.direction, self.direction)

    def reversed(self) -> "Row":
        return Row({-column: card for column, card in reversed(self.columns.items())}, self.pitch, -self.direction)


def find_rows(cards: Sequence[Lying]) -> list[Row]:
    """A row with wide gaps comes twice: with empty columns, and as merely spread out."""
    chains = list(_chains(cards))
    usual = median_low(
        [gap for chain in chains for gap in _gaps(chain) if gap < Tuning.room_for_a_card] or [Tuning.usual_pitch]
    )
    rows = []
    for chain in chains:
        gaps = _gaps(chain)
        close = [gap for gap in gaps if gap < Tuning.room_for_a_card]
        pitch = median_low(close) if len(close) > 1 else usual
        steps = [_steps(gap, pitch) for gap in gaps]
        rows.append(_row(chain, steps, pitch))
        spread = [1 if gap < Tuning.widest_pitch else step for gap, step in zip(gaps, steps, strict=True)]
        if spread != steps:
            rows.append(_row(chain, spread, median_low(gap for gap in gaps if gap < Tuning.widest_pitch)))
    return rows


def angle_between(one: complex, other: complex) -> float:
    """Of two lines, so at most a right angle."""
    return abs(cmath.phase((one / other) ** 2)) / 2


def _gaps(chain: Sequence[Lying]) -> list[float]:
    return [abs(right.centre - left.centre) for left, right in pairwise(chain)]


def _steps(gap: float, pitch: float) -> int:
    return 1 if gap < max(Tuning.room_for_a_card, Tuning.skips_a_column * pitch) else max(round(gap / pitch), 2)


def _row(chain: Sequence[Lying], steps: Sequence[int], pitch: float) -> Row:
    # Both the cards' own edges and the line through them show the way. A long line shows it better.
    span = chain[-1].centre - chain[0].centre
    direction = cmath.rect(1, cmath.phase(sum(card.place.across**2 for card in chain) + span**2 / 4) / 2)
    if (span / direction).real < 0:
        direction = -direction
    return Row(dict(zip(accumulate(steps, initial=0), chain, strict=True)), pitch, direction)


def _chains(cards: Sequence[Lying]) -> Iterator[list[Lying]]:
    """Join the nearest side-by-side pairs first, each card having one neighbour on either side."""
    across = {card: _common_direction(card, cards) for card in cards}
    links = []
    for one, other in combinations(cards, 2):
        if (
            abs(other.centre - one.centre) < Tuning.longest_link
            and angle_between(across[one], across[other]) < Tuning.alike_angle
        ):
            offset = (other.centre - one.centre) / cmath.sqrt(across[one] ** 2 + across[other] ** 2) * math.sqrt(2)
            if abs(offset.imag) < min(_OUT_OF_ROW, abs(offset.real)):
                links.append((abs(offset.real) + 2 * abs(offset.imag), one, other))
    chain_of = {card: [card] for card in cards}
    for _, one, other in sorted(links, key=lambda link: link[0]):
        left, right = _ending_in(one, chain_of[one], other), _ending_in(other, chain_of[other], one)
        if left and right and chain_of[one] is not chain_of[other]:
            joined = left + right[::-1]
            chain_of.update(dict.fromkeys(joined, joined))
    yield from (chain for card, chain in chain_of.items() if chain[0] is card)


def _ending_in(card: Lying, chain: list[Lying], towards: Lying) -> list[Lying] | None:
    """The chain turned so that it ends in this card and heads for that one, if it can."""
    if chain[0] is card:
        chain = chain[::-1]
    if chain[-1] is not card:
        return None
    doubles_back = len(chain) > 1 and ((towards.centre - card.centre) / (card.centre - chain[-2].centre)).real < 0
    return None if doubles_back else chain


def _common_direction(card: Lying, cards: Sequence[Lying]) -> complex:
    """A card is put down crookedly, but its neighbours together are straight."""
    near = [other.place.across for other in cards if abs(other.centre - card.centre) < Tuning.nearby]
    alike = [across**2 for across in near if angle_between(across, card.place.across) < Tuning.alike_angle]
    return cmath.rect(1, cmath.phase(sum(alike)) / 2)
