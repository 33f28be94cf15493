"""Which taught card a card is nearest to, patch by patch. Only the directions of edges count, so colour does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from companion.vision.faces.matching import Floats
from companion.vision.faces.taught.tuning import Tuning
from companion.vision.seen import Picture

SIZE = (96, 136)
"""Width and height of the flattened card that is compared."""

# In cells of two pixels. Each patch may shift by itself, which forgives a bent card and a loose outline.
_PATCH = 10
_STRIDE = 5
_RIM = 4
_WAYS = 4

_GRID = tuple((side // 2 - 2 * _RIM - _PATCH) // _STRIDE + 1 for side in SIZE[::-1])
"""Rows and columns of patches."""


class Examples:
    def __init__(self, crops: Sequence[Picture]) -> None:
        cards = map(comparable, crops)
        turned = [_edges(np.ascontiguousarray(card[::way, ::way])) for card in cards for way in (1, -1)]
        self._patches = np.concatenate([_patches(edges, 0) for edges in turned], axis=1).swapaxes(1, 2).copy()
        self._energy = np.square(self._patches).sum(axis=1)

    def differences(self, card: Picture) -> Floats:
        """From 0 to 1, as [example, either way up, patch]."""
        patches = _patches(_edges(card), Tuning.shift)
        energy = np.einsum("psd,psd->ps", patches, patches)[..., None] + self._energy[:, None]
        unlike = ((energy - 2 * patches @ self._patches) / (energy + Tuning.bare)).min(axis=1)
        return cast(Floats, unlike.T.reshape(-1, 2, len(unlike)))


def comparable(crop: Picture) -> Picture:
    return cast(Picture, cv2.resize(crop, SIZE, interpolation=cv2.INTER_AREA))


def _edges(card: Picture) -> Floats:
    """How much edge runs each of four ways in each cell. Faint and strong edges come out alike."""
    smooth = cv2.GaussianBlur(card.astype(np.float32), (0, 0), 0.8)
    across, down = (cv2.Sobel(smooth, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
    mean = np.full((1, 3), 1 / 3, np.float32)
    xx, yy, xy = (cv2.transform(one * other, mean) for one, other in ((across, across), (down, down), (across, down)))
    power = xx + yy
    strength = np.sqrt(power)
    full = Tuning.full_share * cv2.blur(cv2.dilate(strength, np.ones((7, 7), np.uint8)), (7, 7))
    full = np.maximum(full, max(2 * Tuning.grain, 0.2 * float(np.sqrt(power.mean()))))
    weight = np.clip((strength - Tuning.grain / 2) / full, 0, 1) / (power + 1e-3)
    level, slanted = (xx - yy) * weight, 2 * xy * weight
    ways = np.maximum(cv2.merge([level, -level, slanted, -slanted]), 0)
    return cast(Floats, cv2.pyrDown(ways))


def _patches(edges: Floats, shift: int) -> Floats:
    """As [patch, shift, value]."""
    height, width, _ = edges.shape
    top, left = (
        (side - _PATCH - (count - 1) * _STRIDE) // 2 - shift for side, count in zip((height, width), _GRID, strict=True)
    )
    windows = sliding_window_view(edges[top:, left:], (_PATCH, _PATCH, _WAYS))[:, :, 0]
    shifted = sliding_window_view(windows, (2 * shift + 1, 2 * shift + 1), axis=(0, 1))
    chosen = shifted[: _GRID[0] * _STRIDE : _STRIDE, : _GRID[1] * _STRIDE : _STRIDE, ::2, ::2]
    return chosen.transpose(0, 1, 5, 6, 2, 3, 4).reshape(_GRID[0] * _GRID[1], (2 * shift + 1) ** 2, -1)


@dataclass(frozen=True)
class Match:
    example: int
    overall: float
    """The difference over all patches."""
    worst: float
    """The difference where it is largest. Cards of one deck share most of their art, so this tells them apart."""
    lead: float
    """From -1 to 1: where this example and the next face differ, how much of that speaks for this one."""
    ratio: float
    """How many times further off the next face is."""

    @property
    def same(self) -> bool:
        return self.worst <= Tuning.same_worst

    @property
    def near(self) -> bool:
        return self.overall <= Tuning.near_overall

    @property
    def clear(self) -> bool:
        return self.lead >= Tuning.clear_lead

    @property
    def far_ahead(self) -> bool:
        """Not the same, as under glare, but much nearer than any other face."""
        return self.near and self.clear and self.ratio >= Tuning.far_ahead


def nearest(differences: Floats, faces: NDArray[np.str_]) -> Match:
    squares = np.square(differences).reshape(2 * len(faces), -1)
    overall = np.sqrt(squares.mean(axis=1))
    best = int(overall.argmin())
    rivals = np.repeat(faces != faces[best // 2], 2)
    edge = squares[rivals] - squares[best]
    return Match(
        best // 2,
        float(overall[best]),
        float(np.sqrt(np.sort(squares[best])[-Tuning.worst_patches :]).mean()),
        float((edge.sum(axis=1) / (np.abs(edge).sum(axis=1) + Tuning.trifle)).min(initial=1)),
        float(overall[rivals].min() / (overall[best] + 1e-3)) if rivals.any() else 1,
    )
