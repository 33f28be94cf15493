"""Working out from the rulebook's phrasings what each clue says for each topic and answer: softmax regression.

This runs only after the phrasings or the vocabulary have been edited, and is the only part that needs numpy.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from companion.referee.clues import STRENGTHS

_PASSES = 10
_STEP = 2.5
_BATCH = 16
# Each pass hides a share of the clues, so that no answer comes to rest on a single one.
_HIDDEN_SHARE = 0.35
_FEWEST_SIGHTINGS = 2
_SMALLEST_WEIGHT = 0.1

Examples = Sequence[tuple[list[str], int]]
"""The clues of each phrasing, and which answer it belongs to."""


def learn(plain: Examples, chatty: Examples, topic_of: Sequence[int]) -> dict[str, dict[int, float]]:
    """Each clue's weights: a column for every answer, then one for every topic, which its answers share."""
    sightings = Counter(clue for found, _ in plain for clue in found)
    examples = [*plain, *chatty]
    known = [clue for clue, count in sightings.items() if count >= _FEWEST_SIGHTINGS or clue[0] in "='"]
    row_of = {clue: row for row, clue in enumerate(known)}
    rows = [np.array([row_of[clue] for clue in found if clue in row_of], np.intp) for found, _ in examples]
    trust = np.array([STRENGTHS[clue[0]] ** 2 for clue in known], np.float32)
    answers, topics = len(topic_of), np.array(topic_of)
    weights = np.zeros((len(known), answers + topics.max() + 1), np.float32)

    shares = np.eye(topics.max() + 1, dtype=np.float32)[topics]
    scales = np.array([trust[row].sum() ** -0.5 for row in rows], np.float32)
    right = np.array([answer for _, answer in examples])

    random = np.random.RandomState(0)  # Unlike the newer generators, it is the same in every version of numpy.
    lessons = np.concatenate([random.permutation(len(rows)) for _ in range(_PASSES)])
    for done in range(0, len(lessons), _BATCH):
        batch = lessons[done : done + _BATCH]
        seen, columns = np.unique(np.concatenate([rows[lesson] for lesson in batch]), return_inverse=True)
        owners = np.repeat(np.arange(len(batch)), [len(rows[lesson]) for lesson in batch])
        shown = np.zeros((len(batch), len(seen)), np.float32)
        shown[owners, columns] = scales[batch][owners] * (random.random_sample(len(owners)) > _HIDDEN_SHARE)
        totals = shown @ weights[seen] / (1 - _HIDDEN_SHARE)
        scores = totals[:, :answers] + totals[:, answers:][:, topics]
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(batch)), right[batch]] -= 1
        shown *= trust[seen] * (_STEP * (1 - done / len(lessons)))
        weights[seen] -= shown.T @ np.hstack([error, error @ shares])

    return {
        clue: {int(column): float(row[column]) for column in np.flatnonzero(abs(row) >= _SMALLEST_WEIGHT)}
        for clue, row in zip(known, weights, strict=True)
    }
