"""From a file as people save it to upright pixels."""

import os
import stat
import warnings
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from PIL import Image, UnidentifiedImageError

from companion.camera.frames import Picture
from companion.camera.pixels import pixels_of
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
