"""What the referee says, and the change of rules that a table may want on hearing it."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import ROW_LENGTH, Face, short_face
from companion.game.decision import Decision
from companion.game.rules import Rules, WildFinish
from companion.game.switches import CAN_BE_WILD, SWITCHES


class Kind(StrEnum):
    PRINTED = "printed"
    HOUSE = "house"
    SUGGESTION = "suggestion"

    @property
    def label(self) -> str:
        return {"printed": "Printed rule", "house": "House rule", "suggestion": "Suggestion"}[self]


class Mend(StrEnum):
    """What the app can do about a dispute. Each front end has its own way to it."""

    UNDO = "undo"
    HISTORY = "history"
    SIZE = "size"
    HEAD_START = "head-start"
    JOIN = "join"
    PLAYERS = "players"
    STOP = "stop"
    DECIDE = "decide"


@dataclass(frozen=True)
class Picture:
    """A small tableau, with the slots that matter picked out."""

    cards: tuple[Face | None, ...]
    marked: frozenset[int] = frozenset()

    def lines(self) -> list[str]:
        cells = [
            (">{:^5}<" if slot in self.marked else "[{:^5}]").format(short_face(card))
            for slot, card in enumerate(self.cards, 1)
        ]
        return [" ".join(cells[first : first + ROW_LENGTH]) for first in range(0, len(cells), ROW_LENGTH)]


@dataclass(frozen=True)
class Finding:
    """What is said on the cards or sizes in a question, in place of an answer's general words."""

    answer: str
    """The rule behind it, as topic.key."""
    says: str
    reply: bool | None
    notes: tuple[str, ...] = ()
    understood: str = ""
    picture: Picture | None = None
    hand: Face | None = None
    depends: bool = False


@dataclass(frozen=True)
class Ruling:
    topic: str
    key: str
    """The finer answer within the topic."""
    question: str
    """The question in the rulebook's words, or the topic's title where the reply is to another question."""
    says: str
    kind: Kind
    reply: bool | None = None
    """Yes or no to the question as it was asked, only where that cannot be misread."""
    notes: tuple[str, ...] = ()
    switch: str | None = None
    picture: Picture | None = None
    close: bool = True
    """Whether it is the best match or nearly so, and not just a possibility."""
    decision: Decision | None = None
    courts: tuple[Face, ...] = ()
    """The picture cards that were asked about."""
    sure: bool = True
    """Otherwise it is only one of the nearest topics, to be offered as a question and not read out as the answer."""
    understood: str = ""
    """What was read out of the question, so that a misreading shows."""
    hand: Face | None = None
    """The card in hand, where the picture is the position that was understood."""
    depends: bool = False
    """Whether it gives both outcomes, for want of a fact."""
    setting: str | None = None
    """The switch's value that would make it this table's rule."""
    families_differ: bool = False
    """Whether other tables set the switch another way."""
    mend: Mend | None = None
    players: tuple[str, ...] = ()
    """The ids of those who were named, the one who was asked about first."""
    size: int | None = None
    """The size that the question speaks of."""
    head_start: int | None = None
    """By how many cards, if the question says."""

    @property
    def headline(self) -> str:
        return {True: "Yes", False: "No", None: ""}[self.reply]

    @property
    def answer(self) -> str:
        """All of it, to be read out."""
        return " ".join(part for part in (self.headline and f"{self.headline}.", self.says, *self.notes) if part)

    @property
    def has_position(self) -> bool:
        return bool(self.understood and self.picture)

    @property
    def source(self) -> str:
        return "This table's decision" if self.decision else self.kind.label


# A switch with more settings than this is chosen from a list, and not stepped through.
_MOST_TO_STEP_THROUGH = 3


def other_way(key: str, rules: Rules, cards: tuple[Face, ...] = (), wanted: str | None = None) -> dict[str, str] | None:
    """The switch's next setting, with any other that it needs. None if there is no obvious next one."""
    switch = SWITCHES[key]
    if wanted not in (None, switch.value(rules)):
        return {key: str(wanted)}
    if key == "wild" and cards and not rules.regal_deck:
        return {key: ",".join(face for face in CAN_BE_WILD if (face in rules.wild) != (face in cards)) or "none"}
    values = list(switch.choices)
    if len(values) > _MOST_TO_STEP_THROUGH:
        return None
    value = values[(values.index(switch.value(rules)) + 1) % len(values)]
    # A wild that can neither move nor stay would make a tableau impossible.
    if key == "wild-move" and value == "no" and rules.wild_finish is not WildFinish.ALWAYS:
        return {key: value, "wild-finish": WildFinish.ALWAYS.value}
    if key == "wild-finish" and not rules.wild_move:
        return {key: value, "wild-move": "yes"}
    return {key: value}
