"""The straight edges of a picture: traced, mended where the table's pattern breaks them, and looked up."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.vision.outlines.quads import Flags, Floats, Quads, cross, dot, length, rightward, sides, unit, widths
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Picture

_MARGIN = 2  # pixels beside a segment, where its colour is taken
_SAMPLES = np.linspace(0.1, 0.9, 10, dtype=np.float32)[:, None]
# An edge that runs on past the corners belongs to the table's pattern, and counts against a quad.
_WITH_BEYOND = np.array([-0.1, 1.1, *_SAMPLES.ravel()], np.float32)[:, None, None]
_SUPPORT_WEIGHTS = np.array([Tuning.runs_on, Tuning.runs_on, *[1 / len(_SAMPLES)] * len(_SAMPLES)], np.float32)
_QUARTERS = np.full(4, 0.25, np.float32)


@dataclass(frozen=True)
class Segments:
    """Straight pieces of edge, longest first. Each has its brighter side on the right, as a white card's sides do."""

    starts: Floats
    directions: Floats
    lengths: Floats

    @property
    def ends(self) -> Floats:
        return self.starts + self.directions * self.lengths[:, None]

    @property
    def middles(self) -> Floats:
        return self.starts + self.directions * self.lengths[:, None] / np.float32(2)

    def __getitem__(self, which: Flags | NDArray[np.intp] | slice) -> "Segments":
        return Segments(self.starts[which], self.directions[which], self.lengths[which])

    def __add__(self, other: "Segments") -> "Segments":
        lengths = np.concatenate([self.lengths, other.lengths])
        starts, directions = (
            np.concatenate([self.starts, other.starts]),
            np.concatenate([self.directions, other.directions]),
        )
        return Segments(starts, directions, lengths)[np.argsort(-lengths)]

    def both_ways(self) -> "Segments":
        """Each segment followed by its reverse, for a card that may be darker than the table."""
        return Segments(
            np.stack([self.starts, self.ends], axis=1).reshape(-1, 2),
            np.stack([self.directions, -self.directions], axis=1).reshape(-1, 2),
            self.lengths.repeat(2),
        )


def trace(
    shape: tuple[int, ...],
    pixels: NDArray[np.intp],
    points: NDArray[np.int32],
    gradients: Floats,
    sixteenths: NDArray[np.uint8],
) -> Segments:
    """Burns's method: a run of edge pixels that face into the same eighth of the circle is a line.

    Directions are binned twice, half a bin apart, so that a line split by one binning is whole in the other.
    Each pixel votes for the longer of its two runs.
    """
    first = _runs(shape, pixels, sixteenths >> 1)
    second = _runs(shape, pixels, (sixteenths + 1 & 15) >> 1)
    runs = np.stack([first, np.where(second, second + first.max(initial=0), 0)])
    sizes = np.bincount(runs.ravel(), minlength=1)
    sizes[0] = 0
    votes = np.bincount(np.where(sizes[runs[0]] >= sizes[runs[1]], runs[0], runs[1]), minlength=len(sizes))
    kept = (sizes >= 0.7 * Tuning.shortest_segment) & (2 * votes > sizes)
    runs = runs.ravel()
    members = np.flatnonzero(kept[runs])
    run = (np.cumsum(kept) - 1)[runs[members]]
    members %= max(len(pixels), 1)
    x, y = points.take(members, axis=0).T.astype(np.float64)
    gx, gy = gradients.take(members, axis=0).T
    mx, my, xx, xy, yy, gx, gy = (
        np.bincount(run, value) / sizes[kept] for value in (x, y, x * x, x * y, y * y, gx, gy)
    )
    xx, xy, yy = xx - mx * mx, xy - mx * my, yy - my * my
    spread = np.hypot(xx - yy, 2 * xy)
    lengths = np.sqrt(6 * (xx + yy + spread))
    wobble = np.sqrt(np.maximum(xx + yy - spread, 0) / 2)
    angle = np.arctan2(2 * xy, xx - yy) / 2
    angle += np.pi * (np.cos(angle) * gy < np.sin(angle) * gx)
    directions = np.stack([np.cos(angle), np.sin(angle)], axis=1)
    starts = np.stack([mx, my], axis=1) - directions * lengths[:, None] / 2
    order = np.argsort(-lengths)
    order = order[
        ((lengths >= Tuning.shortest_segment) & (wobble < Tuning.wobble + Tuning.wobble_per_pixel * lengths))[order]
    ]
    return Segments(*(values[order].astype(np.float32) for values in (starts, directions, lengths)))


