"""Pictures with the outlines, faces and verdict drawn on them, saved over nothing but an earlier annotation."""

import os
import textwrap
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import numpy as np
from PIL import ExifTags, Image, ImageDraw, ImageFont

from companion.game import Face, Refusal, SlotVerdict, Verdict
from companion.game.refusal import Why
from companion.game.text import quoted
from companion.vision.flatten import card_width
from companion.vision.seen import Picture, SeenCard, Verification

_GOOD, _BAD, _DOUBTFUL, _LEFT_OUT = "#15803d", "#dc2626", "#b45309", "#52525b"
_SLOT_STYLES = {True: (_GOOD, "ok"), False: (_BAD, "NO"), None: (_DOUBTFUL, "?")}
_VERDICT_COLOURS = {Verdict.COMPLETE: _GOOD, Verdict.INCOMPLETE: _BAD, Verdict.UNSURE: _DOUBTFUL}
_LETTERS_PER_LINE = 80
_SMALLEST_TEXT = 11
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".tif": "TIFF", ".tiff": "TIFF"}
_SIGNATURE = "Garbage Companion annotation"
_NAME_SHOWN = 200


def annotate(picture: Picture, verification: Verification) -> Picture:
    """A copy of the same size. The verdict goes along the top or the bottom, whichever covers less of the cards."""
    image = Image.fromarray(picture[..., ::-1])
    draw = ImageDraw.Draw(image)
    slots = list(zip(verification.slot_cards, verification.judgement.slots, strict=True))
    for card in verification.cards:
        if card not in verification.slot_cards:
            _mark(draw, card, _LEFT_OUT, [_face(card)])
    for slot_card, slot in slots:
        if slot_card:
            colour, word = _SLOT_STYLES[slot.ok]
            _mark(draw, slot_card, colour, [_face(slot_card), f"slot {slot.slot} {word}"])
    _banner(draw, image.size, verification)
    return np.ascontiguousarray(np.asarray(image)[..., ::-1])


def _face(card: SeenCard) -> str:
    face = "face down" if card.face is Face.BACK else card.face or ""
    return face if card.sure else f"{face}?"


def _mark(draw: ImageDraw.ImageDraw, card: SeenCard, colour: str, lines: Sequence[str]) -> None:
    width = card_width(card.outline)
    corners = [(float(x), float(y)) for x, y in card.outline]
    draw.line([*corners, *corners[:2]], colour, max(round(width / 25), 2), joint="curve")
    font = ImageFont.load_default(max(round(width / 6), _SMALLEST_TEXT))
    centre, text = (float(card.centre[0]), float(card.centre[1])), "\n".join(lines)
    left, top, right, bottom = draw.multiline_textbbox(centre, text, font, "mm", align="center")
    pad = width / 25
    draw.rounded_rectangle((left - pad, top - pad, right + pad, bottom + pad), pad, colour)
    draw.multiline_text(centre, text, "white", font, "mm", align="center")


def _banner(draw: ImageDraw.ImageDraw, size: tuple[int, int], verification: Verification) -> None:
    judgement = verification.judgement
    faults: Sequence[SlotVerdict] = judgement.faults
    words = [f"{judgement.verdict.headline}.", *(slot.why for slot in faults), verification.advice or ""]
    text = "\n".join(textwrap.wrap(" ".join(words), _LETTERS_PER_LINE, max_lines=3, placeholder=" ..."))
    height = max(size[0] // 45, _SMALLEST_TEXT)
    font = ImageFont.load_default(height)
    band = draw.multiline_textbbox((0, 0), text, font)[3] + 0.7 * height
    rows = [float(y) for card in verification.slot_cards if card for y in card.outline[:, 1]] or [size[1]]
    top = 0 if min(rows) >= size[1] - max(rows) else size[1] - band
    draw.rectangle((0, top, size[0], top + band), _VERDICT_COLOURS[judgement.verdict])
    draw.multiline_text((height / 2, top + height / 4), text, "white", font)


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
                raise _name_taken(f"{_name(taken)} is a photo to be checked.")
            if not _replaceable(taken):
                raise _name_taken(f"{_name(taken)} exists, and is no earlier annotation.")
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
    """Only an empty file or an earlier annotation is, since a shell wildcard can name a photo by mistake."""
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


def _name_taken(problem: str) -> Refusal:
    return Refusal(problem, "Choose another name.", reason=Why.ANNOTATION_NAME_TAKEN)


def _cannot_write(file: Path, error: OSError) -> Refusal:
    return Refusal(f"Cannot write {_name(file)}: {error.strerror or error}.", "Choose another name or folder.")
