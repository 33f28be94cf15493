"""Whether the table itself shows where no card was found. Only then is a slot empty."""

from collections.abc import Sequence
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.flatten import flatten
from companion.vision.seen import Picture
from companion.vision.tableaux.table import CARD_HEIGHT, Place, Points, Table
from companion.vision.tableaux.tuning import Tuning

# The place is looked at from above with its surroundings. Lengths are in card widths.
_PIXELS_PER_WIDTH = 32
_SURROUNDINGS = 1.75

_BURNT_OUT = 250

_Mask = NDArray[np.bool_]
_Colours = NDArray[np.float32]


class Shows(Enum):
    TABLE = auto()
    CARD = auto()
    """A card that was found, and that the fit had no use for."""
    SOMETHING = auto()
    UNCLEAR = auto()
    """Nearly the table, as a bold pattern often is."""
    EDGE = auto()
    """The place is cut off by the picture's edge."""


def what_shows(picture: Picture, table: Table, place: Place, unknown: Sequence[Place] = ()) -> Shows:
    """`unknown` are other places where a card may have been missed, so which are no sample of the table."""
    size = (
        round((1 + 2 * _SURROUNDINGS) * _PIXELS_PER_WIDTH),
        round((CARD_HEIGHT + 2 * _SURROUNDINGS) * _PIXELS_PER_WIDTH),
    )
    around = table.plane.in_picture(place.corners(_SURROUNDINGS))

    def mask(shapes: Sequence[Points]) -> _Mask:
        canvas = np.zeros(size[::-1], np.uint8)
        for corners in shapes:
            points = (corners - place.centre) / place.across * _PIXELS_PER_WIDTH + complex(*size) / 2
            cv2.fillConvexPoly(canvas, np.column_stack([points.real, points.imag]).round().astype(np.int32), (1,))
        return canvas > 0

    slot = mask([place.corners()])
    cards = mask([card.place.corners(Tuning.card_shadow) for card in table.cards])
    if cards[mask([place.corners(-Tuning.card_shadow)])].mean() > Tuning.card_in_the_way:
        return Shows.CARD
    in_view = _in_view(picture, around, size)
    cut_off = in_view[slot].mean() < Tuning.all_in_view
    hidden = Shows.EDGE if cut_off else Shows.UNCLEAR
    if (in_view & ~cards)[slot].mean() < Tuning.least_in_view:
        return hidden
    rim = mask([card.place.corners(Tuning.table_sample) for card in table.cards]) & in_view & ~cards
    rim &= ~mask([other.corners(Tuning.card_shadow) for other in (place, *unknown)])
    if rim.sum() < Tuning.least_samples:
        return hidden
    view = cv2.GaussianBlur(flatten(picture, around, size), (0, 0), 0.7).astype(np.float32)
    if (view[slot].min(axis=1) > _BURNT_OUT).mean() > Tuning.most_burnt_out:
        return hidden  # Glare can wipe a card and a pale table alike.
    difference = _difference(view, slot & in_view & ~cards, rim)
    if difference < 1:
        return Shows.TABLE
    return Shows.SOMETHING if difference > Tuning.clearly_different and not cut_off else hidden


def _in_view(picture: Picture, around: NDArray[np.float32], size: tuple[int, int]) -> _Mask:
    frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * np.array(size, np.float32)
    grid = np.mgrid[: size[1], : size[0]][::-1].transpose(1, 2, 0).astype(np.float32)
    pixels = cv2.perspectiveTransform(grid, cv2.getPerspectiveTransform(frame, around))
    return np.asarray(((pixels >= 0) & (pixels < picture.shape[1::-1])).all(axis=2))


def _difference(view: _Colours, slot: _Mask, rim: _Mask) -> float:
    """Below 1 if the slot has no colour that the table lacks, its colours in the same shares, and no more edges."""
    here, table = view[slot], view[rim]
    table = table[:: len(table) // Tuning.most_samples + 1]
    here = here * np.clip((table.mean() + 1) / (here.mean() + 1), 1 / Tuning.light_change, Tuning.light_change)
    scale = float(table.mean()) + 30
    apart = (here**2).sum(axis=1)[:, None] - 2 * here @ table.T + (table**2).sum(axis=1)
    # A colour must occur five times in the sample of the table, so that one dark crumb cannot excuse ink.
    foreign = (np.partition(apart, 4, axis=1)[:, 4] > 3 * (Tuning.foreign_colour * scale) ** 2).mean()
    shares = np.linspace(5, 95, 10)
    shift = np.abs(np.percentile(here, shares, axis=0) - np.percentile(table, shares, axis=0)).mean(axis=0).max()
    edges = cv2.morphologyEx(view, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    rougher = np.percentile(edges[slot], 97) / (np.percentile(edges[rim], 90) + 0.04 * scale)
    return float(max(foreign / Tuning.most_foreign, shift / scale / Tuning.most_shift, rougher / Tuning.most_rougher))
