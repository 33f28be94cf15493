"""Reading cards by the examples that were taught, and by a built-in deck where those do not decide."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.game import Face
from companion.game.cards import NUMBERS
from companion.vision.faces.built_in import read_crop
from companion.vision.faces.numbers.blobs import CARD
from companion.vision.faces.numbers.deck import MIRROR
from companion.vision.faces.taught.corners import Indices
from companion.vision.faces.taught.examples import SIZE, Examples, Match, nearest
from companion.vision.faces.taught.tuning import Tuning
from companion.vision.flatten import flatten
from companion.vision.seen import Deck, Outline, Picture, Reading

_PICTURES = (Face.WILD, Face.GARBAGE, Face.JOKER, Face.BACK)
_TURNED = {Face.SIX: Face.NINE, Face.NINE: Face.SIX}


class _Choice(NamedTuple):
    example: int
    convincing: bool
    whole: Match


class TaughtDeck:
    def __init__(self, faces: Sequence[Face], crops: Sequence[Picture], fallback: Deck) -> None:
        self._faces, self._crops, self.fallback = faces, crops, fallback
        self._labels = np.array(faces)
        self._examples = Examples(crops)
        self._indices = Indices(faces, crops)
        # Until every number is taught, a card may be a number that has no example.
        self._knows_all_numbers = set(NUMBERS) <= set(faces)
        self._untaught: dict[int, Reading] = {}

    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        matches = [self._match(picture, outline) for outline in outlines]
        if 2 * _recognised(matches) < len(matches):
            mirrored = [outline[MIRROR] for outline in outlines]
            others = [self._match(picture, outline) for outline in mirrored]
            if _recognised(others) > _recognised(matches):
                outlines, matches = mirrored, others
        choices = [self._choose(picture, *pair) for pair in zip(outlines, matches, strict=True)]
        readings = [self._reading(choice, sure=True) for choice in choices]
        doubtful = [card for card, choice in enumerate(choices) if not self._is_settled(choice)]
        for card, built_in in zip(doubtful, self.fallback.read(picture, [outlines[c] for c in doubtful]), strict=True):
            readings[card] = self._weigh(choices[card], built_in)
        return readings

    def _match(self, picture: Picture, outline: Outline) -> Match:
        return nearest(self._examples.differences(flatten(picture, outline, SIZE)), self._labels)

    def _choose(self, picture: Picture, outline: Outline, match: Match) -> _Choice:
        """The index has a say, because two numbers may share a picture and differ in nothing else."""
        same, is_picture = match.same and match.clear, self._faces[match.example] in _PICTURES
        if same and is_picture:
            return _Choice(match.example, True, match)
        index = self._indices.match(flatten(picture, outline, CARD))
        if index and index.sure and self._knows_all_numbers:
            disputed = same and self._faces[index.example] is not self._faces[match.example]
            return _Choice(index.example, not disputed, match)
        # If every number is taught and the index matches none, it was badly cut out and is ignored.
        silent = index is None or (self._knows_all_numbers and same and not index.recognised)
        index_agrees = is_picture or silent or bool(index and index.foremost[match.example])
        return _Choice(match.example, index_agrees and (same or (match.far_ahead and self._knows_all_numbers)), match)

    def _is_settled(self, choice: _Choice) -> bool:
        return choice.convincing and choice.whole.same and self._knows_all_numbers

    def _weigh(self, choice: _Choice, built_in: Reading) -> Reading:
        face = self._faces[choice.example]
        likely = choice.convincing or (choice.whole.near and choice.whole.clear)
        if not built_in.sure and self._may_be_another(choice, built_in):
            return built_in if built_in.face else self._reading(choice, sure=False)
        if built_in.face is face and (built_in.sure or likely):
            return Reading(face, True, max(built_in.score, self._reading(choice, sure=True).score))
        if not built_in.sure:
            better_guess = likely or (choice.whole.near and built_in.face is None)
            return self._reading(choice, choice.convincing) if better_guess else built_in
        # The built-in deck misreads the taught example in the same way, so the teaching stands.
        if self._without_teaching(choice.example).face is built_in.face:
            return self._reading(choice, sure=likely)
        # Both are sure and they differ. Only a built-in "back" gives way, since it just means that no index was found.
        return self._reading(choice, sure=built_in.face is Face.BACK) if choice.convincing else built_in

    def _may_be_another(self, choice: _Choice, built_in: Reading) -> bool:
        """Of an untaught card that is much like this example, as a 9 is like a 6, and a 12 like a 10."""
        face = self._faces[choice.example]
        if face in _TURNED and _TURNED[face] not in self._faces:
            return True
        if built_in.face or not face.number or choice.whole.same:
            return False
        return self._without_teaching(choice.example).face is face  # So it would have seen this number here too.

    def _reading(self, choice: _Choice, sure: bool) -> Reading:
        return Reading(
            self._faces[choice.example], sure, (1 - choice.whole.overall) * (1 if sure else Tuning.unsure_share)
        )

    def _without_teaching(self, example: int) -> Reading:
        if example not in self._untaught:
            self._untaught[example] = read_crop(self.fallback, self._crops[example])
        return self._untaught[example]


def _recognised(matches: list[Match]) -> int:
    return sum(match.same for match in matches)
