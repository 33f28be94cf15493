"""What number cards print, and what must not be mistaken for it, as drawings."""

import random
import string
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.vision.faces.numbers.blobs import Grey
from companion.vision.faces.numbers.marks import BAR, MIRRORED, OTHER, UNDERLINED_NINE, UNDERLINED_SIX
from models.numerals._shapes import shapes
from models.standard._strokes import drawn_glyphs, trimmed

Font = ImageFont.FreeTypeFont

FONT_FILES = (
    "Andika-Bold.ttf",
    "BebasNeue-Bold.otf",
    "Cabin-Bold.otf",
    "ComicNeue-Bold.otf",
    "DejaVuSans-Bold.ttf",
    "DejaVuSans.ttf",
    "DejaVuSansMono-Bold.ttf",
    "DejaVuSerif-Bold.ttf",
    "Dosis-ExtraBold.otf",
    "KaushanScript-Regular.otf",
    "Lato-Black.ttf",
    "LeagueSpartan-Bold.otf",
    "LeckerliOne-Regular.ttf",
    "Lemonada-Bold.otf",
    "LobsterTwo-Bold.otf",
    "OldStandard-Bold.ttf",
    "Play-Bold.otf",
    "Quicksand-Bold.ttf",
    "Roboto-Black.ttf",
    "RobotoCondensed-Regular.ttf",
    "RobotoSlab-Bold.otf",
    "Sora-ExtraBold.otf",
    "texgyreadventor-bold.otf",
    "texgyrebonum-bold.otf",
    "texgyreheros-bold.otf",
    "texgyreheros-regular.otf",
    "texgyreschola-bold.otf",
    "texgyretermes-bold.otf",
)
_SIZE = 128
# I, l, b, g and q are left out: in some type each is a numeral.
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZaekmswx0?!&$%#@*+"
_NOT_NUMBERS = (
    "+1",
    "+2",
    "+3",
    "+4",
    "+5",
    "x2",
    "-2",
    "11",
    "12",
    "13",
    "14",
    "15",
    "16",
    "18",
    "19",
    "20",
    "50",
    "00",
)
_SIGNS = "★☆♠♣♥♦☺☻☼☾♪♫✓✗✚✿❀❄➔↺↻⇄⇅↯⊘⊗⊕∞§☂☘☠♻⚑⚡☎✂✈♞♟♛"
_SPELLINGS = {
    "wild": ("WILD", "Wild", "WILD!", "Wild!", "wild", "WILD CARD"),
    "garbage": ("GARBAGE", "Garbage", "GARBAGE!", "garbage"),
    "six": ("SIX", "Six", "six"),
    "nine": ("NINE", "Nine", "nine"),
}
_OTHER_WORDS = (
    "ONE TWO THREE FOUR FIVE SEVEN EIGHT TEN SKIP DRAW REVERSE JOKER CARD CARDS GAME GAMES PLAY WIN WIND WILL WORLD "
    "MILD CHILD GOLD GARDEN GRAB BAG BARGAIN PACKAGE"
)
_NONSENSE_WORDS = 250


def open_fonts(folder: Path) -> list[Font]:
    paths = {path.name: path for path in sorted(folder.rglob("*.[ot]tf"))}
    if missing := [name for name in FONT_FILES if name not in paths]:
        raise SystemExit(f"No {', '.join(missing)} under {folder}. models/numerals/README.md names the packages.")
    return [ImageFont.truetype(paths[name], _SIZE) for name in FONT_FILES]


def glyphs(mark: str, fonts: list[Font]) -> Iterator[Grey]:
    if mark == BAR:
        yield from (np.full((90, width), 255, np.uint8) for width in (8, 14, 20, 27))
    elif mark == MIRRORED:
        yield from (_written(font, digit)[:, ::-1] for digit in "24567" for font in fonts[::2])
    elif mark == OTHER:
        yield from _other_glyphs(fonts)
    elif mark in (UNDERLINED_SIX, UNDERLINED_NINE):
        yield from (_underlined(glyph, gap=2 + 6 * (i % 2)) for i, glyph in enumerate(glyphs(mark[0], fonts)))
    else:
        forms = [_written(font, mark, spacing) for font in fonts for spacing in ((0, -0.12) if mark == "10" else (0,))]
        forms += _footed_ones() if mark == "1" else []
        # A 1 that is only a stroke belongs to BAR, which needs more evidence.
        yield from (form for form in [*forms, *list(drawn_glyphs(mark))[::5]] if mark != "1" or form.mean() < 200)


