"""A flattened card, and its ink apart from its paper and the light."""

from enum import Enum, auto
from functools import cached_property
from typing import cast

import cv2
import numpy as np

from companion.vision.faces.matching import Floats, Ink
from companion.vision.faces.standard.tuning import Tuning
from companion.vision.flatten import card_width, flatten
from companion.vision.seen import Outline, Picture

WIDTH, HEIGHT = 160, 224
MARGIN = 4
"""Table kept round the card, in case the outline cuts into an index."""
SHRINK = 4
"""How much smaller the view is in which pips and pictures are matched."""

_CORNER_WIDTH, _CORNER_HEIGHT = 64, 84
_RIM = 8
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_INDEX_END = 60, 40
_SLIP = 6  # how far a poor outline may move one index against the other
_WIDER_THAN_A_STROKE = np.ones((2 * _RIM + 1, 2 * _RIM + 1), np.uint8)
_WIDER_THAN_A_PIP = np.ones((13, 13), np.uint8)
_LONGER_THAN_AN_INDEX = np.ones((55, 1), np.uint8), np.ones((1, 41), np.uint8)
# Every face has this many pixels of each in its small view.
_PAPER_PIXELS, _INK_PIXELS = 200, 12
_BLACK_LEVEL = 8
_INDEX_ZONE = np.s_[5:18, 5:16]


class Detail(Enum):
    """How much of its index the picture can show."""

    FINE = auto()
    COARSE = auto()
    """Small or blurred, so that some marks look like others."""
    TINY = auto()
    """A rank is about four pixels high."""


