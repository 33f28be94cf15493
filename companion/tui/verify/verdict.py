"""How a check looks: the verdict in big letters, and the marks on the picture and the tableau."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from companion.game import Verdict
from companion.game.cards import short_face
from companion.game.text import counted, join_words
from companion.game.verdict import MARKS
from companion.tui.camera.preview import Mark
from companion.tui.widgets.bars import key_offers
from companion.tui.widgets.big_text import BigText
from companion.tui.widgets.tableau import SlotPicture, judged
from companion.vision.live import Outlook

_SIGNS = {Verdict.COMPLETE: MARKS[True], Verdict.INCOMPLETE: MARKS[False], Verdict.UNSURE: MARKS[None]}
_MOST_REASONS = 2
_AIMING = "A laptop's camera faces you: tilt the lid down to the cards, or use a phone."


class VerdictPanel(Widget):
    DEFAULT_CSS = """
    VerdictPanel {
        height: 9; padding: 0 1; color: $text-muted;
        border: round $border-blurred; border-title-color: $text-muted; border-title-style: bold;
        border-subtitle-color: $text-muted;
    }
    VerdictPanel BigText { height: 1fr; }
    VerdictPanel Static { height: 4; text-align: center; content-align: center middle; color: $foreground; }
    VerdictPanel.-complete { color: $success; border: heavy $success; border-title-color: $success; }
    VerdictPanel.-incomplete { color: $error; border: round $error; border-title-color: $error; }
    VerdictPanel.-unsure { color: $warning; border: round $warning; border-title-color: $warning; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._headline = BigText()
        self._lines = Static()

    def compose(self) -> ComposeResult:
        yield self._headline
        yield self._lines

    def show_outlook(
        self, outlook: Outlook, name: str, repair: str | None, *, live: bool, offer: Content | None = None
    ) -> None:
        verdict = outlook.verdict
        if verdict is None:
            self._show(None, "Looking...", Content("Hold the camera still, with every card in the picture."))
        elif verdict is Verdict.COMPLETE:
            record = key_offers(("Enter", "records the win", "record"))
            free = [Content.styled("The camera can be put down.", "$text-muted")] * live
            self._show(verdict, verdict.headline, Content(f"Every slot is right. Well done, {name}!"), record, *free)
        else:
            lines = _reasons(outlook, repair, live=live)
            if offer:
                lines = [*lines[:_MOST_REASONS], *lines[_MOST_REASONS:][-1:], offer]
            self._show(verdict, verdict.headline, *lines)

    def show_no_picture(self, problem: str) -> None:
        offers = ("p", "Use a photo", "photo"), ("t", "Type the cards", "type"), ("a", "Accept the win", "accept")
        self._show(None, "No picture", Content(problem), key_offers(*offers))

    def _show(self, verdict: Verdict | None, headline: str, *lines: Content) -> None:
        for each in Verdict:
            self.set_class(each is verdict, f"-{each}")
        title = f"{_SIGNS[verdict]} {headline}" if verdict else headline
        if self._headline.text != headline:
            self._headline.text, self.border_title = headline, title
            can_overrule = verdict in (Verdict.INCOMPLETE, Verdict.UNSURE)
            self.border_subtitle = key_offers(("a", "Accept the win anyway", "accept")) if can_overrule else None
        text = Content("\n").join(lines)
        if self._lines.content != text:
            self._lines.update(text, layout=False)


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