def _runs(shape: tuple[int, ...], pixels: NDArray[np.intp], eighths: NDArray[np.integer[Any]]) -> NDArray[np.intp]:
    """A number for each pixel's run, or 0 for the pixels that are dropped to part two runs."""
    image = np.zeros(shape, np.uint8)
    image.ravel()[pixels] = eighths + 1
    parted = cv2.dilate(image, np.ones((3, 3), np.uint8)).take(pixels) != eighths + 1
    image.ravel()[pixels[parted]] = 0
    return cv2.connectedComponents(image)[1].take(pixels).astype(np.intp)


def with_joins(segments: Segments, picture: Picture) -> Segments:
    """These segments, and one more for each chain of them that runs in line beside the same colour."""
    pieces = segments[: Tuning.most_pieces]
    starts, ends, middles, directions, lengths = (
        pieces.starts,
        pieces.ends,
        pieces.middles,
        pieces.directions,
        pieces.lengths,
    )
    i, j = np.divmod(np.flatnonzero(directions @ directions.T > Tuning.in_line_cosine), max(len(lengths), 1))
    gap = length(starts.take(j, axis=0) - ends.take(i, axis=0))
    near = (gap < 3 + Tuning.widest_break * (lengths[i] + lengths[j])) & (i != j)
    i, j, gap = i[near], j[near], gap[near]
    way = unit(ends[j] - starts[i])
    stray = np.maximum(np.abs(cross(way, ends[i] - starts[i])), np.abs(cross(way, starts[j] - starts[i])))
    in_line = (stray < Tuning.join_stray) & (dot(starts[j] - ends[i], directions[i]) > -3)
    i, j, gap, way = i[in_line], j[in_line], gap[in_line], way[in_line]
    spots = (
        np.stack([middles[i], middles[j], *(ends[i] + share * (starts[j] - ends[i]) for share in (0.25, 0.5, 0.75))])
        + _MARGIN * rightward(way)
        + 0.5
    )
    x, y = spots.astype(int).clip(0, np.array(picture.shape[1::-1]) - 1).transpose(2, 0, 1)
    alike = np.flatnonzero(np.ptp(picture[y, x], axis=0).max(axis=1) < Tuning.same_paper)
    following: dict[int, int] = {}
    followers = set()
    for link in alike[np.argsort(gap[alike])]:
        if i[link] not in following and j[link] not in followers:
            following[i[link]] = j[link]
            followers.add(j[link])
    firsts = [piece for piece in following if piece not in followers]
    lasts = []
    for piece in firsts:
        while piece in following:
            piece = following[piece]
        lasts.append(piece)
    spans = ends[lasts] - starts[firsts]
    return segments + Segments(starts[firsts], unit(spans), length(spans))


