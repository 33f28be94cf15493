"""Number decks in more styles than the sample one. Their lettering is in none of the templates."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageFilter

from companion.game import Face
from sample_photos.ink import BLACK, CARD_MM, GOLD, PAPER, Card, lettering
from sample_photos.layouts import tableau
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import Shot, photograph

ALL_TEN = "1 2 3 4 5 6 7 8 9 10"
COLOURS = ((208, 44, 48), (30, 104, 190), (36, 142, 72), (226, 116, 24), (122, 60, 160))
X, Y = CARD_MM[0] / 2, CARD_MM[1] / 2


@dataclass(frozen=True)
class Style:
    ink: tuple | None = PAPER
    """None for the card's colour, on white."""
    centre: str = "numeral"
    """Or "doodle": a picture that differs for each number and colour. Or "mascot": one for each colour."""
    index: bool = True
    mark: str = "bar"
    """What tells 6 from 9: "bar", "dot", "name", "logo" or nothing."""
    outlined: bool = False
    shadowed: bool = False
    plotted: bool = False
    """OpenCV's lettering, which is another font in each major version."""
    signs: bool = False
    """Made-up signs in place of numerals, which only teaching can make readable."""

    def __call__(self, face, variant=0):
        return self.printed(face.value, variant) if face.number else NumberCards()(face, variant)

    def printed(self, text, variant=0):
        return _printed(self, text, variant % len(COLOURS))


STYLES = {
    "white on colour": NumberCards(),
    "colour on white, no underline": NumberCards(on_white=True, underlined=False),
    "outlined and shadowed": Style(outlined=True, shadowed=True),
    "black corners round a picture": Style(ink=BLACK, centre="doodle", mark=""),
    "gold centre with a dot": Style(ink=GOLD, index=False, mark="dot"),
    "plotted": Style(ink=None, plotted=True),
}
SIGNS = Style(signs=True, mark="")


def photo(cards, deck, seed=0, table="walnut", **shot):
    return photograph(tableau(cards, seed=seed), deck, table, Shot(**shot), seed).picture


def alone(deck, card):
    """What a deck makes of one flat card."""
    edges = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * np.float32(card.shape[1::-1])
    return deck.read(np.ascontiguousarray(card), [edges])[0]


@cache
def _printed(style, text, variant):
    colour = COLOURS[variant]
    card, ink = Card(), style.ink or colour
    card.panel(3.5, 3.5, colour if style.ink else PAPER, colour)
    shape = _sign(text) if style.signs else _plotted(text) if style.plotted else lettering(text)

    def numeral(x, y, height):
        width = min(height * shape.width / shape.height, 1.25 * height)
        if style.shadowed:
            card.stamp(shape, x + height / 14, y + height / 14, width, height, BLACK)
        if style.outlined:
            padded = Image.fromarray(np.pad(np.asarray(shape), 12)).filter(ImageFilter.MaxFilter(21))
            card.stamp(padded, x, y, width * padded.width / shape.width, height * padded.height / shape.height, BLACK)
        card.stamp(shape, x, y, width, height, ink)
        if text in ("6", "9") and style.mark == "bar":
            card.line([(x - width / 2, y + 0.7 * height), (x + width / 2, y + 0.7 * height)], ink, height / 10)
        if text in ("6", "9") and style.mark == "dot":
            card.oval(x + width / 2 + height / 6, y + 0.42 * height, height / 6, height / 6, ink, None)

    if style.centre == "doodle":
        _doodle(card, np.random.default_rng([variant, *map(ord, text)]))
    elif style.centre == "mascot":
        _doodle(card, np.random.default_rng(variant))
    else:
        numeral(X, Y, 32)
    if style.mark in ("name", "logo"):
        card.write(Face(text).name if style.mark == "name" else "GARBAGE", X, 65.5, 6, 40, ink)
    for _ in range(2 * style.index):
        numeral(13, 12.5, 10)
        card.turn()
    return card.picture()


def _doodle(card, chance):
    for _ in range(9):
        x, y = chance.uniform((20, 30), (43, 58))
        fill = tuple(chance.integers(30, 250, 3).tolist())
        if chance.random() < 0.5:
            card.oval(x, y, *chance.uniform(5, 20, 2), fill)
        else:
            card.polygon([tuple(point) for point in np.add((x, y), chance.uniform(-10, 10, (3, 2)))], fill)


def _plotted(text):
    page = np.zeros((300, 250 * len(text) + 100), np.uint8)
    cv2.putText(page, text, (40, 230), cv2.FONT_HERSHEY_DUPLEX, 7, (255,), 16, cv2.LINE_AA)
    image = Image.fromarray(page)
    return image.crop(image.getbbox())


def _sign(text):
    """A letter that no index uses, a different one for each number."""
    return lettering("MNPTUVXYH#"[int(text) - 1])
