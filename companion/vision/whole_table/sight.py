"""What is seen of each player's tableau in one picture. The game's judge rules on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from companion.game import Doubt, Face, Judgement, Rules, Verdict, judge
from companion.vision.flatten import card_width
from companion.vision.seen import Deck, Outline, Picture, SeenCard
from companion.vision.tableaux.gaps import Shows, what_shows
from companion.vision.tableaux.table import Place, Table
from companion.vision.whole_table.backs import Backs
from companion.vision.whole_table.overhead import Lying, Overhead
from companion.vision.whole_table.seating import Seated, Seating, Wanted
from companion.vision.whole_table.survey import Survey
from companion.vision.whole_table.tuning import Tuning

Point = tuple[float, float]
"""In fractions of the picture's width and height."""

MAX_CARDS = 130
"""Eight tableaux and ragged piles. The search for rows grows quickly with the number of cards."""


class Obstacle(StrEnum):
    """Why a tableau cannot be read."""

    NOT_FOUND = "not-found"
    CUT_OFF = "cut-off"
    WHOSE = "whose"
    """Other cards could as well be this player's."""
    MISCOUNTED = "miscounted"
    TOO_SMALL = "too-small"
    HIDDEN = "hidden"
    UNREAD = "unread"


_WHY = {
    Obstacle.NOT_FOUND: "I can't tell where slot {} is.",
    Obstacle.CUT_OFF: "Slot {} is outside the picture.",
    Obstacle.WHOSE: "I can't tell which card is in slot {}.",
    Obstacle.MISCOUNTED: "More cards lie after slot {}.",
    Obstacle.TOO_SMALL: "The card in slot {} is too small to read.",
    Obstacle.HIDDEN: "I can't see a card in slot {}.",
    Obstacle.UNREAD: "I can't read the card in slot {}.",
}


@dataclass(frozen=True)
class TableauSight:
    judgement: Judgement
    obstacle: Obstacle | None = None
    """The gravest one, if any slot is in doubt."""
    outlines: tuple[tuple[Point, ...], ...] = ()
    """Of each slot, with or without a card. There are none if the tableau was not found."""
    count: int | None = None
    """How many cards lie there, if that is known."""
    small: bool = False

    @property
    def centre(self) -> Point | None:
        if not self.outlines:
            return None
        x, y = np.mean(self.outlines, axis=(0, 1)).tolist()
        return x, y

    @property
    def faces(self) -> tuple[Face | None, ...]:
        """None for a slot that is empty or in doubt."""
        return tuple(None if slot.ok is None else slot.face for slot in self.judgement.slots)


def as_points(outlines: Outline) -> tuple[tuple[Point, ...], ...]:
    return tuple(tuple((x, y) for x, y in outline) for outline in outlines.tolist())


def unseen(size: int, rules: Rules) -> TableauSight:
    doubts = [Doubt(_WHY[Obstacle.NOT_FOUND].format(slot)) for slot in range(1, size + 1)]
    return TableauSight(judge(doubts, rules), Obstacle.NOT_FOUND)


class Spread:
    """The cards that lie on a table in one picture. They can be shared out among the players more than once."""

    def __init__(self, picture: Picture, overhead: Overhead | None, cards: Sequence[SeenCard]) -> None:
        self.picture, self.overhead, self.cards = picture, overhead, cards
        self.lying: list[Lying] = [overhead.lying(card) for card in cards] if overhead else []
        self._size = np.array(picture.shape[1::-1], np.float32)

    @classmethod
    def of(cls, picture: Picture, deck: Deck) -> "Spread":
        return cls(picture, *Survey(picture, deck, Backs()).everything())

    def tableaux(
        self, sizes: Sequence[int], marks: Sequence[Point | None], rules: Rules, *, guess: bool = False
    ) -> list[TableauSight]:
        """For players in clockwise order. Without a mark or a `guess`, only the sizes say whose is which."""
        if guess and not any(marks):
            marks = [self.guess(sizes), *marks[1:]]
        wanted = [Wanted(size, self.on_table(mark)) for size, mark in zip(sizes, marks, strict=True)]
        return [self.sight(seated, size, rules) for seated, size in zip(self.seat(wanted), sizes, strict=True)]

    def seat(self, wanted: Sequence[Wanted], *, in_order: bool = True) -> list[Seated]:
        if self.overhead is None or len(self.cards) > MAX_CARDS:
            return [Seated(None, None)] * len(wanted)
        return Seating(self.lying, self.overhead.height, wanted, in_order).seats(self.on_table((0.5, 1)))

    def on_table(self, point: Point | None) -> complex | None:
        if point is None or self.overhead is None:
            return None
        return complex(self.overhead.on_table([self._size * point])[0])

    def sight(self, seated: Seated, size: int, rules: Rules) -> TableauSight:
        if seated.numbering is None or self.overhead is None:
            return unseen(size, rules)
        numbering = seated.numbering
        cards = [None if card is None else self.cards[card] for card in numbering.cards]
        across = [row.direction for row in numbering.rows for _ in row.cards]
        outlines = [
            card.outline if card else self.overhead.outline(place, way)
            for card, place, way in zip(cards, numbering.places, across, strict=True)
        ]
        small = float(np.median([card_width(outline) for outline in outlines])) < Tuning.too_small
        gaps = [outline for card, outline in zip(cards, outlines, strict=True) if card is None]
        bare = len(gaps) <= 2 and all(self._is_bare(gap, gaps) for gap in gaps)
        contents: list[Face | Obstacle | None] = []
        for slot, (card, outline) in enumerate(zip(cards, outlines, strict=True), 1):
            if slot in seated.contested:
                contents.append(Obstacle.WHOSE)
            elif card and card.sure:
                contents.append(card.face)
            elif ((outline < 0) | (outline > self._size)).any():
                contents.append(Obstacle.CUT_OFF)
            elif card:
                contents.append(Obstacle.TOO_SMALL if small else Obstacle.UNREAD)
            else:
                contents.append(None if bare else Obstacle.HIDDEN)

        def judged() -> Judgement:
            tableau = [
                Doubt(_WHY[held].format(slot), card.face if card else None) if isinstance(held, Obstacle) else held
                for slot, (held, card) in enumerate(zip(contents, cards, strict=True), 1)
            ]
            return judge(tableau, rules)

        if seated.extra and judged().verdict is Verdict.COMPLETE:
            contents[-1] = Obstacle.MISCOUNTED
        counted = seated.sure and bare
        return TableauSight(
            judged(),
            next((obstacle for obstacle in Obstacle if obstacle in contents), None),
            as_points(np.array(outlines) / self._size),
            size - len(gaps) + seated.extra if counted else None,
            small,
        )

    def guess(self, sizes: Sequence[int]) -> Point | None:
        """Where the first player sits, going by the sizes, and else nearest to the camera."""
        seated = self.seat([Wanted(size) for size in sizes])[0]
        if seated.fit is None or self.overhead is None:
            return None
        x, y = (self.overhead.in_picture([seated.fit.centre])[0] / self._size).tolist()
        return x, y

    def _is_bare(self, outline: Outline, gaps: Sequence[Outline]) -> bool:
        if not self.cards:
            return False
        table = Table(self.cards)

        def place(outline: Outline) -> Place:
            a, b, c, d = table.plane.on_table(outline).tolist()
            return Place((a + b + c + d) / 4, (b - a) / abs(b - a))

        return what_shows(self.picture, table, place(outline), list(map(place, gaps))) is Shows.TABLE
