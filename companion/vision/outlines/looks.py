"""How much a quad looks like a card, before any deck has seen it."""

from dataclasses import dataclass

import numpy as np

from companion.vision.outlines.pyramid import Pyramid, apart, rise, soft, step_sizes, strips
from companion.vision.outlines.quads import Flags, Floats, Quads, grid, grown, sides, widths
from companion.vision.outlines.tuning import Tuning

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
    strength = edge[..., _BODY].mean(axis=2, keepdims=True) + Tuning.noise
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
            ((edge[..., _BODY] - Tuning.noise) / np.minimum(Tuning.noise + 2 * texture, Tuning.clear_anywhere)).clip(
                0, 1
            ),
            1,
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


def looks(pyramid: Pyramid, quads: Quads) -> tuple[Floats, Flags]:
    """Points, of which a typical card has about 4, and whether the quad has a margin of paper all round."""
    traits = measure(pyramid, quads)
    points = np.maximum(_with_margin(traits), _without_margin(traits))
    points -= _cost(widths(quads) / Tuning.usual_width, Tuning.narrow)
    bright, even, paper, inked = Tuning.paper_margin
    bare_sides = (traits.bright > bright) & (traits.even > even) & (traits.paper > paper)
    return points, bare_sides.all(axis=1) & (traits.inked > inked)


def _with_margin(traits: Traits) -> Floats:
    """Print inside a margin of bare paper: every face, and most backs."""
    edge = (
        Tuning.margined_points
        - _cost(traits.unbroken.mean(axis=1), Tuning.broken)
        - _cost(traits.unbroken.min(axis=1), Tuning.broken_side)
        - _cost(traits.bright.min(axis=1), Tuning.dark_side)
        - _cost(traits.stops.min(axis=1), Tuning.running_side)
        - _cost(traits.even.min(axis=1), Tuning.uneven_margin)
        - _cost(traits.paper.min(axis=1), Tuning.tinted_margin)
        - _cost(traits.shown.mean(axis=1), Tuning.cut_off)
        - _cost(traits.rounded, Tuning.sharp_corners)
    )
    # A big numeral or a picture is not symmetric, so symmetry matters only as far as the edge leaves doubt.
    doubt = np.clip((Tuning.margined_points - edge) / 1.5, 0.35, 1)
    points: Floats = (
        edge
        - _cost(traits.uniform, Tuning.mixed_hues)
        - _cost(traits.inked, Tuning.blank)
        - _cost(np.maximum(traits.symmetric, -0.2), Tuning.lopsided) * doubt
    )
    return points


def _without_margin(traits: Traits) -> Floats:
    """Colour from edge to edge, plain or with print on it: the other backs, and some number cards."""
    not_plain = _cost(traits.filled.min(axis=1), Tuning.full_hollow) + _cost(traits.paper.mean(axis=1), Tuning.full_dim)
    not_printed = 0.5 + _cost(traits.inked, Tuning.full_blank) + _cost(traits.even.min(axis=1), Tuning.full_uneven)
    poorest = (traits.unbroken * traits.stops * np.minimum(traits.contrast + 0.3, 1)).min(axis=1)
    doubt = np.interp(poorest, Tuning.crisp_edge, (1, 0.2))
    points: Floats = (
        Tuning.full_points
        - _cost(traits.unbroken.mean(axis=1), Tuning.full_broken)
        - _cost(traits.stops.min(axis=1), Tuning.full_running_side)
        - _cost(traits.stops.mean(axis=1), Tuning.full_running)
        - _cost(traits.contrast.min(axis=1), Tuning.full_faint_side)
        - np.minimum(not_plain, not_printed)
        - _cost(traits.shown.mean(axis=1), Tuning.full_cut_off)
        - _cost(traits.uniform, Tuning.full_mixed_hues) * doubt
    )
    return points


def _cost(trait: Floats, rule: tuple[float, float]) -> Floats:
    """Points for falling short of what is usual for a card. Going beyond that earns nothing."""
    weight, usual = rule
    cost: Floats = weight * np.maximum(np.float32(usual) - trait, 0)
    return cost
