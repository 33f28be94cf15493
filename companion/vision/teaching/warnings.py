"""What is worth a second look in cards that have just been taught."""

from collections.abc import Iterator, Sequence

import numpy as np

from companion.game import Face
from companion.vision.faces.built_in import built_in_deck, read_crop
from companion.vision.faces.taught.corners import Indices
from companion.vision.faces.taught.examples import Examples, comparable, nearest
from companion.vision.seen import Picture
from companion.vision.teaching.deck_file import BuiltIn

_MOST_NAMED = 3


def warnings_about(
    faces: Sequence[Face], crops: Sequence[Picture], extends: BuiltIn, first_new: int = 0
) -> tuple[str, ...]:
    warnings = []
    if pairs := list(dict.fromkeys(_look_alikes(faces, crops, first_new))):
        warnings.append(f"These look alike, so I may not tell them apart: {_some(pairs)}.")
    # A printed number that is not the one named usually means that the cards were named in another order.
    if odd := list(dict.fromkeys(_contradictions(faces[first_new:], crops[first_new:], extends))):
        warnings.append(f"I take your word for it, but {_some(odd)}.")
    return tuple(warnings)


def renamings(changes: Sequence[tuple[Face, Face]]) -> tuple[str, ...]:
    told = [f"the {old.noun} is now {new.spoken}" for old, new in changes]
    return (f"These look exactly like cards that were taught before, so {_some(told)}.",) if told else ()


def _look_alikes(faces: Sequence[Face], crops: Sequence[Picture], first_new: int) -> Iterator[str]:
    examples, labels, order = Examples(crops), np.array(faces), [face for face in Face if face in faces]
    indices = Indices(faces, crops)
    for face, crop in zip(faces[first_new:], crops[first_new:], strict=True):
        differences = examples.differences(comparable(crop))
        for other in order:
            if other is face or not nearest(differences[labels == other], labels[labels == other]).same:
                continue
            # A 6 and a 9 may differ only in their small indices, and that is enough.
            index = indices.match(crop)
            if index is None or index.alike[labels == other].any():
                yield " and ".join(f"the {one.noun}" for one in sorted((face, other), key=order.index))


def _contradictions(faces: Sequence[Face], crops: Sequence[Picture], extends: BuiltIn) -> Iterator[str]:
    deck = built_in_deck(extends)
    for face, crop in zip(faces, crops, strict=True):
        seen = read_crop(deck, crop)
        if seen.sure and seen.face and seen.face.number and seen.face is not face:
            yield f"the {face.noun} seems to show {seen.face.spoken}"


def _some(findings: list[str]) -> str:
    more = len(findings) - _MOST_NAMED
    return "; ".join([*findings[:_MOST_NAMED], f"and {more} more"] if more > 0 else findings)