class Edges:
    def __init__(self, picture: Picture, scale: float) -> None:
        """The picture comes reduced by `scale`. Segments and quads are in pixels of the whole picture."""
        self._picture, self.scale = picture, scale
        dx, dy, texture = _gradients(picture)
        low = float(np.clip(Tuning.edge_over_texture * texture, Tuning.faintest_edge, Tuning.plain_edge))
        found = cv2.findNonZero(cv2.Canny(dx, dy, low, 2 * low, L2gradient=True))
        points = np.empty((0, 2), np.int32) if found is None else np.asarray(found, np.int32).reshape(-1, 2)
        pixels = points[:, 1].astype(np.intp) * dx.shape[1] + points[:, 0]
        gradients = np.stack([dx.take(pixels), dy.take(pixels)], axis=1).astype(np.float32)
        sixteenths = _sixteenths(gradients)
        lines = with_joins(trace(dx.shape, pixels, points, gradients, sixteenths), picture)
        self.segments = Segments((lines.starts + 0.5) * self.scale, lines.directions, lines.lengths * self.scale)
        self._facing = _facing_map(dx.shape, pixels, sixteenths)

    def evenness(self, quads: Quads) -> Floats:
        """From 0 to 1: how little the colour changes along the margin just inside the sides."""
        if not len(quads):
            return np.empty(0, np.float32)
        quads = quads / self.scale
        along = sides(quads)
        starts = quads + rightward(unit(along)) * (1 + 0.025 * widths(quads))[:, None, None] - 0.5
        x, y = (starts[..., k].ravel() + _SAMPLES * along[..., k].ravel() for k in (0, 1))
        margin = cv2.remap(self._picture, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        change = cv2.cvtColor(cv2.absdiff(margin[1:], margin[:-1]), cv2.COLOR_BGR2GRAY).astype(np.float32)
        evenness: Floats = (12 / (12 + change)).mean(axis=0).reshape(-1, 4).mean(axis=1)
        return evenness

    def support(self, quads: Quads, either_way: bool) -> Floats:
        """The share of each outline that runs along an edge. A quick test, good to a pixel or two."""
        quads = quads / self.scale
        along = sides(quads)
        height, width = self._facing.shape
        x = (quads[..., 0] + _WITH_BEYOND * along[..., 0]).astype(np.int32)
        y = (quads[..., 1] + _WITH_BEYOND * along[..., 1]).astype(np.int32)
        facing = self._facing.take(y.clip(0, height - 1) * width + x.clip(0, width - 1))
        nearest = (_sixteenths(rightward(along)) + 1) // 2
        wanted = (1 << nearest % 8) | (1 << (nearest - 1) % 8)
        if either_way:
            wanted |= wanted << 4 | wanted >> 4
        share: Floats = (_SUPPORT_WEIGHTS @ (facing & wanted != 0).reshape(len(facing), -1)).reshape(-1, 4) @ _QUARTERS
        return share


def _gradients(picture: Picture) -> tuple[NDArray[np.int16], NDArray[np.int16], float]:
    """The gradient of whichever colour changes most at each pixel, and its usual size."""
    best, *others = map(_gradient, cv2.split(picture))
    for other in others:
        stronger = cv2.compare(other[2], best[2], cv2.CMP_GT)
        for new, kept in zip(other, best, strict=True):
            cv2.copyTo(new, stronger, kept)
    dx, dy, size = (np.asarray(part, np.int16) for part in best)
    sample = size[::8, ::8]
    return dx, dy, float(np.sort(sample, axis=None)[round(Tuning.texture_quantile * (sample.size - 1))])


def _gradient(channel: MatLike) -> tuple[MatLike, MatLike, MatLike]:
    dx, dy = cv2.spatialGradient(cv2.GaussianBlur(channel, (3, 3), 0))
    return dx, dy, np.abs(dx) + np.abs(dy)


def _sixteenths(vectors: Floats) -> NDArray[np.uint8]:
    """Which sixteenth of the circle each vector points into."""
    return (np.arctan2(vectors[..., 1], vectors[..., 0]) * np.float32(8 / np.pi) + 16).astype(np.uint8) & np.uint8(15)


def _facing_map(shape: tuple[int, ...], pixels: NDArray[np.intp], sixteenths: NDArray[np.uint8]) -> Picture:
    """At each pixel, one bit for each eighth of the circle that an edge within two pixels faces."""
    facing = np.zeros(shape, np.uint8)
    flat = facing.ravel()
    flat[pixels] = 1 << (sixteenths >> 1)
    for step in (1, shape[1]):
        for _ in range(2):
            before = flat.copy()
            flat[step:] |= before[:-step]
            flat[:-step] |= before[step:]
    return facing
