"""A flattened card, and its ink apart from its paper and the light."""

from functools import cached_property
from typing import cast

import cv2
import numpy as np

from companion.vision._flatten import flatten
from companion.vision._seen import Outline, Picture
from companion.vision._standard._tiles import Floats, Ink

WIDTH, HEIGHT = 160, 224
MARGIN = 4
"""Table kept round the card, in case the outline cuts into an index."""
SHRINK = 4
"""How much smaller the view is in which pips and pictures are matched."""

_CORNER_WIDTH, _CORNER_HEIGHT = 64, 84
_WIDER_THAN_A_STROKE = np.ones((17, 17), np.uint8)
_WIDER_THAN_A_PIP = np.ones((13, 13), np.uint8)
_LONGER_THAN_AN_INDEX = np.ones((55, 1), np.uint8), np.ones((1, 41), np.uint8)


class FlatCard:
    def __init__(self, pixels: Picture) -> None:
        self.pixels = pixels

    @classmethod
    def cut(cls, picture: Picture, outline: Outline) -> "FlatCard":
        return cls(flatten(picture, outline, (WIDTH, HEIGHT), MARGIN))

    def mirrored(self) -> "FlatCard":
        return FlatCard(cast(Picture, cv2.flip(self.pixels, 1)))

    @cached_property
    def grey(self) -> Ink:
        return cast(Ink, cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY))

    @cached_property
    def small(self) -> Picture:
        face = self.pixels[MARGIN:-MARGIN, MARGIN:-MARGIN]
        return cast(Picture, cv2.resize(face, (WIDTH // SHRINK, HEIGHT // SHRINK), interpolation=cv2.INTER_AREA))

    @cached_property
    def small_ink(self) -> Floats:
        """From 0 to 1, in whichever colour the ink is darkest against the paper near it."""
        paper = cv2.morphologyEx(self.small, cv2.MORPH_CLOSE, _WIDER_THAN_A_PIP)
        blue, green, red = cv2.split(cv2.divide(self.small, paper, scale=255))
        return 1 - np.minimum(np.minimum(blue, green), red).astype(np.float32) / 255

    def corner_ink(self, turned: bool, right: bool = False) -> Ink:
        """A top corner of the card, upright or turned half round, without frame lines and the card's edge."""
        grey = self.grey[::-1, ::-1] if turned else self.grey
        corner = grey[:_CORNER_HEIGHT, -_CORNER_WIDTH:] if right else grey[:_CORNER_HEIGHT, :_CORNER_WIDTH]
        # Repeating the rim makes a strip of table too wide to pass for a stroke.
        padded = cv2.copyMakeBorder(corner, 8, 8, 8, 8, cv2.BORDER_REPLICATE)
        paper = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, _WIDER_THAN_A_STROKE)[8:-8, 8:-8]
        ink = cv2.divide(cv2.subtract(paper, corner), paper, scale=255)
        upright, level = (cv2.morphologyEx(ink, cv2.MORPH_OPEN, line) for line in _LONGER_THAN_AN_INDEX)
        return cast(Ink, cv2.subtract(ink, cv2.max(upright, level)))