class FlatCard:
    """Each view is made when it is first needed. Most cards are read from the small one and a single corner."""

    def __init__(self, picture: Picture, outline: Outline, on_black: bool = False) -> None:
        self._picture, self._outline, self._on_black = picture, outline, on_black
        self._corners: dict[int, Ink] = {}

    def mirrored(self) -> "FlatCard":
        return FlatCard(self._picture, self._outline[[1, 0, 3, 2]], self._on_black)

    def negative(self) -> "FlatCard | None":
        """Dark ink on white, if this is pale ink on a black card."""
        levels = np.sort(_lightest(self._half)[MARGIN:-MARGIN:2, MARGIN:-MARGIN:2], axis=None)
        if levels[-_INK_PIXELS] < Tuning.min_ink_to_black * levels[len(levels) // 3]:
            return None
        return FlatCard(self._picture, self._outline, on_black=True)

    def _as_on_paper(self, pixels: Picture) -> Picture:
        return cast(Picture, cv2.cvtColor(255 - _lightest(pixels), cv2.COLOR_GRAY2BGR)) if self._on_black else pixels

    @cached_property
    def _half(self) -> Picture:
        return self._as_on_paper(flatten(self._picture, self._outline, (WIDTH // 2, HEIGHT // 2), rough=True))

    @cached_property
    def small_ink(self) -> Floats:
        """From 0 to 1, in whichever colour the ink is darkest against the paper near it."""
        small = cv2.resize(self._half, (WIDTH // SHRINK, HEIGHT // SHRINK))
        paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, _WIDER_THAN_A_PIP)
        blue, green, red = cv2.split(cv2.divide(small, paper, scale=255))
        return cast(Floats, 1 - np.minimum(np.minimum(blue, green), red).astype(np.float32) / 255)

    @cached_property
    def detail(self) -> Detail:
        if (width := card_width(self._outline)) < Tuning.small_card:
            return Detail.TINY if width < Tuning.tiny_card else Detail.COARSE
        ink = self.left_corner(0)[: _INDEX_END[0], : _INDEX_END[1]]
        steepest = cv2.minMaxLoc(cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, _NEIGHBOURS))[1]
        return Detail.COARSE if steepest < Tuning.blurred * cv2.minMaxLoc(ink)[1] else Detail.FINE

    @property
    def has_ink_on_paper(self) -> bool:
        """Unlike a bare table or a carpet."""
        paper, ink = np.sort(self.small_ink[2:-2, 2:-2], axis=None)[[_PAPER_PIXELS, -_INK_PIXELS]]
        return bool(ink >= max(Tuning.min_ink, Tuning.min_ink_to_paper * paper))

    @property
    def is_lopsided(self) -> bool:
        """Whether opposite corners are alike and neighbouring ones are not, as on a face of any kind of deck."""
        small = cv2.resize(self.ends[0], None, fx=1 / SHRINK, fy=1 / SHRINK, interpolation=cv2.INTER_AREA)
        small = np.log(cv2.GaussianBlur(small, (5, 5), 0) + np.float32(_BLACK_LEVEL))
        shapes = [small[::down, ::across][_INDEX_ZONE] for down, across in ((1, 1), (-1, -1), (1, -1), (-1, 1))]
        opposite = (shapes[0] - shapes[1]).std() + (shapes[2] - shapes[3]).std()
        neighbouring = (shapes[0] - shapes[2]).std() + (shapes[1] - shapes[3]).std()
        return bool(neighbouring > Tuning.lopsided * opposite + Tuning.even_print)

    @cached_property
    def ends(self) -> tuple[Ink, Ink]:
        """The card in grey, with each of its ends at the top. JPEG keeps grey sharper than any one colour."""
        grey = cv2.cvtColor(
            self._as_on_paper(flatten(self._picture, self._outline, (WIDTH, HEIGHT), MARGIN)), cv2.COLOR_BGR2GRAY
        )
        return cast(Ink, grey), cast(Ink, cv2.flip(grey, -1))

    def left_corner(self, end: int) -> Ink:
        """The ink of one of the two corners in which every deck has an index."""
        if end not in self._corners:
            outline = self._outline[[2, 3, 0, 1]] if end else self._outline
            pixels = self._as_on_paper(
                flatten(self._picture, outline, (WIDTH, HEIGHT), MARGIN, (_CORNER_WIDTH, _CORNER_HEIGHT))
            )
            self._corners[end] = _without_lines(ink_of(cast(Ink, cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY))))
        return self._corners[end]

    def blended_corner(self) -> Ink | None:
        """The mean of both left corners, if they are alike. Pixels and grain fall differently on each, and cancel."""
        one, other = (ink_of(end[: _CORNER_HEIGHT + _SLIP, : _CORNER_WIDTH + _SLIP]) for end in self.ends)
        other = np.pad(other, ((_SLIP, 0), (_SLIP, 0)))
        one = one[:_CORNER_HEIGHT, :_CORNER_WIDTH]
        bottom, right = _INDEX_END
        around = other[MARGIN : bottom + 2 * _SLIP, MARGIN : right + 2 * _SLIP]
        alike = cv2.matchTemplate(around, one[MARGIN:bottom, MARGIN:right], cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(alike)
        if best < Tuning.alike_corners:
            return None
        mean = cv2.addWeighted(one, 0.5, other[y : y + _CORNER_HEIGHT, x : x + _CORNER_WIDTH], 0.5, 0)
        # Lines stay in: blurred, a rank and its sign make one.
        return cast(Ink, cv2.GaussianBlur(mean, (0, 0), Tuning.blend_blur))

    @cached_property
    def right_corners(self) -> list[Ink]:
        return [_without_lines(ink_of(end[:_CORNER_HEIGHT, -_CORNER_WIDTH:])) for end in self.ends]


def _lightest(pixels: Picture) -> Ink:
    blue, green, red = cv2.split(pixels)
    return cast(Ink, np.maximum(np.maximum(blue, green), red))


def ink_of(grey: Ink) -> Ink:
    """How much darker than the paper beside it each thin stroke is."""
    # Repeating the rim makes a strip of table too wide to pass for a stroke.
    padded = cv2.copyMakeBorder(grey, _RIM, _RIM, _RIM, _RIM, cv2.BORDER_REPLICATE)
    paper = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, _WIDER_THAN_A_STROKE)[_RIM:-_RIM, _RIM:-_RIM]
    return cast(Ink, cv2.divide(cv2.subtract(paper, grey), paper, scale=255))


def _without_lines(ink: Ink) -> Ink:
    """Takes out a court's frame and the shadow of the card's edge."""
    upright, level = (cv2.morphologyEx(ink, cv2.MORPH_OPEN, line) for line in _LONGER_THAN_AN_INDEX)
    return cast(Ink, cv2.subtract(ink, cv2.max(upright, level)))
