"""Whether the table is bare apart from the known cards, so that the search can stop early."""

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.vision._outlines._pyramid import Pyramid, shading
from companion.vision._outlines._quads import Quads, grown, widths

_CARD_PIXELS = 12  # the least width of a card in the reduced picture
# In card widths.
_RIM = 0.04
_SURROUNDINGS = 2.2
_SPOT = 0.18
_STAIN = 0.7
# How many times the table's own grain it takes to stand out, and the least and most that this can mean in levels.
_SPOT_LIMITS = (6, 15, 36)
_STAIN_LIMITS = (4, 2.5, 6.5)
_SHADE_IGNORED = 0.8


def is_bare(pyramid: Pyramid, known: Quads) -> bool:
    """A face would leave a spot, even on a white table. A back would leave a stain of another hue."""
    width = float(widths(known).min())
    scale = 2.0 ** int(np.log2(width / _CARD_PIXELS))
    picture, known, width = pyramid.reduced(scale), known / np.float32(scale), width / scale
    free = np.ones(picture.shape[:2], np.uint8)
    for outline in grown(known, 1.5 + _RIM * widths(known)).astype(np.int32):
        cv2.fillConvexPoly(free, outline, (0,))
    table = cv2.copyTo(picture, free)
    usual = _blurred(table, _SURROUNDINGS * width) / (_blurred(free, _SURROUNDINGS * width)[..., None] + 1e-6)
    odd = cv2.copyTo(table - usual, free)
    if _stands_out(_blurred(odd, _SPOT * width), *_SPOT_LIMITS):
        return False
    # Grain and shade move the table's colour one way. What counts is a change across that way.
    shade = shading(np.array(cv2.mean(picture, free)[:3]))
    across = np.eye(3) - _SHADE_IGNORED * np.outer(shade, shade)
    return not _stands_out(cv2.transform(_blurred(odd, _STAIN * width), across), *_STAIN_LIMITS)


def _blurred(values: MatLike, size: float) -> MatLike:
    return cv2.boxFilter(values, cv2.CV_32F, (round(size), round(size)))


def _stands_out(values: MatLike, times: float, least: float, most: float) -> bool:
    grain = cv2.norm(values) / values.size**0.5
    return bool(cv2.norm(values, cv2.NORM_INF) > min(max(times * grain, least), most))
