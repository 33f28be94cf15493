"""What is drawn inside a player's panel, for a panel of any size."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from companion.game.cards import MAX_SIZE, ROW_LENGTH, Face, short_face
from companion.game.looks import Animal
from companion.game.text import counted
from companion.tui.widgets.animals import ANIMAL_ROWS, ANIMAL_WIDTH, animal_picture
from companion.tui.widgets.big_text import big_letters, big_number, ten_width
from companion.tui.widgets.blocks import Block, beside, centred, inked, stacked

if TYPE_CHECKING:
    from companion.tui.widgets.tableau import SlotPicture

# Columns and rows of one card of the layout, largest first.
_CARD_SIZES = ((8, 6), (6, 5), (4, 3), (2, 2), (1, 1))
_TALLEST_NUMBER = 18
_ANIMAL_WORTH = (1.0, 2.0, 2.6, 3.0)
"""By scale, against the size of the number and the cards."""
_FAINT = "$foreground 35%"
CHEER_INK = "#121212"
"""In both themes, a celebration is dark ink on the bright shade."""


@dataclass(frozen=True)
class SeatFacts:
    name: str
    animal: Animal
    ink: str
    size: int
    round: int
    rounds: int
    just_won: bool = False
    """The card that they no longer need is drawn as a star."""
    chance: str = ""
    slots: "tuple[SlotPicture, ...]" = ()
    """The real cards, while the table is watched."""
    to_go: str = ""
    word: str = ""
    """What is drawn big if the whole name cannot be."""


class _Plan(NamedTuple):
    rows: int
    room: int
    """For the number."""
    card: tuple[int, int]
    animal: int
    """Its scale. At 0 there is only the one in the title."""
    shape: str


def name_rows(names: Iterable[tuple[str, str]], width: int, height: int) -> int:
    """The rows kept for the name in every panel, so that the numbers below stand level."""
    return max((len(_big_name(name, word, width, height)) for name, word in names), default=0)


def _big_name(name: str, word: str, width: int, height: int) -> list[str]:
    if height < 15:
        return []
    scale = 1 + (height >= 30)
    return big_letters(name, width - 2, 5 * scale, scale) or big_letters(word, width - 2, 5 * scale, scale)


def draw_seat(facts: SeatFacts, width: int, height: int, big_name_rows: int) -> Content:
    if height < 4 or width < 12:
        return Content.assemble((str(facts.size), f"bold {facts.ink}"), f" round {facts.round}").center(width)
    air = [Content()] * (height - big_name_rows >= 12)
    name = [*_name(facts, width, height, big_name_rows), *air] if big_name_rows else []
    footing = [*air, _round(facts, width), _progress(facts, width)]
    room = height - len(name) - len(footing) - (height >= 7) - (height >= 22)
    return centred([*name, *_middle(facts, width, room), *footing], width, height)


def draw_cheer(facts: SeatFacts, width: int, height: int, frame: int) -> Content:
    """A won deal: the animal hops among stars, beside the cards to deal next. The panel behind has their colour."""
    if height < 4 or width < 12:
        return draw_seat(facts, width, height, 0)
    scale, card, side_by_side = _cheer_plan(width - 2, height - 2)
    picture = _layout(facts, *card)
    if scale:
        animal, ground = inked(animal_picture(facts.animal, scale), facts.ink), [Content()]
        animal = stacked(animal, ground) if frame % 2 else stacked(ground, animal)
        picture = beside(animal, picture, gap=2 * scale - 1) if side_by_side else stacked(animal, [Content()], picture)
    stars = inked([("★   " * width)[2 * (frame % 2) :][: width - 2]], facts.ink)
    words = inked([f"{counted(facts.size, 'card')} next"], f"bold {facts.ink}")
    air = [Content()] * (height - len(picture) >= 6)
    return centred([*stars, *air, *picture, *words, *air, *stars * (height - len(picture) >= 3)], width, height)


@lru_cache(maxsize=8)
def _cheer_plan(width: int, height: int) -> tuple[int, tuple[int, int], bool]:
    choices = [(0.0, 0, _CARD_SIZES[-1], True)]
    for scale, card, side_by_side in product(range(len(_ANIMAL_WORTH)), _CARD_SIZES, (True, False)):
        wide, tall = _layout_size(card)
        across, down = (scale * (ANIMAL_WIDTH + 2) - 1, scale * ANIMAL_ROWS + 1) if scale else (0, 0)
        needed = (wide + across, max(tall, down)) if side_by_side else (max(wide, across), tall + down + 1)
        if needed[0] <= width and needed[1] <= height:
            choices.append((_ANIMAL_WORTH[scale] * tall**0.7, scale, card, side_by_side))
    return max(choices)[1:]


def _name(facts: SeatFacts, width: int, height: int, rows: int) -> Block:
    """A name that the big letters cannot show is written plainly, and changes nobody else's."""
    if letters := _big_name(facts.name, facts.word, width, height):
        return [*[Content()] * (rows - len(letters)), *inked(letters, facts.ink)]
    lines = Content.styled(facts.name, f"bold {facts.ink}").fold(width - 2)[:rows]
    above = (rows - len(lines) + 1) // 2
    return [*[Content()] * above, *lines, *[Content()] * (rows - len(lines) - above)]


