"""Saving annotated pictures, never over anything but an earlier one."""

import os
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from PIL import ExifTags, Image

from companion.game import Refusal
from companion.game.text import quoted
from companion.vision.annotate import annotate
from companion.vision.seen import Picture, Verification

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".tif": "TIFF", ".tiff": "TIFF"}
_SIGNATURE = "Garbage Companion annotation"
_NAME_SHOWN = 200


def annotated_files(file: Path, photos: Sequence[str]) -> list[Path]:
    """Where each photo's annotated picture will go: to `file`, numbered if there are several photos."""
    if file.suffix.lower() not in _FORMATS:
        raise Refusal(f"{_name(file)} is not a name for a picture.", "End it in .png, .jpg, .webp or .tif.")
    files = [file] if len(photos) == 1 else [file.with_stem(f"{file.stem}-{n + 1}") for n in range(len(photos))]
    try:
        if not file.parent.is_dir():
            raise Refusal(f"There is no folder {_name(file.parent)}.", "Choose one that exists.")
        for taken in (file for file in files if file.exists()):
            if any(_same(taken, photo) for photo in photos):
                raise Refusal(f"{_name(taken)} is a photo to be checked.", "Give --annotate another name.")
            if not _replaceable(taken):
                raise Refusal(f"{_name(taken)} exists, and is no earlier annotation.", "Give --annotate another name.")
    except OSError as error:
        raise _cannot_write(file, error) from None
    return files


def save_annotated(picture: Picture, verification: Verification, file: Path) -> None:
    image = Image.fromarray(annotate(picture, verification)[..., ::-1])
    exif = Image.Exif()
    exif[ExifTags.Base.Software] = _SIGNATURE
    unfinished = file.with_name(f".{uuid4().hex}.part")
    try:
        image.save(unfinished, _FORMATS[file.suffix.lower()], exif=exif.tobytes())
        unfinished.replace(file)
    except OSError as error:
        raise _cannot_write(file, error) from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _same(file: Path, photo: str) -> bool:
    with suppress(OSError, ValueError):
        return file.samefile(photo)
    return False


def _replaceable(file: Path) -> bool:
    """`--annotate *.jpg` is an easy slip, and must not cost the first photo."""
    if not file.is_file():
        return False
    with (
        suppress(Exception),  # Whatever cannot be read is not ours.
        warnings.catch_warnings(action="ignore"),
        Image.open(file, formats=list(_FORMATS.values())) as image,
    ):
        # A PNG without metadata at its start would be decoded in search of some.
        return (image.format != "PNG" or "exif" in image.info) and (
            image.getexif().get(ExifTags.Base.Software) == _SIGNATURE
        )
    return not file.stat().st_size


def _name(file: Path) -> str:
    return quoted(os.fspath(file), _NAME_SHOWN)


def _cannot_write(file: Path, error: OSError) -> Refusal:
    return Refusal(f"Cannot write {_name(file)}: {error.strerror or error}.", "Choose another name or folder.")
