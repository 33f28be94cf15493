import pytest

from companion.game import Rules, Verdict
from companion.vision import open_deck, verify
from sample_photos.designs import Design
from sample_photos.number_cards import NumberCards
from sample_photos.standard_cards import StandardCards
from sample_photos.typefaces import unseen
from tests.vision.numbers.styles import ALL_TEN, photo

CARDS = {"regal": NumberCards(), "standard": StandardCards()}


def verified(cards, kind, deck, folder, **shot):
    return verify(photo(cards, CARDS[kind], frame=(800, 450), **shot), open_deck(deck, folder), Rules.of(deck), 5)


@pytest.mark.parametrize(("kind", "deck"), [("regal", "standard"), ("standard", "regal")])
def test_cards_of_the_other_kind_name_their_deck_and_blame_nobody(kind, deck, tmp_path):
    seen = verified("1 2 3 4 ?", kind, deck, tmp_path)
    assert (seen.other_deck, seen.judgement.verdict) == (kind, Verdict.UNSURE)
    assert kind in seen.advice


def test_a_printed_1_gives_away_number_cards_whose_other_indices_the_standard_deck_reads(tmp_path):
    picture = photo(ALL_TEN, Design.by_chance(unseen("nunito"), 908), table="felt")
    assert verify(picture, open_deck("standard", tmp_path), Rules(), 10).other_deck == "regal"


@pytest.mark.sweep
@pytest.mark.parametrize("kind", CARDS)
@pytest.mark.parametrize(("cards", "blur"), [("? 2 ? ? ?", 0.6), ("? ? ? ? ?", 0.6), ("1 2 3 4 5", 3.5)])
def test_backs_and_blur_suggest_no_other_deck(kind, cards, blur, tmp_path):
    assert verified(cards, kind, kind, tmp_path, blur=blur).other_deck is None
