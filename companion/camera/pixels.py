"""From an opened image of any depth, colour model and orientation to upright 8-bit BGR."""

import math
import struct
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image

from companion.camera.frames import Picture

LONGEST_SIDE = 4096

# A large picture is converted in bands, so that it is never held twice.
_BAND_ROWS = 256
# Cards cut out of their background stand out best against a dark one.
_BEHIND_TRANSPARENCY = (48, 48, 48, 255)
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def pixels_of(image: Image.Image, file: BinaryIO) -> Picture:
    if image.format in ("JPEG", "MPO"):
        # A JPEG can be decoded straight to a half, a quarter or an eighth.
        factor = _reduction(image)
        image.draft(None, (max(image.width // factor, 1), max(image.height // factor, 1)))
    if image.format == "WEBP" and image.mode == "RGB" and _reduction(image) > 1:
        small = _large_webp(image, file)
    else:
        image.load()
        small = image if image.mode == "RGB" and _reduction(image) == 1 else _reduced_rgb(image)
    if (turn := _turn(image)) is not None:
        small = small.transpose(turn)
    return np.asarray(cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR), np.uint8)


def _reduction(image: Image.Image) -> int:
    factor = 1
    while max(image.size) > factor * LONGEST_SIDE:
        factor *= 2
    return factor


def _large_webp(image: Image.Image, file: BinaryIO) -> Image.Image:
    """Pillow would hold it four times over."""
    file.seek(0)
    pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    if pixels is None:
        raise OSError("The WebP data is damaged.")
    pixels = cv2.resize(pixels, _reduced_size(image), interpolation=cv2.INTER_AREA)
    return Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))


def _reduced_size(image: Image.Image) -> tuple[int, int]:
    return math.ceil(image.width / _reduction(image)), math.ceil(image.height / _reduction(image))


def _turn(image: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (OSError, SyntaxError, TypeError, ValueError, struct.error):
        return None  # Damaged metadata does no harm to the picture.


def _reduced_rgb(image: Image.Image) -> Image.Image:
    factor = _reduction(image)
    small = Image.new("RGB", _reduced_size(image))
    tops = range(0, image.height, _BAND_ROWS)
    boxes = [(0, top, image.width, min(top + _BAND_ROWS, image.height)) for top in tops]
    white = None
    if image.mode.startswith(("I", "F")):
        # Deep grey seldom says how many of its bits it uses.
        white = max(float(np.nan_to_num(np.asarray(image.crop(box))).max()) for box in boxes) or 1.0
    for box in boxes:
        small.paste(_rgb(image.crop(box), white).reduce(factor), (0, box[1] // factor))
    return small


def _rgb(band: Image.Image, white: float | None) -> Image.Image:
    if white is not None:
        grey = np.nan_to_num(np.asarray(band, np.float32)) * (255 / white)
        band = Image.fromarray(grey.round().clip(0, 255).astype(np.uint8))
    elif band.has_transparency_data:
        band = Image.alpha_composite(Image.new("RGBA", band.size, _BEHIND_TRANSPARENCY), band.convert("RGBA"))
    return band.convert("RGB")
