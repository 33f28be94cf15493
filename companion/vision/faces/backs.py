"""Telling a face-down card. A back with a picture on it may need other cards in view, or to be taught."""

from collections.abc import Sequence
from enum import Enum, auto

import cv2
import numpy as np

from companion.vision.faces.matching import Floats, ramp
from companion.vision.faces.tuning import Tuning
from companion.vision.flatten import card_width, flatten
from companion.vision.seen import Outline, Picture

_WIDTH, _HEIGHT, _MARGIN = 80, 112, 8
_STRETCHES_PER_SIDE = 8
_DEPTH = _MARGIN + 20
# Keeps noise in black print from looking like a pattern.
_BLACK_LEVEL = 8

# Bands along the card's edge, by depth from the outside of the margin.
_TABLE = slice(0, _MARGIN - 3)
_BORDER = slice(_MARGIN - 1, _MARGIN + 7)
_RIM = slice(_MARGIN + 3, _MARGIN + 12)
_PRINT = slice(_MARGIN + 7, _MARGIN + 16)
_OUTER_PRINT, _INNER_PRINT = slice(_MARGIN + 7, _MARGIN + 13), slice(_MARGIN + 13, _DEPTH)
_INSIDE = np.s_[2 * _MARGIN : -2 * _MARGIN, 2 * _MARGIN : -2 * _MARGIN]
_CELLS = (3, 4)


def back_likeness(picture: Picture, outline: Outline) -> float:
    """From 0 to 1: whether print covers the whole card, even where a face has bare paper and its indices.

    A number card in full colour passes too, so ask only about cards that showed no face.
    """
    flat = flatten(picture, outline, (_WIDTH, _HEIGHT), _MARGIN).astype(np.float32) + _BLACK_LEVEL
    colours = _round_the_edge(flat)
    bordered = _bordered(colours)
    return bordered if bordered == 1 else max(bordered, _borderless(flat, colours))


def is_back(likeness: float) -> bool:
    return likeness >= Tuning.sure_back


class Design(Enum):
    """What is printed on a card that has no face, which says how far it can be trusted to be a back."""

    PATTERN = auto()
    """The same in a mirror and upside down, as nearly all backs are."""
    PICTURE = auto()
    """A child's deck has such backs, but they are also the faces of other games."""
    TWO_WAY_PICTURE = auto()
    """The same upside down but not in a mirror, as a court or a number card is."""
    BLANK = auto()
    """One flat colour with no white border, as the squares printed on a mat are."""
    TOO_FINE = auto()
    """The same, on a card so small that a pattern might not show."""


def design_of(picture: Picture, outline: Outline) -> Design:
    flat = flatten(picture, outline, (_WIDTH, _HEIGHT), _MARGIN).astype(np.float32) + _BLACK_LEVEL
    shapes = _shapes(flat)

    def likeness(turned: Floats) -> float:
        return float(((shapes * turned).mean() + Tuning.faint_shapes) / ((shapes**2).mean() + Tuning.faint_shapes))

    mirrored, two_way = (likeness(shapes[:, ::-1]), likeness(shapes[::-1])), likeness(shapes[::-1, ::-1])
    if min(mirrored) < Tuning.mirrored:
        return Design.TWO_WAY_PICTURE if two_way > max(mirrored) + Tuning.two_way else Design.PICTURE
    grey = np.log(flat[_INSIDE].mean(axis=2))
    fine = grey - cv2.blur(grey, (7, 7))
    grain = np.abs(fine).mean()
    colours = _round_the_edge(flat).mean(axis=0)
    # Bare paper is paler than the print in every colour.
    border = colours[_BORDER][colours[_BORDER].sum(axis=1).argmax()]
    if (border / colours[_INNER_PRINT].mean(axis=0)).min() > Tuning.white_border:
        return Design.PATTERN
    if card_width(outline) < Tuning.pattern_shows_from:
        return Design.PATTERN if grain > Tuning.blank[0] else Design.TOO_FINE
    return Design.PATTERN if grain > Tuning.blank[1] or _is_regular(fine) else Design.BLANK


def _is_regular(fine: Floats) -> bool:
    """Whether one frequency stands out, as in a printed pattern however faint, and not in a camera's noise."""
    power = (np.abs(np.fft.fftshift(np.fft.fft2(fine))) ** 2).astype(np.float32)
    return bool((cv2.blur(power, (2, 2)) > Tuning.regular * (cv2.blur(power, (15, 15)) + 0.3 * power.mean())).any())


def have_twins(picture: Picture, outlines: Sequence[Outline]) -> list[bool]:
    """For each card, whether another shows the same picture either way up. The backs of one pack all do."""
    flats = (flatten(picture, outline, (_WIDTH, _HEIGHT), _MARGIN).astype(np.float32) for outline in outlines)
    shapes = np.array([_shapes(flat + _BLACK_LEVEL) for flat in flats])
    upright, turned = (way.reshape(len(shapes), -1) for way in (shapes, shapes[:, ::-1, ::-1]))
    sizes = np.sqrt((upright**2).sum(axis=1) + Tuning.faint_shapes * upright.shape[1])
    alike = np.maximum(upright @ upright.T, upright @ turned.T) / np.outer(sizes, sizes)
    np.fill_diagonal(alike, 0)
    return list((alike.max(axis=1) > Tuning.twin).tolist())


