"""Our own index glyphs, as pen strokes. Cards print forms that no text font has, such as the flat-topped 3."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

Ink = NDArray[np.uint8]
"""A drawing, 255 where there is ink."""

HEIGHT = 96

# A form is strokes parted by ";". A stroke is x,y points in a box of 100 by 100, and "~" rounds the corner at a point.
# The strokes after "|" are slab serifs, and each form is drawn with and without them.
_RING = "{0},50 {0},0~ 100,0~ 100,100~ {0},100~ {0},50"
_SIXES = (
    "95,16 95,0~ 0,0~ 0,100~ 100,100~ 100,40~ 0,40~ 0,70",
    "85,2 0,-6~ 0,100~ 100,100~ 100,38~ 25,38~ 2,58",
    "68,0 0,52~ 0,100~ 100,100~ 100,40~ 40,40~ 12,52",
)
FORMS = {
    "A": (
        "8,100 50,0 92,100; 22,68 78,68 | -8,100 30,100; 70,100 108,100",
        "10,100 42,0 58,0 90,100; 20,72 80,72 | -8,100 32,100; 68,100 108,100; 25,0 58,0",
    ),
    "1": ("50,0 50,100; 50,0 15,22 | 10,100 90,100", "50,0 50,100; 50,0 15,4; 10,100 90,100"),
    "2": (
        "2,26 2,0~ 100,0~ 100,46~ 0,66~ 0,100 100,100 | 100,100 100,80",
        "2,24 2,0~ 98,0~ 98,42~ 0,100 100,100 | 100,100 100,80",
        "18,32 -6,22~ 10,0~ 100,0~ 100,45~ 10,72~ 0,100 100,100 | 100,100 100,78",
    ),
    "3": (
        "4,0 95,0 40,40; 40,40 100,38~ 100,100~ 0,100~ 0,78 | 4,0 4,18",
        "4,0 92,0 30,44; 30,44 55,34~ 100,42~ 100,100~ 20,100~ 0,86 | 4,0 4,20",
        "4,20 4,0~ 95,0~ 95,47~ 38,47; 38,47 100,47~ 100,100~ 0,100~ 0,78",
    ),
    "4": (
        "72,100 72,0 0,70 100,70 | 48,100 98,100",
        "74,100 74,0 64,0 0,64 0,74 100,74 | 50,100 100,100",
        "35,0 0,70 100,70; 74,35 74,100 | 50,100 100,100",
    ),
    "5": (
        "92,0 10,0 5,48; 5,48 30,36~ 100,36~ 100,100~ 0,100~ 0,78 | 92,0 92,14",
        "92,0 6,0 6,40 100,40~ 100,100~ 20,100~ 0,86",
    ),
    "6": _SIXES,
    "7": ("0,0 100,0 35,100 | 0,0 0,20", "0,0 100,0 42,50~ 40,100 | 0,0 0,20", "0,20 0,0 100,0 40,100 | 18,100 66,100"),
    "8": (
        "50,46 6,46~ 6,0~ 94,0~ 94,46~ 50,46 0,46~ 0,100~ 100,100~ 100,46~ 50,46",
        "50,46 6,34~ 6,0~ 94,0~ 94,34~ 50,46 0,60~ 0,100~ 100,100~ 100,60~ 50,46",
    ),
    "10": (
        f"0,0 0,100; {_RING.format(40)}",
        f"0,0 0,100; {_RING.format(30)}",
        f"12,0 12,100; 12,0 -6,14; {_RING.format(46)} | -4,100 28,100",
        f"10,0 10,100; -4,0 24,0; -4,100 24,100; {_RING.format(46)}",
    ),
    "J": (
        "76,0 76,100~ 0,100~ 0,68 | 46,0 104,0",
        "88,0 88,100~ 0,100~ 0,55 | 62,0 108,0",
        "70,0 70,100~ 0,100~ 0,74; 25,0 110,0",
        "76,0 76,100~ 20,100~ 0,90 | 40,0 108,0",
    ),
    "Q": (
        f"{_RING.format(0)}; 52,68 108,108",
        "0,45 0,0~ 92,0~ 92,90~ 0,90~ 0,45; 45,72 60,104~ 104,102",
        "0,48 0,0~ 90,0~ 90,96~ 0,96~ 0,48; -4,72 45,56~ 70,104~ 108,98",
        "8,45 8,0~ 92,0~ 92,92~ 8,92~ 8,45; -8,70 40,62~ 75,100~ 106,100",
        f"{_RING.format(0)}; 4,58 45,55~ 75,95~ 108,100",
        "0,46 0,0~ 96,0~ 96,92~ 0,92~ 0,46; 62,84 100,104",
        "0,44 0,0~ 100,0~ 100,86~ 0,86~ 0,44; 50,86 60,106~ 100,104",
        "6,50 6,0~ 90,0~ 90,100~ 6,100~ 6,50; -8,66 55,62~ 80,100~ 110,96",
    ),
    "K": (
        "14,0 14,100; 86,0 14,62; 42,40 88,100 | -4,0 36,0; -4,100 36,100; 62,0 104,0; 62,100 106,100",
        "14,0 14,100; 86,0 20,50 88,100 | -4,0 34,0; -4,100 34,100; 64,0 104,0; 64,100 106,100",
    ),
    "B": ("12,0 12,100; 12,0 94,0~ 94,47~ 12,47; 12,47 100,47~ 100,100~ 12,100 | -6,0 12,0; -6,100 12,100",),
    "D": ("12,0 12,100; 12,0 100,0~ 100,100~ 12,100 | -6,0 12,0; -6,100 12,100",),
    "H": ("12,0 12,100; 88,0 88,100; 12,48 88,48 | -6,0 32,0; -6,100 32,100; 68,0 106,0; 68,100 106,100",),
    "R": ("12,0 12,100; 12,0 92,0~ 92,52~ 12,52; 52,52 92,100 | -6,0 12,0; -6,100 34,100; 82,100 106,100",),
    "T": ("50,0 50,100; 0,0 100,0 | 0,0 0,22; 100,0 100,22; 25,100 75,100",),
    "De": ("12,84 32,50~ 32,0 84,0 84,84; 0,104 0,84 100,84 100,104 | 18,0 98,0",),
    "V": ("8,0 50,100 92,0 | -8,0 30,0; 70,0 108,0",),
}

# Width, pen, and how much fatter the upright strokes are, as shares of the height.
_BUILDS = ((0.42, 0.10, 0), (0.48, 0.17, 0), (0.6, 0.12, 0), (0.66, 0.21, 0), (0.33, 0.07, 0.07), (0.5, 0.07, 0.1))
# How much of each side a rounded corner takes: an oval, then the squarish bowls of most card indices.
_ROUNDINGS = (0.5, 0.28)
_WIDE_MARKS = {"10": 1.3, "A": 1.15, "V": 1.15, "Q": 1.1}


def drawn_glyphs(mark: str) -> Iterator[Ink]:
    """Every form of a mark, in every build."""
    if mark == "9":
        yield from (np.ascontiguousarray(six[::-1, ::-1]) for six in drawn_glyphs("6"))
        return
    for form in FORMS[mark]:
        plain, _, serifs = form.partition("|")
        variants = [plain, f"{plain};{serifs}"] if serifs else [plain]
        for strokes, (width, pen, stress), rounding in product(variants, _BUILDS, _ROUNDINGS[: 1 + ("~" in form)]):
            ink = _draw(strokes, width * _WIDE_MARKS.get(mark, 1), pen, rounding)
            yield trimmed(cv2.dilate(ink, np.ones((1, 1 + round(stress * HEIGHT)), np.uint8)).astype(np.uint8))


def trimmed(ink: Ink) -> Ink:
    x, y, width, height = cv2.boundingRect(ink)
    return ink[y : y + height, x : x + width]


def _draw(strokes: str, width: float, pen: float, rounding: float) -> Ink:
    ink = np.zeros((2 * HEIGHT, 2 * HEIGHT), np.uint8)
    for stroke in strokes.split(";"):
        path = _path(stroke, np.array([width, 1]) * HEIGHT / 100, rounding) + HEIGHT / 2
        cv2.polylines(ink, [np.round(path).astype(np.int32)], False, (255,), round(pen * HEIGHT))
    return ink


def _path(stroke: str, scale: NDArray[np.float64], rounding: float) -> NDArray[np.float64]:
    words = stroke.split()
    points = np.array([[float(n) for n in word.rstrip("~").split(",")] for word in words]) * scale
    along = np.linspace(0, 1, 9)[:, None]
    path = []
    for i, (word, point) in enumerate(zip(words, points, strict=True)):
        if not word.endswith("~"):
            path.append(point[None])
            continue
        # A side that ends at a sharp point is not shared with another curve, so this one may take twice as much.
        arms = [(points[j] - point) * rounding * (1 if words[j].endswith("~") else 2) for j in (i - 1, i + 1)]
        lengths = [float(np.linalg.norm(arm)) for arm in arms]
        start, end = (arm * min(1, 3 * rounding * min(lengths) / n) for arm, n in zip(arms, lengths, strict=True))
        path.append(point + (1 - along) ** 2 * start + along**2 * end)
    return np.vstack(path)
