"""Tiles that the reader itself cuts out of drawn cards, each named by what was printed there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.numbers.blobs import CARD, Blobs, Grey, blobs_by_view
from companion.vision.faces.numbers.marks import (
    BAR,
    FOREIGN,
    GLYPHS,
    OTHER,
    WORDS,
    Alphabet,
    glyph_tile,
    word_tile,
)
from companion.vision.faces.numbers.places import find_candidates
from companion.vision.faces.numbers.words import find_lines
from companion.vision.seen import Picture
from sample_photos.designs import HEIGHT, WIDTH, Design
from sample_photos.typefaces import Typeface

_NUMBERS = [str(number) for number in range(1, 11)]
_SIGN = "*"
_TEXTS = (
    (0.55, _NUMBERS),
    (0.12, ["0", "0", "11", "11", "12", "12", "13", "15", "16", "18", "19", "20", "-1", "-1", "-2", "+1", "+2", "+4"]),
    (0.06, [*"GGGGGSSSBBWWZRDAJKQXCEPT?"]),
    (0.11, ["WILD", "GARBAGE", "Wild", "Garbage", "WILD!", "SKIP", "TRASH"]),
    (0.16, ["BACK", "PICTURE", "PICTURE", _SIGN, _SIGN, _SIGN]),
)
# In some type each of these is a numeral, so they are left out.
_LIKE_NUMERALS = ("I", "l", "i", "b", "g", "!")
_SCRAPS_KEPT = 0.3


class Sample(NamedTuple):
    alphabet: Alphabet
    mark: str
    tile: Grey
    """Upright."""


class _Printed(NamedTuple):
    text: str
    ink: NDArray[np.bool_]
    box: NDArray[np.int_]
    """Left, top, right and bottom."""
    upside_down: bool


def samples_of_a_card(typeface: Typeface, signs: Sequence[Grey], seed: int) -> Iterator[Sample]:
    chance = np.random.default_rng(seed)
    text = str(chance.choice(_TEXTS[chance.choice(len(_TEXTS), p=[share for share, _ in _TEXTS])][1]))
    typeface = Typeface(typeface.letters | {_SIGN: signs[int(chance.integers(len(signs)))]})
    design = Design.by_chance(_bent(typeface, text, chance), seed)
    design = replace(design, slant=design.slant + chance.normal(0.02, 0.08), gap=design.gap - chance.choice([0, 0, 4]))
    card, prints = design.printed(text, seed)
    # An outline may be taken the wrong way round, and nothing on such a card must be read.
    sideways = chance.random() < 0.04
    matrix = _framing(sideways, chance)
    printed = [
        _Printed(part, ink, np.cumsum(np.reshape(cv2.boundingRect(ink.view(np.uint8)), (2, 2)), 0).ravel(), down)
        for whole, masks, down in prints
        if whole != _SIGN
        for part, mask in {whole: np.max(masks, axis=0), **dict(zip(whole, masks, strict=True))}.items()
        if (ink := cv2.warpAffine(mask, matrix, CARD) > 100).any()
    ]
    for blobs in blobs_by_view(_photographed(card, matrix, chance)):
        if chance.random() < 0.6:
            yield from _samples(blobs, [] if sideways else printed, chance)


def _samples(blobs: Blobs, printed: list[_Printed], chance: np.random.Generator) -> Iterator[Sample]:
    for candidate in find_candidates(blobs):
        mark, way = _mark(blobs, candidate.members, printed)
        if mark and (mark != OTHER or chance.random() < (_SCRAPS_KEPT if printed else 2 * _SCRAPS_KEPT)):
            tile = glyph_tile(blobs.ink(candidate.members)[0])[::way, ::way]
            mark = BAR if mark in ("1", OTHER) and _is_a_stroke(tile) else mark
            yield Sample(GLYPHS, mark if mark in GLYPHS.marks else FOREIGN, tile)
    words = [one for one in printed if len(one.text) > 3]
    if words or chance.random() < _SCRAPS_KEPT:
        for line in find_lines(blobs):
            mark, _ = _mark(blobs, line.members, words)
            if mark and (mark in WORDS.marks[:-1] or chance.random() < 2 * _SCRAPS_KEPT):
                yield Sample(WORDS, mark if mark in WORDS.marks else OTHER, word_tile(*blobs.ink(line.members)))


def _mark(blobs: Blobs, members: Sequence[int], printed: list[_Printed]) -> tuple[str | None, int]:
    """What these blobs are, and -1 if that lies upside down. None if they are neither a mark nor clearly none."""
    contours = [blobs.contours[member] for member in members]
    x, y, width, height = cv2.boundingRect(np.concatenate(contours))
    filled = np.zeros(CARD[::-1], np.uint8)
    cv2.drawContours(filled, contours, -1, (1,), cv2.FILLED)
    unclear = False
    for text, ink, box, upside_down in printed:
        way = -1 if upside_down else 1
        # How far the blobs stick out at the left, top, right and foot of the print, in its heights.
        beyond = (np.subtract((x, y, x + width, y + height), box) * (-1, -1, 1, 1)) / (box[3] - box[1] + 6)
        beyond = np.roll(beyond, 2 * upside_down)
        if beyond.max() > 0.4 or beyond.min() < -0.25:
            continue
        covered = filled[ink].mean()
        if covered > 0.72 and beyond.min() > -0.11 and beyond[:3].max() < 0.17:
            if beyond[3] < 0.17:
                return _mark_of(text), way
            if text in ("6", "9"):
                return f"{text}-underlined", way
        unclear |= covered > 0.55 and beyond.max() < 0.28
    return None if unclear else OTHER, 1


def _is_a_stroke(tile: Grey) -> bool:
    """Narrow, nearly upright, and with no flag or foot."""
    rows = tile[3:-3] > 127
    widths, lefts = rows.sum(axis=1), rows.argmax(axis=1)
    usual = np.median(widths)
    spans = rows.shape[1] - rows[:, ::-1].argmax(axis=1) - lefts
    return bool(usual <= 11 and spans.max() <= 1.25 * usual + 1 and np.ptp((lefts + spans / 2)[2:-2]) < 6)


def _mark_of(text: str) -> str | None:
    if text in _NUMBERS:
        return text
    if (word := text.lower().rstrip("!")) in WORDS.marks:
        return word
    return None if text in _LIKE_NUMERALS else FOREIGN


def _bent(typeface: Typeface, text: str, chance: np.random.Generator) -> Typeface:
    """With these characters gently warped and made fatter, as the next typeface might draw them."""
    letters = dict(typeface.letters)
    pen = np.ones(chance.choice([1, 1, 3, 5], 2), np.uint8)
    for character in sorted(set(text)):
        size = letters[character].shape[::-1]
        shifts = cv2.resize(chance.normal(0, chance.uniform(0, 3.5), (6, 6, 2)), size, interpolation=cv2.INTER_CUBIC)
        places = (np.dstack(np.meshgrid(*map(np.arange, size))) + shifts).astype(np.float32)
        warped = cv2.remap(letters[character], places[..., 0], places[..., 1], cv2.INTER_LINEAR)
        letters[character] = np.asarray(cv2.dilate(warped, pen), np.uint8)
    return Typeface(letters)


def _framing(sideways: bool, chance: np.random.Generator) -> NDArray[np.float64]:
    """From the drawn card to the flattened one, by an outline that is a little off."""
    turn = np.array([[0, 1], [-1, 0]]) if sideways else np.eye(2)
    angle = chance.normal(0, 0.035)
    linear = np.array([[1, -angle], [angle, 1]]) @ np.diag(CARD * chance.uniform(0.97, 1.06, 2)) @ turn
    linear = linear / (WIDTH, HEIGHT)
    return np.column_stack([linear, np.divide(CARD, 2) - linear @ (WIDTH / 2, HEIGHT / 2)])


def _photographed(card: Picture, matrix: NDArray[np.float64], chance: np.random.Generator) -> Picture:
    """Small, soft, grainy, unevenly lit and compressed; then flattened."""
    scale = chance.uniform(60, 170) / WIDTH
    small = cv2.resize(card, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.float32)
    light, glare = (
        cv2.resize(chance.uniform(least, most, (3, 2)).astype(np.float32), small.shape[1::-1])[..., None]
        for least, most in ((chance.uniform(0.55, 1), 1.05), (0, chance.choice([1, 1, 110])))
    )
    seen = cv2.GaussianBlur(small, (0, 0), chance.uniform(0.3, 1.1)) * light + glare
    seen = seen + chance.uniform(1, 4) * chance.standard_normal(light.shape, np.float32)
    encoded = cv2.imencode(".jpg", seen.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    photo = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    flat = cv2.warpAffine(photo, matrix / (scale, scale, 1), CARD, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(flat, np.uint8)
