"""Finding cards whose size is known, by trying a card's outline at every place and turn.

The reader's own finder needs long clean edges. This needs only that there is some edge all round, and an even rim
inside it, so it also finds the cards on a checked cloth. It is quick on a small part of the table.
"""

import cmath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.vision.flatten import card_width
from companion.vision.outlines.pyramid import Pyramid, strips
from companion.vision.outlines.snap import snap
from companion.vision.seen import Outline, Picture
from companion.vision.whole_table.overhead import Overhead, Points, overlap
from companion.vision.whole_table.tuning import Tuning

_WIDTH = 28
"""Of a card in the view from above, in pixels."""
_SOFT = (255 * np.arange(256) / (np.arange(256) + Tuning.clear_edge)).astype(np.uint8)
_SOFT_BEYOND_NOISE = _SOFT[np.maximum(np.arange(256) - Tuning.noise, 0)]
_RIM = 2
_MARGIN = 1.5
_NEAR = np.ones((7, 7), np.uint8)
_ALONG = np.linspace(0.1, 0.9, 16, dtype=np.float32)
_DEPTHS = np.array([1.5, 2.5, 4, 9], np.float32)
_MOST_PEAKS = 150


class Located(NamedTuple):
    outline: Outline
    other: Outline
    """A second opinion on the outline."""
    score: float


class Locator:
    def __init__(self, pyramid: Pyramid, overhead: Overhead) -> None:
        self._pyramid, self._overhead = pyramid, overhead

    def near(self, points: Points, reach: float, taken: Sequence[Outline]) -> list[Located]:
        """The likely cards, best first, whose middles are within reach of the points' box."""
        low = complex(points.real.min() - reach, points.imag.min() - reach)
        high = complex(points.real.max() + reach, points.imag.max() + reach)
        view, origin, free = self._view(low, high, taken)
        peaks = sorted(_peaks(view, free, self._overhead.height), key=lambda peak: -peak[0])
        grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)
        found: list[tuple[Outline, float]] = []
        centres: list[complex] = []
        for score, spot, across in peaks[: Tuning.most_tried]:
            centre = origin + spot / _WIDTH
            if any(abs(centre - other) < 0.75 for other in centres) or _repeats(grey, spot, across):
                continue
            outline = self._overhead.outline(centre, across)
            others = (*taken, *(other for other, _ in found))
            if self.shows(outline) and all(overlap(outline, other) < Tuning.most_overlap for other in others):
                found.append((outline, score))
                centres.append(centre)
        return self._refined(found[: Tuning.most_read]) if found else []

    def shows(self, outline: Outline) -> bool:
        """Whether the picture's edge cuts off no more than a corner's tip."""
        inner = outline.mean(axis=0) + 0.9 * (outline - outline.mean(axis=0))
        return bool(((inner >= 0) & (inner < self._pyramid.size)).all())

    def _refined(self, found: Sequence[tuple[Outline, float]]) -> list[Located]:
        """Each moved onto the edges that are there, and its rim looked at closely."""
        rough = np.array([outline for outline, _ in found], np.float32)
        snapped = np.asarray(snap(self._pyramid, rough, reach=6, coarseness=1), np.float32)
        fitting = [self._overhead.fits(outline, slack=1.2) for outline in snapped]
        snapped = np.where(np.array(fitting)[:, None, None], snapped, rough)
        # By depth, outline, side and place along it. A cloth changes colour along a side at every depth.
        colours = np.sort(strips(self._pyramid, np.concatenate([snapped, rough]), _ALONG, _DEPTHS, 1), axis=3)
        changes = (colours[:, :, :, -3] - colours[:, :, :, 2]).max(axis=3).min(axis=0)
        uneven = np.median(changes, axis=1).reshape(2, -1).T.tolist()
        located = []
        for (_, score), new, old, (new_rim, old_rim) in zip(found, snapped, rough, uneven, strict=True):
            outlines = (old, new) if new_rim > max(2 * old_rim, Tuning.even_rim) else (new, old)
            located.append(Located(*outlines, score - max(min(new_rim, old_rim) - Tuning.even_rim, 0) / 100))
        return sorted((place for place in located if place.score > Tuning.worth_reading), key=lambda one: -one.score)

    def _view(self, low: complex, high: complex, taken: Sequence[Outline]) -> tuple[Picture, complex, MatLike]:
        """That part of the table from above, the point at its top left, and where in it a card may be."""
        overhead, margin = self._overhead, complex(_MARGIN, _MARGIN)
        origin, span = low - margin, (high - low + 2 * margin) * _WIDTH
        size = (round(span.real), round(span.imag))
        to_view = np.array([[_WIDTH, 0, -_WIDTH * origin.real], [0, _WIDTH, -_WIDTH * origin.imag], [0, 0, 1]])
        scale = card_width(overhead.outline((low + high) / 2, 1)) / _WIDTH
        view = self._pyramid.warped(to_view @ overhead.matrix, size, max(scale / 1.4, 1))
        return view, origin, self._free(to_view, size, taken)

    def _free(self, to_view: MatLike, size: tuple[int, int], taken: Sequence[Outline]) -> MatLike:
        """255 where the middle of a card that is in view, and not yet known, can lie."""
        overhead, edge = self._overhead, round(_MARGIN * _WIDTH)
        shown = np.full((64, 64), 255, np.uint8)
        from_shown = np.diag([*self._pyramid.size / 64, 1])
        free = cv2.warpPerspective(shown, to_view @ overhead.matrix @ from_shown, size, flags=cv2.INTER_NEAREST)
        free[:edge], free[-edge:], free[:, :edge], free[:, -edge:] = 0, 0, 0, 0
        for outline in taken:
            corners = cv2.perspectiveTransform(outline[None], to_view @ overhead.matrix)[0]
            cv2.fillConvexPoly(free, (1.4 * corners - 0.4 * corners.mean(axis=0)).astype(np.int32), (0,))
        return free


