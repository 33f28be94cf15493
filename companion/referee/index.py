"""What has been learned from the rulebook's phrasings and precedents, and its file."""

import gzip
import json
import math
import os
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from companion.referee.clues import STRENGTHS
from companion.referee.gist import Gist
from companion.referee.leaning import Leaning
from companion.referee.precedents import precedent_files
from companion.referee.rulebook import Rulebook, read_text

INDEX_NAME = "index.json.gz"
HUNDREDTHS = 100
# An edit to one of these modules can change the clues or their weights.
_MADE_BY = (
    *("clues", "gist", "leaning", "learning", "lessons", "numbers", "question", "scene", "spelling", "vocabulary"),
    *("story/asks", "story/english", "story/position"),
)


@dataclass(frozen=True)
class Index:
    """Its numbers stay text until they are needed, which makes loading quick."""

    fingerprint: str
    """Of the rulebook and the code that made it."""
    topic_of: list[int]
    """For each answer in the rulebook's order, then for "no rule", and last for "not about this game"."""
    word_counts: dict[str, int]
    weights: dict[str, str]
    """For each clue, pairs of column and hundredths, with commas between all."""
    pulls: dict[str, str]
    grounds: dict[str, str]
    """These two are a `Leaning`'s vectors."""

    def chances(self, clues: Iterable[str]) -> list[float]:
        """How likely each of `topic_of` is to be the one wanted."""
        answers = len(self.topic_of)
        totals = [0] * (answers + self.topic_of[-1] + 1)
        found = [clue for clue in clues if clue in self.weights]
        numbers = iter(json.loads(f"[{','.join(filter(None, map(self.weights.get, found)))}]"))
        for column, weight in zip(numbers, numbers, strict=True):
            totals[column] += weight
        scale = HUNDREDTHS * math.hypot(*(STRENGTHS[clue[0]] for clue in found)) or 1
        odds = [math.exp((totals[at] + totals[answers + topic]) / scale) for at, topic in enumerate(self.topic_of)]
        total = sum(odds)
        return [share / total for share in odds]

    def leaning(self, gist: Gist) -> Leaning:
        return Leaning.of(gist, self.pulls, self.grounds)


def read_index(path: Path) -> Index | None:
    try:
        return Index(**json.loads(gzip.decompress(path.read_bytes())))
    except (OSError, EOFError, zlib.error, ValueError, TypeError):
        return None


def fingerprint(rulebook: Rulebook) -> str:
    """What an answer says is left out, so that rewording it takes no new index."""
    modules = (Path(__file__).parent / f"{name}.py" for name in _MADE_BY)
    words = (rulebook.folder / f"{name}.toml" for name in ("vocabulary", "english", "off-topic"))
    answers = [
        [answer.name, answer.question, answer.phrasings, [(case.when, case.reply) for case in (answer, *answer.cases)]]
        for answer in rulebook.answers
    ]
    texts = [json.dumps(answers), *map(read_text, (*modules, *words, *precedent_files(rulebook)))]
    return sha256("".join(texts).encode()).hexdigest()


def save_index(index: Index, path: Path) -> None:
    """Whole or not at all, since another process may be reading it."""
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(gzip.compress(json.dumps(vars(index), separators=(",", ":")).encode(), 6, mtime=0))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