def words(mark: str, fonts: list[Font]) -> Iterator[Grey]:
    if mark == OTHER:
        chance = random.Random(0)
        nonsense = [
            "".join(chance.choices(string.ascii_uppercase, k=chance.randint(2, 8))) for _ in range(_NONSENSE_WORDS)
        ]
        for word in [*_OTHER_WORDS.split() * 4, *nonsense]:
            yield _written(chance.choice(fonts), word.title() if chance.random() < 0.3 else word)
        yield from (_written(chance.choice(fonts), sign * count) for sign in "O|*X-=/" for count in (3, 5, 8))
        return
    for index, font in enumerate(fonts):
        yield from (_written(font, spelling, (-0.03, 0.03, 0.12)[index % 3]) for spelling in _SPELLINGS[mark])
        if mark in ("wild", "garbage"):
            yield _arched(_written(font, mark.upper()), rise=(0.35, 0.7, -0.5)[index % 3])
            yield _stacked(font, mark.upper())


def _other_glyphs(fonts: list[Font]) -> Iterator[Grey]:
    for index, text in enumerate([*_LETTERS, *_NOT_NUMBERS]):
        step = 2 if text in ("0", "S", "B", "G", "+2", "+4") else 6
        spacings = (-0.04, -0.14) if text in ("+2", "+4") else (-0.06,)
        yield from (_written(font, text, spacing) for spacing in spacings for font in fonts[index % step :: step])
    yield from (_written(fonts[FONT_FILES.index("DejaVuSans-Bold.ttf")], sign) for sign in _SIGNS)
    yield from (_written(font, pair) for pair in ("GA", "GE", "WI", "LD") for font in fonts[::4])
    yield from _sideways(fonts)
    yield from shapes()


def _sideways(fonts: list[Font]) -> Iterator[Grey]:
    """Numerals on a card that was flattened the wrong way round, where an underlined 6 comes close to a 10."""
    for font in fonts[::3]:
        numerals = [_written(font, digit) for digit in "2345678"]
        for numeral in (*numerals, *(_underlined(_written(font, digit), gap=8) for digit in "69")):
            yield np.repeat(np.rot90(numeral), 2, axis=0)


def _written(font: Font, text: str, spacing: float = 0) -> Grey:
    page = Image.new("L", ((len(text) + 1) * _SIZE * 5 // 4, 2 * _SIZE))
    x = _SIZE / 2
    for letter in text:
        ImageDraw.Draw(page).text((x, _SIZE * 1.4), letter, 255, font, anchor="ls")
        x += font.getlength(letter) + spacing * _SIZE
    return trimmed(np.array(page))


def _footed_ones() -> list[Grey]:
    """Heavy ones with a slanted flag and a foot, which none of the fonts has."""
    ones = []
    for stem, reach, foot in product((20, 28), (20, 28), (16, 24)):
        page = np.zeros((_SIZE, _SIZE), np.uint8)
        page[:100, 50 : 50 + stem] = page[100 - foot : 100, 50 - reach : 50 + stem + reach] = 255
        cv2.fillPoly(page, [np.array([[54, 0], [46 - reach, 22], [56 - reach, 24 + foot], [54, 8 + foot]])], (255,))
        ones.append(trimmed(page))
    return ones


def _underlined(glyph: Grey, gap: int) -> Grey:
    return np.pad(np.pad(glyph, ((0, gap), (0, 0))), ((0, len(glyph) // 7), (0, 0)), constant_values=255)


def _arched(word: Grey, rise: float) -> Grey:
    page = np.pad(word, ((len(word), len(word)), (0, 0)))
    columns, rows = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in page.shape[::-1]))
    sag = rise * len(word) * (2 * columns / page.shape[1] - 1) ** 2
    return trimmed(np.asarray(cv2.remap(page, columns, (rows - sag).astype(np.float32), cv2.INTER_LINEAR)))


def _stacked(font: Font, word: str) -> Grey:
    """Upright letters, one below the other, laid on their side like any other line."""
    letters = [_written(font, letter) for letter in word]
    widest = max(letter.shape[1] for letter in letters)
    spare = [widest - letter.shape[1] for letter in letters]
    rows = [np.pad(letter, ((0, 14), (n // 2, n - n // 2))) for letter, n in zip(letters, spare, strict=True)]
    return trimmed(np.rot90(np.vstack(rows)))
