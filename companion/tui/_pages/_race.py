"""The race chart of a game: sizes by deal."""

from math import ceil

from textual.app import ComposeResult
from textual.color import Color
from textual.content import Content
from textual.widgets import Static
from textual_plotext import PlotextPlot

from companion.game._game import Game
from companion.game._records import race
from companion.tui._screens import Page
from companion.tui._theme import seat_colour
from companion.tui._widgets._title_bar import TitleBar

# Players on the same size are fanned out over this much of a card, so that no line hides another.
_FAN = 0.5
# Each line's number has a column of its own, this share of the chart's width from the last.
_LABEL_STEP = 0.018


class Race(Page[None]):
    DEFAULT_CSS = """
    Race PlotextPlot { margin: 1 2 0 1; }
    Race #legend { text-align: center; padding: 0 2; }
    """
    HEADING = "The race"
    HELP = "Each line is one player's number of cards after each deal. It carries their number from the list below."

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game

    def body(self) -> ComposeResult:
        yield PlotextPlot()
        yield Static(id="legend")

    def on_mount(self) -> None:
        self._draw()

    def show_game(self) -> None:
        if (game := self.companion.game) and game.id == self._game.id:
            self._game = game
            self._draw()

    def _draw(self) -> None:
        standings = self._game.standings
        lanes = race(standings)
        seats = sorted(standings.everyone, key=lambda seat: seat not in standings.seats)
        chart = self.query_one(PlotextPlot)
        plot = chart.plt
        plot.clear_data()
        last = max(len(standings.deals), 4)
        for index, seat in enumerate(seats):
            # Fewer cards is higher up, as in any race.
            deals, sizes = zip(*lanes[seat.id], strict=True)
            heights = [-size - _FAN * (index / max(len(seats) - 1, 1) - 0.5) for size in sizes]
            colour = Color.parse(seat_colour(index)).rgb
            plot.plot(deals, heights, marker="braille", color=colour)
            plot.text(
                str(index + 1), deals[-1] + (index + 1) * last * _LABEL_STEP, heights[-1], color=colour, style="bold"
            )
        every_size = [size for lane in lanes.values() for _, size in lane]
        ticks = range(min(every_size), max(every_size) + 1)
        plot.yticks([-size for size in ticks], [str(size) if size else "out" for size in ticks])
        plot.ylim(-ticks[-1] - _FAN, -ticks[0] + _FAN)
        plot.xticks(list(range(0, last + 1, ceil(last / 16))))
        plot.xlim(0, last * (1 + (len(seats) + 1) * _LABEL_STEP))
        plot.xlabel("after deal")
        plot.ylabel("cards")
        chart.refresh()
        names = (
            Content.styled(f"{index + 1}\u00a0{seat.name}", seat_colour(index)).truncate(18, ellipsis=True)
            for index, seat in enumerate(seats)
        )
        self.query_one("#legend", Static).update(Content("   ").join(names))
        self.query_one(TitleBar).detail = f"game {self._game.number} · {standings.headline}"
