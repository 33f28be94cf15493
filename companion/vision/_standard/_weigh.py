"""From the evidence on a card to its face, and whether that is sure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.game import Face
from companion.vision._standard._marks import FACE_OF_MARK
from companion.vision._standard._pips import Pips
from companion.vision._standard._tiles import Floats

_PICTURED = (Face.ONE, Face.JACK, Face.QUEEN, Face.KING, Face.JOKER)


@dataclass(frozen=True)
class Guess:
    face: Face | None
    sure: bool
    score: float
    mark: str


def fuse(corners: Sequence[Floats]) -> Floats:
    """Each mark's match over the card. The best corner counts most, since glare or another card may hide one."""
    second, best = np.sort(corners, axis=0)[-2:]
    return 0.65 * best + 0.35 * second


def weigh(marks: Floats, pips: Pips) -> Guess:
    by_face: dict[Face, tuple[float, str]] = {}
    for (mark, face), match in zip(FACE_OF_MARK.items(), marks.tolist(), strict=False):
        by_face[face] = max(by_face.get(face, (-1, "")), (match, mark))

    def lead(face: Face, rivals: Sequence[Face] = tuple(by_face)) -> float:
        return by_face[face][0] - max(by_face[rival][0] for rival in rivals if rival is not face)

    def guess(face: Face, sure: bool, support: float) -> Guess:
        match, mark = by_face[face]
        score = float(np.clip((match - 0.3) / 0.65, 0, 1)) * (0.6 + 0.4 * support)
        return Guess(face if sure or match >= 0.5 else None, sure, score if sure else 0.6 * score, mark)

    has_pips = pips.match >= 0.5 and pips.match > pips.picture + 0.03
    counted = Face(str(pips.count))
    if has_pips and pips.lead >= 0.4 and by_face[counted][0] >= 0.52 and lead(counted) >= -0.08:
        return guess(counted, True, min(pips.match / 0.85, 1))
    if not has_pips and pips.picture >= 0.35:
        face = max(_PICTURED, key=by_face.__getitem__)
        if (
            by_face[face][0] >= 0.58
            and lead(face, _PICTURED) >= 0.12
            and lead(face) >= -0.03
            and by_face[face][1] != "1"
        ):
            return guess(face, True, 1)
    face = max(by_face, key=by_face.__getitem__)
    contradicted = has_pips and pips.match >= 0.75 and pips.lead >= 0.5
    return guess(
        face, by_face[face][0] >= 0.8 and lead(face) >= 0.15 and not contradicted and by_face[face][1] != "1", 0.3
    )
