"""From a card's outline to the card as seen from straight above."""

import math
from typing import cast

import cv2
import numpy as np

from companion.vision.seen import Outline, Picture

_UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
# Bilinear sampling skips pixels when it shrinks by more than this, and thin strokes would break up.
_MAX_SHRINK = 2
_MAX_OVERSAMPLING = 4


def card_width(outline: Outline) -> float:
    """The mean length of the short sides, in pixels."""
    first, second, third, fourth = outline.tolist()
    return (math.dist(first, second) + math.dist(third, fourth)) / 2


def flatten(
    picture: Picture,
    outline: Outline,
    size: tuple[int, int],
    margin: int = 0,
    part: tuple[int, int] | None = None,
    rough: bool = False,
) -> Picture:
    """The card as `size` (width, height) pixels, with `margin` more pixels of table on every side.

    The outline's first corner goes to the top left, so the card is upright or upside down.
    With `part`, only so many pixels from the top left are made. A `rough` view may lose thin strokes.
    """
    full = part or (size[0] + 2 * margin, size[1] + 2 * margin)
    factor = min(
        max(math.ceil(card_width(outline) / size[0] / _MAX_SHRINK / (2 if rough else 1)), 1), _MAX_OVERSAMPLING
    )
    # A pixel's centre lies half a pixel inside the card's edge.
    target = (_UNIT_SQUARE * size + margin) * factor - 0.5
    matrix = cv2.getPerspectiveTransform(target.astype(np.float32), outline.astype(np.float32))
    flat = cv2.warpPerspective(
        picture,
        matrix,
        (full[0] * factor, full[1] * factor),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cast(Picture, flat if factor == 1 else cv2.resize(flat, full, interpolation=cv2.INTER_AREA))
