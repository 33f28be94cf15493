"""Everything that can happen to a game. Players are named by id, and earlier events by position in the log."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from companion.game.looks import Look
from companion.game.players import Player
from companion.game.rules import Preset


class Checked(StrEnum):
    """How a winning tableau was checked."""

    UNCHECKED = "unchecked"
    TYPED = "typed"
    CAMERA = "camera"
    CORRECTED = "corrected"
    """People corrected or overruled the check."""

    @property
    def label(self) -> str:
        return {"typed": "typed in", "camera": "by camera"}.get(self, self.value)


@dataclass(frozen=True)
class Started:
    players: tuple[Player, ...]
    preset: Preset
    switches: dict[str, str]
    starts: dict[str, int]
    """The players who have a start of their own."""
    deck: str | None = None
    follows: str | None = None
    """For a rematch, the id of the game before."""
    looks: dict[str, Look] = field(default_factory=dict)
    """Anybody who has none gets the first that is free."""


@dataclass(frozen=True)
class DealWon:
    winners: tuple[str, ...]
    checked: Checked = Checked.UNCHECKED


@dataclass(frozen=True)
class DealChanged:
    position: int
    winners: tuple[str, ...]


@dataclass(frozen=True)
class DealRemoved:
    position: int


@dataclass(frozen=True)
class Joined:
    player: str
    name: str
    size: int | None = None
    """By default the largest size in play."""
    look: Look | None = None


@dataclass(frozen=True)
class SatOut:
    player: str


@dataclass(frozen=True)
class Returned:
    player: str


@dataclass(frozen=True)
class Left:
    player: str


@dataclass(frozen=True)
class Moved:
    player: str
    seat: int


@dataclass(frozen=True)
class Renamed:
    player: str
    name: str


@dataclass(frozen=True)
class LookChosen:
    player: str
    look: Look


@dataclass(frozen=True)
class SizeSet:
    player: str
    size: int


@dataclass(frozen=True)
class RulesChanged:
    switches: dict[str, str]
    at_once: bool = False
    """Otherwise the deal on the table is played out under the old rules."""


@dataclass(frozen=True)
class DeckChosen:
    deck: str | None
    """A taught deck, or None for the built-in one that goes with the rules."""


@dataclass(frozen=True)
class Stopped:
    pass


@dataclass(frozen=True)
class Abandoned:
    """Stopped with no winner, and left out of the statistics."""


@dataclass(frozen=True)
class Undone:
    pass


@dataclass(frozen=True)
class Redone:
    pass


Correction = DealChanged | DealRemoved
RosterChange = Joined | SatOut | Returned | Left | Moved | SizeSet
Ending = Stopped | Abandoned
Event = (
    Started
    | DealWon
    | Correction
    | RosterChange
    | Renamed
    | LookChosen
    | RulesChanged
    | DeckChosen
    | Ending
    | Undone
    | Redone
)


@dataclass(frozen=True)
class Entry:
    at: datetime
    event: Event


def players_named(event: Event) -> tuple[Player, ...]:
    """Those who get a name in this event."""
    if isinstance(event, Joined | Renamed):
        return (Player(event.player, event.name),)
    return event.players if isinstance(event, Started) else ()
