"""One picture of the whole table."""

import pytest

from companion.game import Rules
from companion.vision.whole_table import Obstacle, Spread
from sample_photos.films import Hand, Stage
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import Shot
from tests.watched import deck_named

slow = pytest.mark.slow


def seen(stage, sizes, deck="standard", marked=True):
    marks = [stage.where(0) if marked else None, *[None] * (len(sizes) - 1)]
    return Spread.of(stage.picture(), deck_named(deck)).tableaux(sizes, marks, Rules())


def typed(tableau):
    return " ".join({None: "-", "BACK": "?"}.get(face, face) for face in tableau.faces)


def laid(tableaux, row=5, **options):
    sizes = [len(cards.split()) for cards in tableaux]
    stage = Stage([max(size, 3) for size in sizes], **options)
    stage.deal(sizes, row)
    for place, cards in enumerate(tableaux):
        stage.lay(place, cards)
    return stage, sizes


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("tableaux", "options"),
    [
        (["1 2 ? 4 5 6 ?", "1 3 3"], {"reach": 106}),
        (["1", "? ? 3 ? 5"], {"reach": 106}),
        (["?", "1 2 3 4 5 6"], {"reach": 106}),
        (["1 ?", "? 2"], {"table": "gingham"}),
        (["1 2 3 4 5 6 7 8", "? 2 ? ? 5 ? 7 ?"], {"row": 4}),
        (["1 2 3 4 5 6", "? 2 ? ? ? 6"], {"row": 3}),
        (["1 2 3", "? ? 3", "1 ? Q"], {"shot": Shot((1920, 1080), 35, 200, distance=850), "table": "white"}),
        (["1 2 3 4 5 6 7 8 9 10", "?", "? 2 ? 4", "1"], {"shot": Shot((2560, 1920), 25, 100, distance=850)}),
        (["1 2 3", "? 2 ?", "1 ? ?", "? ? 3", "? ? ?", "1 2 ?"], {"shot": Shot((2560, 1920)), "reach": 290}),
    ],
)
def test_every_slot_of_every_player_with_an_ace_on_the_discards(tableaux, options):
    stage, sizes = laid(tableaux, **options)
    stage.discard("A")
    assert list(map(typed, seen(stage, sizes))) == tableaux


@slow
def test_untaught_number_cards():
    stage, sizes = laid(["1 2 3 4 5 6", "? 2 ? 4"], deck=NumberCards())
    assert list(map(typed, seen(stage, sizes, "regal"))) == ["1 2 3 4 5 6", "? 2 ? 4"]


@slow
def test_sizes_say_who_is_who_where_they_differ_and_nothing_is_guessed_where_they_do_not():
    stage, _ = laid(["1 2 3", "? 2 ? 4 5"])
    assert list(map(typed, seen(stage, [5, 3], marked=False))) == ["? 2 ? 4 5", "1 2 3"]
    stage, sizes = laid(["1 2 3", "? 2 ?"])
    assert [tableau.judgement.verdict for tableau in seen(stage, sizes, marked=False)] == ["unsure", "unsure"]


@slow
def test_the_discarded_ace_does_not_stand_in_for_a_card_that_is_hidden():
    stage, sizes = laid(["?", "? 2 ? 4"], reach=106)
    stage.discard("A")
    stage.hands = [Hand(0, stage.spot(0, 1) - 40j)]
    assert seen(stage, sizes)[0].judgement.verdict == "unsure"


@slow
@pytest.mark.parametrize("cards", ["1 2 3 4 ?", "1 2 3 4 5"])
def test_a_tableau_with_a_card_too_many_is_not_complete(cards):
    stage, _ = laid([cards, "? 2 ?"])
    first = seen(stage, [4, 3])[0]
    assert (first.judgement.verdict, first.obstacle, first.count) == ("unsure", Obstacle.MISCOUNTED, 5)


@slow
def test_an_empty_slot_is_a_fault_and_a_tableau_out_of_view_is_a_doubt():
    stage, sizes = laid(["1 2 - 4 5", "1 2 3"])
    del stage.tableaux[1]
    first, second = seen(stage, sizes)
    assert ([slot.reason for slot in first.judgement.faults], second.obstacle) == (["empty"], Obstacle.NOT_FOUND)


@slow
def test_one_number_beside_a_wild_is_not_read_from_the_other_end():
    stage, sizes = laid(["2 J", "? 2 ?"])
    assert seen(stage, sizes)[0].judgement.verdict == "unsure"
