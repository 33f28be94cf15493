"""Working out from the rulebook's phrasings what each clue says for each topic and answer: softmax regression.

This runs only after the phrasings or the vocabulary have been edited, and is the only part that needs numpy.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from companion.referee.clues import STRENGTHS

_PASSES = 8
_STEP = 2.5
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

    random = Random(0)
    lessons = [lesson for _ in range(_PASSES) for lesson in sorted(range(len(rows)), key=lambda _: random.random())]
    for done, lesson in enumerate(lessons):
        seen = rows[lesson][[random.random() > _HIDDEN_SHARE for _ in range(len(rows[lesson]))]]
        scale = float(trust[rows[lesson]].sum()) ** -0.5
        totals = weights[seen].sum(axis=0) * (scale / (1 - _HIDDEN_SHARE))
        scores = totals[:answers] + totals[answers:][topics]
        error = np.exp(scores - scores.max())
        error /= error.sum()
        error[examples[lesson][1]] -= 1
        step = _STEP * (1 - done / len(lessons)) * scale
        weights[seen] -= np.outer(trust[seen] * step, np.concatenate([error, np.bincount(topics, error)]))

    return {
        clue: {int(column): float(row[column]) for column in np.flatnonzero(abs(row) >= _SMALLEST_WEIGHT)}
        for clue, row in zip(known, weights, strict=True)
    }
