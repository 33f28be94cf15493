"""What moves in front of a camera, and how the camera itself has moved. It works on a small copy of each frame."""

from typing import cast

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.vision.seen import Outline, Picture
from companion.vision.whole_table.overhead import Matrix, mapped
from companion.vision.whole_table.tuning import Tuning

_LEVELS = 150
"""Grey levels to a unit of log brightness."""
_LOG = (_LEVELS * np.log1p(np.arange(256) / 70)).round().astype(np.uint8)
_NEAR = np.ones((3, 3), np.uint8)
_LONG_AGO = -1e6
_FEWEST_POINTS = 12
_RECOGNISE_SECONDS = 1.0


class Motion:
    """Frames are lined up with the first, so that a knock or a trembling hand does not count as movement."""

    def __init__(self, picture: Picture, time: float) -> None:
        self.shape = picture.shape
        self.now = self._seen = self._before = self._no_arms = _small(picture)
        """`_seen` is each part as it was when it was last read."""
        height, width = self.now.shape[:2]
        self._to_small = np.diag([width / picture.shape[1], height / picture.shape[0], 1])
        self._to_first: Matrix = np.eye(3)
        self._moved_at = np.full((height, width), time, np.float64)
        self._changed: MatLike = np.zeros((height, width), np.uint8)
        self._arms = np.zeros((height, width), np.uint8)
        self._points: MatLike | None = None
        self._time, self._recognised_at = time, _LONG_AGO

    def see(self, picture: Picture, time: float, faces: Outline) -> Matrix | None:
        """Returns how the picture's pixels have moved since the last frame, if the camera has.

        `faces` are the outlines of the face-up cards. On a plain table, only they show that it has.
        """
        small, was = _small(picture), self._to_first
        self.now, self._time = self._lined_up(small, was), time
        moving = _differs(self._before, self.now)
        if cv2.countNonZero(moving):
            self._changed = _differs(self._seen, self.now)
            if self._take(small, self._slip(), 0.5 if self.upheaval else 1):
                moving = _differs(self._before, self.now)
            self._moved_at[cv2.dilate(moving, _NEAR) > 0] = time
            self._before = self.now
        if time - self._recognised_at >= _RECOGNISE_SECONDS and self._may_have_jumped(moving, faces):
            self._recognised_at = time
            if self._take(small, self._recognised(small), 0.5):
                self._before = self.now
        if self._to_first is was:
            return None
        return cast(Matrix, np.linalg.inv(self._to_first @ self._to_small) @ was @ self._to_small)

    @property
    def upheaval(self) -> bool:
        """Whether much of the picture has changed, out to its edges, which a sweep of the cards leaves alone."""
        blocks = cv2.resize(self._changed, (24, 14), interpolation=cv2.INTER_AREA) > 25
        edges = np.concatenate([blocks[0], blocks[-1], blocks[:, 0], blocks[:, -1]])
        return bool(min(blocks.mean(), edges.mean()) > Tuning.upheaval)

    @property
    def far_moved(self) -> bool:
        height, width = self.now.shape[:2]
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (width, height)
        return bool(np.abs(mapped(corners, self._to_first) - corners).max() > Tuning.far_moved * width)

    @property
    def calm(self) -> bool:
        """Nothing moves, or no more than a few fingers."""
        return bool((self._moved_at[::4, ::4] > self._time - Tuning.settle_seconds).mean() < 0.02)

    def moved_at(self, outlines: Outline) -> NDArray[np.float64]:
        """When something last moved over each of them."""
        return cast(NDArray[np.float64], self._at(self._moved_at, outlines).max(axis=1))

    def is_touched(self, outlines: Outline) -> bool:
        return bool(self._at(self._arms, outlines).any())

    def take_changes(self, card_width: float) -> list[Outline]:
        """The boxes round what has changed and come to rest since it was last asked for."""
        if not cv2.countNonZero(self._changed):
            return []
        width = card_width * self._to_small[0, 0]
        near = np.ones((max(round(width / 2), 3),) * 2, np.uint8)
        busy = cv2.dilate((self._moved_at > self._time - Tuning.settle_seconds).astype(np.uint8), near)
        settled = cv2.bitwise_and(self._changed, self._changed, mask=1 - busy)
        if not cv2.countNonZero(settled):
            return []
        self._find_arms(busy)
        around = cv2.dilate(settled, near)
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(around)
        areas = np.bincount(labels[settled > 0], minlength=len(boxes))
        self._seen = cv2.copyTo(self.now, cv2.bitwise_and(around, 1 - busy), self._seen.copy())
        self._changed, self._points = cv2.subtract(self._changed, settled), None
        back = np.linalg.inv(self._to_first @ self._to_small)
        return [
            mapped([[x, y], [x + w, y], [x + w, y + h], [x, y + h]], back)
            for x, y, w, h, _ in boxes[areas > Tuning.least_change * 1.4 * width**2].tolist()
        ]

    def restart(self, picture: Picture) -> None:
        """All of this frame has been read, and later ones are lined up with it."""

        def as_now(values: MatLike) -> MatLike:
            size, flags = values.shape[1::-1], cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
            return cv2.warpPerspective(values, self._to_first, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)

        self.now = self._seen = self._before = _small(picture)
        self._no_arms = self.now if self.upheaval else as_now(self._no_arms)
        self._moved_at = np.asarray(as_now(self._moved_at), np.float64)
        self._to_first, self._points, self._changed = np.eye(3), None, np.zeros_like(self._changed)
        self._find_arms(np.zeros_like(self._arms))

    def _find_arms(self, busy: MatLike) -> None:
        """An arm is a change that reaches in from the picture's edge. Any other that has come to rest is the table."""
        count, labels = cv2.connectedComponents(cv2.dilate(_differs(self._no_arms, self.now), _NEAR))
        parts = np.asarray(labels, np.int32)
        is_arm = np.zeros(count, np.uint8)
        is_arm[np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])] = 1
        is_arm[0] = 0
        self._arms = is_arm[parts] & (self._moved_at > self._time - Tuning.arm_seconds)
        self._no_arms = cv2.copyTo(self.now, 1 - cv2.bitwise_or(self._arms, busy), self._no_arms.copy())

    def _may_have_jumped(self, moving: MatLike, faces: Outline) -> bool:
        if np.count_nonzero(moving) > 0.02 * moving.size or not cv2.countNonZero(self._changed):
            return False
        return self.upheaval or (len(faces) > 1 and bool(self._at(self._changed, faces).any(axis=1).all()))

    def _at(self, values: MatLike, outlines: Outline) -> NDArray[np.float64]:
        """At some points all over each outline."""
        spots = mapped(_SPREAD @ outlines.reshape(-1, 4, 2), self._to_first @ self._to_small).astype(int)
        x, y = np.moveaxis(spots.clip(0, np.array(self.now.shape[1::-1]) - 1), 2, 0)
        return np.asarray(values[y, x], np.float64)

    def _lined_up(self, small: MatLike, to_first: Matrix) -> MatLike:
        """What has left the picture counts as unchanged."""
        if np.array_equal(to_first, np.eye(3)):
            return small
        return cv2.warpPerspective(
            small, to_first, small.shape[1::-1], self._seen.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )

    def _take(self, small: MatLike, to_first: Matrix | None, most_left: float) -> bool:
        """A motion of the camera is believed only if it explains much of what has changed."""
        if to_first is None:
            return False
        now = self._lined_up(small, to_first)
        changed = _differs(self._seen, now)
        if cv2.norm(self._seen, now, cv2.NORM_L1) >= cv2.norm(self._seen, self.now, cv2.NORM_L1):
            return False
        if cv2.countNonZero(changed) > most_left * cv2.countNonZero(self._changed):
            return False
        self.now, self._to_first, self._changed = now, to_first, changed
        return True

    def _slip(self) -> Matrix | None:
        """A small motion, from where the corners in the picture have gone."""
        before = _grey(self._seen)
        if self._points is None:
            self._points = cv2.goodFeaturesToTrack(before, 100, 0.03, 10)
        if self._points is None or len(self._points) < _FEWEST_POINTS:
            return None
        now = _grey(self.now)
        now = cv2.add(now, round(float(np.median(before[::8, ::8].astype(int) - now[::8, ::8]))))
        moved, found, _ = cv2.calcOpticalFlowPyrLK(before, now, self._points, self._points.copy(), winSize=(15, 15))
        # Cards that are pushed together move too, but then the other corners stay.
        if np.percentile(np.linalg.norm(moved - self._points, axis=2), 25) < 0.12:
            return None
        kept = found.ravel() == 1
        slip = _agreed(moved[kept], self._points[kept], 0.8, len(self._points) // 2)
        return None if slip is None else slip @ self._to_first

    def _recognised(self, small: MatLike) -> Matrix | None:
        """Any motion, from features that are found again."""
        orb = cv2.ORB.create(1200, edgeThreshold=15, patchSize=21, fastThreshold=6)
        (old, old_looks), (new, new_looks) = (
            orb.detectAndCompute(cv2.resize(_grey(frame), None, fx=2, fy=2), None) for frame in (self._seen, small)
        )
        if min(len(old), len(new)) < _FEWEST_POINTS:
            return None
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(new_looks, old_looks, 2)
        matches = [best for best, second in pairs if best.distance < 0.85 * second.distance]
        here = np.array([new[match.queryIdx].pt for match in matches], np.float32) / 2
        there = np.array([old[match.trainIdx].pt for match in matches], np.float32) / 2
        return _agreed(here, there, 1.5, 2 * _FEWEST_POINTS)


_SPREAD = np.array(
    [
        [(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v]
        for u in np.linspace(0.1, 0.9, 5)
        for v in np.linspace(0.08, 0.92, 7)
    ]
)


def _agreed(here: MatLike, there: MatLike, slack: float, least: int) -> Matrix | None:
    if len(here) < max(least, _FEWEST_POINTS):
        return None
    matrix, agreeing = cv2.findHomography(here, there, cv2.RANSAC, slack)
    if matrix is None or agreeing.sum() < max(least, _FEWEST_POINTS) or not 0.2 < np.linalg.det(matrix) < 5:
        return None
    return np.asarray(matrix, np.float64)


def _small(picture: Picture) -> MatLike:
    """In log brightness, so that more light only adds."""
    height = max(round(picture.shape[0] * Tuning.small_width / picture.shape[1]), 16)
    # Bilinear to twice the size and then averaged: far quicker than averaging every pixel of the frame.
    double = cv2.resize(picture, (2 * Tuning.small_width, 2 * min(height, 2 * Tuning.small_width)))
    return cv2.LUT(cv2.resize(double, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), _LOG)


def _grey(small: MatLike) -> MatLike:
    return cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)


def _differs(one: MatLike, other: MatLike) -> MatLike:
    """255 where either has a colour that the other has nowhere within a pixel, in whatever light."""
    shift = cv2.addWeighted(one[4::8, 4::8], 1, other[4::8, 4::8], -1, 128)
    light = cv2.medianBlur(cv2.resize(cv2.medianBlur(shift, 5), None, fx=0.5, fy=0.5), 9)
    other = cv2.addWeighted(other, 1, cv2.resize(light, one.shape[1::-1]), 1, -128)
    beyond = [cv2.subtract(a, cv2.dilate(b, _NEAR)) for a, b in ((one, other), (other, one))]
    beyond += [cv2.subtract(cv2.erode(b, _NEAR), a) for a, b in ((one, other), (other, one))]
    most = cv2.max(cv2.max(beyond[0], beyond[1]), cv2.max(beyond[2], beyond[3]))
    differs = cv2.bitwise_not(cv2.inRange(most, np.zeros(3), np.full(3, _LEVELS * Tuning.change)))
    # A pixel or two alone are noise.
    return cv2.bitwise_and(differs, cv2.threshold(cv2.blur(differs, (3, 3)), 70, 255, cv2.THRESH_BINARY)[1])
