"""Standard playing cards: indices, pips, court pictures, jokers and backs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from PIL import Image

from companion.game import Face
from companion.vision.seen import Picture
from sample_photos.ink import BLACK, BLUE, CARD_MM, GOLD, PAPER, RED, Card, Colour, Suit, lettering, suit_sign

_MIDDLE_X, _MIDDLE_Y = CARD_MM[0] / 2, CARD_MM[1] / 2
_SKIN: Colour = (246, 222, 196)

# Across and down from -1 to 1.
_CORNERS = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT_AT_THE_SIDES = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
_PIPS: dict[int, list[tuple[float, float]]] = {
    1: [(0, 0)],
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: [*_CORNERS],
    5: [*_CORNERS, (0, 0)],
    6: [*_SIX],
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT_AT_THE_SIDES, (0, 0)],
    10: [*_EIGHT_AT_THE_SIDES, (0, -2 / 3), (0, 2 / 3)],
}


@dataclass(frozen=True)
class StandardCards:
    """One maker's deck. Call it with a face to draw that card."""

    jumbo: bool = False
    four_corners: bool = False
    letters: str = "AJQK"
    """The indices of ace, jack, queen and king: "1VDR" in France, "ABDK" in Austria."""
    back: Colour = BLUE
    lettering: Callable[[str], Image.Image] | None = None
    """Another typeface for the indices."""

    def __call__(self, face: Face, variant: int = 0) -> Picture:
        """The variant chooses the suit."""
        return _draw(self, face, list(Suit)[variant % len(Suit)])


@cache
def _draw(deck: StandardCards, face: Face, suit: Suit) -> Picture:
    card = Card(letters=deck.lettering)
    if face is Face.BACK:
        _back(card, deck.back)
    elif face is Face.JOKER:
        _joker(card, suit.colour)
    elif face.number:
        _pips(card, face.number, suit, deck.jumbo)
        _indices(card, deck, deck.letters[0] if face is Face.ONE else face.value, suit)
    else:
        _court(card, face, suit, deck.jumbo)
        _indices(card, deck, deck.letters["AJQK".index(face.value)], suit)
    return card.picture()


def _indices(card: Card, deck: StandardCards, rank: str, suit: Suit) -> None:
    x, y, height, widest, sign = (8.5, 12, 14.5, 11, 8) if deck.jumbo else (5.8, 9, 8.5, 6.4, 4.8)
    for _ in range(2):
        for across in (x, CARD_MM[0] - x) if deck.four_corners else (x,):
            card.write(rank, across, y, height, widest if rank == "10" else 0.85 * widest, suit.colour)
            card.stamp(suit_sign(suit), across, y + height / 2 + 0.8 * sign, sign, 1.15 * sign, suit.colour)
        card.turn()


def _pips(card: Card, number: int, suit: Suit, jumbo: bool) -> None:
    across, down, width = (9, 21, 8) if jumbo else (13, 27, 11.5)
    if number == 1:
        width *= 1.6
    for x, y in _PIPS[number]:
        sign = suit_sign(suit).rotate(180 if y > 0 else 0)
        card.stamp(sign, _MIDDLE_X + x * across, _MIDDLE_Y + y * down, width, 1.17 * width, suit.colour)


def _court(card: Card, face: Face, suit: Suit, jumbo: bool) -> None:
    left, top = (16, 15) if jumbo else (10.5, 8.5)
    half_width, half_height = _MIDDLE_X - left, _MIDDLE_Y - top

    def at(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [(_MIDDLE_X + x * half_width, _MIDDLE_Y - y * half_height) for x, y in points]

    robe, trim = {Face.JACK: (RED, BLUE), Face.QUEEN: (BLUE, RED), Face.KING: (RED, BLACK)}[face]
    points = {Face.JACK: 1, Face.QUEEN: 3, Face.KING: 4}[face]
    for _ in range(2):
        card.polygon(at((-1, 0), (-0.95, 0.28), (-0.3, 0.46), (0.4, 0.46), (0.95, 0.3), (1, 0)), robe)
        card.polygon(at((-0.4, 0), (-0.25, 0.45), (0.35, 0.45), (0.4, 0)), GOLD)
        for step in range(5):
            y = 0.08 * step
            card.line(at((-0.3, y + 0.08), (0.03, y), (0.35, y + 0.08)), trim, 0.8)
            card.line(at((-0.9 + y, 0.02), (-0.8 + y, 0.3)), PAPER if step % 2 else BLACK, 0.6)
            card.line(at((0.55 + y, 0.02), (0.5 + y, 0.3)), GOLD if step % 2 else BLACK, 0.6)
        card.polygon(at((-0.33, 0.44), (-0.25, 0.8), (0.4, 0.8), (0.5, 0.44)), GOLD)
        card.oval(*at((0.05, 0.63))[0], 0.5 * half_width, 0.36 * half_height, _SKIN)
        for feature in (((-0.11, 0.68), (0, 0.68)), ((0.1, 0.68), (0.21, 0.68)), ((-0.02, 0.54), (0.12, 0.54))):
            card.line(at(*feature), BLUE, 0.5)
        spikes = [(-0.32 + 0.78 * i / (2 * points), 0.88 if i % 2 else 0.97) for i in range(2 * points + 1)]
        card.polygon(at((0.38, 0.77), (-0.24, 0.77), *spikes), robe)
        card.polygon(at((0.74, 0.2), (0.74, 0.85), (0.8, 0.95), (0.86, 0.85), (0.86, 0.2)), trim)
        card.stamp(suit_sign(suit), *at((-0.68, 0.76))[0], 0.45 * half_width, 0.52 * half_width, suit.colour)
        card.turn()
    card.panel(left, top, None, BLUE)


def _joker(card: Card, colour: Colour) -> None:
    for _ in range(2):
        for place, letter in enumerate("JOKER"):
            card.write(letter, 5.5, 7.5 + 5.6 * place, 4.6, 4.4, colour)
        card.turn()
    card.polygon([(25, 58), (19, 76), (25, 76), (31, 62), (38, 76), (45, 74), (38, 58)], BLUE)
    card.polygon([(15, 44), (27, 36), (36, 36), (49, 30), (40, 45), (41, 60), (22, 60), (24, 44)], colour)
    card.polygon([(23, 42), (27, 35), (36, 35), (40, 42), (35, 40), (31.5, 45), (28, 40)], GOLD)
    card.oval(31.5, 29, 11, 13, _SKIN)
    card.polygon([(26, 26), (18, 18), (28, 20), (31.5, 11), (35, 20), (45, 18), (37, 26)], RED)
    for x, y in ((18, 18), (31.5, 11), (45, 18)):
        card.oval(x, y, 3, 3, GOLD)
    card.line([(28.5, 31), (31.5, 33), (34.5, 31)], RED, 0.6)


def _back(card: Card, colour: Colour) -> None:
    card.panel(4, 4, colour)
    for column in range(13):
        for row in range(15):
            sign = suit_sign(Suit.DIAMONDS) if (row + column) % 2 else lettering("+")
            card.stamp(sign, 7.5 + 4 * column, 9 + 5 * row, 2.8, 3.6, PAPER)
    for y in (28, 60):
        card.oval(_MIDDLE_X, y, 20, 20, colour, PAPER)
        card.oval(_MIDDLE_X, y, 9, 9, colour, PAPER)
