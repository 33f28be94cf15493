"""Number decks in the many styles that children's games print. The artwork is ours, and drawn by chance."""

import colorsys
import random
import zlib
from dataclasses import dataclass
from typing import Literal, NamedTuple

import cv2
import numpy as np

from companion.game import Face
from companion.vision.seen import Picture
from sample_photos.typefaces import Mask, Typeface

WIDTH, HEIGHT = 252, 352
"""Of a card, in pixels. Other lengths are in pixels too."""

Colour = tuple[int, int, int]
"""Blue, green, red."""

_WHITE, _BLACK, _GOLD = (238, 243, 244), (30, 24, 26), (50, 200, 245)
_MIDDLE = (WIDTH // 2, HEIGHT // 2)
# The least difference between print and what lies right beside it, in grey levels.
_LEGIBLE = 55


class Print(NamedTuple):
    """One piece of lettering on a card."""

    text: str
    characters: list[Mask]
    """Each the size of the card."""
    upside_down: bool


@dataclass(frozen=True)
class Design:
    """One maker's deck. Call it with a face to draw that card."""

    typeface: Typeface
    seed: int = 0
    ground: Literal["colour", "white", "black"] = "colour"
    pattern: Literal["plain", "fade", "rays", "stripes", "dots", "mosaic", "confetti"] = "plain"
    border: int = 12
    plate: Literal["none", "oval", "glow", "burst", "ring", "diamond"] = "none"
    """What lies behind the centre numeral."""
    ink: Literal["white", "black", "gold", "colour"] = "white"
    outline: float = 0
    """Its thickness, in heights of the print."""
    shadow: Literal["none", "dropped", "solid"] = "none"
    faded: bool = False
    """Whether the ink changes colour from top to bottom."""
    centre: int = 130
    """The height of the centre numeral, or 0 for a picture in its place."""
    indices: Literal["none", "two", "four", "top"] = "two"
    index: int = 40
    index_plate: bool = False
    six: Literal["bar", "dot", "none"] = "bar"
    slant: float = 0
    tip: float = 0
    """In radians."""
    rise: int = 0
    """Of the centre numeral, above the middle."""
    stretch: float = 1
    gap: int = 6

    @classmethod
    def by_chance(cls, typeface: Typeface, seed: int) -> "Design":
        chance = random.Random(seed)
        pick, centre = chance.choice, 0 if chance.random() < 0.15 else chance.randint(85, 190)
        indices: Literal["none", "two", "four", "top"] = pick(("two", "two", "two", "two", "four", "top", "none"))
        indices = indices if centre else pick(("two", "four"))
        return cls(
            typeface,
            seed,
            ground=pick(("colour", "colour", "colour", "colour", "white", "white", "black")),
            pattern=pick(("plain", "plain", "fade", "rays", "stripes", "dots", "mosaic", "confetti")),
            border=pick((0, 6, 10, 14, 16)),
            plate=pick(("none", "none", "none", "oval", "glow", "burst", "ring", "diamond")),
            ink=pick(("white", "white", "black", "gold", "colour")),
            outline=pick((0, 0, 0, 0, 0, 0.02, 0.03, 0.05)),
            shadow=pick(("none", "none", "none", "none", "none", "dropped", "solid")),
            faded=chance.random() < 0.15,
            centre=centre,
            indices=indices,
            index=chance.randint(28, 48) if centre else chance.randint(36, 60),
            index_plate=chance.random() < 0.25,
            six=pick(("bar", "bar", "dot")) if indices == "none" else pick(("bar", "bar", "dot", "none")),
            slant=pick((0, 0, 0, 0.18)),
            tip=pick((0, 0, 0, 0, 0, chance.uniform(-0.15, 0.15))),
            rise=pick((0, 0, 0, 25)) * (centre < 130),
            stretch=chance.uniform(0.82, 1.12),
            gap=chance.randint(1, 10),
        )

    def __call__(self, face: Face, variant: int = 0) -> Picture:
        return self.printed(face.value, variant)[0]

    def printed(self, text: str, variant: int = 0) -> tuple[Picture, list[Print]]:
        """A card with any number or word on it, or a "BACK", or only a "PICTURE". The variant chooses its colour."""
        chance = random.Random(zlib.crc32(f"{self.seed} {text} {variant}".encode()))
        hue = random.Random(self.seed).random() + variant % 5 / 5
        colour = _colour(hue, chance.uniform(0.7, 0.95), chance.uniform(0.62, 0.95))
        if text == "BACK":
            return self._back()
        card = np.empty((HEIGHT, WIDTH, 3), np.uint8)
        ground = {"colour": colour, "white": _WHITE, "black": _BLACK}[self.ground]
        _pattern(card, self.pattern, ground, _mixed(ground, _WHITE if ground is colour else colour, 0.3), chance)
        if text == "PICTURE":
            return self._picture(card, chance), []
        is_word = len(text) > 3
        if self.centre and self.plate != "none" and not is_word:
            _plate(card, self.plate, colour if self.ground == "white" else _WHITE, self.centre + 2 * self.rise)
        if not self.centre or is_word:
            _doodle(card, chance, 0.9 if is_word else 1.2)
        prints = []
        if is_word:
            prints += [self._write(card, text, (WIDTH // 2, HEIGHT - 104), 44, WIDTH - 60, colour)]
        elif self.centre:
            prints += [self._write(card, text, (WIDTH // 2, HEIGHT // 2 - self.rise), self.centre, WIDTH - 56, colour)]
        prints += self._indices(card, text[0] if is_word else text, colour)
        return self._bordered(card), prints

    def _indices(self, card: Picture, text: str, colour: Colour) -> list[Print]:
        x, y = self.border + 10 + round(0.55 * self.index), self.border + 12 + self.index // 2
        corners = [(x, y, False), (WIDTH - x, HEIGHT - y, True), (WIDTH - x, y, False), (x, HEIGHT - y, True)]
        chosen = {"none": [], "two": corners[:2], "four": corners, "top": corners[::2]}[self.indices]
        for x, y, _ in chosen if self.index_plate else ():
            axes = (round((0.85 + self.seed % 3 * 0.15) * self.index), round(0.8 * self.index))
            cv2.ellipse(card, (x, y), axes, -20, 0, 360, colour if self.ground == "white" else _WHITE, -1, cv2.LINE_AA)
        return [self._write(card, text, (x, y), self.index, 1.25 * self.index, colour, down) for x, y, down in chosen]

    def _write(
        self,
        card: Picture,
        text: str,
        at: tuple[int, int],
        height: float,
        widest: float,
        colour: Colour,
        upside_down: bool = False,
    ) -> Print:
        masks = self.typeface.set(text, self.gap)
        rows, columns = masks[0].shape
        down = min(height / rows, 1.3 * widest / columns)
        across, height = min(self.stretch * down, widest / columns), down * rows
        masks = [np.asarray(cv2.resize(m, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)) for m in masks]
        shape = np.array([[1, -self.slant - self.tip], [self.tip, 1]]) * (-1 if upside_down else 1)
        size = np.array(masks[0].shape[::-1])
        matrix = np.column_stack([shape, at - shape @ size / 2])
        characters = [np.asarray(cv2.warpAffine(mask, matrix, (WIDTH, HEIGHT)), np.uint8) for mask in masks]
        ink = np.max(characters, axis=0)
        if text in ("6", "9") and self.six != "none":
            pen = max(round(height / 10), 2)
            ends = [(-0.45, 0.68), (0.45, 0.68)] if self.six == "bar" else [(0.5 + 1.6 * pen / size[0], 0.43)] * 2
            start, end = ((at + shape @ (size * end)).astype(int).tolist() for end in ends)
            cv2.line(ink, start, end, (255,), pen if self.six == "bar" else round(1.6 * pen), cv2.LINE_AA)
        self._ink(card, ink, height, colour)
        return Print(text, characters, upside_down)

    def _ink(self, card: Picture, ink: Mask, height: float, colour: Colour) -> None:
        """A designer keeps print legible: by an outline, or else by another ink."""
        behind = _grey(cv2.mean(card, ink)[:3])
        fill = {"white": _WHITE, "black": _BLACK, "gold": _GOLD, "colour": colour}[self.ink]
        if not self.outline and abs(_grey(fill) - behind) < _LEGIBLE:
            fill = next(other for other in (colour, _WHITE, _BLACK) if abs(_grey(other) - behind) >= _LEGIBLE)
        edge, pen = _BLACK if _grey(fill) > 100 else _WHITE, round(1 + self.outline * height)
        brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * pen + 1, 2 * pen + 1))
        body = np.asarray(cv2.dilate(ink, brush), np.uint8) if self.outline else ink
        if self.shadow != "none":
            depth = round(1 + height / 20)
            steps = range(depth if self.shadow == "dropped" else 1, depth + 1)
            shade = _BLACK if _grey(fill) > 100 else (150, 150, 150)
            _paint(card, np.max([np.roll(body, step, (0, 1)) for step in steps], axis=0), shade)
        if self.outline:
            _paint(card, body, edge)
        _paint(card, ink, fill)
        if self.faded:
            fade = np.clip((np.arange(HEIGHT) - cv2.boundingRect(ink)[1]) / height, 0, 1)[:, None]
            _paint(card, (ink * fade).astype(np.uint8), _mixed(fill, colour if fill is not colour else _GOLD, 0.35))

    def _picture(self, card: Picture, chance: random.Random) -> Picture:
        """An action card, which repeats its picture where the indices would be."""
        _doodle(card, chance, 1.1)
        size, edge = self.index + 16, self.border + 4
        small = cv2.resize(card[86:-86, 36:-36], (size, size), interpolation=cv2.INTER_AREA)
        for end in (card, card[::-1, ::-1]):
            end[edge : edge + size, edge : edge + size] = small
        return self._bordered(card)

    def _back(self) -> tuple[Picture, list[Print]]:
        """A small pattern, a picture or a wheel of colours, often with a name across it."""
        chance, card = random.Random(self.seed), np.empty((HEIGHT, WIDTH, 3), np.uint8)
        colour = _colour(chance.random(), 0.85, 0.6)
        kind = chance.choice(("dots", "stripes", "mosaic", "rays", "fade", "confetti"))
        _pattern(card, kind, colour, _mixed(colour, _WHITE, 0.6), chance)
        if chance.random() < 0.5:
            _doodle(card, chance, 1.6)
            card[:] = cv2.GaussianBlur(card, (0, 0), chance.choice((0.5, 0.5, 6)))
        prints = []
        if chance.random() < 0.6:
            name = "".join(chance.choices("ABCDEFGHIJKLMNOPRSTUVYZ", k=chance.randint(3, 7)))
            prints = [self._write(card, name, _MIDDLE, 64, WIDTH - 50, _GOLD)]
        return self._bordered(card), prints

    def _bordered(self, card: Picture) -> Picture:
        if edge := self.border:
            card[:edge] = card[-edge:] = card[:, :edge] = card[:, -edge:] = _WHITE
        return card


def _pattern(card: Picture, kind: str, ground: Colour, second: Colour, chance: random.Random) -> None:
    cv2.rectangle(card, (0, 0), (WIDTH, HEIGHT), ground, -1)
    if kind == "fade":
        card[:] = np.linspace(second, np.multiply(ground, 0.8), HEIGHT)[:, None]
    elif kind == "rays":
        for start in range(0, 360, 24):
            cv2.ellipse(card, _MIDDLE, (HEIGHT, HEIGHT), 0, start, start + 12, second, -1, cv2.LINE_AA)
    elif kind == "stripes":
        for y in range(0, HEIGHT + WIDTH, 30):
            cv2.line(card, (0, y), (WIDTH, y - WIDTH), second, 9, cv2.LINE_AA)
    elif kind == "dots":
        for row, column in np.ndindex(15, 11):
            cv2.circle(card, (26 * column + row % 2 * 13, 26 * row), 6, second, -1, cv2.LINE_AA)
    elif kind == "mosaic":
        cells = cv2.Subdiv2D((0, 0, WIDTH, HEIGHT))
        cells.insert([(chance.randrange(WIDTH), chance.randrange(HEIGHT)) for _ in range(130)])
        facets = [np.asarray(facet, np.int32) for facet in cells.getVoronoiFacetList([])[0]]
        cv2.polylines(card, facets, True, _mixed(second, _WHITE, 0.4), 2, cv2.LINE_AA)
    elif kind == "confetti":
        for _ in range(45):
            spot, tint = (chance.randrange(WIDTH), chance.randrange(HEIGHT)), _colour(chance.random(), 0.7, 0.95)
            _shape(card, spot, chance.uniform(5, 13), _mixed(ground, tint, 0.55), chance)


def _plate(card: Picture, kind: str, colour: Colour, height: int) -> None:
    mask, axes = np.zeros((HEIGHT, WIDTH), np.uint8), (min(round(0.8 * height), 104), round(0.55 * height) + 30)
    if kind == "burst":
        turns = np.arange(28) * np.pi / 14
        points = np.column_stack([np.cos(turns), np.sin(turns)]) * axes * np.resize([1.2, 0.95], 28)[:, None]
        cv2.fillPoly(mask, [(points + _MIDDLE).astype(np.int32)], (255,), cv2.LINE_AA)
    elif kind == "ring":
        cv2.ellipse(mask, _MIDDLE, (88, 140), 30, 0, 360, (255,), 6, cv2.LINE_AA)
    elif kind == "diamond":
        corners = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]]) * (112, 150) + _MIDDLE
        cv2.fillPoly(mask, [corners.astype(np.int32)], (255,), cv2.LINE_AA)
        mask //= 2
    else:
        cv2.ellipse(mask, _MIDDLE, axes, 20, 0, 360, (255,), -1, cv2.LINE_AA)
    _paint(card, np.asarray(cv2.blur(mask, (55, 55)), np.uint8) if kind == "glow" else mask, colour)


def _doodle(card: Picture, chance: random.Random, size: float) -> None:
    for _ in range(10):
        x, y = (round(middle + size * chance.uniform(-45, 45)) for middle in _MIDDLE)
        colour = _colour(chance.random(), chance.random(), chance.uniform(0.3, 1))
        _shape(card, (x, y), size * chance.uniform(10, 42), colour, chance, outlined=chance.random() < 0.5)


def _shape(
    card: Picture, at: tuple[int, int], radius: float, colour: Colour, chance: random.Random, outlined: bool = False
) -> None:
    """An oval, a polygon or a star."""
    count, dent = chance.choice(((24, 1), (24, 1), (3, 1), (4, 1), (10, 0.45)))
    turns = np.arange(count) * 2 * np.pi / count
    points = (np.cos(turns) + 1j * chance.uniform(0.4, 1) * np.sin(turns)) * np.resize([1, dent], count)
    points = points * radius * np.exp(1j * chance.uniform(0, np.pi)) + complex(*at)
    polygon = [np.column_stack([points.real, points.imag]).astype(np.int32)]
    cv2.fillPoly(card, polygon, colour, cv2.LINE_AA)
    if outlined:
        cv2.polylines(card, polygon, True, _BLACK, 2, cv2.LINE_AA)


def _paint(card: Picture, mask: Mask, colour: Colour) -> None:
    x, y, width, height = cv2.boundingRect(mask)
    area = np.s_[y : y + height, x : x + width]
    card[area] = card[area] + (np.array(colour, np.float32) - card[area]) * (mask[area][..., None] / np.float32(255))


def _colour(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))
    return blue, green, red


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    blue, green, red = (round(a + share * (b - a)) for a, b in zip(one, other, strict=True))
    return blue, green, red


def _grey(colour: "Colour | cv2.typing.Scalar") -> float:
    return float(np.dot(colour, (0.114, 0.587, 0.299)))
