"""Quads inside quads. The outer one is the card if the inner one is its frame, and a mat otherwise."""

import numpy as np

from companion.vision.outlines.quads import Flags, Floats, Quads, length, widths

_INSIDE = 0.9

# As shares of the outer quad's width.
_CENTRED = 0.1
_SMALLER_THAN_A_PIP = 0.15
_SMALLEST_FRAME = 0.3
_LARGEST_ON_MAT = 0.75
_LARGEST_FRAME = 0.93

# In points for looks.
_PASSABLE = -1
_GOOD = 1
_FLAWLESS = 5.5
_MOST_BEHIND = 3
_LEAD = 2  # by which the likelier quad of a pair ends up ahead


def nesting_losses(quads: Quads, ratings: Floats, margined: Flags, cover: Floats) -> Floats:
    """What each quad loses for being the frame printed on a card, or the mat that a card lies on."""
    centres, sizes = quads.mean(axis=1), widths(quads)
    # The rows are the outer quads and the columns the inner ones.
    outer, ratio = ratings[:, None], sizes / sizes[:, None]
    nested = (cover > _INSIDE) & (outer > _PASSABLE)
    centred = length(centres[:, None] - centres) < _CENTRED * sizes[:, None]
    # A large quad with its own paper margin is the card, and the one around it has strayed onto the table.
    largest = np.where(margined, _LARGEST_ON_MAT, _LARGEST_FRAME)
    framed = nested & centred & (ratio > _SMALLEST_FRAME) & (ratio < largest)
    framed &= (outer > _GOOD) | ((outer > 0) & (outer > ratings - _MOST_BEHIND))
    on_mat = nested & ~framed & (ratio < _LARGEST_ON_MAT) & (ratings > _GOOD) & margined
    on_mat |= nested & (ratio < _SMALLER_THAN_A_PIP) & (ratings > _PASSABLE) & (outer < _FLAWLESS)
    framed &= ~on_mat.any(axis=1, keepdims=True)
    as_frame = np.where(framed, outer - ratings - _LEAD, 0).min(axis=0, initial=0)
    as_mat = np.where(on_mat, ratings - outer - _LEAD, 0).min(axis=1, initial=0)
    losses: Floats = np.minimum(as_frame, as_mat)
    return losses
