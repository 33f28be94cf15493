"""Reading cards by the examples that were taught, and by a built-in deck where those do not decide."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from companion.game import Face
from companion.game._cards import NUMBERS
from companion.vision._flatten import flatten
from companion.vision._numbers._blobs import CARD
from companion.vision._numbers._deck import MIRROR
from companion.vision._seen import Deck, Outline, Picture, Reading
from companion.vision._taught._built_in import read_crop
from companion.vision._taught._index import Indices
from companion.vision._taught._likeness import SIZE, Examples
from companion.vision._taught._match import Match, nearest

_PICTURES = (Face.WILD, Face.GARBAGE, Face.JOKER, Face.BACK)
_UNSURE_SHARE = 0.6


class TaughtDeck:
    def __init__(self, faces: Sequence[Face], crops: Sequence[Picture], fallback: Deck) -> None:
        self._faces, self._crops, self._fallback = faces, crops, fallback
        self._labels = np.array(faces)
        self._examples = Examples(crops)
        # Until all the numbers are taught, the nearest example may be only the nearest.
        self._knows_all_numbers = set(NUMBERS) <= set(faces)
        self._untaught: dict[int, Reading] = {}

    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        matches = [self._match(picture, outline) for outline in outlines]
        if 2 * _recognised(matches) < len(matches):
            mirrored = [outline[MIRROR] for outline in outlines]
            others = [self._match(picture, outline) for outline in mirrored]
            if _recognised(others) > _recognised(matches):
                outlines, matches = mirrored, others
        readings = [self._reading(match.example, match, sure=True) for match in matches]
        doubtful = [card for card, match in enumerate(matches) if not (match.same and match.clear)]
        for card, built_in in zip(doubtful, self._fallback.read(picture, [outlines[c] for c in doubtful]), strict=True):
            readings[card] = self._weigh(picture, outlines[card], matches[card], built_in)
        return readings

    def _match(self, picture: Picture, outline: Outline) -> Match:
        return nearest(self._examples.differences(flatten(picture, outline, SIZE)), self._labels)

    def _weigh(self, picture: Picture, outline: Outline, match: Match, built_in: Reading) -> Reading:
        """For a card that is not clearly the same as any example."""
        face, likely = self._faces[match.example], match.near and match.clear
        if built_in.face is face and (built_in.sure or likely):
            return Reading(face, True, max(built_in.score, 1 - match.overall))
        index = self._indices.match(flatten(picture, outline, CARD))
        if index and index.sure:
            example, likely, convincing = index.example, True, True
        else:
            index_agrees = face in _PICTURES or index is None or self._faces[index.example] is face
            example, convincing = match.example, match.far_ahead and index_agrees
        convincing &= self._knows_all_numbers
        if not built_in.sure:
            better_guess = likely or (match.near and built_in.face is None)
            return self._reading(example, match, convincing) if better_guess else built_in
        # The built-in deck makes the same of the example, and was overruled there.
        if self._faces[example] is not built_in.face and self._without_teaching(example).face is built_in.face:
            return self._reading(example, match, sure=likely)
        if convincing and self._faces[example] is not built_in.face:
            return self._reading(example, match, sure=False)
        return built_in

    def _reading(self, example: int, match: Match, sure: bool) -> Reading:
        return Reading(self._faces[example], sure, (1 - match.overall) * (1 if sure else _UNSURE_SHARE))

    @cached_property
    def _indices(self) -> Indices:
        return Indices(self._faces, self._crops)

    def _without_teaching(self, example: int) -> Reading:
        if example not in self._untaught:
            self._untaught[example] = read_crop(self._fallback, self._crops[example])
        return self._untaught[example]


def _recognised(matches: list[Match]) -> int:
    return sum(match.same for match in matches)
