"""The end of a game: confetti, the winner's name and animal, and an award for everybody."""

import random
from collections.abc import Sequence
from itertools import product

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content, Span
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

from companion.game.awards import awards, outplayed_the_winners, why_stopped_so
from companion.game.looks import Colour
from companion.game.players import Seat, distinct_names, telling_word
from companion.game.standings import Standings
from companion.game.text import counted
from companion.tui.screens import AtTable
from companion.tui.theme import ink, name_tag
from companion.tui.widgets.animals import ANIMAL_ROWS, ANIMAL_WIDTH, animal_picture
from companion.tui.widgets.big_text import big_letters
from companion.tui.widgets.blocks import Block, beside, inked, stacked
from companion.tui.widgets.font import pixels_of

_FRAMES = 40
_FRAME_S = 0.1
_LONGEST_NAME = 18


class _Cheer(Widget, AtTable):
    """The confetti falls for a few seconds and then lies still, so that an idle board costs nothing."""

    DEFAULT_CSS = "_Cheer { height: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    _standings: Standings | None = None
    _frame = 0
    _falling: Timer | None = None

    def cheer(self, standings: Standings) -> None:
        before, self._standings = self._standings, standings
        if before is None or before.winner_ids != standings.winner_ids or not self.moves:
            if self._falling:
                self._falling.stop()
            if standings.winners and self.moves:
                self._falling = self.set_interval(_FRAME_S, self._fall, repeat=_FRAMES)
        self.refresh()

    def _fall(self) -> None:
        self._frame += 1
        self.refresh()

    def render(self) -> Content:
        width, height = self.size
        if self._standings is None or not self._standings.over or width < 12:
            return Content()
        banner = _banner(self._standings, width - 4, height)
        top = (height - len(banner)) // 2
        lines = []
        for row in range(height):
            middle = banner[row - top].pad(2, 2) if 0 <= row - top < len(banner) else Content()
            confetti = _confetti(row - self._frame, width) if self._standings.winners else [" "] * width
            left = max((width - middle.cell_length) // 2, 0)
            lines.append(Content.assemble(*confetti[:left], middle, *confetti[left + middle.cell_length :]))
        return Content("\n").join(lines)


def _confetti(row: int, width: int) -> Sequence[tuple[str, str] | str]:
    chance, colours = random.Random(str(row)), list(Colour)
    return [
        (chance.choice("♠♥♦♣•▪*"), ink(chance.choice(colours))) if chance.random() < 0.04 else " " for _ in range(width)
    ]


def _banner(standings: Standings, width: int, height: int) -> Block:
    """The animals of those who are honoured, above the words or else beside them."""
    if standings.abandoned:
        return inked(big_letters("No winner", width, height, 2) or ["No winner"], "$text-muted")
    others = outplayed_the_winners(standings)
    honoured = [*standings.winners, *others]
    across = len(honoured) * (ANIMAL_WIDTH + 3)
    for scale in (3, 2, 1):
        rows = height - scale * ANIMAL_ROWS - 1
        if across * scale <= width and rows >= 3 + 2 * scale:
            return stacked(_animals(honoured, scale), [Content()], _words(standings, width, rows))
    if height >= ANIMAL_ROWS and across <= width // 2:
        # The winner's own animal stands next to their name.
        return beside(_animals([*others, *standings.winners], 1), _words(standings, width - across, height), gap=3)
    return _words(standings, width, height)


def _animals(seats: Sequence[Seat], scale: int) -> Block:
    return beside(*(inked(animal_picture(seat.look.animal, scale), ink(seat.look.colour)) for seat in seats), gap=3)


def _words(standings: Standings, width: int, height: int) -> Block:
    """The winners are always named: in plain letters, where the big ones cannot do it."""
    winners, everybody = standings.winners, [seat.name for seat in standings.seats]
    verb, inks = "wins!" if len(winners) == 1 else "win!", [ink(seat.look.colour) for seat in winners]
    last = verb, inks[0] if len(winners) == 1 else "$foreground"
    whole = [seat.name for seat in winners]
    for names, scale in product((whole, [telling_word(name, everybody) for name in whole]), (4, 3, 2, 1)):
        joined = [word for name in zip(names, inks, strict=True) for word in (("+", "$foreground"), name)][1:]
        for lines in ([[*joined, last]], [joined, [last]], *([[joined]] * (scale <= 2))):
            drawn = [_in_big_letters(words, width, height, scale) for words in lines]
            if all(drawn) and len(block := stacked(*(x for b in drawn for x in ([Content()], b)))[1:]) <= height:
                return block
    plain = Content(" + ").join(name_tag(seat.called, seat.look) for seat in winners).fold(width)
    return stacked(plain, [Content()], inked(big_letters(verb, width, height - len(plain) - 1, 3) or [verb], last[1]))


def _in_big_letters(words: Sequence[tuple[str, str]], width: int, height: int, scale: int) -> Block:
    """Words of several colours on one line, or nothing if they do not fit at this scale."""
    text = " ".join(word for word, _ in words)
    letters = big_letters(text, width, height, scale)
    if not letters or len(letters[0]) != scale * len(pixels_of(text)[0]):
        return []
    spans, start = [], 0
    for count, (_, colour) in enumerate(words, 1):
        end = scale * len(pixels_of(" ".join(word for word, _ in words[:count]))[0])
        spans.append(Span(start, end, colour))
        start = end
    return [Content(line, spans) for line in letters]


class Finale(Widget):
    DEFAULT_CSS = """
    Finale { height: 1fr; }
    Finale #places { text-wrap: nowrap; text-overflow: ellipsis; padding: 1 1 0 1; content-align: center top; }
    Finale #why { text-align: center; padding: 1 2 0 2; }
    Finale #again { text-align: center; padding-top: 1; link-style: none; }
    """

    def __init__(self, standings: Standings) -> None:
        super().__init__()
        self._standings: Standings | None = standings
        self._cheer, self._places, self._why = _Cheer(), Static(id="places"), Static(id="why")

    def compose(self) -> ComposeResult:
        yield from (self._cheer, self._places, self._why)
        yield Static("[b $background on $accent] a [/] [@click=screen.rematch]Play again[/]", id="again")

    def on_mount(self) -> None:
        self.show(self._standings)

    def show(self, standings: Standings | None) -> None:
        self._standings, self.display = standings, bool(standings and standings.over)
        if standings is None or not self._cheer.is_running:
            return
        self._cheer.cheer(standings)
        if standings.over:
            self._places.update(_places(standings))
            self._why.display = bool(told := why_stopped_so(standings))
            self._why.update(Content(told))


def _places(standings: Standings) -> Content:
    """The nearest to the finish first. Nobody is told that they came last."""
    seats, given = sorted(standings.seats, key=standings.place), awards(standings)
    names = distinct_names([seat.name for seat in seats], _LONGEST_NAME, cell_len)
    room = max(map(cell_len, names))
    lines = []
    for seat, name in zip(seats, names, strict=True):
        state = ("🏆 winner  ", "bold") if seat in standings.winners else f"on {counted(seat.size, 'card'):<8}"
        award = f"  {given[seat.id].emoji} {given[seat.id].text}" if given else ""
        lines.append(Content.assemble(name_tag(name, seat.look), " " * (room + 2 - cell_len(name)), state, award))
    return Content("\n").join(lines)
