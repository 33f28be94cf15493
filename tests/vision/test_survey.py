"""Places that look like a card by their edges alone."""

import numpy as np
import pytest

from companion.game import Face
from companion.vision.seen import SeenCard
from companion.vision.whole_table.backs import Backs
from companion.vision.whole_table.locate import Located, Locator
from companion.vision.whole_table.survey import Survey
from sample_photos.films import Stage
from tests.watched import deck_named

pytestmark = pytest.mark.slow


@pytest.fixture
def dealt():
    stage, backs = Stage([3, 3]), Backs()
    stage.lay(0, "? 2 ?")
    overhead, cards = Survey(stage.picture(), deck_named("standard"), backs).everything()
    [two] = [card.outline for card in cards if card.face is Face.TWO]
    return stage, backs, overhead, two


@pytest.mark.parametrize(("neighbour", "faces"), [(Face.FIVE, [Face.TWO]), (Face.TWO, [])])
def test_an_outline_on_a_neighbour_of_the_same_face_may_have_borrowed_its_index(dealt, neighbour, faces):
    stage, backs, overhead, two = dealt
    known = [SeenCard(two + 0.86 * (two[1] - two[0]), neighbour, True)]
    survey = Survey(stage.picture(), deck_named("standard"), backs)
    found = survey.near(overhead, overhead.on_table([two.mean(axis=0)]), 0.2, known)
    assert [card.face for card in found if card.sure] == faces


def test_bare_table_is_no_card_however_clear_its_edges(dealt, monkeypatch):
    stage, backs, overhead, two = dealt
    stage.put(0, 2, "-")
    monkeypatch.setattr(Locator, "near", lambda *_: [Located(outline=two, other=two, score=np.inf)])
    survey = Survey(stage.picture(), deck_named("standard"), backs)
    assert survey.near(overhead, overhead.on_table([two.mean(axis=0)]), 0.2, []) == []
