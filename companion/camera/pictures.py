"""From a file as people save it to upright pixels."""

import io
import math
import os
import stat
import struct
import warnings
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, JpegImagePlugin, UnidentifiedImageError

from companion.camera.frames import Picture
from companion.game import Refusal
from companion.game.text import quoted
from companion.native import native_warnings_hidden

MAX_MEGAPIXELS = 110
MAX_SIDE = 32_000
MAX_MEGABYTES = 500

# Pillow knows many more, some of which start other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "HEIF")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_HEADER_BYTES = 32
_NAME_SHOWN = 200
_WHICH_FILES = "Give a JPEG, PNG, WebP, BMP, TIFF or HEIC photo."
_COPY_AGAIN = "Copy or save the photo again."


def load_picture(path: str | os.PathLike[str]) -> Picture:
    """The picture in a file, whatever its extension, upright, and halved until no side is over 4096 pixels."""
    name = quoted(os.fspath(path), _NAME_SHOWN)
    with _open(Path(path), name) as file, warnings.catch_warnings(action="ignore"):
        try:
            return _decode(file, name)
        except Refusal:
            raise
        except (Image.DecompressionBombError, MemoryError):
            raise _too_large(name) from None
        except Exception as error:  # The decoders raise errors of many kinds, and all mean the same to a user.
            raise Refusal(f"{name} is cut off or damaged.", _COPY_AGAIN) from error


def uploaded_picture(jpeg: bytes) -> Picture:
    """What a phone's page has already scaled and encoded, so anything else is refused, from its header alone."""
    file = io.BytesIO(jpeg)
    try:
        with JpegImagePlugin.JpegImageFile(file) as image:
            if max(image.size) > LONGEST_SIDE:
                raise Refusal(f"That picture is over {LONGEST_SIDE:,} pixels a side.", "Send a smaller copy.")
            return pixels_of(image, file)
    except Refusal:
        raise
    except Exception:  # noqa: BLE001
        raise Refusal("That is not a whole JPEG picture.", "Take the photo again.") from None


def _open(path: Path, name: str) -> BinaryIO:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise Refusal(f"{name} is a folder.", "Name the photos in it.")
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(f"{name} is a pipe or a device, not a file.", "Save the photo as a file first.")
        if not status.st_size:
            raise Refusal(f"{name} is empty.", _COPY_AGAIN)
        if status.st_size > MAX_MEGABYTES * 1_000_000:
            raise Refusal(f"{name} is over the limit of {MAX_MEGABYTES} MB.", _WHICH_FILES)
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Refusal(f"There is no file {name}.", "Check the name and the folder.") from None
    except OSError as error:
        raise Refusal(f"{name} cannot be opened: {error.strerror}.", "Check the name and its permissions.") from None


def _decode(file: BinaryIO, name: str) -> Picture:
    header = file.read(_HEADER_BYTES)
    file.seek(0)
    if header[4:8] == b"ftyp" and header[8:12] in _HEIC_BRANDS and b"avif" not in header:
        _enable_heic(name)
    with _open_image(file, header, name) as image:
        # Only the header has been read so far.
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000 or max(image.size) > MAX_SIDE:
            raise _too_large(name)
        # libtiff and OpenCV write their complaints past Python.
        with native_warnings_hidden() if image.format in ("TIFF", "WEBP") else nullcontext():
            return pixels_of(image, file)


def _open_image(file: BinaryIO, header: bytes, name: str) -> Image.Image:
    Image.preinit()
    if not _formats_for(header):
        Image.init()
    if not (formats := _formats_for(header)):
        raise Refusal(f"{name} is not a picture.", _WHICH_FILES)
    try:
        return Image.open(file, formats=formats)
    except UnidentifiedImageError:
        raise Refusal(f"{name} is cut off, damaged or not a picture.", _WHICH_FILES) from None


def _formats_for(header: bytes) -> list[str]:
    accepts = {name: Image.OPEN[name][1] for name in _FORMATS if name in Image.OPEN}
    return [name for name, accept in accepts.items() if accept and accept(header) is True]


def _enable_heic(name: str) -> None:
    try:
        import pillow_heif
    except ImportError:
        raise Refusal(
            f"{name} is a HEIC photo, which needs the heic extra.",
            'Install "garbage-companion[heic]" (it adds pillow-heif), or save the photo as a JPEG.',
        ) from None
    pillow_heif.register_heif_opener()


def _too_large(name: str) -> Refusal:
    limit = f"{MAX_MEGAPIXELS} megapixels and {MAX_SIDE:,} pixels a side"
    return Refusal(f"{name} is too large: the limit is {limit}.", "Save a smaller copy.")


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
