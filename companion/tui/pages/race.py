"""A game as a race: a lane for each player, and whoever is furthest along is leading."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from companion.game.game import Game
from companion.game.players import distinct_names
from companion.game.records import Lane, race
from companion.game.standings import Standings
from companion.tui.screens import Page
from companion.tui.theme import ink
from companion.tui.widgets.animals import ANIMAL_ROWS, ANIMAL_WIDTH, animal_picture
from companion.tui.widgets.bars import TitleBar
from companion.tui.widgets.blocks import Block, beside, inked

_LONGEST_NAME = 14
_FAINT = "$foreground 35%"


class RaceChart(Widget):
    DEFAULT_CSS = "RaceChart { height: 1fr; margin: 1 1 0 1; text-wrap: nowrap; text-overflow: clip; }"

    standings: reactive[Standings | None] = reactive(None)

    def render(self) -> Content:
        if (standings := self.standings) is None:
            return Content()
        lanes = race(standings)
        names = distinct_names([lane.seat.name for lane in lanes], _LONGEST_NAME, cell_len)
        finish = min(standings.rules.finish, *(lane.seat.size for lane in lanes))
        sizes = range(max(lane.seat.start for lane in lanes), finish - 1, -1)
        margin, rows = max(*map(cell_len, names), len("cards")) + 1, (self.size.height - 2) // len(lanes)
        scale = min((rows - 1) // ANIMAL_ROWS, (self.size.width - margin - 4 * len(sizes)) // (2 * ANIMAL_WIDTH), 2)
        runner = scale * ANIMAL_WIDTH + 1 if scale > 0 else 3
        step = (self.size.width - margin - runner - 2) // len(sizes)
        if step < 2:
            return Content()
        axis = "".join(str(size).center(step - 1).ljust(step) for size in sizes)
        lines = [Content.styled(f"{'cards':<{margin}}{axis}"[: self.size.width], "$text-muted")]
        for lane, name in zip(lanes, names, strict=True):
            label = Content.styled(name, f"bold {ink(lane.seat.look.colour)}").truncate(margin, pad=True)
            lines += beside([label], _lane(lane, sizes, step, runner, scale, max(rows, 1)), gap=0)
        key = "The numbers on a trail are the deals that were won."
        return Content("\n").join([*lines, Content.styled(key.center(self.size.width), "$text-muted")])


def _lane(lane: Lane, sizes: range, step: int, runner: int, scale: int, rows: int) -> Block:
    """The trail, the animal, the way still to go, and the chequered line."""
    look, length = lane.seat.look, step * len(sizes)
    colour = ink(look.colour)
    animal = inked(animal_picture(look.animal, scale) if scale > 0 else [look.animal.emoji], colour)
    thick = 3 if rows >= 4 else 1
    steps = [_step(lane, size, step, thick, colour) for size in sizes if size > lane.size]
    to_go = length - step * len(steps)
    ahead = inked([" " + ("· " * to_go)[:to_go]], _FAINT)
    track = beside(*steps, animal, ahead, gap=0)
    return beside(track, inked(["▀▄"] * min(rows, len(track) + 2), "$foreground 70%"), gap=0)


def _step(lane: Lane, size: int, width: int, thick: int, colour: str) -> Block:
    if size not in lane.won_in:  # A head start, or a size set by hand.
        return inked(["┄" * width], colour)
    deal = Content.styled(str(lane.won_in[size]).center(width - 1), f"bold $background on {colour}")
    edges = inked(("▄" * (width - 1) + " ", "▀" * (width - 1) + " "), colour)
    line = deal + " " * (width - deal.cell_length)
    return [edges[0], line, edges[1]] if thick > 1 else [line]


class Race(Page[None]):
    HEADING = "The race"
    HELP = "Every deal won is a step towards the chequered line. The first to get there wins."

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
        self.query_one(TitleBar).detail = f"game {self._game.number} · {self._game.standings.headline}"
