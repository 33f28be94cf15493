"""What a table decided where the rules are silent."""

from dataclasses import dataclass
from datetime import datetime

from companion.game.refusal import Refusal
from companion.game.text import plain_text, text_key

MAX_DECISION_LENGTH = 1000


@dataclass(frozen=True)
class Decision:
    id: str
    question: str
    answer: str
    at: datetime
    """When it was last written."""


def clean_decision(id: str, question: str, answer: str, at: datetime) -> Decision:
    for part, text in (("question", question), ("answer", answer)):
        if len(text) > MAX_DECISION_LENGTH:
            raise Refusal(f"The {part} is too long.", f"Keep it to {MAX_DECISION_LENGTH:,} characters.")
        if not text_key(text):
            raise Refusal(f"The {part} is empty.", "Write down what was asked, and what the table decided.")
    return Decision(id, plain_text(question), plain_text(answer), at)
