"""How much a quad looks like a card, before any deck has seen it."""

import numpy as np

from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import Flags, Floats, Quads, widths
from companion.vision.outlines.traits import Traits, measure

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
