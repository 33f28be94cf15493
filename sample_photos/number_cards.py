"""A deck of coloured number cards with Wild and Garbage cards. The artwork is ours, and not Regal's."""

from dataclasses import dataclass
from functools import cache

from companion.game import Face
from companion.vision.seen import Picture
from sample_photos.ink import BLACK, CARD_MM, GOLD, PAPER, Card, Colour

_MIDDLE_X, _MIDDLE_Y = CARD_MM[0] / 2, CARD_MM[1] / 2
_COLOURS: tuple[Colour, ...] = ((208, 44, 48), (30, 104, 190), (36, 142, 72), (226, 116, 24), (122, 60, 160))
_TIN: Colour = (168, 174, 180)


@dataclass(frozen=True)
class NumberCards:
    """Call it with a face to draw that card."""

    on_white: bool = False
    """Coloured numbers on white, instead of white numbers on colour."""
    underlined: bool = True
    """Whether 6 and 9 have a bar below them."""

    def __call__(self, face: Face, variant: int = 0) -> Picture:
        """The variant chooses the colour, which so says nothing about the number."""
        return _draw(self, face, _COLOURS[variant % len(_COLOURS)])


@cache
def _draw(deck: NumberCards, face: Face, colour: Colour) -> Picture:
    card = Card()
    if face.number:
        _number(card, deck, face, colour)
    else:
        {Face.WILD: _wild, Face.GARBAGE: _garbage, Face.BACK: _back}[face](card)
    return card.picture()


def _number(card: Card, deck: NumberCards, face: Face, colour: Colour) -> None:
    ground, ink = (PAPER, colour) if deck.on_white else (colour, PAPER)
    card.panel(3.5, 3.5, ground, colour)

    def numeral(x: float, y: float, height: float) -> None:
        card.write(face.value, x, y, height, 1.1 * height, ink)
        if deck.underlined and face in (Face.SIX, Face.NINE):
            card.line([(x - 0.3 * height, y + 0.62 * height), (x + 0.3 * height, y + 0.62 * height)], ink, height / 11)

    for _ in range(2):
        numeral(11.5, 12, 9.5)
        card.turn()
    numeral(_MIDDLE_X, _MIDDLE_Y, 34)


def _wild(card: Card) -> None:
    card.panel(3.5, 3.5, BLACK)
    for colour, (x, y) in zip(_COLOURS, ((-1, -1), (1, -1), (1, 1), (-1, 1)), strict=False):
        points = [(0, 0), (25 * x, 0), (9 * x, 11 * y), (0, 32 * y)]
        card.polygon([(_MIDDLE_X + across, _MIDDLE_Y + down) for across, down in points], colour)
    card.write("WILD", _MIDDLE_X, _MIDDLE_Y, 13, 46, PAPER)
    for _ in range(2):
        card.write("W", 11.5, 11, 7.5, 9, GOLD)
        card.turn()


def _garbage(card: Card) -> None:
    card.panel(3.5, 3.5, (92, 74, 52))
    card.polygon([(18, 33), (45, 33), (42, 66), (21, 66)], _TIN)
    card.polygon([(15, 32), (20, 26), (43, 26), (48, 32)], _TIN)
    card.line([(27, 26), (27, 22.5), (36, 22.5), (36, 26)], _TIN, 1.2)
    for x in (25, 29.3, 33.7, 38):
        card.line([(x, 37), (x, 62)], BLACK, 0.7)
    for _ in range(2):
        card.write("GARBAGE", _MIDDLE_X, 12, 7, 48, GOLD)
        card.turn()


def _back(card: Card) -> None:
    card.panel(3.5, 3.5, (20, 96, 104))
    for column in range(7):
        for row in range(10):
            card.oval(9 + 7.5 * column, 10.25 + 7.5 * row, 4.5, 4.5, GOLD if (row + column) % 2 else PAPER, None)
