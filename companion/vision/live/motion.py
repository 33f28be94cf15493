"""Following the table from one frame to a later one, for as long as only the camera moves."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.flatten import card_width
from companion.vision.seen import Outline, Picture

_WIDTH = 480
_POINTS = 80
_FEWEST_POINTS = 8
_SLIP = 0.7
"""Pixels of the reduced picture by which a point may miss the common motion."""
_SURROUNDINGS = 1.8
"""In card widths. A card that is added to the tableau lands within them."""
_CHANGE = 36
_STRAY_PIXELS = 6


class Landmarks:
    def __init__(self, picture: Picture, outlines: Sequence[Outline]) -> None:
        self._shape = picture.shape
        self._grey = _reduced(picture)
        self._scale = np.divide(self._grey.shape[::-1], picture.shape[1::-1])
        self._corners = (np.concatenate(outlines) + 0.5) * self._scale - 0.5
        reach = _SURROUNDINGS * max(map(card_width, outlines)) * self._scale[0]
        self._around = self._box(reach)
        self._points = cv2.goodFeaturesToTrack(self._grey, _POINTS, 0.05, 6, mask=self._box(3))
        near = np.ones((3, 3), np.uint8)
        self._lightest = cv2.dilate(self._grey, near).astype(np.int16) + _CHANGE
        self._darkest = cv2.erode(self._grey, near).astype(np.int16) - _CHANGE

    def _box(self, margin: float) -> cv2.typing.MatLike:
        box = np.zeros_like(self._grey)
        left, top = (self._corners.min(axis=0) - margin).clip(0).astype(int)
        right, bottom = (self._corners.max(axis=0) + margin).clip(0).astype(int)
        box[top : bottom + 1, left : right + 1] = 1
        return box

    def follow(self, picture: Picture) -> list[Outline] | None:
        """The same outlines in a later picture, or None if anything on or near the cards has changed."""
        if picture.shape != self._shape or self._points is None:
            return None
        grey = _reduced(picture)
        moved, status, _ = cv2.calcOpticalFlowPyrLK(self._grey, grey, self._points, self._points.copy())
        found = status.ravel() == 1
        if found.sum() < _FEWEST_POINTS:
            return None
        motion, _ = cv2.findHomography(self._points[found], moved[found], cv2.RANSAC, _SLIP)
        if motion is None:
            return None
        size, backwards = grey.shape[::-1], cv2.WARP_INVERSE_MAP
        aligned = cv2.warpPerspective(grey, motion, size, flags=backwards | cv2.INTER_LINEAR)
        in_view = cv2.warpPerspective(np.full_like(grey, 255), motion, size, flags=backwards | cv2.INTER_LINEAR) == 255
        strays = ((aligned > self._lightest) | (aligned < self._darkest)) & in_view & (self._around > 0)
        corners = cv2.perspectiveTransform(self._corners[None], motion)[0]
        crossed_the_edge = (_outside(corners, size) != _outside(self._corners, size)).any()
        if crossed_the_edge or strays.sum() > _STRAY_PIXELS:
            return None
        return list(((corners + 0.5) / self._scale - 0.5).astype(np.float32).reshape(-1, 4, 2))


def _outside(corners: cv2.typing.MatLike, size: Sequence[int]) -> cv2.typing.MatLike:
    return np.asarray((corners < 0) | (corners > np.asarray(size)))


def _reduced(picture: Picture) -> cv2.typing.MatLike:
    height = max(round(picture.shape[0] * _WIDTH / picture.shape[1]), 1)
    # Bilinear to twice the size and then averaged: far quicker than averaging every pixel of the frame.
    double = cv2.cvtColor(cv2.resize(picture, (2 * _WIDTH, 2 * height)), cv2.COLOR_BGR2GRAY)
    return cv2.resize(double, (_WIDTH, height), interpolation=cv2.INTER_AREA)
