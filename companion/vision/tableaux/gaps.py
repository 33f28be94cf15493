"""Whether the table itself shows where no card was found. Only then is a slot empty."""

from collections.abc import Sequence
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.flatten import flatten
from companion.vision.seen import Picture
from companion.vision.tableaux.table import CARD_HEIGHT, Place, Points, Table

# The place is looked at from above with its surroundings. Lengths are in card widths.
_PIXELS_PER_WIDTH = 32
_SURROUNDINGS = 1.75
_CARD_SHADOW = 0.09
_RIM = 0.4
_LEAST_IN_VIEW, _ALL_IN_VIEW = 0.3, 0.9
_CARD_IN_THE_WAY = 0.25
_LEAST_SAMPLES = 150
_MOST_SAMPLES = 600

# How far a bare place may differ from the table round the cards beside it. Colours are 8-bit BGR.
_LIGHT_CHANGE = 1.2
_FOREIGN_COLOUR = 0.17
_MOST_FOREIGN = 0.006
_MOST_SHIFT = 0.1
_MOST_ROUGHER = 1.7
_CLEARLY_DIFFERENT = 1.6
_BURNT_OUT, _MOST_BURNT_OUT = 250, 0.5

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
    cards = mask([card.place.corners(_CARD_SHADOW) for card in table.cards])
    if cards[mask([place.corners(-_CARD_SHADOW)])].mean() > _CARD_IN_THE_WAY:
        return Shows.CARD
    in_view = _in_view(picture, around, size)
    cut_off = in_view[slot].mean() < _ALL_IN_VIEW
    hidden = Shows.EDGE if cut_off else Shows.UNCLEAR
    if (in_view & ~cards)[slot].mean() < _LEAST_IN_VIEW:
        return hidden
    rim = mask([card.place.corners(_RIM) for card in table.cards]) & in_view & ~cards
    rim &= ~mask([other.corners(_CARD_SHADOW) for other in (place, *unknown)])
    if rim.sum() < _LEAST_SAMPLES:
        return hidden
    view = cv2.GaussianBlur(flatten(picture, around, size), (0, 0), 0.7).astype(np.float32)
    if (view[slot].min(axis=1) > _BURNT_OUT).mean() > _MOST_BURNT_OUT:
        return hidden  # Glare can wipe a card and a pale table alike.
    difference = _difference(view, slot & in_view & ~cards, rim)
    if difference < 1:
        return Shows.TABLE
    return Shows.SOMETHING if difference > _CLEARLY_DIFFERENT and not cut_off else hidden


def _in_view(picture: Picture, around: NDArray[np.float32], size: tuple[int, int]) -> _Mask:
    frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * np.array(size, np.float32)
    grid = np.mgrid[: size[1], : size[0]][::-1].transpose(1, 2, 0).astype(np.float32)
    pixels = cv2.perspectiveTransform(grid, cv2.getPerspectiveTransform(frame, around))
    return np.asarray(((pixels >= 0) & (pixels < picture.shape[1::-1])).all(axis=2))


def _difference(view: _Colours, slot: _Mask, rim: _Mask) -> float:
    """Below 1 if the slot has no colour that the table lacks, its colours in the same shares, and no more edges."""
    here, table = view[slot], view[rim]
    table = table[:: len(table) // _MOST_SAMPLES + 1]
    here = here * np.clip((table.mean() + 1) / (here.mean() + 1), 1 / _LIGHT_CHANGE, _LIGHT_CHANGE)
    scale = float(table.mean()) + 30
    apart = (here**2).sum(axis=1)[:, None] - 2 * here @ table.T + (table**2).sum(axis=1)
    # The fifth nearest, so that a crumb on the table does not vouch for ink.
    foreign = (np.partition(apart, 4, axis=1)[:, 4] > 3 * (_FOREIGN_COLOUR * scale) ** 2).mean()
    shares = np.linspace(5, 95, 10)
    shift = np.abs(np.percentile(here, shares, axis=0) - np.percentile(table, shares, axis=0)).mean(axis=0).max()
    edges = cv2.morphologyEx(view, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    rougher = np.percentile(edges[slot], 97) / (np.percentile(edges[rim], 90) + 0.04 * scale)
    return float(max(foreign / _MOST_FOREIGN, shift / scale / _MOST_SHIFT, rougher / _MOST_ROUGHER))
