"""How much a quad looks like a card, before any deck has seen it."""

from dataclasses import dataclass

import numpy as np

from companion.vision.outlines.pyramid import Pyramid, apart, rise, soft, step_sizes, strips
from companion.vision.outlines.quads import Flags, Floats, Quads, grid, grown, sides, widths

# Shares of a side's length: past its ends, at its very tips, and along it.
_ALONG = np.array([-0.13, -0.07, 1.07, 1.13, 0, 1, *np.linspace(0.09, 0.91, 14)], np.float32)
_BEYOND, _TIPS, _BODY = slice(0, 4), slice(4, 6), slice(6, None)
# Steps inward: two on the table, three just outside the edge and three just inside it.
_DEPTHS = np.array([-6, -4, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5], np.float32)
_BLURRED_ALONG = np.linspace(0.12, 0.88, 8, dtype=np.float32)
_BLURRED_DEPTHS = np.array([-1.5, 1.5, 2.5, 6], np.float32)
_BLUR = 3
_GRID_SIDE = 9
_GRID = grid(np.linspace(0.1, 0.9, _GRID_SIDE).tolist())
_PAPER_RANK = round(0.85 * _GRID_SIDE**2)
_NOISE = 2
_CLEAR_ANYWHERE = 16
# Takes most of the brightness out of a colour, so that a shadow changes it little.
_DIMMED = (np.eye(3) - 0.7 / 3).astype(np.float32)


@dataclass(frozen=True)
class Traits:
    """Traits of the sides are shaped (n, 4), and those of the whole quad (n,)."""

    shown: Floats
    """The side is in the picture, with room to see its edge."""
    unbroken: Floats
    """An edge runs all along the side, clearer than the table's own texture."""
    bright: Floats
    """It is brighter inside the edge than outside."""
    stops: Floats
    """The edge ends at the corners, which the lines of a checked cloth do not."""
    even: Floats
    """The margin keeps its colour along the side."""
    paper: Floats
    """The margin is as pale as anything on the card."""
    contrast: Floats
    """Blurred, the rim differs from the table."""
    filled: Floats
    """Blurred, the rim's colour goes on towards the middle."""
    uniform: Floats
    """Blurred, the rim has one hue all round."""
    rounded: Floats
    inked: Floats
    symmetric: Floats
    """The print looks the same upside down."""


def measure(pyramid: Pyramid, quads: Quads) -> Traits:
    colours = strips(pyramid, quads, _ALONG, _DEPTHS, 1)
    outside, inside, margin = colours[2:5], colours[5:8], colours[7][:, :, _BODY]
    up = rise(outside, inside).max(axis=0)
    edge = np.maximum(up, rise(inside, outside).max(axis=0))
    strength = edge[..., _BODY].mean(axis=2, keepdims=True) + _NOISE
    texture = apart(colours[0], colours[1])[..., _BODY].mean(axis=2, keepdims=True)

    room = grown(quads, 1.5 * step_sizes(quads, 1))
    shown = pyramid.shows(room[:, :, None] + sides(room)[:, :, None] * _ALONG[_BODY, None])

    def where_shown(values: Floats, otherwise: float) -> Floats:
        mean: Floats = np.where(shown[..., : values.shape[2]], values, np.float32(otherwise)).mean(axis=2)
        return mean

    points = _GRID @ quads
    face = pyramid.sample(points[..., 0], points[..., 1], widths(quads) / 30)
    paper = np.broadcast_to(np.sort(face, axis=1, kind="stable")[:, _PAPER_RANK, None, None], margin.shape)
    # A mixed second difference keeps the print and drops shadows and gradients.
    whiteness = face.min(axis=2).astype(np.float32).reshape(-1, _GRID_SIDE, _GRID_SIDE)
    detail = np.diff(np.diff(whiteness, axis=1), axis=2).reshape(len(quads), -1)
    energy = (detail**2).mean(axis=1)

    table, rim, inner_rim, middle = strips(pyramid, quads, _BLURRED_ALONG, _BLURRED_DEPTHS, _BLUR)
    hue = inner_rim.astype(np.float32) @ _DIMMED
    hue = np.abs(hue - hue.reshape(len(quads), -1, 3).mean(axis=1)[:, None, None])
    return Traits(
        shown=shown.mean(axis=2, dtype=np.float32),
        unbroken=where_shown(
            ((edge[..., _BODY] - _NOISE) / np.minimum(_NOISE + 2 * texture, _CLEAR_ANYWHERE)).clip(0, 1), 1
        ),
        bright=where_shown(soft(up[..., _BODY], 10), 1),
        stops=1 - np.minimum(edge[..., _BEYOND] / strength, 1).mean(axis=2) * shown.mean(axis=2, dtype=np.float32),
        even=where_shown(1 - soft(apart(margin[:, :, 1:], margin[:, :, :-1]), 10), 0.75),
        paper=where_shown(1 - soft(rise(margin, paper), 25), 0.75),
        contrast=soft(apart(table, rim), 12).mean(axis=2),
        filled=1 - soft(apart(inner_rim, middle), 12).mean(axis=2),
        uniform=1 - soft(np.maximum(np.maximum(hue[..., 0], hue[..., 1]), hue[..., 2]), 6).mean(axis=(1, 2)),
        rounded=1 - np.minimum(rise(colours[3], colours[6])[..., _TIPS] / strength, 1).mean(axis=(1, 2)),
        inked=soft(np.sqrt(energy), 12),
        symmetric=(detail * detail[:, ::-1]).mean(axis=1) / (energy + 30),
    )


