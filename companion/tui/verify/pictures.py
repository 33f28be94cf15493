"""How a check looks: on the camera's picture, and on the picture of the tableau."""

from companion.game.wording import MARKS, short_face
from companion.tui.verify.preview import Mark
from companion.tui.widgets.tableau import SlotPicture, judged
from companion.vision.live import Outlook

_CORRECTED = "✎"
_TONES = {True: "success", False: "error", None: "warning"}


def card_marks(outlook: Outlook) -> list[Mark]:
    """Every card in view. Those of the tableau carry their slot's verdict."""
    if outlook.newest is None:
        return []
    slots = dict(zip(outlook.newest.slot_cards, outlook.judgement.slots, strict=True))
    marks = []
    for card in outlook.newest.cards:
        slot = slots.get(card)
        if slot is None or slot.slot in outlook.unread:
            marks.append(Mark(card.outline))
        else:
            face = short_face(slot.face) if slot.ok is not None else ""
            marks.append(Mark(card.outline, _TONES[slot.ok], (face if len(face) <= 2 else "") + MARKS[slot.ok]))
    return marks


def slot_pictures(outlook: Outlook) -> list[SlotPicture]:
    pictures = []
    for slot, picture in enumerate(judged(outlook.judgement), 1):
        if slot in outlook.unread:
            pictures.append(SlotPicture(None))
        elif slot in outlook.corrected:
            pictures.append(SlotPicture(picture.face, picture.mark + _CORRECTED, picture.tone))
        else:
            pictures.append(picture)
    return pictures
