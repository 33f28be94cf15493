"""Lines of print on a card, at any angle, matched as whole words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.matching import ramp
from companion.vision.faces.numbers.blobs import Blobs
from companion.vision.faces.numbers.marks import OTHER, WORDS, line_box, match, word_tile
from companion.vision.faces.numbers.tuning import Tuning

_MAX_LETTERS = 12
_MAX_BLOBS = 200
_DOT = 0.36


@dataclass(frozen=True)
class Word:
    mark: str
    strength: float
    """From 0 to 1."""
    upside_down: bool | None
    """None when it runs along the card."""


class Line(NamedTuple):
    members: list[int]
    length: float
    angle: float


def find_words(blobs: Blobs) -> list[Word]:
    if not (lines := find_lines(blobs)):
        return []
    words = []
    for line, shares in zip(lines, match(WORDS, [word_tile(*blobs.ink(line.members)) for line in lines]), strict=True):
        way, index = divmod(int(shares.argmax()), len(WORDS.marks))
        strength = ramp(shares[:, index].sum(), Tuning.word_share)
        if strength and WORDS.marks[index] != OTHER:
            words.append(Word(WORDS.marks[index], strength, way == 1 if abs(line.angle) < 45 else None))
    return words


def find_lines(blobs: Blobs) -> list[Line]:
    lines = {}
    for members in _lines(blobs):
        (x, y), length, thickness, angle = line_box(np.concatenate([blobs.contours[member] for member in members]))
        least, most = Tuning.word_aspect
        if length < Tuning.min_length or thickness < Tuning.min_letter or not least < length / thickness < most:
            continue
        outline = sum(cv2.arcLength(blobs.contours[member], True) for member in members)
        if outline > Tuning.min_outline * 2 * (length + thickness) and blobs.stands_out(members[0]):
            lines[len(members), round(x), round(y), round(length), round(thickness)] = (members, length, angle)
    # Lines of several letters are likelier to be words than one long blob is.
    chosen = sorted(lines.values(), key=lambda line: (len(line[0]) < 3, -line[1]))[: Tuning.max_lines]
    return [Line(_with_dots(blobs, members), length, angle) for members, length, angle in chosen]


def _with_dots(blobs: Blobs, members: tuple[int, ...]) -> list[int]:
    """The line, and the small print within its bounds: the dots of "Wild!"."""
    corners = blobs.boxes[:, :2], blobs.boxes[:, :2] + blobs.boxes[:, 2:]
    low, high = corners[0][list(members)].min(axis=0), corners[1][list(members)].max(axis=0)
    reach = _DOT * (high - low).min()
    inside = ((corners[0] >= low - reach) & (corners[1] <= high + reach)).all(axis=1)
    dots = inside & (blobs.layers == blobs.layers[members[0]]) & (blobs.boxes[:, 2:].max(axis=1) <= reach)
    return sorted({*members, *np.flatnonzero(dots).tolist()})


def _lines(blobs: Blobs) -> set[tuple[int, ...]]:
    sizes = blobs.boxes[:, 2:].max(axis=1)
    letters = np.argsort(-sizes, kind="stable")[: min((sizes >= Tuning.min_letter).sum(), _MAX_BLOBS)]
    boxes, layers = blobs.boxes[letters].astype(np.float32), blobs.layers[letters]
    # Joined-up or blurred letters make one blob.
    lines: set[tuple[int, ...]] = {(blob,) for blob in np.flatnonzero(sizes >= Tuning.min_length).tolist()}
    for seen in (boxes, boxes[:, [1, 0, 3, 2]]):
        lines.update(tuple(letters[chain].tolist()) for chain in _chains(seen, layers))
    return lines


def _chains(boxes: NDArray[np.float32], layers: NDArray[np.int32]) -> Iterator[list[int]]:
    """Runs of boxes of one layer and about one height that follow each other from left to right."""
    pairs = np.argwhere(np.triu(layers[:, None] == layers, 1))
    x, y, width, height = boxes[pairs].T
    lower, taller = np.minimum(*height), np.maximum(*height)
    shared = np.minimum(*(y + height)) - np.maximum(*y)
    gap = np.maximum(*x) - np.minimum(*(x + width))
    in_line = (
        (shared > Tuning.letters_level * lower)
        & (taller < Tuning.letters_height * lower)
        & (gap > -Tuning.letters_overlap * np.minimum(*width))
    )
    chains: dict[int, list[int]] = {}
    for widest in Tuning.letter_gaps:
        for one, other in pairs[in_line & (gap < widest * taller)].tolist():
            if other not in (run := chains.get(one, [one])):
                joined = run + chains.get(other, [other])
                chains.update(dict.fromkeys(joined, joined))
        yield from [sorted(run) for box, run in chains.items() if box == run[0] and len(run) <= _MAX_LETTERS]
