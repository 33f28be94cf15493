"""Blobs of the size of a numeral that lie where cards print one: at either end, or in the centre."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.numbers.blobs import CARD, Blobs
from companion.vision.faces.numbers.tuning import Tuning

Box = tuple[int, int, int, int]
"""Left, top, width and height."""

Place = tuple[int, int]
"""Left, middle or right, and top, centre or bottom, each as -1, 0 or 1."""

CENTRE = (0, 0)

_MIN_WIDTH = 3


@dataclass(frozen=True)
class Candidate:
    members: tuple[int, ...]
    """One blob, or two side by side."""
    box: Box
    place: Place
    layer: int
    levels: int = 1
    """How many levels cut out nearly this blob. Print does at several, and shading at one."""


def find_candidates(blobs: Blobs) -> list[Candidate]:
    x, y, width, height = blobs.boxes.T
    across, down = (x + width / 2) / CARD[0] - 0.5, (y + height / 2) / CARD[1] - 0.5
    index = (np.abs(down) > 0.5 - Tuning.index_band) & within(height / CARD[1], Tuning.index_height)
    central = (np.abs(across) < Tuning.centre_reach[0]) & (np.abs(down) < Tuning.centre_reach[1])
    central &= within(height / CARD[1], Tuning.centre_height)
    fits = np.flatnonzero(
        (index | central) & within(width / np.maximum(height, 1), Tuning.numeral_aspect) & (width >= _MIN_WIDTH)
    )
    tallest = fits[np.argsort(-height[fits], kind="stable")[: Tuning.max_candidates]]
    groups = {blob: [blob] for blob in sorted(tallest.tolist()) if blobs.stands_out(blob)}
    for blob, twin in _twins(blobs, list(groups)):
        groups[blob].append(twin)
    boxes, layers = blobs.boxes.tolist(), blobs.layers.tolist()
    candidates: list[Candidate] = []
    for blob, members in groups.items():
        # The last two letters of a word are no pair.
        if all(len(groups.get(member, ())) <= 2 for member in members):
            box = _around([boxes[member] for member in members])
            column = (2 * box[0] + box[2]) * 3 // (2 * CARD[0]) - 1
            place = (column, 1 if down[blob] > 0 else -1) if index[blob] else CENTRE
            candidate = Candidate(tuple(members), box, place, layers[blob])
            if (same := next((n for n, earlier in enumerate(candidates) if _same(candidate, earlier)), None)) is None:
                candidates.append(candidate)
            elif candidates[same].layer != candidate.layer:
                candidates[same] = replace(candidates[same], levels=candidates[same].levels + 1)
    return candidates


def _same(one: Candidate, other: Candidate) -> bool:
    """Sharp print gives nearly the same blob at every level."""
    if one.place != other.place or one.layer * other.layer < 0:
        return False
    return all(abs(a - b) <= Tuning.same_box * one.box[3] for a, b in zip(one.box, other.box, strict=True))


def _twins(blobs: Blobs, chosen: list[int]) -> list[tuple[int, int]]:
    """Each chosen blob with every other that stands next to it as one digit does to another."""
    x, y, width, height = blobs.boxes.T
    own_x, own_y, own_width, own_height = blobs.boxes[chosen].T[..., None]
    shift = np.abs(x + width / 2 - own_x - own_width / 2)
    twins = (
        (blobs.layers == blobs.layers[chosen, None])
        & (shift > own_width / 2)
        & (width < Tuning.twin_width * own_height)
    )
    twins &= within((shift - (width + own_width) / 2) / own_height, Tuning.twin_gap)
    twins &= within(height / own_height, Tuning.twin_height)
    twins &= np.abs(y + height / 2 - own_y - own_height / 2) < Tuning.off_line * own_height
    return [(chosen[row], twin) for row, twin in np.argwhere(twins).tolist()]


def _around(boxes: list[list[int]]) -> Box:
    left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
    return left, top, max(box[0] + box[2] for box in boxes) - left, max(box[1] + box[3] for box in boxes) - top


def within(values: NDArray[np.float64], ends: tuple[float, float]) -> NDArray[np.bool_]:
    return (values >= ends[0]) & (values < ends[1])