def _middle(facts: SeatFacts, width: int, height: int) -> Block:
    plan = _plan(width, height, bool(facts.slots))
    digits = big_number(facts.size, plan.room, plan.rows) if plan.rows > 1 else [str(facts.size)]
    number, layout = inked(digits, f"bold {facts.ink}"), _layout(facts, *plan.card)
    animal = inked(animal_picture(facts.animal, plan.animal), facts.ink) if plan.animal else []
    row = {
        "row": [number, layout, animal],
        "column": [number, stacked(animal, [Content()], layout)],
        "below": [animal, number],
    }[plan.shape]
    row = [part for part in row if part]
    spare = width - sum(part[0].cell_length for part in row)
    middle = beside(*row, gap=min(max(spare // (len(row) + 1), 1), 6))
    return stacked(middle, [Content()], layout) if plan.shape == "below" else middle


@lru_cache(maxsize=8)
def _plan(width: int, height: int, watched: bool) -> _Plan:
    """The best use of the room. The layout goes in a row with the rest, under the animal, or below both."""
    choices = [(0.0, _Plan(1, width, _CARD_SIZES[-1], 0, "row"))]
    margin = max((width - 12) // 6, 1) + (width >= 30)
    for card, scale in product(_CARD_SIZES, range(len(_ANIMAL_WORTH))):
        wide, tall = _layout_size(card)
        across, down = (scale * ANIMAL_WIDTH + 2, scale * ANIMAL_ROWS) if scale else (0, 0)
        shapes = {
            "row": (width - wide - across - margin, height),
            "below": (width - across - 2, height - tall - 1),
            "column": (width - max(wide, across - 2) - margin, height if scale and down + tall < height else 0),
        }
        for shape, (room, most) in shapes.items():
            rows, breadth = _largest_number(room, min(most, _TALLEST_NUMBER))
            if wide <= width and max(tall, down) <= rows:
                # A larger layout is worth a little of the number's height, but not squeezing it thin.
                worth = (
                    rows**0.7
                    * breadth**0.6
                    * tall ** (1.2 if watched else 0.5)
                    * _ANIMAL_WORTH[scale] ** (0.4 if watched else 1)
                )
                choices.append((worth, _Plan(rows, room, card, scale, shape)))
    return max(choices)[1]


def _largest_number(room: int, most: int) -> tuple[int, int]:
    """Rows and columns. It is measured on a 10, so that every panel's number is as tall as the others'."""
    fitting = ((rows, ten_width(room, rows)) for rows in range(most, 2, -1))
    return next((size for size in fitting if size[1]), (0, 0))


def _layout_size(card: tuple[int, int]) -> tuple[int, int]:
    return ROW_LENGTH * (card[0] + 1) - 1, 2 * card[1]


def _layout(facts: SeatFacts, width: int, height: int) -> Block:
    rows = (range(first, first + ROW_LENGTH) for first in range(1, MAX_SIZE, ROW_LENGTH))
    return [line for row in rows for line in beside(*(_card(facts, slot, width, height) for slot in row), gap=1)]


def _card(facts: SeatFacts, slot: int, width: int, height: int) -> Block:
    middle = (height - 1) // 2
    if slot > facts.size:
        sign, ink = ("★", f"bold {facts.ink}") if facts.just_won and slot == facts.size + 1 else ("·", _FAINT)
        return inked([(sign * (row == middle)).center(width) for row in range(height)], ink)
    paper, label = "$foreground 85%", str(slot) * (width >= 4)
    text = "$background"
    if facts.ink == CHEER_INK:
        paper, text = CHEER_INK, "#ffffff"
    elif slot <= len(facts.slots):
        seen = facts.slots[slot - 1]
        face_up = seen.face not in (None, Face.BACK)
        paper, label = (seen.tone, short_face(seen.face)) if face_up else (_FAINT, seen.mark)
        label = label if len(label) <= width else label[0]
    if height == 1:
        return inked(["✗" if slot <= len(facts.slots) and facts.slots[slot - 1].mark == "✗" else "▆"], paper)
    lines = inked(["█" * width] * (height - 1), paper)
    if label:
        lines[middle] = Content.styled(label.center(width), f"bold {text} on {paper}")
    return [*lines, Content.styled("▀" * width, paper)]


def _round(facts: SeatFacts, width: int) -> Content:
    told = Content(f"round {facts.round} of {facts.rounds}")
    if facts.to_go:
        to_go = Content.styled(facts.to_go, f"bold {facts.ink}")
        return told + "   " + to_go if width >= 28 else to_go
    if not facts.chance:
        return told
    return told + Content.styled(f"   {facts.chance} to win" if width >= 30 else f" {facts.chance}", "bold")


def _progress(facts: SeatFacts, width: int) -> Content:
    """One step for each round, thick once it is won."""
    step, won = min(max((width - 2) // facts.rounds, 1), 6), facts.round - 1
    done, to_do = ("■" * (step - 1) + " ", "─" * (step - 1) + " ") if step > 1 else ("■", "─")
    return Content.assemble(" " * (step > 1), (done * won, facts.ink), (to_do * (facts.rounds - won), _FAINT))
