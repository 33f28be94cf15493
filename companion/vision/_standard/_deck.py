"""Reading any deck of standard playing cards."""

from collections.abc import Sequence

import numpy as np

from companion.game import Face
from companion.vision._back import SURE_BACK, back_likeness
from companion.vision._seen import Outline, Picture, Reading
from companion.vision._standard._card import FlatCard
from companion.vision._standard._index import find_boxes, read_corner
from companion.vision._standard._marks import mark_templates
from companion.vision._standard._pips import count_pips
from companion.vision._standard._tiles import Box
from companion.vision._standard._weigh import Guess, fuse, weigh

_USUAL_RANK = Box(8, 10, 26, 36)


class StandardDeck:
    def __init__(self) -> None:
        mark_templates()

    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        return [_read_card(picture, outline) for outline in outlines]


def _read_card(picture: Picture, outline: Outline) -> Reading:
    guess = _look(FlatCard.cut(picture, outline))
    if guess.face is None and (likeness := back_likeness(picture, outline)) > SURE_BACK / 2:
        return Reading(Face.BACK, likeness >= SURE_BACK, 0.6 * likeness)
    return Reading(guess.face, guess.sure, guess.score)


def _look(card: FlatCard) -> Guess:
    corners = [read_corner(ink, find_boxes(ink)) for ink in (card.corner_ink(False), card.corner_ink(True))]
    matches = np.array([corner.scores.max(axis=0, initial=0) for corner in corners])
    marks = fuse(list(matches))
    mark = marks[:-1].argmax()
    corner = corners[matches[:, mark].argmax()]
    rank = corner.boxes[corner.scores[:, mark].argmax()] if marks[mark] > 0.5 else _USUAL_RANK
    return weigh(marks, count_pips(card.small_ink, rank))
