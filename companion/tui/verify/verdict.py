"""How a check looks: the verdict in big letters, and the marks on the picture and the tableau."""

from dataclasses import dataclass
from typing import Literal

from textual.content import Content
from textual.widget import Widget

from companion.game import Verdict
from companion.game.cards import short_face
from companion.game.text import counted, join_words
from companion.game.verdict import MARKS
from companion.tui.camera.preview import Mark
from companion.tui.widgets.bars import key_offers
from companion.tui.widgets.big_text import big_letters
from companion.tui.widgets.tableau import SlotPicture, judged
from companion.vision.live import Outlook

_OK = {Verdict.COMPLETE: True, Verdict.INCOMPLETE: False, Verdict.UNSURE: None}
_TONES = {True: "success", False: "error", None: "warning"}
_QUIET = "border-blurred"
_CORRECTED = "✎"
_TEXT_ROWS = 4
_MOST_REASONS = 2
_AIMING = "A laptop's camera faces you: tilt the lid down to the cards, or use a phone."


@dataclass(frozen=True)
class Says:
    title: str
    tone: str
    """The name of a theme colour."""
    headline: str = ""
    lines: tuple[Content, ...] = ()
    offers: Content | None = None
    verdict: Verdict | None = None


class VerdictPanel(Widget):
    """One widget that draws it all, since restyling or laying out several would keep the next key waiting."""

    DEFAULT_CSS = """
    VerdictPanel {
        height: 9; padding: 0 1; text-align: center; content-align: center middle;
        border: round $border-blurred; border-title-style: bold; border-subtitle-color: $text-muted;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._says = Says("", _QUIET)

    def show(self, says: Says) -> None:
        before, self._says = self._says, says
        if says != before:
            if says.tone != before.tone:
                line: Literal["heavy", "round"] = "heavy" if says.verdict is Verdict.COMPLETE else "round"
                self.styles.border = (line, self.app.theme_variables[says.tone])
            self.border_title = Content.styled(says.title, "$text-muted" if says.tone == _QUIET else f"${says.tone}")
            self.border_subtitle = says.offers
            self.refresh()

    def render(self) -> Content:
        says, (width, height) = self._says, self.size
        if not says.headline:
            return Content("\n").join(says.lines)
        lines = [wrapped for line in says.lines for wrapped in line.wrap(max(width, 1))]
        rows = max(height - max(len(lines), _TEXT_ROWS), 1)
        signed = f"{MARKS[_OK[says.verdict]]} {says.headline}" if says.verdict else says.headline
        letters = big_letters(signed, width, rows)
        # Spaces would be trimmed from the ends of centred lines.
        headline = "\n".join(letters).replace(" ", "\u00a0") or signed
        ink = "$text-muted" if says.tone == _QUIET else f"${says.tone}"
        blank = [Content()] * (_TEXT_ROWS - len(lines))
        lines = [*blank[: len(blank) // 2], *lines, *blank[len(blank) // 2 :]]
        return Content("\n").join([Content.styled(headline, f"bold {ink}"), *lines])


def verdict_says(outlook: Outlook, name: str, repair: str | None, offer: Content | None, *, live: bool) -> Says:
    verdict = outlook.verdict
    if outlook.needs_pick:
        offers = ((str(number), f"Tableau {number}", f"pick({number})") for number in range(1, len(outlook.rivals) + 1))
        lines = Content(f"Several tableaux would fit. Which one is {name}'s?"), key_offers(*offers)
        return Says("Which one?", "warning", "Which one", lines, verdict=Verdict.UNSURE)
    if verdict is None:
        hint = Content("Hold the camera still, with every card in the picture.")
        return Says("Looking...", _QUIET, "Looking...", (hint,))
    title, tone = f"{MARKS[_OK[verdict]]} {verdict.headline}", _TONES[_OK[verdict]]
    others = [("Tab", "Another tableau", "next_tableau")] * bool(outlook.rivals)
    if verdict is Verdict.COMPLETE:
        praise = Content(f"Every slot is right. Well done, {name}!")
        free = [Content.styled("The camera can be put down.", "$text-muted")] * live
        told = praise, key_offers(("Enter", "records the win", "record")), *free
        return Says(title, tone, verdict.headline, told, key_offers(*others), verdict)
    overrule = key_offers(*others, ("a", "Accept the win anyway", "accept"))
    reasons = _reasons(outlook, repair, live=live)
    if offer:
        reasons = [*reasons[:_MOST_REASONS], *reasons[_MOST_REASONS:][-1:], offer]
    return Says(title, tone, verdict.headline, tuple(reasons), overrule, verdict)


def no_picture_says(problem: str) -> Says:
    offers = ("p", "Use a photo", "photo"), ("t", "Type the cards", "type"), ("a", "Accept the win", "accept")
    return Says("No picture", _QUIET, "No picture", (Content(problem), key_offers(*offers)))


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
    slots = dict(zip(outlook.newest.slot_cards, outlook.judgement.slots, strict=True))
    marks = []
    for card in outlook.newest.cards:
        slot = slots.get(card)
        if slot is None or slot.slot in outlook.unread or (outlook.kept and card.face is not slot.face):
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
