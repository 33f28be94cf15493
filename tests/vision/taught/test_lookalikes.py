"""A taught card lends its face to no other card that is much like it."""

import cv2
import pytest

from companion.game import Face
from companion.game.cards import NUMBERS
from companion.vision.faces import CROP
from companion.vision.faces.numbers import NumberDeck
from companion.vision.faces.taught.deck import TaughtDeck
from sample_photos.designs import Design
from sample_photos.typefaces import unseen
from tests.vision.numbers.styles import alone


def crop(design, text, variant=0):
    return cv2.resize(design.printed(text, variant)[0], CROP, interpolation=cv2.INTER_AREA)


def taught(design, faces, printed=None):
    return TaughtDeck(faces, [crop(design, text) for text in printed or faces], NumberDeck())


def sure_of(deck, card):
    reading = alone(deck, card)
    return reading.face if reading.sure else None


@pytest.mark.parametrize(("known", "other"), [(Face.SIX, Face.NINE), (Face.NINE, Face.SIX)])
def test_a_bare_6_does_not_vouch_for_the_9(known, other):
    design = Design(unseen("sanchez"), indices="none", six="none")
    assert sure_of(taught(design, [known]), crop(design, other)) is None


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "seed"), [("allan", 900), ("nunito", 908), ("zilla-slab", 915)])
def test_a_12_or_a_minus_card_gets_no_number_from_the_taught_ones(name, seed):
    design = Design.by_chance(unseen(name), seed)
    deck = taught(design, NUMBERS)
    assert [sure_of(deck, crop(design, face, 1)) for face in NUMBERS] == list(NUMBERS)
    assert {sure_of(deck, crop(design, text, 1)) for text in ("11", "12", "-1", "-2", "-3", "-5")} == {None}


def test_11_to_20_can_be_taught_as_1_to_10():
    design, teens = Design(unseen("nunito")), [str(number) for number in range(11, 21)]
    deck = taught(design, NUMBERS, teens)
    assert [sure_of(deck, crop(design, text, 1)) for text in teens] == list(NUMBERS)


def test_a_misleading_index_does_not_overrule_the_very_same_card(monkeypatch):
    design = Design(unseen("nunito"))
    deck = taught(design, NUMBERS)
    match = deck._indices.match
    monkeypatch.setattr(deck._indices, "match", lambda _: match(crop(design, "4")))
    assert sure_of(deck, crop(design, "5")) is Face.FIVE
