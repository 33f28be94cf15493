import numpy as np
import pytest

from companion.vision.faces.standard.marks import FACE_OF_MARK, MARKS, SUIT, mark_templates
from models.standard._camera import clean_tile
from models.standard._signs import suit_signs
from models.standard._strokes import drawn_glyphs


def best_marks(glyphs):
    matches = mark_templates().match(np.array([clean_tile(glyph, 0.035) for glyph in glyphs]))
    return {MARKS[i] for i in matches.argmax(axis=1)}, matches.max(axis=1).min()


@pytest.mark.parametrize("mark", [mark for mark in FACE_OF_MARK if mark != "star"])
def test_the_sheets_hold_every_form_that_the_script_draws(mark):
    marks, worst = best_marks(drawn_glyphs(mark))
    assert marks == {mark}
    assert worst > 0.94


def test_suit_signs_are_no_ranks():
    assert best_marks(suit_signs())[0] == {SUIT}
