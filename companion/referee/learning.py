"""Working out from phrasings and precedents which answer each clue points to, and which way it leans.

This runs only after the rulebook has been edited, and is the only part that needs numpy.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from companion.referee.clues import STRENGTHS
from companion.referee.leaning import PULLS, Grounds

Floats = NDArray[np.float32]

_BATCH = 32

_FEWEST_SIGHTINGS = 3
_ANSWER_PASSES = 5
_ANSWER_STEP = 2.5
_SMALLEST_WEIGHT = 0.14

_LEANING_PASSES = 10
_LEANING_STEP = 0.06
_FEWEST_PULLS = 5
_DIMENSIONS = 32


class _Lessons:
    """Each lesson's clues with their amounts, as a sparse matrix."""

    def __init__(self, lessons: Sequence[Mapping[str, float]], hidden: float, *, fewest: int = 1) -> None:
        """Each pass hides a share of the clues, so that nothing comes to rest on a single one."""
        sightings = Counter(clue for lesson in lessons for clue in lesson)
        self.clues = [clue for clue, count in sightings.items() if count >= fewest or clue[0] in "='"]
        row_of = {clue: row for row, clue in enumerate(self.clues)}
        self._rows = [np.array([row_of[clue] for clue in one if clue in row_of], np.intp) for one in lessons]
        self._amounts = [np.array([one[clue] for clue in one if clue in row_of], np.float32) for one in lessons]
        self._hidden = hidden

    def even_out(self) -> None:
        """A long story then weighs no more than a short question."""
        self._amounts = [amounts / (np.linalg.norm(amounts) or np.float32(1)) for amounts in self._amounts]

    def shown(self, batch: NDArray[np.intp], random: np.random.RandomState) -> tuple[NDArray[np.intp], Floats]:
        """The clues that these lessons have, and a row of amounts for each lesson."""
        rows = np.concatenate([self._rows[lesson] for lesson in batch])
        amounts = np.concatenate([self._amounts[lesson] for lesson in batch])
        owners = np.repeat(np.arange(len(batch)), [len(self._rows[lesson]) for lesson in batch])
        kept = random.random_sample(len(rows)) > self._hidden
        seen, columns = np.unique(rows[kept], return_inverse=True)
        shown = np.zeros((len(batch), len(seen)), np.float32)
        shown[owners[kept], columns] = amounts[kept] / (1 - self._hidden)
        return seen, shown


def _batches(lessons: int, passes: int, random: np.random.RandomState) -> Iterator[tuple[NDArray[np.intp], float]]:
    """With the share of the work that is left."""
    order = np.concatenate([random.permutation(lessons) for _ in range(passes)])
    return ((order[done : done + _BATCH], 1 - done / len(order)) for done in range(0, len(order), _BATCH))


def learn_answers(examples: Sequence[tuple[list[str], int]], topic_of: Sequence[int]) -> dict[str, dict[int, float]]:
    """Softmax regression. Each clue's weights: a column for every answer, then one for every topic."""
    amounts = [{clue: STRENGTHS[clue[0]] for clue in clues if clue[0] in STRENGTHS} for clues, _ in examples]
    lessons = _Lessons(amounts, 0.5, fewest=_FEWEST_SIGHTINGS)
    lessons.even_out()
    right, answers, topics = np.array([answer for _, answer in examples]), len(topic_of), np.array(topic_of)
    shares = np.eye(topics.max() + 1, dtype=np.float32)[topics]
    weights = np.zeros((len(lessons.clues), answers + len(shares.T)), np.float32)
    random = np.random.RandomState(0)  # Unlike the newer generators, it is the same in every version of numpy.
    for batch, left in _batches(len(examples), _ANSWER_PASSES, random):
        seen, shown = lessons.shown(batch, random)
        totals = shown @ (rows := weights[seen])
        scores = totals[:, :answers] + totals[:, answers:][:, topics]
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error *= _ANSWER_STEP * left / error.sum(axis=1, keepdims=True)
        error[np.arange(len(batch)), right[batch]] -= _ANSWER_STEP * left
        rows -= shown.T @ np.hstack([error, error @ shares])
        weights[seen] = rows
    weights *= np.array([STRENGTHS[clue[0]] for clue in lessons.clues], np.float32)[:, None]
    return {
        clue: {int(column): float(row[column]) for column in np.flatnonzero(abs(row) >= _SMALLEST_WEIGHT)}
        for clue, row in zip(lessons.clues, weights, strict=True)
    }


def learn_leanings(examples: Sequence[tuple[list[str], Grounds, bool]]) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """A vector for each clue, and one for each ground with a bias in front. See `Leaning`."""
    pulls = [{clue: PULLS[clue[0]] for clue in clues if clue[0] in PULLS} for clues, _, _ in examples]
    words, rules = _Lessons(pulls, 0.2, fewest=_FEWEST_PULLS), _Lessons([one for _, one, _ in examples], 0.1)
    words.even_out()
    replies, random = np.array([yes for *_, yes in examples], np.float32), np.random.RandomState(0)
    of_words, of_rules = (
        _Vectors(len(words.clues), _DIMENSIONS, random),
        _Vectors(len(rules.clues), 1 + _DIMENSIONS, random),
    )
    for batch, left in _batches(len(examples), _LEANING_PASSES, random):
        (clues, said), (grounds, given) = words.shown(batch, random), rules.shown(batch, random)
        pull = np.hstack([np.ones((len(batch), 1), np.float32), np.tanh(said @ of_words.rows[clues])])
        weights = given @ of_rules.rows[grounds]
        error = ((1 + np.tanh((pull * weights).sum(axis=1) / 2)) / 2 - replies[batch])[:, None]
        step = _LEANING_STEP * min(2 * left, 1)
        of_words.descend(clues, said.T @ (error * weights * (1 - pull**2))[:, 1:], step)
        of_rules.descend(grounds, given.T @ (error * pull), step)
    return dict(zip(words.clues, of_words.rows, strict=True)), dict(zip(rules.clues, of_rules.rows, strict=True))


class _Vectors:
    """Learned by AdaGrad, which takes longer steps for what is seldom seen."""

    def __init__(self, count: int, length: int, random: np.random.RandomState) -> None:
        self.rows = random.normal(0, 0.04, (count, length)).astype(np.float32)
        self._slopes = np.full((count, 1), 3e-4, np.float32)

    def descend(self, which: NDArray[np.intp], slope: Floats, step: float) -> None:
        self._slopes[which] += (slope**2).mean(axis=1, keepdims=True)
        self.rows[which] -= step * slope / np.sqrt(self._slopes[which])
