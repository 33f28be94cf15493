"""A picture with what was seen drawn on it: outlines, faces and the verdict."""

import textwrap
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.game import Face, SlotVerdict, Verdict
from companion.vision.flatten import card_width
from companion.vision.seen import Picture, SeenCard, Verification

_GOOD, _BAD, _DOUBTFUL, _LEFT_OUT = "#15803d", "#dc2626", "#b45309", "#52525b"
_SLOT_STYLES = {True: (_GOOD, "ok"), False: (_BAD, "NO"), None: (_DOUBTFUL, "?")}
_VERDICT_COLOURS = {Verdict.COMPLETE: _GOOD, Verdict.INCOMPLETE: _BAD, Verdict.UNSURE: _DOUBTFUL}
_LETTERS_PER_LINE = 80
_SMALLEST_TEXT = 11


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
