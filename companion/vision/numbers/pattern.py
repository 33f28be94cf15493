"""Backs that are one small pattern all over. A back with a picture cannot be told from a face, until it is taught."""

import cv2
import numpy as np

from companion.vision.seen import Picture

_INSET = 0.12
_CELLS = (3, 4)
# In grey levels.
_MIN_GRAIN = 4.0
# The least of the cells, as a share of the most.
_EVEN_GRAIN = 0.55
_EVEN_COLOUR = 0.72
# Half the side of the patch that must repeat, in pixels, and the correlation at which it does.
_PATCH = 12
_REPEATED = 0.6


def is_all_pattern(card: Picture) -> bool:
    height, width, _ = card.shape
    inside = card[round(_INSET * height) : -round(_INSET * height), round(_INSET * width) : -round(_INSET * width)]
    detail = cv2.absdiff(cv2.blur(inside, (3, 3)), cv2.blur(inside, (11, 11)))
    grain = cv2.resize(detail.astype(np.float32), _CELLS, interpolation=cv2.INTER_AREA).max(axis=2)
    colours = cv2.resize(inside, _CELLS, interpolation=cv2.INTER_AREA).reshape(-1, 3) + 30.0
    even_colour = (colours.min(axis=0) / colours.max(axis=0)).min() > _EVEN_COLOUR
    return bool(even_colour and grain.min() > max(_MIN_GRAIN, _EVEN_GRAIN * grain.max())) and _repeats(inside)


def _repeats(picture: Picture) -> bool:
    """Whether the middle is found again in all four quarters, as it is not in a busy picture."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    middle_y, middle_x = grey.shape[0] // 2, grey.shape[1] // 2
    patch = grey[middle_y - _PATCH : middle_y + _PATCH, middle_x - _PATCH : middle_x + _PATCH]
    quarters = (
        half[:, across] for half in (grey[:middle_y], grey[middle_y:]) for across in np.s_[:middle_x, middle_x:]
    )
    return all(cv2.matchTemplate(quarter, patch, cv2.TM_CCOEFF_NORMED).max() > _REPEATED for quarter in quarters)
