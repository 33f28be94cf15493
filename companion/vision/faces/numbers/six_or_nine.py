"""Which of the two a card is, from whatever shows which way up it lies."""

from collections.abc import Iterable

import numpy as np

from companion.game import Face
from companion.vision.faces.numbers.marks import UNDERLINED_NINE, UNDERLINED_SIX
from companion.vision.faces.numbers.numerals import Sighting
from companion.vision.faces.numbers.places import CENTRE
from companion.vision.faces.numbers.tuning import Tuning
from companion.vision.faces.numbers.words import Word


def six_or_nine(sightings: Iterable[Sighting], words: Iterable[Word] = ()) -> tuple[Face, bool]:
    """The likelier face, and whether it is sure."""
    votes = {Face.SIX: 0.0, Face.NINE: 0.0}
    printed = {(word.mark, word.upside_down) for word in words if word.strength >= Tuning.readable_word}
    ways = {way for _, way in printed if way is not None}
    guess = Face.SIX
    for sighting in sightings:
        guess = _read(sighting, upside_down=False)
        underlined = _underline_on_top(sighting)
        if underlined is not None:
            votes[_read(sighting, underlined)] += Tuning.underline_vote
        if sighting.place != CENTRE:
            votes[_read(sighting, upside_down=sighting.place[1] > 0)] += Tuning.corner_vote
        elif len(ways) == 1:
            votes[_read(sighting, upside_down=True in ways)] += Tuning.word_vote
    for mark in {mark for mark, _ in printed} & {"six", "nine"}:
        votes[Face[mark.upper()]] += Tuning.word_vote
    fewer, more = sorted(votes.values())
    return (max(votes, key=votes.__getitem__), more >= Tuning.sure_ratio * fewer) if more else (guess, False)


def _read(sighting: Sighting, upside_down: bool) -> Face:
    """The face, supposing that the numeral lies this way up."""
    return Face.SIX if sighting.mark.startswith("6") == (sighting.upside_down == upside_down) else Face.NINE


def _underline_on_top(sighting: Sighting) -> bool | None:
    """Whether a bar or a dot is at the top of the numeral or at its foot. None if at neither, or at both."""
    if sighting.mark in (UNDERLINED_SIX, UNDERLINED_NINE):
        return sighting.upside_down
    left, top, own_width, own_height = sighting.box
    x, y, width, height = sighting.blobs.boxes[sighting.blobs.layers == sighting.layer].T / own_height
    across = x + width / 2 - (left + own_width / 2) / own_height
    down = y + height / 2 - top / own_height - 0.5
    half_width = own_width / own_height / 2
    past_the_end = (np.abs(down) > 0.5) & (np.abs(down) < 1.1) & (np.abs(across) < 0.7 * half_width)
    marks = past_the_end & (height < 0.34) & (width > 1.9 * height) & (width > half_width) & (width < 3.6 * half_width)
    if not marks.any():
        # A dot counts only when it is alone, and not one of a pattern.
        outside = (np.abs(across) > 0.8 * half_width) | (np.abs(down) > 0.5)
        near = outside & (np.hypot(across, down) < 1.2) & (np.maximum(width, height) < 0.35)
        full_stop = (across * down > 0) & (np.abs(np.abs(down) - 0.42) < 0.12) & (np.abs(across) < half_width + 0.35)
        is_round = (width < 1.4 * height) & (height < 1.4 * width) & (height > 0.08)
        marks = near & is_round & (past_the_end | full_stop) & (near.sum() == 1)
    sides = set((down[marks] < 0).tolist())
    return sides.pop() if len(sides) == 1 else None
