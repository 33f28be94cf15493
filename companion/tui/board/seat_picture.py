"""What is drawn inside a player's panel, for a panel of any size."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textual.content import Content

from companion.game.cards import MAX_SIZE, ROW_LENGTH
from companion.tui.widgets.big_text import big_letters, big_number

# Columns and rows of one card of the layout, largest first.
_CARD_SIZES = ((6, 5), (4, 3), (2, 2), (1, 1))
_TALLEST_NUMBER = 18


@dataclass(frozen=True)
class SeatFacts:
    name: str
    size: int
    round: int
    rounds: int
    rounds_won: int
    colour: str


def name_rows(names: Sequence[str], width: int, height: int) -> int:
    """How many rows the names get in big letters: the same for everybody, or none."""
    return next((rows for rows in (5, 3) if height >= 6 * rows and all(_fills(n, width, rows) for n in names)), 0)


def _fills(name: str, width: int, rows: int) -> bool:
    return len(big_letters(name, width - 2, rows)) == rows


def draw_seat(facts: SeatFacts, width: int, height: int, big_name_rows: int) -> Content:
    if height < 4 or width < 12:
        return Content.assemble((str(facts.size), f"bold {facts.colour}"), f" round {facts.round}").center(width)
    name = [Content.styled(line, "$foreground") for line in big_letters(facts.name, width - 2, big_name_rows)]
    footing = [Content(f"round {facts.round} of {facts.rounds}"), _progress(facts, width)]
    air = [Content()] * (height - len(name) >= 12)
    room = height - len(name) - len(footing) - len(air) * (3 if name else 1) - (height >= 7)
    middle = _number_and_layout(facts, width, room)
    lines = [*name, *(air if name else ()), *middle, *air, *footing]
    lines = [Content()] * ((height - len(lines) + 1) // 2) + lines
    return Content("\n").join(_centred(line, width) for line in lines)


def _centred(line: Content, width: int) -> Content:
    """Unlike Content.center, this counts the spaces at the end of a line."""
    return line.pad_left(max((width - line.cell_length) // 2, 0))


def _number_and_layout(facts: SeatFacts, width: int, height: int) -> list[Content]:
    rows, room, beside, card = _arrangement(width, height)
    digits = big_number(facts.size, room, rows) if rows > 1 else [str(facts.size)]
    number = [Content.styled(line, f"bold {facts.colour}") for line in digits]
    layout = _layout(facts.size, *card)
    if not beside:
        return [*number, Content(), *layout]
    tall = max(len(number), len(layout))
    gap = " " * min(max((width - number[0].cell_length - layout[0].cell_length) // 3, 1), 6)
    return [left + gap + right for left, right in zip(_padded(number, tall), _padded(layout, tall), strict=True)]


@lru_cache(maxsize=8)
def _arrangement(width: int, height: int) -> tuple[int, int, bool, tuple[int, int]]:
    """The number's rows and room, whether the layout is beside it or below, and the size of the layout's cards."""
    choices = [(0.0, 1, width, True, _CARD_SIZES[-1])]
    for card in _CARD_SIZES:
        wide, tall = ROW_LENGTH * (card[0] + 1) - 1, 2 * card[1]
        margin = max((width - 12) // 4, 1)
        for beside, room, most in ((True, width - wide - margin, height), (False, width - 2, height - tall - 1)):
            # Measured on a 10, so that every panel's number is as tall as the others'.
            rows = next((r for r in range(min(most, _TALLEST_NUMBER), 2, -1) if big_number(MAX_SIZE, room, r)), 0)
            if wide <= width and tall <= rows:
                # A larger layout is worth a little of the number's height, but not squeezing it thin.
                breadth = len(big_number(MAX_SIZE, room, rows)[0])
                choices.append((rows**0.7 * breadth**0.5 * tall**0.55, rows, room, beside, card))
    return max(choices)[1:]


def _padded(lines: list[Content], height: int) -> list[Content]:
    blank, above = Content(" " * lines[0].cell_length), (height - len(lines) + 1) // 2
    return [*[blank] * above, *lines, *[blank] * (height - len(lines) - above)]


def _layout(size: int, width: int, height: int) -> list[Content]:
    lines = []
    for first in (1, 1 + ROW_LENGTH):
        cards = [_card(slot, width, height, dealt=slot <= size) for slot in range(first, first + ROW_LENGTH)]
        lines += [Content(" ").join(parts) for parts in zip(*cards, strict=True)]
    return lines


def _card(slot: int, width: int, height: int, *, dealt: bool) -> list[Content]:
    middle = (height - 1) // 2
    if not dealt:
        return [Content.styled(("·" * (row == middle)).center(width), "$foreground 30%") for row in range(height)]
    if height == 1:
        return [Content.styled("▆", "$foreground 85%")]
    lines = [Content.styled("█" * width, "$foreground 85%")] * (height - 1)
    if width >= 4:
        lines[middle] = Content.styled(str(slot).center(width), "bold $background on $foreground 85%")
    return [*lines, Content.styled("▀" * width, "$foreground 85%")]


def _progress(facts: SeatFacts, width: int) -> Content:
    """One step for each round, thick once it is won."""
    step = min(max((width - 2) // facts.rounds, 1), 6)
    done, to_do = ("■" * (step - 1) + " ", "─" * (step - 1) + " ") if step > 1 else ("■", "─")
    return Content.assemble(
        " " * (step > 1),
        (done * facts.rounds_won, facts.colour),
        (to_do * (facts.rounds - facts.rounds_won), "$foreground 35%"),
    )
