"""Index glyphs from openly licensed fonts. models/README.md lists the packages and licences."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from models.standard._strokes import HEIGHT, Ink, trimmed

FONT_FILES = (
    "RobotoSlab-Regular.otf",
    "RobotoSlab-Bold.otf",
    "RobotoCondensed-Regular.ttf",
    "RobotoCondensed-Bold.ttf",
    "texgyreadventor-bold.otf",
    "texgyrebonum-regular.otf",
    "texgyrebonum-bold.otf",
    "texgyrecursor-bold.otf",
    "texgyreheros-regular.otf",
    "texgyreheros-bold.otf",
    "texgyrepagella-bold.otf",
    "texgyreschola-regular.otf",
    "texgyreschola-bold.otf",
    "texgyretermes-regular.otf",
    "texgyretermes-bold.otf",
    "DejaVuSans.ttf",
    "DejaVuSansMono-Bold.ttf",
    "DejaVuSerif.ttf",
    "DejaVuSerif-Bold.ttf",
)
# Indices are mostly narrower than text, to show in a fanned hand.
_SQUEEZES = (0.72, 1.0)


def open_fonts(folder: Path) -> list[ImageFont.FreeTypeFont]:
    paths = {path.name: path for path in sorted(folder.rglob("*.[ot]tf"))}
    if missing := [name for name in FONT_FILES if name not in paths]:
        raise SystemExit(f"No {', '.join(missing)} under {folder}. models/README.md names the packages.")
    return [ImageFont.truetype(paths[name], HEIGHT * 4 // 3) for name in FONT_FILES]


def letter(font: ImageFont.FreeTypeFont, character: str) -> Ink:
    page = Image.new("L", (3 * HEIGHT, 3 * HEIGHT))
    ImageDraw.Draw(page).text((HEIGHT // 2, HEIGHT // 2), character, fill=255, font=font)
    return trimmed(np.array(page))


def side_by_side(letters: list[Ink], gap: int) -> Ink:
    fitted = [cv2.resize(ink, (ink.shape[1], HEIGHT), interpolation=cv2.INTER_AREA) for ink in letters]
    return trimmed(np.hstack([np.pad(ink, ((0, 0), (0, gap))) for ink in fitted]).astype(np.uint8))


def font_glyphs(fonts: list[ImageFont.FreeTypeFont], mark: str) -> Iterator[Ink]:
    for font in fonts:
        ink = side_by_side([letter(font, character) for character in mark], HEIGHT // 7)
        for squeeze in _SQUEEZES:
            width = round(ink.shape[1] * squeeze * (0.8 if mark == "10" else 1))
            yield cv2.resize(ink, (width, HEIGHT), interpolation=cv2.INTER_AREA).astype(np.uint8)
