"""Patches of print that are lighter or darker than their ground, whatever the two colours are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.numbers.tuning import Tuning
from companion.vision.seen import Picture

Grey = NDArray[np.uint8]
Contour = NDArray[np.int32]

CARD = (120, 168)
"""Width and height of the flattened card, in pixels."""

_MIN_BLOB = 3
_MAX_BLOB_SHARE = 0.92
_GROW = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Blobs:
    """What stands out of one grey view of a card. Every array has one entry for each blob."""

    view: Grey
    contrast: float
    contours: list[Contour]
    boxes: NDArray[np.int32]
    """Left, top, width and height."""
    layers: NDArray[np.int32]
    """The level that cut the blob out: positive for light print and negative for dark."""

    def stands_out(self, blob: int) -> bool:
        """Whether it passes its level by a good margin, and is not just shading that happens to lie near it."""
        x, y, width, height = self.boxes[blob].tolist()
        darkest, lightest, _, _ = cv2.minMaxLoc(self.view[y : y + height, x : x + width])
        layer = int(self.layers[blob])
        return (lightest if layer > 0 else -darkest) - layer > Tuning.blob_margin * self.contrast

    def strip(self, layer: int, rows: slice, columns: slice) -> NDArray[np.float32]:
        """Part of the view, as how far it passes the layer's level, in shares of the card's contrast."""
        return (self.view[rows, columns].astype(np.float32) * (1 if layer > 0 else -1) - layer) / self.contrast

    def ink(self, members: Sequence[int]) -> tuple[Grey, Contour]:
        """These blobs of one layer as light ink on black with nothing else, and their outlines in that picture."""
        outlines = [self.contours[member] for member in members]
        points = np.concatenate(outlines)
        x, y, width, height = cv2.boundingRect(points)
        left, top, layer = max(x - 1, 0), max(y - 1, 0), int(self.layers[members[0]])
        patch = self.view[top : y + height + 1, left : x + width + 1]
        mask = np.zeros_like(patch)
        cv2.drawContours(mask, outlines, -1, (255,), cv2.FILLED, offset=(-left, -top))
        # Grey edges keep what a hard cut would lose of a small, blurred index.
        gain = (255 if layer > 0 else -255) / (Tuning.softness * self.contrast)
        soft = cv2.addWeighted(patch, gain, patch, 0, 128 - gain * abs(layer))
        # The outline of a dark blob already runs one pixel outside it.
        ink = cv2.min(soft, cv2.dilate(mask, _GROW) if layer > 0 else mask)
        return cast(Grey, ink), points - np.array([left, top], np.int32)


def blobs_by_view(card: Picture) -> Iterator[Blobs]:
    """Views that part white from any colour, black from any colour, and then one colour from another."""
    blue, green, red = cv2.split(card)
    yield _find_blobs(cast(Grey, cv2.min(cv2.min(blue, green), red)), Tuning.levels)
    yield _find_blobs(cast(Grey, cv2.max(cv2.max(blue, green), red)), Tuning.levels)
    yield _find_blobs(cast(Grey, green), Tuning.levels[:3])
    yield _find_blobs(cast(Grey, cv2.addWeighted(red, 0.5, blue, -0.5, 128)), Tuning.levels[:2])


def _find_blobs(view: Grey, levels: Sequence[float]) -> Blobs:
    tones = np.sort(view[4:-4:2, 4:-4:2], axis=None, kind="stable")
    darkest, lightest = int(tones[len(tones) // 200]), int(tones[-len(tones) // 200])
    contrast = lightest - darkest
    contours: list[Contour] = []
    rows = []
    for share in levels if contrast >= Tuning.min_contrast else ():
        level = round(darkest + share * contrast)
        light = cv2.threshold(view, level, 255, cv2.THRESH_BINARY)[1]
        # Print that runs off the card is no glyph, so the holes in the light parts are all the dark blobs needed.
        for contour in cv2.findContours(light, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(contour)
            dark = cv2.contourArea(contour, True) > 0
            if dark:
                x, y, width, height = x + 1, y + 1, width - 2, height - 2
            if max(width, height) >= _MIN_BLOB and width * height < _MAX_BLOB_SHARE**2 * view.size:
                contours.append(cast(Contour, contour))
                rows.append((x, y, width, height, -level if dark else level))
    table = np.array(rows, np.int32).reshape(-1, 5)
    return Blobs(view, contrast, contours, table[:, :4], table[:, 4])
