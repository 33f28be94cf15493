"""Whether something has changed between two frames, told from the pixels alone."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.flatten import flatten
from companion.vision.live.tuning import Tuning
from companion.vision.seen import Outline, Picture

Shades = NDArray[np.float32]
"""Grey levels as multiples of their mean, so that a change of exposure is no change."""

_SCENE_WIDTH = 96
_FINE_CARD = (56, 80)
_COARSE_CARD = (32, 44)
_COARSE_RIM = 2


class Stillness:
    """How long the tableau has lain still. A hand-held camera's tremor, and people beside the cards, do not count."""

    def __init__(self) -> None:
        self._anchor: Shades | None = None
        self._since = 0.0

    def seconds(self, picture: Picture, outlines: Sequence[Outline], time: float) -> float:
        height, width = picture.shape[:2]
        step = max(width // (4 * _SCENE_WIDTH), 1)
        size = (_SCENE_WIDTH, max(round(height * _SCENE_WIDTH / width), 1))
        scene = _shades(cv2.resize(picture[::step, ::step], size, interpolation=cv2.INTER_AREA))
        # Compared with the first still frame, not the last one, so that a slow hand shows too.
        if self._anchor is not None and self._anchor.shape == scene.shape:
            changed = _strays(self._anchor, scene, Tuning.scene_change)
            if outlines:
                corners = np.concatenate(outlines).clip(0) * _SCENE_WIDTH / width
                (left, top), (right, bottom) = corners.min(axis=0).astype(int), corners.max(axis=0).astype(int)
                changed = changed[top : bottom + 1, left : right + 1]
            if changed.sum() <= max(Tuning.moving_share * changed.size, Tuning.stray_pixels):
                return time - self._since
        self._anchor, self._since = scene, time
        return 0.0


def untouched(outline: Outline, before: Picture, now: Picture) -> bool:
    """Whether the very same card still lies exactly there, in full view."""
    if before.shape != now.shape:
        return False
    was, is_now = (_shades(flatten(picture, outline, _FINE_CARD, margin=3)) for picture in (before, now))
    return bool((cv2.blur(np.abs(was - is_now), (2, 2)) > Tuning.fine_change).sum() <= Tuning.stray_pixels)


def alike(before: Picture, outline_before: Outline, now: Picture, outline_now: Outline) -> bool:
    """Whether two outlines may hold the same card, although it or the camera has shifted."""
    inner = np.s_[_COARSE_RIM:-_COARSE_RIM, _COARSE_RIM:-_COARSE_RIM]
    was = _shades(flatten(before, outline_before, _COARSE_CARD)[inner])
    is_now = _shades(flatten(now, outline_now, _COARSE_CARD)[inner])
    return any(
        _strays(was, way, Tuning.coarse_change).sum() <= Tuning.stray_pixels
        for way in (is_now, is_now[::-1, ::-1].copy())
    )


def _shades(picture: cv2.typing.MatLike) -> Shades:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return grey / np.float32(max(float(grey.mean()), 1))


def _strays(one: Shades, other: Shades, change: float) -> NDArray[np.bool_]:
    """Where either has a shade that the other has nowhere within a pixel."""
    near = np.ones((3, 3), np.uint8)
    found = np.zeros(one.shape, np.bool_)
    for this, that in ((one, other), (other, one)):
        found |= (this > cv2.dilate(that, near) + change) | (this < cv2.erode(that, near) - change)
    return found
