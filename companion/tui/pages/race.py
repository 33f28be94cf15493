"""The race chart of a game: sizes by deal."""

from bisect import bisect_right
from math import ceil

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from companion.game.game import Game
from companion.game.records import race
from companion.game.standings import Standings
from companion.tui.screens import Page
from companion.tui.theme import seat_colour
from companion.tui.widgets.bars import TitleBar

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_NAME_WIDTH = 14
_FEWEST_DEALS = 10


class RaceChart(Widget):
    """A lane for each player, because on shared axes the many ties of this game would hide each other."""

    DEFAULT_CSS = "RaceChart { height: 1fr; margin: 1 2 0 2; text-wrap: nowrap; text-overflow: clip; }"

    standings: reactive[Standings | None] = reactive(None)

    def render(self) -> Content:
        width = self.size.width - _NAME_WIDTH
        standings = self.standings
        if standings is None or width < 4:
            return Content()
        lanes, played = race(standings), len(standings.deals)
        steps = max(played, _FEWEST_DEALS) + 1
        seats = sorted(standings.everyone, key=lambda seat: seat not in standings.seats)
        rows = max((self.size.height - 1) // len(seats), 1)
        # The last three columns are kept for the final size, however many deals there are.
        deals = [min(x * steps // (width - 3), steps - 1) for x in range(width)]
        tallest = max(size for lane in lanes.values() for _, size in lane)
        lines = []
        for index, seat in enumerate(seats):
            lane = lanes[seat.id]
            sizes = [lane[at - 1][1] if (at := bisect_right(lane, (deal, tallest))) else None for deal in deals]
            sizes = [size if deal <= played else None for size, deal in zip(sizes, deals, strict=True)]
            name = Content.styled(seat.name, "bold").truncate(_NAME_WIDTH - 1, ellipsis=True, pad=True) + " "
            for row, line in enumerate(_lane(sizes, rows, tallest), 1):
                lines.append(
                    (name if row == rows else Content(" " * _NAME_WIDTH)) + Content.styled(line, seat_colour(index))
                )
        return Content("\n").join(
            [*lines, Content.styled(f"{'after deal':<{_NAME_WIDTH}}{_axis(deals)}", "$text-muted")]
        )


def _lane(sizes: list[int | None], rows: int, tallest: int) -> list[str]:
    """Bars as tall as the size, with the size written above each step."""
    grid = [[" "] * len(sizes) for _ in range(rows)]
    eighths = [ceil((size or 0) * 8 * (rows - 1) / tallest) for size in sizes]
    for x, height in enumerate(eighths):
        for level in range(rows):
            grid[-1 - level][x] = _EIGHTHS[min(max(height - 8 * level, 0), 8)]
    free = len(sizes) + 1
    for x in reversed(range(len(sizes))):  # From the right, so that the latest size wins a crowded place.
        label = "out" if sizes[x] == 0 else str(sizes[x])
        if sizes[x] is not None and (x == 0 or sizes[x] != sizes[x - 1]) and x + len(label) < free:
            grid[-1 - ceil(eighths[x] / 8)][x : x + len(label)] = label
            free = x
    return ["".join(row) for row in grid]


def _axis(deals: list[int]) -> str:
    axis = ""
    for x, deal in enumerate(deals):
        if (x == 0 or (deal != deals[x - 1] and x > len(axis) + 1)) and x + len(str(deal)) <= len(deals):
            axis = axis.ljust(x) + str(deal)
    return axis


class Race(Page[None]):
    HEADING = "The race"
    HELP = "Each lane shows one player's number of cards after each deal. The first to run out wins."

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game

    def body(self) -> ComposeResult:
        yield RaceChart()

    def on_mount(self) -> None:
        self.show_game()

    def show_game(self) -> None:
        if (game := self.table.game) and game.id == self._game.id:
            self._game = game
        self.query_one(RaceChart).standings = self._game.standings
        self.query_one(TitleBar).detail = f"cards left in game {self._game.number} · {self._game.standings.headline}"
