"""Whether the table is bare apart from the known cards, so that the search can stop early."""

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.vision.outlines.pyramid import Pyramid, shading
from companion.vision.outlines.quads import Quads, grown, widths

_CARD_PIXELS = 12  # the least width of a card in the reduced picture
# In card widths.
_RIM = 0.04
_SURROUNDINGS = 2.2
_SPOT = 0.18
_STAIN = 0.7
# In lifted levels. A spot must stand out from the table's own grain, by at least and at most this much.
_TIMES_THE_GRAIN = 9
_FAINTEST_SPOT, _PLAINEST_SPOT = 20, 36
_FAINTEST_STAIN = 3.5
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
    spots = _blurred(odd, _SPOT * width)
    grain = cv2.norm(spots) / spots.size**0.5
    if cv2.norm(spots, cv2.NORM_INF) > min(max(_TIMES_THE_GRAIN * grain, _FAINTEST_SPOT), _PLAINEST_SPOT):
        return False
    # Grain and shade move the table's colour one way. What counts is a change across that way.
    shade = shading(np.array(cv2.mean(picture, free)[:3]))
    across = np.eye(3) - _SHADE_IGNORED * np.outer(shade, shade)
    return cv2.norm(cv2.transform(_blurred(odd, _STAIN * width), across), cv2.NORM_INF) < _FAINTEST_STAIN


def _blurred(values: MatLike, size: float) -> MatLike:
    return cv2.boxFilter(values, cv2.CV_32F, (round(size), round(size)))
