"""The end of a game: confetti, the winner's name, and the final standings."""

import random

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from companion.game.standings import Standings
from companion.game.text import counted
from companion.tui.theme import seat_colour
from companion.tui.widgets.big_text import big_letters

_FRAMES = 40
_FRAME_S = 0.1
_PLACES = {1: "1st", 2: "2nd", 3: "3rd"}


class _Cheer(Widget):
    """The confetti falls for a few seconds and then lies still, so that an idle board costs nothing."""

    DEFAULT_CSS = "_Cheer { height: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    _words: tuple[str, ...] = ()
    _frame = 0

    def cheer(self, *words: str) -> None:
        if words != self._words:
            self._words, self._frame = words, 0
            if words and self.app.animation_level != "none":
                self.set_interval(_FRAME_S, self._fall, repeat=_FRAMES)
            self.refresh()

    def _fall(self) -> None:
        self._frame += 1
        self.refresh()

    def render(self) -> Content:
        width, height = self.size
        choices = (big_letters(words, width - 4, min(height - 2, 10)) for words in self._words)
        letters = [f"  {line}  " for line in next(filter(None, choices), [])]
        top = (height - len(letters)) // 2
        lines = []
        for row in range(height):
            middle = letters[row - top] if 0 <= row - top < len(letters) else ""
            confetti = self._confetti(row - self._frame, width)
            left = (width - len(middle)) // 2
            lines.append(Content.assemble(*confetti[:left], (middle, "$accent"), *confetti[left + len(middle) :]))
        return Content("\n").join(lines)

    @staticmethod
    def _confetti(row: int, width: int) -> list[tuple[str, str] | str]:
        chance = random.Random(str(row))
        return [
            (chance.choice("♠♥♦♣•▪*"), seat_colour(chance.randrange(8))) if chance.random() < 0.04 else " "
            for _ in range(width)
        ]


class Finale(Widget):
    DEFAULT_CSS = """
    Finale { height: 1fr; }
    Finale #places { width: 100%; text-align: center; text-wrap: nowrap; padding-top: 1; }
    Finale #again { text-align: center; padding: 1 0; link-style: none; }
    """

    def compose(self) -> ComposeResult:
        yield _Cheer()
        yield Static(id="places")
        yield Static("[b $background on $accent] a [/] [@click=screen.rematch]Play again[/]", id="again")

    def show(self, standings: Standings) -> None:
        self.display = standings.over
        winners = [seat.name for seat in standings.winners]
        words = (f"{winners[0]} wins!", winners[0]) if len(winners) == 1 else (" + ".join(winners), "Shared win!")
        self.query_one(_Cheer).cheer(*((*words, "Winner!") if winners else ()))
        name_width = min(max(Content(seat.name).cell_length for seat in standings.seats), 28)
        lines = []
        for index, seat in sorted(enumerate(standings.seats), key=lambda pair: standings.place(pair[1])):
            place = standings.place(seat)
            state = "finished" if standings.went_out(seat) else f"on {counted(seat.size, 'card')}"
            lines.append(
                Content.assemble(
                    (f"{_PLACES.get(place, f'{place}th')}  ", "bold" if place == 1 else "$text-muted"),
                    Content.styled(seat.name, f"bold {seat_colour(index)}").truncate(
                        name_width, ellipsis=True, pad=True
                    ),
                    f"   {state:<11}   deals won: {seat.deals_won:\u00a0>2}",
                )
            )
        self.query_one("#places", Static).update(Content("\n").join(lines))
