"""Disputes that have been ruled on before, to learn from. They are model-written and model-labelled."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from companion.game.rules import Preset
from companion.referee.rulebook import Rulebook, checked, read_text

NO_RULE, OFF_TOPIC = "no-rule", "off-topic"
"""These stand where the name of an answer would."""


class Precedent(NamedTuple):
    answer: str
    preset: Preset
    reply: Literal["yes", "no", "-"]
    text: str


def precedent_files(rulebook: Rulebook) -> list[Path]:
    """One for each topic that has any."""
    paths = (rulebook.folder / "precedents" / f"{topic}.txt" for topic in (*rulebook.topics, NO_RULE, OFF_TOPIC))
    return [path for path in paths if path.exists()]


def read_precedents(rulebook: Rulebook) -> Iterator[Precedent]:
    """Those of an answer that the rulebook no longer has are left out."""
    for path in precedent_files(rulebook):
        for number, line in enumerate(read_text(path).splitlines(), 1):
            if line.strip():
                fields = [field.strip() for field in line.split("|", 3)]
                precedent = checked(fields, Precedent, f"precedents/{path.name}, line {number}")
                if path.stem in (NO_RULE, OFF_TOPIC):
                    yield precedent._replace(answer=path.stem)
                elif (name := f"{path.stem}.{precedent.answer}") in rulebook.named:
                    yield precedent._replace(answer=name)
