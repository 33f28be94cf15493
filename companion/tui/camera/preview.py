"""A colour picture in a terminal: two pixels to a cell, drawn with the upper half block."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as ThemeColour
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from companion.tui.few_colours import NearestColours
from companion.vision.seen import Outline, Picture

_MAX_CELLS = 3600
"""Drawing more than this in every frame would keep keys waiting."""
_SAMPLES_A_PIXEL = 3
_NOISE = 10
"""A pixel is redrawn only when it changes by more than this, so a still table costs almost nothing."""
_COLOUR_STEP = 8
_FRACTION_BITS = 4
_INSET = 2.0


@dataclass(frozen=True, eq=False)
class Mark:
    """A card's outline on the picture."""

    outline: Outline
    tone: str = "secondary"
    """The name of a theme colour."""
    label: str = ""
    """A few plain signs for the card's middle, so that nothing rests on colour. Where it is tight, only the last."""


@dataclass(frozen=True)
class _Label:
    column: int
    text: str
    style: Style


class Preview(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._picture: Picture | None = None
        self._marks: Sequence[Mark] = ()
        self._pixels: NDArray[np.int16] = np.zeros((0, 0, 3), np.int16)
        self._packed: list[list[int]] = []
        self._labels: dict[int, list[_Label]] = {}

    def show(self, picture: Picture | None, marks: Sequence[Mark]) -> None:
        if picture is not self._picture or marks is not self._marks:
            self._picture, self._marks = picture, marks
            self._redraw()

    def on_resize(self) -> None:
        self._redraw()

    def _redraw(self) -> None:
        if self._picture is None or not self.size.area:
            self._pixels = self._pixels[:0]
            self.refresh()
            return
        size = _fitted(self._picture, self.size.width, 2 * self.size.height)
        # Averaging every pixel of a 1080p frame would take ten times as long, and look the same.
        sampled = cv2.resize(self._picture, (size[0] * _SAMPLES_A_PIXEL, size[1] * _SAMPLES_A_PIXEL))
        labels: dict[int, list[_Label]] = {}
        for mark in self._marks:
            colour = _theme_colour(self.app.theme_variables[mark.tone])
            corners = mark.outline * np.divide(size, self._picture.shape[1::-1])
            _draw_outline(sampled, corners * _SAMPLES_A_PIXEL, colour)
            text = mark.label if len(mark.label) <= np.ptp(corners[:, 0]) - 2 else mark.label[-1:]
            x, y = corners.mean(axis=0)
            if text and 0 <= (column := round(x - len(text) / 2)) <= size[0] - len(text):
                labels.setdefault(int(y // 2), []).append(_Label(column, text, _label_style(colour)))
        self._update(cv2.resize(sampled, size, interpolation=cv2.INTER_AREA).astype(np.int16), labels)

    def _update(self, pixels: NDArray[np.int16], labels: dict[int, list[_Label]]) -> None:
        if pixels.shape != self._pixels.shape:
            self._pixels = pixels
            self.refresh()
        changed = np.abs(pixels - self._pixels).max(axis=2) > _NOISE
        self._pixels[changed] = pixels[changed]
        self._packed = (self._pixels // _COLOUR_STEP @ (1, 1 << 8, 1 << 16)).tolist()
        rows = {row // 2 for row in np.flatnonzero(changed.any(axis=1)).tolist()}
        rows |= {row for row in labels.keys() | self._labels.keys() if labels.get(row) != self._labels.get(row)}
        self._labels = labels
        if rows:
            self.refresh(Region(0, self._top + min(rows), self.size.width, max(rows) - min(rows) + 1))

    @property
    def _top(self) -> int:
        return (self.size.height - len(self._pixels) // 2) // 2

    def render_lines(self, crop: Region) -> list[Strip]:
        # The usual way adds borders, padding and filters to every cell, which doubles the cost of a frame.
        if self.app.no_color:
            return super().render_lines(crop)
        top, width, blank = self._top, self.size.width, self.rich_style
        strips = [self._strip(y - top, width, blank).crop(crop.x, crop.right) for y in crop.line_range]
        for nearest in (one for one in self.app.get_line_filters() if isinstance(one, NearestColours)):
            strips = [strip.apply_filter(nearest, self.background_colors[1]) for strip in strips]
        return strips

    def render_line(self, y: int) -> Strip:
        return self._strip(y - self._top, self.size.width, self.rich_style)

    def _strip(self, row: int, width: int, blank: Style) -> Strip:
        if not 0 <= row < len(self._pixels) // 2 or self._pixels.shape[1] > width:
            return Strip.blank(width, blank)
        cells = list(map(_cell, self._packed[2 * row], self._packed[2 * row + 1]))
        for label in self._labels.get(row, ()):
            cells[label.column : label.column + len(label.text)] = [Segment(sign, label.style) for sign in label.text]
        left = (width - len(cells)) // 2
        return Strip([Segment(" " * left, blank), *cells, Segment(" " * (width - left - len(cells)), blank)], width)


def _fitted(picture: Picture, most_columns: int, most_rows: int) -> tuple[int, int]:
    height, width = picture.shape[:2]
    scale = min(most_columns / width, most_rows / height, (2 * _MAX_CELLS / (width * height)) ** 0.5)
    return max(round(width * scale), 1), max(2 * round(height * scale / 2), 2)


def _draw_outline(sampled: cv2.typing.MatLike, corners: Outline, colour: ThemeColour) -> None:
    """Just inside the card's edge, so that neighbours' outlines do not run together."""
    inwards = corners.mean(axis=0) - corners
    inside = corners - 0.5 + inwards * (_INSET / np.linalg.norm(inwards, axis=1, keepdims=True).clip(_INSET))
    points = (inside * 2**_FRACTION_BITS).astype(np.int32)
    cv2.polylines(sampled, [points], True, (colour.b, colour.g, colour.r), 2, cv2.LINE_8, _FRACTION_BITS)


@lru_cache(maxsize=32)
def _label_style(colour: ThemeColour) -> Style:
    return Style(color="#000000", bgcolor=colour.rich_color, bold=True)


_theme_colour = lru_cache(maxsize=32)(ThemeColour.parse)


@lru_cache(maxsize=8192)
def _cell(upper: int, lower: int) -> Segment:
    return Segment("▀", Style.from_color(_colour(upper), _colour(lower)))


@lru_cache(maxsize=4096)
def _colour(packed: int) -> Color:
    return Color.from_rgb(*(part * _COLOUR_STEP + _COLOUR_STEP // 2 for part in packed.to_bytes(3)))
