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
_LEVELS = np.arange(256)
_RIM = 2
_MARGIN = 1.5
_NEAR = np.ones((7, 7), np.uint8)
_ALONG = np.linspace(0.1, 0.9, 60, dtype=np.float32)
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

    def near(
        self, points: Points, reach: float, taken: Sequence[Outline], turned: Sequence[complex] = ()
    ) -> list[Located]:
        """The likely cards, best first, whose middles are within reach of the points' box."""
        low = complex(points.real.min() - reach, points.imag.min() - reach)
        high = complex(points.real.max() + reach, points.imag.max() + reach)
        view, origin, free = self._view(low, high, taken)
        peaks = sorted(_peaks(view, free, self._overhead.height, turned), key=lambda peak: -peak[0])
        grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)
        found: list[tuple[Outline, float]] = []
        centres: list[complex] = []
        known = self._overhead.on_table(np.array(taken).reshape(-1, 4, 2).mean(axis=1))
        cloth: set[tuple[int, int]] = set()
        for score, spot, across in peaks[: Tuning.most_tried]:
            centre = origin + spot / _WIDTH
            if any(abs(centre - other) < 0.75 for other in centres) or (cell := _cell(spot)) in cloth:
                continue
            if _repeats(grey, spot, across):
                cloth.add(cell)
                continue
            outline = self._overhead.outline(centre, across)
            others = [taken[i] for i in np.flatnonzero(np.abs(known - centre) < 1.8).tolist()]
            others += [other for (other, _), at in zip(found, centres, strict=True) if abs(at - centre) < 1.8]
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
        # Where edges are strong the scores level off, so the search can be out by a tenth of a card.
        nearer = snap(self._pyramid, rough, reach=6, coarseness=1.6)
        snapped = np.asarray(snap(self._pyramid, nearer, reach=4, coarseness=1), np.float32)
        fitting = [self._overhead.fits(outline, slack=1.2) for outline in snapped]
        snapped = np.where(np.array(fitting)[:, None, None], snapped, rough)
        # By depth, outline, side and place along it. A cloth changes colour along a side at every depth.
        samples = strips(self._pyramid, np.concatenate([snapped, rough]), _ALONG, _DEPTHS, 1)
        stretches = cv2.resize(samples.reshape(-1, len(_ALONG), 3), None, fx=1 / 5, fy=1, interpolation=cv2.INTER_AREA)
        colours = np.sort(stretches.reshape(*samples.shape[:3], -1, 3), axis=3)
        changes = (colours[:, :, :, -2] - colours[:, :, :, 1]).max(axis=3).min(axis=0)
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


def _peaks(
    view: Picture, free: MatLike, aspect: float, usual: Sequence[complex]
) -> Iterator[tuple[float, complex, complex]]:
    """The score, middle and direction of each likely card. Two turns at right angles share the work."""
    x, y, across, down = cv2.boundingRect(free)
    middle, height = complex(x + across / 2, y + down / 2), round(_WIDTH * aspect)
    # An edge must stand out from the table's own grain: a little on a white table, and much on a carpet.
    grain = float(
        np.median(cv2.morphologyEx(cv2.blur(view, (5, 1)), cv2.MORPH_GRADIENT, np.ones((3, 1), np.uint8))[::3, ::3])
    )
    edge = _softened(float(np.clip(3 * grain, *Tuning.clear_edge)), min(grain, Tuning.noise))
    uneven = _softened(Tuning.clear_edge[1], Tuning.noise)
    for degrees in range(0, 90 if across else 0, Tuning.turn_step):
        turn = cmath.rect(1, np.radians(degrees))
        ways = [
            (size, way)
            for size, way in (((_WIDTH, height), turn), ((height, _WIDTH), turn * 1j))
            if not usual
            or any(abs(np.degrees(cmath.phase((way / like) ** 2))) < 2 * Tuning.usual_turn for like in usual)
        ]
        if not ways:
            continue
        wide = round(across * turn.real + down * turn.imag) + height + 8
        tall = round(across * turn.imag + down * turn.real) + height + 8
        corner = middle - turn * complex(wide, tall) / 2
        back = np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]])
        turned = cv2.warpAffine(view, back, (wide, tall), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        allowed = cv2.warpAffine(free, back, (wide, tall), flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)
        steps = _steps(turned, edge, uneven)
        for (w, h), way in ways:
            scores = _scores(steps, w, h)
            left, top = w // 2 + _RIM, h // 2 + _RIM
            scores = cv2.bitwise_and(scores, allowed[top : top + len(scores), left : left + scores.shape[1]])
            for score, spot in _summits(scores):
                yield score, corner + turn * (spot + _RIM + complex(w, h) / 2), way


def _cell(spot: complex) -> tuple[int, int]:
    return int(spot.real) // 4, int(spot.imag) // 4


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


def _softened(knee: float, noise: float) -> MatLike:
    """A table that squeezes steps into 0 to 255, so that a long faint edge counts for more than a short strong one."""
    beyond = np.maximum(_LEVELS - noise, 0)
    return np.asarray(255 * beyond / (beyond + knee), np.uint8)


def _steps(view: MatLike, edge: MatLike, uneven: MatLike) -> list[tuple[MatLike, MatLike]]:
    """For level sides, then upright ones: how much of an edge each pixel is, and how the colour changes along it.

    Both are taken after a blur along the side, which melts a carpet's pile and a back's fine pattern.
    """

    def step(blurred: MatLike, kernel: tuple[int, int], softened: MatLike) -> MatLike:
        blue, green, red = cv2.split(cv2.morphologyEx(blurred, cv2.MORPH_GRADIENT, np.ones(kernel, np.uint8)))
        return cv2.LUT(cv2.max(cv2.max(blue, green), red), softened)

    level, upright = cv2.blur(view, (5, 1)), cv2.blur(view, (1, 5))
    return [
        (step(level, (3, 1), edge), step(level, (1, 7), uneven)),
        (step(upright, (1, 3), edge), step(upright, (7, 1), uneven)),
    ]


def _scores(steps: Sequence[tuple[MatLike, MatLike]], width: int, height: int) -> MatLike:
    """For a card whose top left corner is `_RIM` right of and below each pixel: its mean side, and its worst."""
    rows, columns = steps[0][0].shape[0] - height - 2 * _RIM, steps[0][0].shape[1] - width - 2 * _RIM
    sides = []
    for (across, along), level in zip(steps, (True, False), strict=True):
        edge = cv2.blur(across, (width - 4, 1) if level else (1, height - 4), anchor=(0, 0))
        # It stops short of the corners, where the colour changes on any card.
        uneven = cv2.blur(along, (width - 10, 1) if level else (1, height - 10), anchor=(0, 0))
        uneven = uneven[:, 3:] if level else uneven[3:]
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