def _shapes(flat: Floats) -> Floats:
    """The broad shapes of the print, without its fine pattern and without the light."""
    small = cv2.resize(np.log(flat[_INSIDE] + 12), (16, 24), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small, (0, 0), 0.9) - cv2.GaussianBlur(small, (0, 0), 2.5), np.float32)


def _round_the_edge(flat: Floats) -> Floats:
    """Means by stretch of the card's edge, then by depth."""
    start, turned = 2 * _MARGIN, flat.swapaxes(0, 1)
    strips = [
        cv2.resize(side[:_DEPTH, start:-start], (_STRETCHES_PER_SIDE, _DEPTH), interpolation=cv2.INTER_AREA)
        for side in (flat, flat[::-1], turned, turned[::-1])
    ]
    return np.hstack(strips).swapaxes(0, 1).astype(np.float32)


def _bordered(colours: Floats) -> float:
    """A plain pale border with darker print inside it, all the way round."""
    border = colours[:, _BORDER].max(axis=1)

    def darker(band: slice) -> Floats:
        middle = np.sort(colours[:, band], axis=1)[:, (band.stop - band.start) // 2]
        return np.asarray(1 - (middle / border).min(axis=1))

    # The palest stretch or two may be glare.
    palest, most = np.sort(darker(_PRINT))[[1, _STRETCHES_PER_SIDE // 2]]
    if most <= Tuning.darker_than_border[0]:
        return 0
    # A court that fills its card still has gaps of paper, and a checked cloth has no steady border.
    deep = np.sort(np.minimum(darker(_OUTER_PRINT), darker(_INNER_PRINT)))
    evenness = deep[2] / max(deep[len(deep) // 2], 1e-3)
    flicker = np.abs(np.diff(np.log(border).reshape(4, -1, 3), axis=1)).mean()
    evenly_printed = min(ramp(palest, Tuning.darker_than_border), ramp(evenness, Tuning.evenness))
    return min(max(evenly_printed, ramp(most, Tuning.far_darker_than_border)), ramp(flicker, Tuning.border_flicker))


def _borderless(flat: Floats, colours: Floats) -> float:
    """One even colour or fine pattern, unlike paper and unlike the table on every side."""
    inside = np.s_[_MARGIN + 4 : -_MARGIN - 4, _MARGIN + 4 : -_MARGIN - 4]
    cells = np.log(cv2.resize(flat[inside], (9, 13), interpolation=cv2.INTER_AREA))
    even = ramp(np.abs(cells - cv2.blur(cells, (5, 5))).max(axis=2).std(), Tuning.blotches)
    if not even:
        return 0
    grey = np.asarray(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY), np.float32)
    grain = np.abs(grey / cv2.blur(grey, (5, 5)) - 1).astype(np.float32)
    grains = _round_the_edge(grain)
    colour_step = np.abs(np.log(colours[:, _TABLE].mean(axis=1) / colours[:, _RIM].mean(axis=1))).max(axis=1)
    grain_step = grains[:, _RIM].mean(axis=1) - grains[:, _TABLE].mean(axis=1)
    step = np.maximum(colour_step, 2 * grain_step).reshape(4, -1).mean(axis=1)
    # On another back, a side or two has the same pattern beyond it. No table has so bold and fine a one.
    fineness = np.median(grain[inside])
    doubted = step.min() < Tuning.step_from_table[1] and fineness > Tuning.bold_grain
    patterned = doubted and _is_regular(grey[inside] - cv2.blur(grey[inside], (7, 7)))
    step = np.sort(step)[2 if patterned else 0]
    colour = np.exp(cells.mean(axis=(0, 1)))
    printed = max(ramp(1 - colour.min() / colour.max(), Tuning.saturation), ramp(fineness, Tuning.grain))
    return min(even, printed, ramp(step, Tuning.step_from_table))


def is_all_pattern(card: Picture) -> bool:
    height, width, _ = card.shape
    inside = card[
        round(Tuning.pattern_inset * height) : -round(Tuning.pattern_inset * height),
        round(Tuning.pattern_inset * width) : -round(Tuning.pattern_inset * width),
    ]
    detail = cv2.absdiff(cv2.blur(inside, (3, 3)), cv2.blur(inside, (11, 11)))
    grain = cv2.resize(detail.astype(np.float32), _CELLS, interpolation=cv2.INTER_AREA).max(axis=2)
    colours = cv2.resize(inside, _CELLS, interpolation=cv2.INTER_AREA).reshape(-1, 3) + 30.0
    even_colour = (colours.min(axis=0) / colours.max(axis=0)).min() > Tuning.even_colour
    return bool(even_colour and grain.min() > max(Tuning.pattern_grain, Tuning.even_grain * grain.max())) and _repeats(
        inside
    )


def _repeats(picture: Picture) -> bool:
    """Whether the middle is found again in all four quarters, as it is not in a busy picture."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    middle_y, middle_x = grey.shape[0] // 2, grey.shape[1] // 2
    patch = grey[
        middle_y - Tuning.pattern_patch : middle_y + Tuning.pattern_patch,
        middle_x - Tuning.pattern_patch : middle_x + Tuning.pattern_patch,
    ]
    quarters = (
        half[:, across] for half in (grey[:middle_y], grey[middle_y:]) for across in np.s_[:middle_x, middle_x:]
    )
    return all(cv2.matchTemplate(quarter, patch, cv2.TM_CCOEFF_NORMED).max() > Tuning.repeated for quarter in quarters)
