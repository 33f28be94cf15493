"""What the camera's check says, and its marks on the picture and the tableau."""

from textual.content import Content

from companion.game import Verdict
from companion.game.cards import short_face
from companion.game.text import counted, join_words
from companion.game.verdict import MARKS
from companion.tui.camera.preview import Mark
from companion.tui.verify.panel import OK, QUIET, TONES, Says, signed
from companion.tui.widgets.bars import key_offers
from companion.tui.widgets.tableau import SlotPicture, judged
from companion.vision.live import Outlook

_CORRECTED = "✎"
_MOST_REASONS = 2
_AIMING = "A laptop's camera faces you: tilt the lid down to the cards, or press j for a phone."


def verdict_says(outlook: Outlook, name: str, repair: str | None, offer: Content | None, *, live: bool) -> Says:
    verdict = outlook.verdict
    if outlook.needs_pick:
        offers = ((str(number), f"Tableau {number}", f"pick({number})") for number in range(1, len(outlook.rivals) + 1))
        lines = Content(f"Several tableaux would fit. Which one is {name}'s?"), key_offers(*offers)
        return Says("Which one?", "warning", "Which one", lines, verdict=Verdict.UNSURE)
    if verdict is None:
        hint = Content("Hold the camera still, with every card in the picture.")
        return Says("Looking...", QUIET, "Looking...", (hint,))
    title, tone = signed(verdict), TONES[OK[verdict]]
    others = [("Tab", "Another tableau", "next_tableau")] * bool(outlook.rivals)
    if verdict is Verdict.COMPLETE:
        praise = Content(f"Every slot is right. Well done, {name}!")
        free = [Content.styled("The camera can be put down.", "$text-muted")] * live
        told = praise, key_offers(("Enter", "records the win", "record")), *free
        return Says(title, tone, verdict.headline, told, key_offers(*others), verdict)
    overrule = key_offers(*others, ("a", "Accept the win anyway", "accept"))
    reasons = _reasons(outlook, repair, live=live)
    if offer:
        # First, where the message about the last answer does not cover the next question.
        reasons = [offer, *reasons[:_MOST_REASONS], *reasons[_MOST_REASONS:][-1:]]
    return Says(title, tone, verdict.headline, tuple(reasons), overrule, verdict)


def no_picture_says(problem: str) -> Says:
    offers = [("j", "Use your phone", "phone"), ("p", "Use a photo", "photo"), ("t", "Type the cards", "type")]
    offers.append(("a", "Accept the win", "accept"))
    return Says("No picture", QUIET, "No picture", (Content(problem), key_offers(*offers)))


def _reasons(outlook: Outlook, repair: str | None, *, live: bool) -> list[Content]:
    judgement, newest = outlook.judgement, outlook.newest
    hint = [Content.styled(outlook.advice, "$text-warning")] if outlook.advice else []
    if len(judgement.doubts) == len(judgement.slots) and newest and not any(newest.slot_cards):
        return [*hint, Content.styled(_AIMING, "$text-muted")] if live and not newest.cards else hint
    slots = [*judgement.faults, *(slot for slot in judgement.doubts if slot.slot not in outlook.unread)]
    lines = [Content(slot.why) for slot in slots[:_MOST_REASONS]]
    if others := sorted(slot.slot for slot in slots[_MOST_REASONS:]):
        more = (
            slots[-1].why if len(others) == 1 else f"Look at {counted(len(others), 'more slot')}: {join_words(others)}."
        )
        lines.append(Content(more))
    return lines + ([Content.styled(repair, "italic")] if repair else hint)


def card_marks(outlook: Outlook) -> list[Mark]:
    """Every card in view. Those of the tableau carry their slot's verdict."""
    if outlook.newest is None:
        return []
    if outlook.needs_pick:
        numbered = ((card, n) for n, rival in enumerate(outlook.rivals, 1) for card in rival.slot_cards if card)
        return [Mark(card.outline, "accent" if number % 2 else "secondary", str(number)) for card, number in numbered]
    slots = outlook.judged_cards
    marks = []
    for card in outlook.newest.cards:
        slot = slots.get(card)
        if slot is None:
            marks.append(Mark(card.outline))
        else:
            face = short_face(slot.face) if slot.ok is not None else ""
            marks.append(Mark(card.outline, TONES[slot.ok], (face if len(face) <= 2 else "") + MARKS[slot.ok]))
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
