"""Digits and letters that read from across a table, drawn with half blocks."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from companion.tui.widgets.font import GLYPHS, pixels_of

_BLOCKS = {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄", (".", "."): " "}


@lru_cache(maxsize=128)
def big_letters(text: str, width: int, height: int, largest: int = 99) -> list[str]:
    """The largest lettering that fits in so many cells. Empty if none fits, or the font lacks a sign."""
    pixels = [f"#.{row}" for row in GLYPHS["0"]] if text == "10" else pixels_of(text[:width])  # As narrow as a card's.
    if pixels and len(pixels[0]) > width:
        pixels = pixels_of(text[:width], narrow=True)
    scale = min(width // len(pixels[0]), height * 2 // len(pixels), largest) if pixels else 0
    return enlarged(pixels, scale) if scale > 0 else []


def enlarged(pixels: Sequence[str], scale: int) -> list[str]:
    """Rows of # and . as half blocks."""
    return _cells(_stretched(pixels, [scale] * len(pixels[0]), [scale] * len(pixels)))


def big_number(number: int, width: int, rows: int) -> list[str]:
    """Scoreboard digits so many rows tall, a little condensed if they must be. Empty if they cannot fit."""
    stroke, upper, odd = _strokes(rows)
    heights = [stroke, upper, stroke, upper + odd, stroke]
    for upright, hollow in _breadths(rows):
        digits = [_digit(digit, upright, hollow, heights) for digit in str(number)]
        if number == 10:  # Here a plain bar is a 1 too, and leaves room for the 0.
            digits[0] = ["#" * upright] * sum(heights)
        pixels = [("." * (upright // 2 + 1)).join(row) for row in zip(*digits, strict=True)]
        if len(pixels[0]) <= width:
            return _cells(pixels)
    return []


def ten_width(width: int, rows: int) -> int:
    """How wide `big_number` would draw a 10, without the cost of drawing it. 0 if it cannot fit."""
    widths = (3 * upright + upright // 2 + 1 + hollow for upright, hollow in _breadths(rows))
    return next((wide for wide in widths if wide <= width), 0)


def _strokes(rows: int) -> tuple[int, int, int]:
    stroke = max((rows + 1) // 3, 1)
    return stroke, *divmod(2 * rows - 3 * stroke, 2)


@lru_cache(maxsize=32)
def _breadths(rows: int) -> list[tuple[int, int]]:
    """Of an upright and of the hollow between two, the widest first."""
    stroke, upper, _ = _strokes(rows)
    uprights = (stroke, stroke - 1) if stroke > 1 else (stroke,)
    return [(upright, hollow) for upright in uprights for hollow in range(upper + 1, upright, -1)]


def _digit(digit: str, upright: int, hollow: int, heights: Sequence[int]) -> list[str]:
    pixels = _stretched(GLYPHS[digit], [upright, upright if digit == "1" else hollow, upright], heights)
    if digit in "147" or upright == 1:
        return pixels
    top, *middle, bottom = pixels
    return [f".{top[1:-1]}.", *middle, f".{bottom[1:-1]}."]


def _stretched(pixels: Sequence[str], widths: Sequence[int], heights: Sequence[int]) -> list[str]:
    wide = ["".join(pixel * times for pixel, times in zip(row, widths, strict=True)) for row in pixels]
    return [row for row, times in zip(wide, heights, strict=True) for _ in range(times)]


def _cells(pixels: Sequence[str]) -> list[str]:
    pairs = zip_longest(pixels[::2], pixels[1::2], fillvalue="." * len(pixels[0]))
    return ["".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True)) for upper, lower in pairs]


class BigText(Widget):
    """A headline as large as its box allows, or in bold where big letters cannot show it."""

    DEFAULT_CSS = """
    BigText { height: 3; content-align: center middle; text-align: center; text-style: bold; }
    """

    text = reactive("")

    def __init__(self, text: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(BigText.text, text)

    def render(self) -> Content:
        # Spaces would be trimmed from the ends of centred lines.
        return Content("\n".join(big_letters(self.text, *self.size)).replace(" ", "\u00a0") or self.text)
