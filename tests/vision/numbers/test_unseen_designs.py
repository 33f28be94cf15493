"""Decks in typefaces that went into no template."""

import cv2
import numpy as np
import pytest

from companion.game.cards import NUMBERS
from companion.vision.faces.numbers import NumberDeck
from models.numerals._fonts import FONTSOURCE
from sample_photos.designs import Design
from sample_photos.typefaces import unseen, unseen_names
from tests.vision.numbers.styles import alone

DESIGNS = {
    "flared, on a mosaic": Design(unseen("inika"), pattern="mosaic", plate="glow", ink="black", index_plate=True),
    "slab, outlined": Design(unseen("sanchez"), pattern="rays", ink="gold", outline=0.03),
    "rounded, in a ring": Design(unseen("nunito"), plate="ring", centre=110, shadow="dropped"),
    "brush, on a diamond": Design(unseen("sriracha"), ground="black", plate="diamond"),
    "comic, with no index": Design(unseen("shantell-sans"), pattern="dots", indices="none"),
    "fat, hollow": Design(unseen("paytone-one"), ground="white", outline=0.03, indices="four"),
    "round a picture": Design(unseen("calistoga"), ground="white", ink="colour", centre=0, index=52),
}


def sure_of(card):
    small = cv2.GaussianBlur(cv2.resize(card, (100, 140), interpolation=cv2.INTER_AREA), (0, 0), 0.6)
    reading = alone(NumberDeck(), small)
    return reading.face if reading.sure else None


def test_the_typefaces_are_unseen():
    assert len(unseen_names()) > 30
    assert not set(unseen_names()) & set(FONTSOURCE)


@pytest.mark.sweep
@pytest.mark.parametrize("design", DESIGNS)
def test_every_number_is_read(design):
    cards = (DESIGNS[design](face, face.number) for face in NUMBERS)
    assert [sure_of(np.rot90(card, 2 * (n % 2))) for n, card in enumerate(cards)] == list(NUMBERS)


@pytest.mark.sweep
@pytest.mark.parametrize("name", unseen_names())
def test_what_is_no_face_never_gets_a_number(name):
    design = Design.by_chance(unseen(name), seed=500_000 + unseen_names().index(name))
    read = {text: sure_of(design.printed(text)[0]) for text in ("0", "11", "12", "-1", "-2", "+2", "BACK", "PICTURE")}
    assert {text: face for text, face in read.items() if face in NUMBERS} == {}


@pytest.mark.parametrize("text", ["-1", "-2", "-5"])
def test_a_short_minus_before_an_index_is_seen(text):
    assert sure_of(Design.by_chance(unseen("volkhov"), 914).printed(text)[0]) is None


def test_a_smudged_centre_is_settled_by_the_indices_and_smudged_indices_by_the_centre():
    card = DESIGNS["rounded, in a ring"].printed("5")[0]
    smudged = cv2.GaussianBlur(card, (0, 0), 14)
    assert sure_of(np.vstack([card[:90], smudged[90:-90], card[-90:]])) == "5"
    assert sure_of(np.vstack([smudged[:90], card[90:-90], smudged[-90:]])) == "5"


def test_four_indices_do_not_outvote_a_centre_that_differs():
    design = Design(unseen("nunito"), indices="four")
    one, eleven = design.printed("1")[0], design.printed("11")[0]
    assert sure_of(np.vstack([one[:90], eleven[90:-90], one[-90:]])) is None
