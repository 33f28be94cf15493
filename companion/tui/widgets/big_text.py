"""Digits and letters that read from across a table, drawn with half blocks."""

import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

# Five rows of pixels for each sign.
_FONT = {
    sign: rows.split("/")
    for sign, rows in {
        "0": "###/#.#/#.#/#.#/###", "1": "##./.#./.#./.#./###",
        "2": "###/..#/###/#../###", "3": "###/..#/.##/..#/###",
        "4": "#.#/#.#/###/..#/..#", "5": "###/#../###/..#/###", "6": "###/#../###/#.#/###", "7": "###/..#/..#/..#/..#",
        "8": "###/#.#/###/#.#/###", "9": "###/#.#/###/..#/###",
        "A": ".##./#..#/####/#..#/#..#", "B": "###./#..#/###./#..#/###.", "C": ".###/#.../#.../#.../.###",
        "D": "###./#..#/#..#/#..#/###.", "E": "###/#../##./#../###", "F": "###/#../##./#../#..",
        "G": ".###/#.../#.##/#..#/.###", "H": "#..#/#..#/####/#..#/#..#", "I": "###/.#./.#./.#./###",
        "J": "...#/...#/...#/#..#/.##.", "K": "#..#/#.#./##../#.#./#..#", "L": "#../#../#../#../###",
        "M": "#...#/##.##/#.#.#/#...#/#...#", "N": "#..#/##.#/#.##/#..#/#..#", "O": ".##./#..#/#..#/#..#/.##.",
        "P": "###./#..#/###./#.../#...", "Q": ".##./#..#/#..#/#.#./.#.#", "R": "###./#..#/###./#.#./#..#",
        "S": ".###/#.../.##./...#/###.", "T": "###/.#./.#./.#./.#.", "U": "#..#/#..#/#..#/#..#/.##.",
        "V": "#...#/#...#/#...#/.#.#./..#..", "W": "#...#/#...#/#.#.#/##.##/#...#", "X": "#.#/#.#/.#./#.#/#.#",
        "Y": "#.#/#.#/.#./.#./.#.", "Z": "####/...#/.##./#.../####",
        " ": "../../../../..", "!": "#/#/#/./#", "'": "#/#/././.", "-": "../../##/../..", ".": "././././#",
        "+": ".../.#./###/.#./...", "?": "###./...#/.##./..../.#..",
        "✓": "......#/.....#./#...#../.#.#.../..#....", "✗": "#...#/.#.#./..#../.#.#./#...#",
    }.items()
}  # fmt: skip
_BLOCKS = {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄", (".", "."): " "}


def big_letters(text: str, width: int, height: int) -> list[str]:
    """The largest lettering that fits in so many cells. Empty if none fits, or the font lacks a sign."""
    signs = [sign for sign in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(sign)]
    if not signs or not set(signs) <= _FONT.keys():
        return []
    glyphs = [["#"] * 5, _FONT["0"]] if text == "10" else [_FONT[sign] for sign in signs]  # As narrow as a card's.
    pixels = [".".join(row) for row in zip(*glyphs, strict=True)]
    scale = min(width // len(pixels[0]), height * 2 // 5)
    return _cells(_stretched(pixels, [scale] * len(pixels[0]), [scale] * 5)) if scale > 0 else []


def big_number(number: int, width: int, rows: int) -> list[str]:
    """Scoreboard digits so many rows tall, a little condensed if they must be. Empty if they cannot fit."""
    stroke = max((rows + 1) // 3, 1)
    upper, odd = divmod(2 * rows - 3 * stroke, 2)
    heights = [stroke, upper, stroke, upper + odd, stroke]
    for upright in (stroke, stroke - 1) if stroke > 1 else (stroke,):
        for hollow in range(upper + 1, upright, -1):
            digits = [_digit(digit, upright, hollow, heights) for digit in str(number)]
            if number == 10:  # Here a plain bar is a 1 too, and leaves room for the 0.
                digits[0] = ["#" * upright] * sum(heights)
            pixels = [("." * (upright // 2 + 1)).join(row) for row in zip(*digits, strict=True)]
            if len(pixels[0]) <= width:
                return _cells(pixels)
    return []


def _digit(digit: str, upright: int, hollow: int, heights: Sequence[int]) -> list[str]:
    pixels = _stretched(_FONT[digit], [upright, upright if digit == "1" else hollow, upright], heights)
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
