"""What a watched table has to say."""

from dataclasses import dataclass
from enum import StrEnum


class Topic(StrEnum):
    WON = "won"
    FINISHED = "finished"
    """With last turns: one more finisher. `WON` follows when all are known."""
    ASKING = "asking"
    NEW_DEAL = "new-deal"
    MISPLACED = "misplaced"
    WILD = "wild"
    MISDEAL = "misdeal"
    RESEATED = "reseated"
    DOUBT = "doubt"
    CAMERA = "camera"


@dataclass(frozen=True)
class News:
    topic: Topic
    time: float
    """In seconds since the first frame."""
    text: str
    players: tuple[str, ...] = ()
    """Their names."""
    slot: int | None = None

    @property
    def is_hint(self) -> bool:
        return self.topic in (Topic.MISPLACED, Topic.WILD, Topic.MISDEAL)

    def view(self) -> dict[str, object]:
        view: dict[str, object] = {"event": self.topic, "t": round(self.time, 2)}
        if self.topic in (Topic.WON, Topic.FINISHED, Topic.ASKING):
            view["winners"] = list(self.players)
        elif self.players:
            view["player"] = self.players[0]
        return view | ({"slot": self.slot} if self.slot else {}) | {"text": self.text}
