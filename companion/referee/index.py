"""Which answer a question's clues point to: weights learned from the rulebook's phrasings by softmax regression.

A wheel is built with its index. After an edit to the rulebook, a new one is made and kept in the user's cache.
"""

import gzip
import json
import math
import os
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from random import Random

from companion.referee.clues import STRENGTHS, clues
from companion.referee.numbers import NUMBER_WORDS
from companion.referee.question import COURTS, Question, take_apart
from companion.referee.rulebook import Rulebook
from companion.referee.spelling import split_words

INDEX_NAME = "index.json.gz"
_HUNDREDTHS = 100
_MOST_CACHED = 8
# An edit to one of these modules can change the clues or their weights.
_MADE_BY = ("clues", "index", "learning", "numbers", "question", "spelling", "vocabulary")


@dataclass(frozen=True)
class Index:
    fingerprint: str
    """Of the rulebook and the code that made it."""
    topic_of: list[int]
    """For each answer in the rulebook's order, and last for "not about this game"."""
    word_counts: dict[str, int]
    weights: dict[str, str]
    """For each clue, pairs of column and hundredths. They stay text until needed, which makes loading quick."""

    def chances(self, question: Question) -> list[float]:
        """How likely each answer is to be the one wanted, and last how likely it is that none is."""
        answers = len(self.topic_of)
        totals = [0] * (answers + self.topic_of[-1] + 1)
        found = [clue for clue in clues(question) if clue in self.weights]
        for clue in found:
            numbers = map(int, self.weights[clue].split())
            for column, weight in zip(numbers, numbers, strict=True):
                totals[column] += weight
        scale = _HUNDREDTHS * math.hypot(*(STRENGTHS[clue[0]] for clue in found)) or 1
        odds = [math.exp((totals[at] + totals[answers + topic]) / scale) for at, topic in enumerate(self.topic_of)]
        total = sum(odds)
        return [share / total for share in odds]


def open_index(rulebook: Rulebook) -> Index:
    _ = rulebook.vocabulary  # A missing or faulty file is named before it is hashed.
    wanted = fingerprint(rulebook)
    if (built_in := read_index(rulebook.folder / INDEX_NAME)) and built_in.fingerprint == wanted:
        return built_in
    cached = cache_folder() / f"{wanted[:16]}-{INDEX_NAME}"
    if (index := read_index(cached)) is None:
        index = make_index(rulebook)
        # Where the cache cannot be written to, the index is made again each time.
        with suppress(OSError):
            cached.parent.mkdir(parents=True, exist_ok=True)
            save_index(index, cached)
            for old in sorted(cached.parent.glob(f"*-{INDEX_NAME}"), key=os.path.getmtime)[:-_MOST_CACHED]:
                old.unlink()
    return index


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("GARBAGE_CACHE") or user_cache_path("garbage-companion", appauthor=False))


def read_index(path: Path) -> Index | None:
    try:
        return Index(**json.loads(gzip.decompress(path.read_bytes())))
    except (OSError, EOFError, zlib.error, ValueError, TypeError):
        return None


def make_index(rulebook: Rulebook) -> Index:
    from companion.referee.learning import learn

    phrasings = [(split_words(text), at) for at, texts in enumerate(_phrasings(rulebook)) for text in texts]
    topics = list(rulebook.topics)
    topic_of = [*(topics.index(answer.topic) for answer in rulebook.answers), len(topics)]
    plain, chatty = (
        [(clues(take_apart(words, rulebook.vocabulary)), at) for words, at in lessons]
        for lessons in (phrasings, _with_small_talk(phrasings, rulebook))
    )
    learned = learn(plain, chatty, topic_of)
    weights = {
        clue: " ".join(f"{column} {round(weight * _HUNDREDTHS)}" for column, weight in row.items())
        for clue, row in learned.items()
    }
    # Typos are corrected towards the game's words. Those of other subjects are only known.
    counts = Counter(word for words, at in phrasings if at < len(rulebook.answers) for word in words)
    others = split_words(" ".join([*rulebook.off_topic, *rulebook.small_talk]))
    counts.update({*rulebook.vocabulary.words, *NUMBER_WORDS, *COURTS, *others})
    return Index(fingerprint(rulebook), topic_of, dict(sorted(counts.items())), weights)


def _with_small_talk(phrasings: list[tuple[list[str], int]], rulebook: Rulebook) -> list[tuple[list[str], int]]:
    """Each phrasing once more, with something idle said before it, after it or both."""
    talk, random = [split_words(text) for text in rulebook.small_talk], Random(0)

    def something() -> list[str]:
        return talk[int(random.random() * len(talk))]

    return [
        ([*(something() if count % 3 else ()), *words, *(something() if count % 3 < 2 else ())], at)
        for count, (words, at) in enumerate(phrasings)
    ]


def fingerprint(rulebook: Rulebook) -> str:
    files = [rulebook.folder / "vocabulary.toml", *(Path(__file__).with_name(f"{name}.py") for name in _MADE_BY)]
    learned = [[answer.topic for answer in rulebook.answers], _phrasings(rulebook), rulebook.small_talk]
    return sha256(b"".join([json.dumps(learned).encode(), *(file.read_bytes() for file in files)])).hexdigest()


def _phrasings(rulebook: Rulebook) -> list[list[str]]:
    return [*([answer.question, *answer.asked] for answer in rulebook.answers), rulebook.off_topic]


def save_index(index: Index, path: Path) -> None:
    """Whole or not at all, since another process may be reading it."""
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(gzip.compress(json.dumps(vars(index), separators=(",", ":")).encode(), 6, mtime=0))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
