"""Which of the two a card is, from whatever shows which way up it lies."""

from collections.abc import Iterable

import numpy as np

from companion.game import Face
from companion.vision.faces.numbers.marks import UNDERLINED_NINE, UNDERLINED_SIX
from companion.vision.faces.numbers.numerals import Cut, Sighting
from companion.vision.faces.numbers.places import CENTRE, within
from companion.vision.faces.numbers.tuning import Tuning
from companion.vision.faces.numbers.words import Word


def six_or_nine(sightings: Iterable[Sighting], words: Iterable[Word] = ()) -> tuple[Face, bool]:
    """The likelier face, and whether it is sure."""
    votes = {Face.SIX: 0.0, Face.NINE: 0.0}
    printed = {(word.mark, word.upside_down) for word in words if word.strength >= Tuning.readable_word}
    ways = {way for _, way in printed if way is not None}
    guess = Face.SIX
    for sighting in sightings:
        # Each cut has its share of the sighting's vote.
        share = sighting.strength / len(sighting.cuts)
        for cut in sighting.cuts[::-1]:
            mark, upside_down = sighting.mark(cut)
            guess = Face.SIX if mark.startswith("6") != upside_down else Face.NINE
            turned = Face.NINE if guess is Face.SIX else Face.SIX
            on_top = upside_down if mark in (UNDERLINED_SIX, UNDERLINED_NINE) else _underline_on_top(cut)
            if on_top is not None:
                votes[turned if on_top else guess] += share * Tuning.underline_vote
            if sighting.place != CENTRE:
                votes[turned if sighting.place[1] > 0 else guess] += share * Tuning.corner_vote
            elif len(ways) == 1:
                votes[turned if True in ways else guess] += share * Tuning.word_vote
    for mark in {mark for mark, _ in printed} & {"six", "nine"}:
        votes[Face[mark.upper()]] += Tuning.word_vote
    fewer, more = sorted(votes.values())
    return (
        (max(votes, key=votes.__getitem__), more >= max(Tuning.sure_ratio * fewer, Tuning.least_votes))
        if more
        else (guess, False)
    )


def _underline_on_top(cut: Cut) -> bool | None:
    """Whether a bar or a dot is at the top of the numeral or at its foot. None if at neither, or at both."""
    left, top, own_width, own_height = cut.candidate.box
    boxes = cut.blobs.boxes[cut.blobs.layers == cut.candidate.layer]
    boxes = boxes[boxes[:, 3] > 0]
    # The other print of that level, in heights of the numeral and from its middle.
    width, height = boxes[:, 2:].T / own_height
    across, down = (boxes[:, :2] + boxes[:, 2:] / 2 - (left + own_width / 2, top + own_height / 2)).T / own_height
    half_width = own_width / own_height / 2
    past_the_end = within(np.abs(down), Tuning.mark_below) & (np.abs(across) < Tuning.mark_aside * half_width)
    flat = (height < Tuning.mark_height) & (width > Tuning.bar_aspect * height)
    marks = past_the_end & flat & within(width / (2 * half_width), Tuning.bar_width)
    if not marks.any():
        outside = (np.abs(across) > half_width) | (np.abs(down) > 0.5)
        dots = outside & within(np.maximum(width, height), Tuning.dot_size) & within(width / height, Tuning.dot_aspect)
        dots &= np.hypot(across, down) < Tuning.dot_alone
        full_stop = (across * down > 0) & within(np.abs(down), Tuning.stop_below)
        full_stop &= np.abs(across) < half_width + Tuning.stop_aside
        # A dot counts only when it is alone, and not one of a pattern.
        marks = dots & (past_the_end | full_stop) & (dots.sum() == 1)
    sides = set((down[marks] < 0).tolist())
    return sides.pop() if len(sides) == 1 else None
