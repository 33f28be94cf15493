"""The table as seen from above, worked out from the cards' own outlines.

Points on the table are complex numbers, in card widths. Multiplying by 1j turns clockwise on screen, so from a row's
direction towards its player.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from companion.vision.seen import Outline, SeenCard
from companion.vision.tableaux.tuning import Tuning

# Between poker cards (1.40) and bridge cards (1.56).
CARD_HEIGHT = 1.45

Points = NDArray[np.complex128]
_Numbers = NDArray[np.float64]

_ROUNDS = 8
_STEP = 1e-5


@dataclass(frozen=True)
class Place:
    """Where a card lies, or would lie. `across` is the direction of its short sides."""

    centre: complex
    across: complex

    def corners(self, margin: float = 0) -> Points:
        half = complex(0.5 + margin, CARD_HEIGHT / 2 + margin)
        corners = (-half, half.conjugate(), half, -half.conjugate())
        return np.array([self.centre + self.across * corner for corner in corners])


class Plane:
    """The view that makes all the outlines rectangles of one size."""

    def __init__(self, outlines: Sequence[Outline]) -> None:
        pixels = np.array(outlines, np.float64) @ np.array([1, 1j])
        self._origin = complex(pixels.mean())
        self._unit = float(np.median(np.abs(pixels[:, 1] - pixels[:, 0])))
        self._view = _best_view((pixels - self._origin) / self._unit)

    def on_table(self, outline: Outline) -> Points:
        pixels = outline.astype(np.float64) @ np.array([1, 1j])
        corners: Points = _seen_from_above(self._view[None], (pixels[None] - self._origin) / self._unit)[0, 0]
        return corners

    def in_picture(self, points: Points) -> Outline:
        matrix = np.append(np.insert(self._view, [2, 4], 0), 1).reshape(3, 3)
        x, y, depth = np.linalg.pinv(matrix) @ np.array([points.real, points.imag, np.ones(len(points))])
        pixels = (x + 1j * y) / np.maximum(depth, 1e-3) * self._unit + self._origin
        return np.column_stack([pixels.real, pixels.imag]).astype(np.float32)


def _best_view(cards: Points) -> _Numbers:
    """Gauss-Newton, from the view that one card suggests and most of the others agree with."""
    starts = np.array([_view_of_one(card) for card in cards])
    view: _Numbers = starts[np.log1p(_badness(_errors(starts, cards))).sum(axis=1).argmin()]
    restraint = np.diag([1e-3] * 4 + [Tuning.slant_restraint] * 2)
    for _ in range(_ROUNDS):
        errors = _errors(view + np.vstack([np.zeros(6), _STEP * np.eye(6)]), cards)
        weighted = (errors / np.sqrt(1 + _badness(errors[0]))[:, None]).reshape(7, -1)
        slopes = (weighted[1:] - weighted[0]) / _STEP
        pull = slopes @ weighted[0] + restraint @ (view * [0, 0, 0, 0, 1, 1])
        view = view - np.linalg.solve(slopes @ slopes.T + restraint, pull)
    return view


def _view_of_one(card: Points) -> _Numbers:
    across, down = card[1] - card[0] + card[2] - card[3], card[3] - card[0] + card[2] - card[1]
    sides = np.array([[across.real, down.real / CARD_HEIGHT], [across.imag, down.imag / CARD_HEIGHT]]) / 2
    return np.append(np.linalg.pinv(sides), [0, 0])


def _seen_from_above(views: _Numbers, cards: Points) -> Points:
    a, b, c, d, e, f = views.T[..., None, None]
    x, y = cards.real, cards.imag
    corners: Points = (a * x + b * y + 1j * (c * x + d * y)) / np.maximum(1 + e * x + f * y, 0.05)
    return corners


def _errors(views: _Numbers, cards: Points) -> _Numbers:
    """For each view and card, how far its sides are from those of a true card."""
    corners = _seen_from_above(views, cards)
    sides = np.roll(corners, -1, axis=-1) - corners
    true_sides = np.array([1, 1j * CARD_HEIGHT, -1, -1j * CARD_HEIGHT])
    turn = np.exp(1j * np.angle((sides * true_sides.conj()).sum(axis=-1, keepdims=True)))
    off = sides / turn - true_sides
    return np.concatenate([off.real, off.imag], axis=-1)


def _badness(errors: _Numbers) -> _Numbers:
    badness: _Numbers = (errors**2).sum(axis=-1) / Tuning.half_weight_at**2
    return badness


@dataclass(frozen=True, eq=False)
class Lying:
    card: SeenCard
    place: Place

    @property
    def centre(self) -> complex:
        return self.place.centre


class Table:
    def __init__(self, cards: Sequence[SeenCard]) -> None:
        """There must be at least one card."""
        self.seen = tuple(cards)
        self.plane = Plane([card.outline for card in [card for card in cards if card.sure] or cards])
        self.cards: list[Lying] = []
        for card in sorted(cards, key=lambda card: (not card.sure, card.face is None)):
            if place := self._place_of(card):
                self._add(Lying(card, place))

    def runs_rightwards(self, direction: complex) -> bool:
        """Whether a row reads from left to right in the picture."""
        start, end = self.plane.in_picture(self.cards[0].centre + np.array([0, direction]))
        return bool(end[0] > start[0])

    def _place_of(self, card: SeenCard) -> Place | None:
        a, b, c, d = corners = self.plane.on_table(card.outline)
        short, long = sorted([(b - a + c - d) / 2, (d - a + c - b) / 2], key=abs)
        if (
            not Tuning.sizes_on_the_table[0]
            < np.sqrt(abs(short) * abs(long) / CARD_HEIGHT)
            < Tuning.sizes_on_the_table[1]
        ):
            return None
        return Place(complex(corners.mean()), cmath.rect(1, cmath.phase(short**2 - long**2) / 2))

    def _add(self, new: Lying) -> None:
        """Cards on top of each other count as one, which is unsure if they differ."""
        for index, old in enumerate(self.cards):
            if abs(old.centre - new.centre) < Tuning.stacked_within:
                if new.card.sure and new.card.face != old.card.face:
                    self.cards[index] = replace(old, card=replace(old.card, sure=False))
                return
        self.cards.append(new)
