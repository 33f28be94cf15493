"""Table tops, as squares that repeat."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion.vision.seen import Picture
from sample_photos.ink import PAPER

TABLES = ("felt", "walnut", "pine", "carpet", "white", "gingham")
SIDE_MM = 768


@cache
def table_top(name: str) -> Picture:
    """One pixel is one millimetre. Besides the tables there is "paper", of the very white of the cards."""
    if name == "paper":
        return np.full((SIDE_MM, SIDE_MM, 3), PAPER[::-1], np.uint8)
    chance = np.random.default_rng(TABLES.index(name))

    def mottle(across_mm: int, down_mm: int) -> NDArray[np.float32]:
        spots = chance.standard_normal((SIDE_MM // down_mm, SIDE_MM // across_mm), np.float32)
        return np.asarray(Image.fromarray(spots).resize((SIDE_MM, SIDE_MM), Image.Resampling.BICUBIC))

    down, across = np.mgrid[:SIDE_MM, :SIDE_MM]
    rings = (1 + np.sin(down / 1.7 + 3 * mottle(190, 24))) / 2
    dark, light, mix = {
        "felt": ((44, 84, 22), (66, 116, 40), 0.5 + 0.15 * mottle(1, 1) + 0.1 * mottle(90, 90)),
        "walnut": ((28, 44, 74), (56, 88, 132), 0.2 + 0.5 * rings + 0.12 * mottle(40, 1)),
        "pine": ((112, 160, 198), (160, 200, 226), 0.3 + 0.5 * rings + 0.1 * mottle(40, 1)),
        "carpet": ((84, 92, 100), (168, 174, 180), 0.5 + 0.22 * mottle(2, 2)),
        "white": ((214, 217, 218), (226, 228, 228), 0.5 + 0.2 * mottle(60, 60)),
        "gingham": ((150, 84, 44), (224, 222, 218), (down // 16 % 2 + across // 16 % 2) / 2 + 0.02 * mottle(1, 1)),
    }[name]
    top: Picture = (dark + np.clip(mix, 0, 1)[..., None] * np.subtract(light, dark)).astype(np.uint8)
    return top