def _peaks(view: Picture, free: MatLike, aspect: float) -> Iterator[tuple[float, complex, complex]]:
    """The score, middle and direction of each likely card. Two turns at right angles share the work."""
    x, y, across, down = cv2.boundingRect(free)
    middle, height = complex(x + across / 2, y + down / 2), round(_WIDTH * aspect)
    for degrees in range(0, 90 if across else 0, Tuning.turn_step):
        turn = cmath.rect(1, np.radians(degrees))
        wide = round(across * turn.real + down * turn.imag) + height + 8
        tall = round(across * turn.imag + down * turn.real) + height + 8
        corner = middle - turn * complex(wide, tall) / 2
        back = np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]])
        turned = cv2.warpAffine(view, back, (wide, tall), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        allowed = cv2.warpAffine(free, back, (wide, tall), flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)
        steps = _steps(turned)
        for (w, h), way in (((_WIDTH, height), turn), ((height, _WIDTH), turn * 1j)):
            scores = _scores(steps, w, h)
            left, top = w // 2 + _RIM, h // 2 + _RIM
            scores = cv2.bitwise_and(scores, allowed[top : top + len(scores), left : left + scores.shape[1]])
            for score, spot in _summits(scores):
                yield score, corner + turn * (spot + _RIM + complex(w, h) / 2), way


def _repeats(grey: MatLike, middle: complex, across: complex) -> bool:
    """Whether the same is seen again less than a card's width away, as on a patterned cloth and never on a card."""
    reach, size = 12, (13, 19)
    corner = middle - 2 * across * complex(size[0] / 2 + reach, size[1] / 2 + reach)
    back = np.array([[2 * across.real, -2 * across.imag, corner.real], [2 * across.imag, 2 * across.real, corner.imag]])
    whole = (size[0] + 2 * reach, size[1] + 2 * reach)
    around = cv2.warpAffine(grey, back, whole, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    inside = around[reach:-reach, reach:-reach]
    if cv2.meanStdDev(inside[1:-1, 1:-1])[1][0, 0] < Tuning.plain:
        return False
    likeness = cv2.matchTemplate(around, inside, cv2.TM_CCOEFF_NORMED)
    likeness[reach - 3 : reach + 4, reach - 3 : reach + 4] = 0
    return bool(likeness.max() > Tuning.pattern)


def _steps(view: MatLike) -> tuple[MatLike, MatLike]:
    """How much the colour changes across each pixel, to the right and downwards."""

    def step(kernel: MatLike) -> MatLike:
        blue, green, red = cv2.split(cv2.morphologyEx(view, cv2.MORPH_GRADIENT, kernel))
        return cv2.max(cv2.max(blue, green), red)

    return step(np.ones((1, 3), np.uint8)), step(np.ones((3, 1), np.uint8))


def _scores(steps: tuple[MatLike, MatLike], width: int, height: int) -> MatLike:
    """For a card whose top left corner is `_RIM` right of and below each pixel: its mean side, and its worst."""
    rightwards, downwards = steps
    rows, columns = rightwards.shape[0] - height - 2 * _RIM, rightwards.shape[1] - width - 2 * _RIM
    sides = []
    for across, along, level in ((downwards, rightwards, True), (rightwards, downwards, False)):
        band = (width - 4, 1) if level else (1, height - 4)
        edge = cv2.blur(cv2.LUT(across, _SOFT), band, anchor=(0, 0))
        # One change of colour spoils a stretch of the rim, so that a bold check costs as much as a fine one.
        uneven = cv2.LUT(cv2.dilate(along, np.ones((1, 7) if level else (7, 1), np.uint8)), _SOFT_BEYOND_NOISE)
        uneven = cv2.blur(uneven, band, anchor=(0, 0))
        for start, inward in ((0, 1), (height if level else width, -1)):
            side, rim, inner_rim = (
                (part[_RIM + depth :, _RIM + 2 :] if level else part[_RIM + 2 :, _RIM + depth :])[:rows, :columns]
                for part, depth in ((edge, start), (uneven, start + inward), (uneven, start + 2 * inward))
            )
            sides.append(cv2.addWeighted(side, 1, cv2.min(rim, inner_rim), -Tuning.uneven_rim, 0))
    worst = cv2.min(cv2.min(sides[0], sides[1]), cv2.min(sides[2], sides[3]))
    halves = (cv2.addWeighted(one, 0.5, other, 0.5, 0) for one, other in (sides[:2], sides[2:]))
    return cv2.addWeighted(cv2.addWeighted(next(halves), 0.5, next(halves), 0.5, 0), 0.5, worst, 0.5, 0)


def _summits(scores: MatLike) -> Iterator[tuple[float, complex]]:
    least = 255 * Tuning.worth_reading
    if cv2.minMaxLoc(scores)[1] > least:
        spots = np.flatnonzero((scores > least) & (scores == cv2.dilate(scores, _NEAR)))
        values = scores.ravel()[spots]
        for index in np.argsort(values)[-_MOST_PEAKS:].tolist():
            y, x = divmod(int(spots[index]), scores.shape[1])
            yield int(values[index]) / 255, complex(x, y)