_USUAL_WIDTH = 55


def looks(pyramid: Pyramid, quads: Quads) -> tuple[Floats, Flags]:
    """Points, of which a typical card has about 4, and whether the quad has a margin of paper all round."""
    traits = measure(pyramid, quads)
    points = np.maximum(_with_margin(traits), _without_margin(traits)) - 12 * _short(widths(quads) / _USUAL_WIDTH, 1)
    bare_sides = (traits.bright > 0.35) & (traits.even > 0.6) & (traits.paper > 0.5)
    return points, bare_sides.all(axis=1) & (traits.inked > 0.5)


def _with_margin(traits: Traits) -> Floats:
    """Print inside a margin of bare paper: every face, and most backs."""
    edge = (
        6
        - 12 * _short(traits.unbroken.mean(axis=1), 1)
        - 1.5 * _short(traits.unbroken.min(axis=1), 0.9)
        - 3 * _short(traits.bright.min(axis=1), 0.8)
        - 3 * _short(traits.stops.min(axis=1), 0.85)
        - 8 * _short(traits.even.min(axis=1), 0.75)
        - 3 * _short(traits.paper.min(axis=1), 0.75)
        - 6 * _short(traits.shown.mean(axis=1), 1)
        - 6 * _short(traits.rounded, 0.75)
    )
    # A big numeral or a picture is not symmetric, so symmetry matters only as far as the edge leaves doubt.
    doubt = np.clip((6 - edge) / 1.5, 0.35, 1)
    points: Floats = (
        edge
        - 8 * _short(traits.uniform, 0.4)
        - 7 * _short(traits.inked, 0.75)
        - 5 * _short(np.maximum(traits.symmetric, -0.2), 0.8) * doubt
    )
    return points


def _without_margin(traits: Traits) -> Floats:
    """Colour from edge to edge, plain or with print on it: the other backs, and some number cards."""
    not_plain = 10 * _short(traits.filled.min(axis=1), 0.7) + 5 * _short(traits.paper.mean(axis=1), 0.65)
    not_printed = 0.5 + 8 * _short(traits.inked, 0.7) + 3 * _short(traits.even.min(axis=1), 0.7)
    points: Floats = (
        3
        - 11 * _short(traits.unbroken.mean(axis=1), 1)
        - 3 * _short(traits.stops.min(axis=1), 0.9)
        - 10 * _short(traits.stops.mean(axis=1), 0.65)
        - 12 * _short(traits.contrast.min(axis=1), 0.65)
        - np.minimum(not_plain, not_printed)
        - 12 * _short(traits.shown.mean(axis=1), 1)
        - 14 * _short(traits.uniform, 0.5)
    )
    return points


def _short(trait: Floats, usual: float) -> Floats:
    """How far a trait falls short of what is usual for a card. Going beyond that earns nothing."""
    shortfall: Floats = np.maximum(np.float32(usual) - trait, 0)
    return shortfall
