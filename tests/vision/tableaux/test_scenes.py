"""Drawn photos through the whole reader."""

import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

import sample_photos
from companion import vision
from companion.game import Rules, Verdict
from companion.vision.annotate import annotate
from companion.vision.tableaux.verify import verify_cards
from sample_photos.layouts import tableau
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import Shot, photograph
from sample_photos.standard_cards import StandardCards
from sample_photos.tables import TABLES

COMPLETE, INCOMPLETE, UNSURE = Verdict
SAMPLES = Path(sample_photos.__file__).parent
TEN = "1 2 3 4 5 6 7 8 9 10"


@pytest.fixture
def verify(tmp_path):
    def run(picture, size, rules="standard"):
        return vision.verify(picture, vision.open_deck(rules, tmp_path), Rules.of(rules), size)

    return run


def outcome(verification):
    return verification.judgement.verdict, [slot.slot for slot in verification.judgement.faults]


def with_glare(scene, slot):
    down, across = np.mgrid[: scene.picture.shape[0], : scene.picture.shape[1]]
    x, y = scene.cards[slot - 1].centre
    glare = 600 * np.exp(-(((across - x) ** 2 + (down - y) ** 2) ** 2) / 130**4)
    return np.clip(scene.picture + glare[..., None], 0, 255).astype(np.uint8)


@pytest.mark.parametrize("label", json.loads((SAMPLES / "labels.json").read_text()), ids=lambda label: label["photo"])
@pytest.mark.sweep
def test_the_samples_are_what_their_labels_say(label, verify):
    verification = verify(vision.load_picture(SAMPLES / label["photo"]), None, label["rules"])
    assert outcome(verification) == (label["verdict"], label["bad_slots"])
    assert [slot.face for slot in verification.judgement.slots] == label["faces"]


@pytest.mark.parametrize(
    ("cards", "deck", "table", "shot", "blamed"),
    [
        (TEN, StandardCards(), "white", Shot(tilt=40), []),
        (TEN, StandardCards(jumbo=True), "carpet", Shot(turn=175, mirrored=True), []),
        ("1 2 J 4 5 6", StandardCards(four_corners=True, letters="1VDR"), "pine", Shot((1280, 960), turn=90), []),
        ("1 2 3 4 5 9 7 8 6", StandardCards(), "gingham", Shot(turn=180), [6, 9]),
        ("1 Q 3 joker", StandardCards(), "walnut", Shot(tilt=30), [2, 4]),
        ("1 2 G 4 ? 6 7", NumberCards(), "felt", Shot(), [3, 5]),
    ],
)
@pytest.mark.sweep
def test_verdicts_on_drawn_photos(cards, deck, table, shot, blamed, verify):
    picture = photograph(tableau(cards), deck, table, shot).picture
    verification = verify(picture, len(cards.split()), "regal" if isinstance(deck, NumberCards) else "standard")
    assert outcome(verification) == (INCOMPLETE if blamed else COMPLETE, blamed)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.sweep
def test_an_empty_slot_is_told_from_a_card_that_was_not_found(table):
    bare = photograph(tableau("1 2 - 4 5 6 7"), table=table)
    assert outcome(verify_cards(bare.cards, bare.picture, Rules(), 7)) == (INCOMPLETE, [3])
    for card in "1?K":
        scene = photograph(tableau(f"1 2 {card} 4 5 6 7"), table=table)
        assert outcome(verify_cards(scene.cards[:2] + scene.cards[3:], scene.picture, Rules(), 7)) == (UNSURE, [])


@pytest.mark.parametrize("table", ["felt", "pine", "white"])
def test_a_slot_under_a_hand_is_in_doubt(table, verify):
    scene = photograph(tableau(TEN), table=table)
    x, y = scene.cards[3].centre.astype(int).tolist()
    cv2.ellipse(scene.picture, (x, y - 60), (112, 200), 0, 0, 360, (120, 140, 205), -1)
    verification = verify(scene.picture, 10)
    assert outcome(verification) == (UNSURE, [])
    assert 4 in [slot.slot for slot in verification.judgement.doubts]


@pytest.mark.parametrize("table", ["felt", "white"])
def test_glare_is_named_with_its_slot(table, verify):
    verification = verify(with_glare(photograph(tableau(TEN), table=table), 4), 10)
    assert outcome(verification) == (UNSURE, [])
    assert "Slot 4 has glare on it." in [slot.why for slot in verification.judgement.doubts]
    assert "glare on slot" in verification.advice


@pytest.mark.parametrize(
    ("shot", "advice"),
    [
        (Shot(light=0.2), "more light"),
        (Shot(fill=0.2), "closer"),
        (Shot(blur=5), "blurred"),
        (Shot(tilt=62), "higher"),
        (Shot(shift=(0.15, 0)), "edge cuts off slot 5"),
        (Shot(), "nothing covers slot 5"),
    ],
)
def test_advice_fits_the_cause(shot, advice):
    scene = photograph(tableau(TEN), shot=shot)
    scene.cards[4] = replace(scene.cards[4], sure=False)
    assert advice in verify_cards(scene.cards, scene.picture, Rules(), 10).advice


@pytest.mark.parametrize("shot", [Shot(blur=6), Shot(light=0.04), Shot(fill=0.12), Shot(fill=1.4)])
@pytest.mark.sweep
def test_a_poor_photo_of_a_good_tableau_blames_nobody(shot, verify):
    assert not verify(photograph(tableau(TEN), shot=shot).picture, 10).judgement.faults


@pytest.mark.parametrize(("grey", "advice"), [(5, "more light"), (128, "Aim at the tableau"), (255, "glare")])
def test_a_picture_without_cards(grey, advice, verify):
    verification = verify(np.full((480, 640, 3), grey, np.uint8), None)
    assert outcome(verification) == (UNSURE, [])
    assert advice in verification.advice


def test_the_wrong_deck_is_suspected(verify):
    verification = verify(photograph(tableau(TEN), NumberCards()).picture, 10)
    assert verification.judgement.verdict is not COMPLETE
    assert verification.other_deck == "regal"


def test_cards_that_cannot_be_read_are_not_said_to_be_missing():
    scene = photograph(tableau("1 2 3"))
    unread = [replace(card, face=None, sure=False) for card in scene.cards]
    assert "can't read any card" in verify_cards(unread, scene.picture, Rules(), 3).advice


def test_the_annotation_colours_each_card_by_its_verdict():
    scene = photograph(tableau("1 3 3"), table="white")
    before = scene.picture.copy()
    drawn = annotate(scene.picture, verify_cards(scene.cards, scene.picture, Rules(), 3))
    edges = [drawn[tuple(card.outline[:2].mean(axis=0).round().astype(int)[::-1])] for card in scene.cards]
    assert ["BGR"[colour.argmax()] for colour in edges] == ["G", "R", "G"]
    assert drawn.shape == before.shape
    assert (scene.picture == before).all()
