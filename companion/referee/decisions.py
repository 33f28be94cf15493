"""Finding the table's own decision that a question is about."""

import math
import re
from collections.abc import Mapping

from companion.game.decision import Decision
from companion.game.text import text_key
from companion.referee.question import Question
from companion.referee.ruling import Kind, Ruling
from companion.referee.spelling import stem

# Most questions have some of these meanings, so sharing one counts for little.
_SLIGHT = frozenset({"may", "must", "if", "what", "who", "how", "not", "or", "someone", "card", "get", "say", "play"})
_SLIGHT_WEIGHT = 0.3
_STRANGE_WEIGHT = 1.3


def likeness(one: Question, other: Question) -> float:
    """From 0 for nothing in common to 1 for the same meanings."""
    ours, theirs = _weights(one), _weights(other)
    shared = sum(weight * theirs.get(meaning, 0) for meaning, weight in ours.items())
    return shared and shared / math.hypot(*ours.values()) / math.hypot(*theirs.values())


def shares_a_strange_word(one: Question, other: Question) -> bool:
    """Whether both have a word that the vocabulary lacks, such as "dog"."""
    return any(not term.known and term.meanings[0] in other.meanings for term in one.terms)


def _weights(question: Question) -> Mapping[str, float]:
    weights = dict.fromkeys((face.value for face in question.courts), 1.0)
    for term in question.terms:
        if not term.known or "foreign" in term.meanings:
            weights[" ".join(map(stem, term.words))] = _STRANGE_WEIGHT
        else:
            for meaning in term.meanings:
                weights[meaning] = (_SLIGHT_WEIGHT if meaning in _SLIGHT else 1) / math.sqrt(len(term.meanings))
    return weights


def as_ruling(decision: Decision, topic: str, asked: str | None) -> Ruling:
    """A decision's own yes or no belongs to its own question, so it never opens the answer to another."""
    says = decision.answer
    if asked is not None and text_key(asked).rstrip("?") != text_key(decision.question).rstrip("?"):
        opens_with_reply = re.match(r"\W*(yes|yeah|yep|no|nope|never|always|sure)\b", says, re.IGNORECASE)
        says = f'Asked "{decision.question}", this table decided: {says}' if opens_with_reply else says
    return Ruling(topic, "decision", decision.question, says, Kind.HOUSE, decision=decision)
