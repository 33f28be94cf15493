"""A picture of a tableau, as large as its box allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from companion.game import Face, Judgement
from companion.game.cards import ROW_LENGTH, short_face
from companion.game.verdict import MARKS
from companion.tui.widgets.big_text import big_letters

# Columns and rows of one card, with its frame.
_CARD_SIZES = ((15, 11), (13, 9), (11, 7), (9, 6), (7, 5), (7, 4), (7, 3), (6, 3))
_CARDS_KEPT = 40
_TONES = {True: "$success", False: "$error", None: "$warning"}


@dataclass(frozen=True)
class SlotPicture:
    face: Face | None
    mark: str = ""
    """One sign on the card's lower edge."""
    tone: str = "$text-muted"


def judged(judgement: Judgement) -> list[SlotPicture]:
    """A guess is never drawn: in big digits, it would look like a reading."""
    return [
        SlotPicture(None if slot.ok is None else slot.face, MARKS[slot.ok], _TONES[slot.ok]) for slot in judgement.slots
    ]


class TableauView(Widget):
    """Needs 30 by 6 cells for ten slots, and looks best from 39 by 10."""

    DEFAULT_CSS = "TableauView { height: 10; text-wrap: nowrap; text-overflow: clip; }"
    ALLOW_SELECT = False

    slots: reactive[Sequence[SlotPicture]] = reactive(())
    cursor: reactive[int | None] = reactive(None)
    """The slot that is picked out, from 1."""

    @dataclass
    class SlotClicked(Message):
        slot: int

    def __init__(self, slots: Sequence[SlotPicture] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(TableauView.slots, slots)
        self._drawn = lru_cache(_CARDS_KEPT)(self._draw)
        """A key changes one card, and should not wait for ten to be drawn."""

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn.cache_clear()

    def render_line(self, y: int) -> Strip:
        width, height, gap, left, top = self._geometry()
        row, line = divmod(y - top, height)
        blank = self.rich_style
        parts = [Strip.blank(left, blank)]
        for number, slot in list(enumerate(self.slots, 1))[row * ROW_LENGTH : (row + 1) * ROW_LENGTH] * (row >= 0):
            parts += self._drawn(number, slot, width, height, number == self.cursor)[line], Strip.blank(gap, blank)
        return Strip.join(parts).adjust_cell_length(self.size.width, blank)

    def _draw(self, number: int, slot: SlotPicture, width: int, height: int, picked: bool) -> list[Strip]:
        card = Content("\n").join(_card(number, slot, width, height, picked))
        return Visual.to_strips(self, card, width, height, self.visual_style, apply_selection=False)

    def on_click(self, event: events.Click) -> None:
        if (point := event.get_content_offset(self)) is None:
            return
        width, height, gap, left, top = self._geometry()
        column, row = (point.x - left) // (width + gap), (point.y - top) // height
        slot = row * ROW_LENGTH + column + 1
        if 0 <= column < ROW_LENGTH and 1 <= slot <= len(self.slots):
            self.post_message(self.SlotClicked(slot))

    def _geometry(self) -> tuple[int, int, int, int, int]:
        columns, rows = max(min(len(self.slots), ROW_LENGTH), 1), 1 + (len(self.slots) > ROW_LENGTH)
        fitting = ((w, h) for w, h in _CARD_SIZES if w * columns <= self.size.width and h * rows <= self.size.height)
        width, height = next(fitting, _CARD_SIZES[-1])
        gap = int((width + 1) * columns - 1 <= self.size.width)
        left = (self.size.width - (width + gap) * columns + gap) // 2
        return width, height, gap, max(left, 0), max((self.size.height - height * rows) // 2, 0)


def _card(number: int, slot: SlotPicture, width: int, height: int, picked: bool) -> list[Content]:
    inner, rows = width - 2, height - 2
    top_left, top_right, low_left, low_right, across, down = "╔╗╚╝═║" if picked else "╭╮╰╯─│"
    frame = "bold $foreground" if picked else slot.tone
    if slot.face is Face.BACK:
        body, ink = ["▒" * inner] * rows, "$secondary 55%"
    else:
        text = short_face(slot.face)[:inner]
        face = (len(text) <= 2 and big_letters(text, inner, min(rows, 5))) or [text]
        above = (rows - len(face)) // 2
        body, ink = [""] * above + face + [""] * (rows - len(face) - above), "bold $foreground"
    mark = Content.styled(f" {slot.mark} " if slot.mark else "", f"bold reverse {slot.tone}")
    before = (inner - len(mark)) // 2
    after = inner - len(mark) - before
    return [
        Content.styled(f"{top_left}{number:{across}^{inner}}{top_right}", frame),
        *(Content.assemble((down, frame), (line.center(inner), ink), (down, frame)) for line in body),
        Content.assemble((low_left + across * before, frame), mark, (across * after + low_right, frame)),
    ]
