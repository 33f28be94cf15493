"""The cards taught so far, each with its name below it."""

from collections.abc import Sequence

import cv2
from rich.color import Color
from rich.style import Style
from rich.text import Text
from textual.widget import Widget

from companion.game import Face
from companion.game.cards import ROW_LENGTH, short_face
from companion.vision.seen import Picture

# Columns and rows of one card. A cell shows two pixels, one above the other.
_CARD_SIZES = ((20, 14), (16, 11), (13, 9), (10, 7), (9, 6), (7, 5), (6, 4), (4, 3), (3, 2))
_CAPTIONS = {Face.BACK: "back"}


class Gallery(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._cards: Sequence[tuple[Face, Picture | None]] = ()

    def show(self, cards: Sequence[tuple[Face, Picture | None]]) -> None:
        """A face with no picture is still to come."""
        self._cards = cards
        self.refresh()

    def render(self) -> Text:
        width, height, across = self._geometry()
        lines = []
        for first in range(0, len(self._cards), across):
            cards = [_card(face, crop, width, height) for face, crop in self._cards[first : first + across]]
            lines += [Text(" ").join(parts) for parts in zip(*cards, strict=True)]
        left = Text(" " * ((self.size.width - (width + 1) * across + 1) // 2))
        top = [Text()] * ((self.size.height - len(lines)) // 2)
        return Text("\n", no_wrap=True).join([*top, *(left + line for line in lines)])

    def _geometry(self) -> tuple[int, int, int]:
        """Rows of five like a tableau, unless there are too many cards for that."""
        for width, height in _CARD_SIZES:
            room = (self.size.width + 1) // (width + 1)
            for across in (ROW_LENGTH, room) if (width, height) == _CARD_SIZES[-1] else (ROW_LENGTH,):
                if 0 < across <= room and -(-len(self._cards) // across) * (height + 1) <= self.size.height:
                    return width, height, across
        return width, height, max(room, 1)


def _card(face: Face, crop: Picture | None, width: int, height: int) -> list[Text]:
    caption = _CAPTIONS.get(face, short_face(face))
    caption = (caption if len(caption) <= width else caption[0]).center(width)
    if crop is None:
        inner = width - 2
        frame = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (height - 2), f"╰{'─' * inner}╯"]
        return [Text(line, "dim") for line in (*frame, caption)]
    pixels = cv2.resize(crop, (width, 2 * height), interpolation=cv2.INTER_AREA)[..., ::-1].tolist()
    rows = [
        Text.assemble(
            *(("▀", Style.from_color(Color.from_rgb(*up), Color.from_rgb(*low))) for up, low in zip(*pair, strict=True))
        )
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    ]
    return [*rows, Text(caption, "bold")]
