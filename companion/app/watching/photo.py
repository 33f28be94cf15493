"""One picture of the whole table. It changes nothing in the game."""

from collections.abc import Iterable, Mapping, Sequence

from companion.app import views
from companion.game import Refusal, Verdict
from companion.game.players import Seat
from companion.game.refusal import Why
from companion.game.standings import Standings
from companion.game.text import counted, join_words, quoted
from companion.vision.seen import Deck, Picture
from companion.vision.whole_table import Obstacle, Point, Spread, TableauSight

Marks = Mapping[str, Point]
"""By a player's id: a point on or near their tableau."""


class TablePhoto:
    """Reading takes up to a few seconds. `turn` and `reverse` read nothing again."""

    def __init__(
        self, spread: Spread, standings: Standings, marks: Marks | None = None, *, guess: bool = False
    ) -> None:
        """Without marks the sizes say who sits where. Where they cannot, `guess` puts seat 1 nearest to the camera."""
        self._spread, self._standings = spread, standings
        self.seats = standings.playing
        self.guessed = not marks and guess and not sizes_can_decide(self.seats)
        """Whether the names are a guess, which people should look at before a win is recorded."""
        self.tableaux: dict[str, TableauSight] = {}
        self._seat(marks or {}, guess)

    @classmethod
    def read(
        cls, picture: Picture, deck: Deck, standings: Standings, marks: Marks | None = None, *, guess: bool = False
    ) -> "TablePhoto":
        return cls(Spread.of(picture, deck), standings, marks, guess=guess)

    @property
    def finishers(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if self.tableaux[seat.id].judgement.verdict is Verdict.COMPLETE)

    @property
    def verdict(self) -> Verdict:
        """Complete if somebody has finished, else unsure if anybody is in doubt."""
        verdicts = {tableau.judgement.verdict for tableau in self.tableaux.values()}
        return next(
            verdict for verdict in (Verdict.COMPLETE, Verdict.UNSURE, Verdict.INCOMPLETE) if verdict in verdicts
        )

    @property
    def headline(self) -> str:
        if finishers := self.finishers:
            return (
                f"{join_words(seat.called for seat in finishers)} {'has' if len(finishers) == 1 else 'have'} finished!"
            )
        return (
            "Nobody has finished yet."
            if self.verdict is Verdict.INCOMPLETE
            else "I can't tell if anybody has finished."
        )

    def turn(self) -> None:
        """Give each tableau to the next player."""
        self._seat(turned(centres(self.tableaux)))

    def reverse(self) -> None:
        """For a table that plays anticlockwise, or a camera that mirrors."""
        self._seat(mirrored(centres(self.tableaux)))

    def view(self) -> views.View:
        players = [seat_view(seat, self.tableaux[seat.id]) for seat in self.seats]
        return {"players": players, "verdict": self.verdict, "headline": self.headline, "guessed": self.guessed}

    def _seat(self, marks: Marks, guess: bool = False) -> None:
        sizes, points = [seat.size for seat in self.seats], [marks.get(seat.id) for seat in self.seats]
        tableaux = self._spread.tableaux(sizes, points, self._standings.rules, guess=guess)
        self.tableaux = {seat.id: tableau for seat, tableau in zip(self.seats, tableaux, strict=True)}


def seat_view(seat: Seat, tableau: TableauSight) -> views.View:
    """Points are fractions of the picture's width and height."""
    outlines = [[[round(x, 4), round(y, 4)] for x, y in outline] for outline in tableau.outlines]
    return {
        "name": seat.name,
        **views.judgement(tableau.judgement),
        "to_go": sum(not slot.ok for slot in tableau.judgement.slots),
        "obstacle": tableau.obstacle,
        "advice": advice(seat, tableau),
        "outlines": outlines,
    }


def advice(seat: Seat, tableau: TableauSight) -> str | None:
    """Which of this player's cards cannot be read, why, and what helps."""
    name, doubts = seat.called, [slot.slot for slot in tableau.judgement.doubts]
    slots = f"{'slot' if len(doubts) == 1 else 'slots'} {join_words(doubts)}" if len(doubts) < 4 else "cards"
    match tableau.obstacle:
        case Obstacle.NOT_FOUND:
            return f"I can't find {name}'s {counted(seat.size, 'card')}. Get them into the picture, in rows."
        case Obstacle.CUT_OFF:
            return f"I can't see {name}'s {slots}: out of the picture. Move the camera back."
        case Obstacle.WHOSE:
            return f"I can't tell which cards are {name}'s. Check their number, and move the piles away."
        case Obstacle.MISCOUNTED:
            return f"More than {counted(seat.size, 'card')} lie in {name}'s place. Check the size and the seats."
        case Obstacle.TOO_SMALL:
            return f"{name}'s cards are too small to read. Move the camera closer, or higher above them."
        case Obstacle.HIDDEN:
            return f"I can't see {name}'s {slots}. Is something in the way?"
        case Obstacle.UNREAD:
            return f"I can't read {name}'s {slots}. Look for glare or shadow there."
    return None


def centres(tableaux: Mapping[str, TableauSight]) -> dict[str, Point | None]:
    return {player: tableau.centre for player, tableau in tableaux.items()}


def turned(places: Mapping[str, Point | None]) -> Marks:
    points = list(places.values())
    return _marks(places, [*points[1:], points[0]])


def mirrored(places: Mapping[str, Point | None]) -> Marks:
    first, *others = places.values()
    return _marks(places, [first, *reversed(others)])


def _marks(players: Iterable[str], points: Sequence[Point | None]) -> Marks:
    return {player: point for player, point in zip(players, points, strict=True) if point}


def sizes_can_decide(seats: Sequence[Seat]) -> bool:
    """Not if the sizes read the same from another seat."""
    sizes = [seat.size for seat in seats]
    return all(sizes[turn:] + sizes[:turn] != sizes for turn in range(1, len(sizes)))


def whose_is_which() -> Refusal:
    return Refusal(
        "The sizes do not tell whose tableau is which.", "Say where one player sits.", reason=Why.WHO_SITS_WHERE
    )


def parse_marks(typed: Iterable[str], standings: Standings) -> Marks:
    """From NAME=X,Y. Refused if there are none, and the sizes cannot do instead."""
    marks: dict[str, Point] = {}
    for text in typed:
        name, _, point = text.rpartition("=")
        try:
            x, y = map(float, point.strip(" ()").split(","))
        except ValueError:
            x = y = -1
        if not (name and 0 <= x <= 1 and 0 <= y <= 1):
            raise Refusal(
                f"{quoted(text)} is not a player and a point.",
                "Write NAME=X,Y with two numbers from 0 to 1: Ada=0.5,0.9 is at the bottom of the picture.",
            )
        seat = standings.named(name.strip())
        if seat not in standings.playing:
            raise Refusal(f"{seat.called} is not playing this deal.", "Name a player who is.")
        if seat.id in marks or (x, y) in marks.values():
            raise Refusal(f"{quoted(text)} repeats a player or a point.", "Give each player one point of their own.")
        marks[seat.id] = x, y
    if not marks and not sizes_can_decide(standings.playing):
        raise whose_is_which()
    return marks
