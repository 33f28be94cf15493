"""How a watch stands, as the board and the phones show it. Importing this loads no OpenCV."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from companion.app.watching.news import News
from companion.game import Face, Rules, judge
from companion.game.players import Seat
from companion.game.verdict import Finding

if TYPE_CHECKING:
    from companion.vision.whole_table import Point, SeatSight


class Stage(StrEnum):
    OFF = "off"
    SEATING = "seating"
    """The names are shown on the tableaux, and nothing is recorded until they are confirmed."""
    WATCHING = "watching"


@dataclass(frozen=True)
class SeatOutlook:
    seat: Seat
    faces: tuple[Face | None, ...]
    """None for a slot that has not been read."""
    ok: tuple[bool | None, ...]
    """False for a wrong card. None for one that is face down or not read."""
    trouble: str | None = None
    """Why this seat cannot be read, as a sentence with what helps."""
    outlines: tuple[tuple["Point", ...], ...] = ()
    """Only while seating: where each slot lies, in fractions of the picture."""
    dealt: int | None = None
    """The number of cards, where that is not the player's size."""

    @property
    def to_go(self) -> int | None:
        return sum(not ok for ok in self.ok) if any(self.faces) else None

    @property
    def progress(self) -> str:
        if self.trouble:
            return f"{self.dealt} dealt" if self.dealt else "can't see"
        return {None: "", 0: "complete"}.get(self.to_go, f"{self.to_go} to go")


@dataclass(frozen=True)
class Outlook:
    stage: Stage = Stage.OFF
    seats: tuple[SeatOutlook, ...] = ()
    """There are none between a win and the next deal."""
    status: str = ""
    """One sentence on how the watch stands."""
    in_doubt: bool = False
    """Whether `status` tells of something that keeps a win from being seen."""
    question: str | None = None
    """When the table is asked first. `Watch.answer` takes the reply."""
    hint: News | None = None
    """The newest one, for some seconds."""
    unseated: bool = False
    """Whether people must say again who sits where."""

    @property
    def can_confirm(self) -> bool:
        return self.stage is Stage.SEATING and any(seat.outlines for seat in self.seats)

    def view(self) -> dict[str, Any]:
        players = [
            {
                "name": one.seat.name,
                "key": one.seat.key,
                "slots": [{"face": face, "ok": ok} for face, ok in zip(one.faces, one.ok, strict=True)],
                "to_go": one.to_go,
                "progress": one.progress,
                "trouble": one.trouble,
                "outlines": one.outlines,
            }
            for one in self.seats
        ]
        told = ("stage", "status", "in_doubt", "question", "unseated", "can_confirm")
        return {name: getattr(self, name) for name in told} | {
            "hint": self.hint and self.hint.view(),
            "players": players,
        }


def seat_outlook(seat: Seat, faces: Sequence[Face | None], rules: Rules, trouble: str | None) -> SeatOutlook:
    slots = judge(faces, rules).slots
    ok = tuple(None if slot.reason in (Finding.EMPTY, Finding.FACE_DOWN) else slot.ok for slot in slots)
    return SeatOutlook(seat, tuple(faces), ok, trouble)


def being_seated(seat: Seat, sight: "SeatSight", rules: Rules) -> SeatOutlook:
    from companion.app.watching.photo import advice
    from companion.vision.whole_table import Obstacle

    tableau = sight.tableau
    if tableau.small and not tableau.obstacle:
        trouble: str | None = f"{seat.called}'s cards may be too small to read. Move the camera closer if you can."
    elif tableau.count not in (None, seat.size):
        trouble = f"I count {tableau.count} cards in {seat.called}'s place, not {seat.size}."
    else:
        trouble = None if tableau.obstacle is Obstacle.WHOSE else advice(seat, tableau)
    return replace(seat_outlook(seat, tableau.faces, rules, trouble), outlines=tableau.outlines)
