"""Following cards between frames must give what a fresh search would."""

import cv2
import numpy as np
import pytest

from companion.game import Rules, Verdict
from companion.vision.faces.standard import StandardDeck
from companion.vision.live import FrameReader
from companion.vision.live import frames as _frames
from companion.vision.tableaux.verify import verify
from sample_photos.layouts import tableau
from sample_photos.scenes import Shot, photograph


def scene(cards, **shot):
    return photograph(tableau(cards), table="walnut", shot=Shot(**{"frame": (800, 450), "fill": 0.7} | shot))


@pytest.fixture
def searches(monkeypatch):
    searched = []
    monkeypatch.setattr(_frames, "verify", lambda *arguments: searched.append(1) or verify(*arguments))
    return searched


def settled_on(cards):
    reader, picture = FrameReader(StandardDeck(), Rules(), 5), scene(cards).picture
    for _ in range(4):
        reader(picture)
    return reader


def test_cards_are_followed_while_only_the_camera_moves(searches):
    reader, later = settled_on("A 2 3 4 5"), scene("A 2 3 4 5", shift=(0.02, -0.03), turn=2, tilt=17)
    read = reader(later.picture)
    assert (read.judgement.verdict, len(searches)) == (Verdict.COMPLETE, 1)
    for found, true in zip(read.slot_cards, later.cards, strict=True):
        assert np.linalg.norm(found.centre - true.centre) < 2


@pytest.mark.parametrize(
    ("before", "after", "faults"),
    [("A 2 3 4 5", "A 2 2 4 5", [3]), ("A 2 3 4 5", "A 2 3 - 5", [4]), ("A 2 - 4 5", "A 2 3 4 5", [])],
)
def test_a_changed_card_shows_in_the_very_next_frame(before, after, faults):
    read = settled_on(before)(scene(after).picture)
    assert [slot.slot for slot in read.judgement.faults] == faults


def test_a_frame_of_another_size_or_without_features_is_searched(searches):
    reader, picture = settled_on("A 2 3 4 5"), scene("A 2 3 4 5").picture
    assert reader(cv2.resize(picture, (960, 540))).judgement.verdict is Verdict.COMPLETE
    assert reader(np.full((540, 960, 3), 90, np.uint8)).judgement.verdict is Verdict.UNSURE
    assert len(searches) == 3
