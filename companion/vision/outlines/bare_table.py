"""Whether the table is bare apart from the known cards, so that the search can stop early."""

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.vision.outlines.pyramid import Pyramid, shading
from companion.vision.outlines.quads import Quads, grown, widths
from companion.vision.outlines.tuning import Tuning

_CARD_PIXELS = 12  # the least width of a card in the reduced picture


def is_bare(pyramid: Pyramid, known: Quads) -> bool:
    """A face would leave a spot, even on a white table. A back would leave a stain of another hue."""
    width = float(widths(known).min())
    scale = 2.0 ** int(np.log2(width / _CARD_PIXELS))
    picture, known, width = pyramid.reduced(scale), known / np.float32(scale), width / scale
    free = np.ones(picture.shape[:2], np.uint8)
    for outline in grown(known, 1.5 + Tuning.shadow_rim * widths(known)).astype(np.int32):
        cv2.fillConvexPoly(free, outline, (0,))
    table = cv2.copyTo(picture, free)
    usual = _blurred(table, Tuning.surroundings * width) / (
        _blurred(free, Tuning.surroundings * width)[..., None] + 1e-6
    )
    odd = cv2.copyTo(table - usual, free)
    spots = _blurred(odd, Tuning.spot * width)
    grain = cv2.norm(spots) / spots.size**0.5
    colour = np.array(cv2.mean(picture, free)[:3])
    # The darker the table, the more another card would stand out from it, so the bolder its grain may be.
    plainest = max(Tuning.plainest_spot, Tuning.spot_of_a_card * (cv2.mean(picture, 1 - free)[:3] - colour).max())
    if cv2.norm(spots, cv2.NORM_INF) > min(max(Tuning.times_the_grain * grain, Tuning.faintest_spot), plainest):
        return False
    # Grain and shade move the table's colour one way. What counts is a change across that way.
    shade = shading(colour)
    across = np.eye(3) - Tuning.shade_ignored * np.outer(shade, shade)
    return cv2.norm(cv2.transform(_blurred(odd, Tuning.stain * width), across), cv2.NORM_INF) < Tuning.faintest_stain


def _blurred(values: MatLike, size: float) -> MatLike:
    return cv2.boxFilter(values, cv2.CV_32F, (round(size), round(size)))
