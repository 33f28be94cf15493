"""Reading cards by the examples that were taught, and by a built-in deck where those do not decide."""

from collections.abc import Sequence

import numpy as np

from companion.game import Face
from companion.game._cards import NUMBERS
from companion.vision._flatten import flatten
from companion.vision._numbers._deck import MIRROR
from companion.vision._seen import Deck, Outline, Picture, Reading
from companion.vision._taught._built_in import read_crop
from companion.vision._taught._likeness import SIZE, Examples
from companion.vision._taught._match import Match, index_corners, nearest

# How much nearer than any other face the index corners must be, to decide by themselves.
_INDEX_AHEAD = 2.5


class TaughtDeck:
    def __init__(self, faces: Sequence[Face], crops: Sequence[Picture], fallback: Deck) -> None:
        self._faces, self._crops, self._fallback = faces, crops, fallback
        self._labels = np.array(faces)
        self._examples = Examples(crops)
        self._knows_all_numbers = set(NUMBERS) <= set(faces)
        self._untaught: dict[int, Reading] = {}

    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        matches = [self._match(picture, outline) for outline in outlines]
        if 2 * _recognised(matches) < len(matches):
            mirrored = [self._match(picture, outline[MIRROR]) for outline in outlines]
            matches = max(matches, mirrored, key=_recognised)
        readings = [self._reading(whole, sure=True) for whole, _ in matches]
        doubtful = [card for card, (whole, _) in enumerate(matches) if not (whole.same and whole.clear)]
        for card, built_in in zip(doubtful, self._fallback.read(picture, [outlines[c] for c in doubtful]), strict=True):
            readings[card] = self._weigh(*matches[card], built_in)
        return readings

    def _match(self, picture: Picture, outline: Outline) -> tuple[Match, Match]:
        """By the whole card, and by its index corners alone."""
        differences = self._examples.differences(flatten(picture, outline, SIZE))
        return nearest(differences, self._labels), nearest(index_corners(differences), self._labels)

    def _weigh(self, whole: Match, index: Match, built_in: Reading) -> Reading:
        # Each colour or suit may have a picture of its own, and the same index.
        by_index = index.same and index.clear and index.ratio >= _INDEX_AHEAD and self._knows_all_numbers
        match = index if by_index else whole
        face = self._faces[match.example]
        likely = by_index or (whole.near and whole.clear)
        if built_in.sure and built_in.face is not face:
            # The built-in deck makes the same of the example, and was overruled there.
            if match.near and self._without_teaching(match.example).face is built_in.face:
                return self._reading(match, sure=likely)
            if built_in.face is Face.BACK and Face.BACK in self._faces and not likely:
                return Reading(Face.BACK, False, built_in.score)
            if not (likely and built_in.face in self._faces):
                return built_in
            return self._reading(match, sure=False)
        if built_in.face is face and (built_in.sure or likely):
            return Reading(face, True, max(built_in.score, self._reading(match, sure=True).score))
        if by_index or (whole.far_ahead and self._knows_all_numbers):
            return self._reading(match, sure=True)
        return self._reading(whole, sure=False) if whole.near and (likely or built_in.face is None) else built_in

    def _reading(self, match: Match, sure: bool) -> Reading:
        return Reading(self._faces[match.example], sure, (1 - match.overall) * (1 if sure else 0.6))

    def _without_teaching(self, example: int) -> Reading:
        if example not in self._untaught:
            self._untaught[example] = read_crop(self._fallback, self._crops[example])
        return self._untaught[example]


def _recognised(matches: list[tuple[Match, Match]]) -> int:
    return sum(whole.same for whole, _ in matches)
