"""Cards cut out of a picture to be kept, and why some are not fit to keep."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game import Face, Refusal
from companion.vision.flatten import card_width, flatten
from companion.vision.seen import Outline, Picture
from companion.vision.teaching.deck_file import CROP, TaughtCard, damaged
from companion.vision.teaching.tuning import Tuning

HOLD_STILL = "Hold the camera still and a little further off, let it focus, and try again."

_INSET = 10
_GRAIN = 1.0
_PROBE = 3.0


def cut_card(picture: Picture, outline: Outline, face: Face, label: str) -> TaughtCard:
    """`label` names the card in a refusal: "Card 3"."""
    if card_width(outline) < Tuning.min_width:
        raise Refusal(
            f"{label} is too small to learn from: {card_width(outline):.0f} pixels wide.",
            f"Move closer, so that each card is at least {Tuning.min_width} pixels wide.",
        )
    crop = flatten(picture, outline, CROP)
    inside = crop[_INSET:-_INSET, _INSET:-_INSET]
    if not is_blank(inside):
        if edge_blur(inside) > Tuning.max_blur:
            raise Refusal(f"{label} is too blurred to learn from.", HOLD_STILL)
    elif face is not Face.BACK or _is_paper(inside):
        raise Refusal(f"{label} looks blank.", "Show its printed side, out of the lamp's glare.")
    return TaughtCard(face, cv2.imencode(".png", crop)[1].tobytes())


def crop_of(card: TaughtCard) -> Picture:
    return cast(Picture, cv2.imdecode(np.frombuffer(card.png, np.uint8), cv2.IMREAD_COLOR))


def decode_crops(cards: Sequence[TaughtCard], path: Path) -> list[Picture]:
    """As read from the file at `path`, where they may have been damaged."""
    crops = [crop_of(card) for card in cards]
    if any(crop is None for crop in crops):
        raise damaged(path)
    return crops


def is_blank(picture: Picture) -> bool:
    """Whether nothing stands out of it but grain and uneven light."""
    pixels = picture.astype(np.float32)
    detail = np.abs(cv2.GaussianBlur(pixels, (0, 0), 2) - cv2.GaussianBlur(pixels, (0, 0), 8)).max(axis=2)
    return bool(np.percentile(detail, 99.7) < Tuning.min_print)


def edge_blur(picture: Picture) -> float:
    """The blur of the strongest edges in pixels, from how little a known further blur flattens them.

    A shaken camera blurs in one direction only, so the worst direction counts.
    """
    sharp, soft = (_steepest(picture, blur) for blur in (_GRAIN, _PROBE))
    # A card with a bare stroke on it has next to no edges across.
    ratios = (sharp / (soft + 1e-6))[soft >= Tuning.faint_direction * soft.max()]
    squared_ratio = max(float(ratios.min()) ** 2, 1.001)
    return float(np.sqrt(max((_PROBE**2 - squared_ratio * _GRAIN**2) / (squared_ratio - 1), 0)))


def _steepest(picture: Picture, blur: float) -> NDArray[np.float64]:
    """In each of four directions."""
    smooth = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), blur)
    across, down = cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1)
    slopes = (across, down, (across + down) / 2**0.5, (across - down) / 2**0.5)
    return np.array([np.percentile(np.abs(slope).max(axis=2), 99.7) for slope in slopes])


def _is_paper(picture: Picture) -> bool:
    """A back may be one plain colour, but not white."""
    colour = picture.mean(axis=(0, 1))
    return bool(colour.max() > 128 and colour.min() > (1 - Tuning.max_paper_tint) * colour.max())
