"""Layouts, judged from the true outlines and faces, so that only the step from cards to a verdict is tested."""

import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.game import Face, Refusal, Rules, Verdict
from companion.vision.tableaux.verify import MAX_CARDS, verify_cards
from sample_photos.layouts import Laid, tableau
from sample_photos.scenes import Shot, true_cards

COMPLETE, INCOMPLETE, UNSURE = Verdict
SHOT = Shot(frame=(640, 480), tilt=25, fill=0.6)
SIDES = [replace(SHOT, turn=turn, mirrored=mirrored) for turn in (0, 90, 180, 270) for mirrored in (False, True)]
TEN = "1 2 3 4 5 6 7 8 9 10"
PITCH = 77


def first(size):
    return " ".join(TEN.split()[:size])


def look(laid, size, shot=SHOT, *, missed=(), unsure=None, wobble=0, rules="standard"):
    """`missed` are the indices of cards that lie there and were not found. `unsure` maps indices to guesses."""
    cards = true_cards(laid, shot)
    picture = np.full((*shot.frame[::-1], 3), 70, np.uint8)
    chance = np.random.default_rng(0)
    for card in cards:
        cv2.fillConvexPoly(picture, card.outline.astype(np.int32), (225, 225, 225))
        card.outline[:] += chance.normal(0, wobble * np.linalg.norm(card.outline[0] - card.outline[1]), (4, 2))
    for index, guess in (unsure or {}).items():
        cards[index] = replace(cards[index], face=guess, sure=False)
    seen = [card for index, card in enumerate(cards) if index not in missed]
    random.Random(0).shuffle(seen)
    return verify_cards(seen, picture, Rules.of(rules), size)


def outcome(verification):
    return verification.judgement.verdict, [slot.slot for slot in verification.judgement.faults]


def across_the_table(laid, distance=190):
    return [Laid(card.face, 4 * PITCH - card.x, -distance - card.y, 180) for card in laid]


def piles(x, y, discard=Face.KING):
    return [Laid(Face.BACK, x, y, 5), Laid(discard, x + 90, y, -7)]


@pytest.mark.parametrize("rows", ["left", "centred", "long"])
@pytest.mark.parametrize("size", range(1, 11))
@pytest.mark.sweep
def test_every_shape_is_complete_from_every_side(size, rows):
    for shot in SIDES:
        assert outcome(look(tableau(first(size), rows), size, shot)) == (COMPLETE, [])


@pytest.mark.parametrize(
    ("cards", "blamed"),
    [
        ("1 2 4 3 5 6 7 8 9 10", [3, 4]),
        ("1 2 3 4 5 9 7 8 6 10", [6, 9]),
        ("1 2 3 4 6 5 7", [5, 6]),
        ("1 2 3 4 5 6 ? 8", [7]),
        ("- 2 3 4 5 6 7 8 9 10", [1]),
        ("1 2 3 4 5 6 7 8 9 -", [10]),
        ("1 2 3 4 5 - 7", [6]),
        ("1 - - 4 5 6 7 8", [2, 3]),
        ("1 2 - 4", [3]),
        ("Q 2", [1]),
        ("?", [1]),
        ("? ? ? ? ? ? ?", [1, 2, 3, 4, 5, 6, 7]),
    ],
)
@pytest.mark.sweep
def test_a_fault_names_its_slot_from_every_side(cards, blamed):
    for shot in SIDES:
        assert outcome(look(tableau(cards), len(cards.split()), shot)) == (INCOMPLETE, blamed)


@pytest.mark.parametrize("cards", ["10 9 8 7 6 5 4 3 2 1", "5 4 3 2 1 10 9 8 7 6", "3 2 1", "J 1"])
def test_a_wholly_reversed_or_mirrored_layout_is_in_order(cards):
    assert outcome(look(tableau(cards), len(cards.split()))) == (COMPLETE, [])


def test_one_reversed_row_is_not_in_order():
    assert outcome(look(tableau("1 2 3 4 5 10 9 8 7 6"), 10)) == (INCOMPLETE, [6, 7, 9, 10])


def test_a_row_that_is_wrong_from_either_end_is_counted_from_the_left():
    assert outcome(look(tableau("? 2 J"), 3)) == (INCOMPLETE, [1])
    assert outcome(look(tableau("J 2 ?"), 3)) == (INCOMPLETE, [3])


def test_a_card_that_might_be_right_from_the_other_end_is_not_blamed():
    assert outcome(look(tableau("1 2 1 Q 1"), 5, unsure={1: None})) == (INCOMPLETE, [3, 4])
    assert outcome(look(tableau("1 Q 1"), 3)) == (INCOMPLETE, [2])


def test_the_rules_in_force_judge_a_wild():
    laid = tableau("1 2 J 4")
    assert outcome(look(laid, 4)) == (COMPLETE, [])
    assert outcome(look(laid, 4, rules="kings")) == (INCOMPLETE, [3])


@pytest.mark.parametrize("guess", [Face.FOUR, Face.NINE, None])
def test_an_unsure_card_neither_passes_nor_is_blamed(guess):
    verification = look(tableau(TEN), 10, unsure={3: guess})
    assert outcome(verification) == (UNSURE, [])
    assert [(slot.slot, slot.face) for slot in verification.judgement.doubts] == [(4, guess)]


def test_a_sure_fault_stands_beside_a_doubt():
    assert outcome(look(tableau("1 2 3 ? 5 6"), 6, unsure={1: Face.TWO})) == (INCOMPLETE, [4])


@pytest.mark.parametrize("rows", ["left", "centred", "long"])
@pytest.mark.parametrize("size", [2, 6, 7, 10])
@pytest.mark.sweep
def test_a_card_that_was_not_found_is_never_an_empty_slot(size, rows):
    for index in range(size):
        assert outcome(look(tableau(first(size), rows), size, missed={index})) == (UNSURE, [])


def test_a_slot_outside_the_picture_is_not_empty():
    verification = look(tableau("1 2 3 4 -"), 5, replace(SHOT, fill=0.98))
    assert outcome(verification) == (UNSURE, [])
    assert "edge cuts off slot 5" in verification.advice


@pytest.mark.parametrize("place", [(110, -190), (110, 300), (-260, 0), (480, 40)])
@pytest.mark.parametrize("size", [1, 2, 3, 5, 6, 7, 10])
@pytest.mark.sweep
def test_the_piles_are_left_out(size, place):
    others = piles(*place)
    assert outcome(look(tableau(first(size)) + others, size)) == (COMPLETE, [])
    assert outcome(look(tableau(f"{first(size - 1)} ?") + others, size)) == (INCOMPLETE, [size])


def test_spare_cards_in_a_third_row_are_left_out():
    laid = tableau(TEN) + tableau("J Q K", at=(PITCH, 215))
    assert outcome(look(laid, 10)) == outcome(look(laid, None)) == (COMPLETE, [])


@pytest.mark.parametrize(
    ("cards", "others"),
    [
        ("1 2 3 4 -", [Laid(Face.FIVE, 4.6 * PITCH, 0)]),
        ("1 2 3 4 -", [Laid(Face.FIVE, 5 * PITCH, 0)]),
        ("1 2 3 4 -", [Laid(Face.FIVE, 4 * PITCH, -55)]),
        ("1 2 3 4 -", [Laid(Face.FIVE, 4.2 * PITCH, 0, 80)]),
        ("1 2 3 4 ?", [Laid(Face.FIVE, 5 * PITCH, 0)]),
        ("1 2 3 4 5 -", [Laid(Face.SIX, 2 * PITCH, -180)]),
        ("1 2 3 4 5 -", [Laid(Face.SIX, 4 * PITCH, 105)]),
        ("1 2 3 4 5 -", piles(2 * PITCH - 90, -110, Face.SIX)),
        ("1 2 3 4 5 9", [Laid(Face.SIX, 2 * PITCH, -110)]),
        ("1 2 3 4 5 6 7 8 9 -", [Laid(Face.TEN, 5 * PITCH, 102)]),
        ("1 2 3 4 5 6 7 8 9 -", [Laid(Face.TEN, 4 * PITCH, 200)]),
        ("?", [Laid(Face.ONE, 250, -150)]),
    ],
)
@pytest.mark.sweep
def test_a_discard_never_completes_a_tableau(cards, others):
    for shot in SIDES:
        assert look(tableau(cards) + others, len(cards.split()), shot).judgement.verdict is not COMPLETE


def test_a_neighbour_of_another_size_is_left_out():
    laid = tableau("1 2 3 ? 5 6 7") + across_the_table(tableau(first(9)))
    assert outcome(look(laid, 7)) == (INCOMPLETE, [4])
    assert outcome(look(laid, 9)) == (COMPLETE, [])


def test_the_top_row_of_a_neighbour_is_no_tableau_of_five():
    assert outcome(look(tableau("1 2 3 ? 5") + across_the_table(tableau(TEN)), 5)) == (INCOMPLETE, [4])


@pytest.mark.parametrize("size", [1, 3, 5, 8, 10])
@pytest.mark.parametrize("size_given", [True, False])
def test_two_tableaux_that_fit_are_unsure(size, size_given):
    theirs = f"{first(size - 1)} ?"
    for other in (across_the_table(tableau(theirs)), tableau(theirs, at=(6.2 * PITCH, 0))):
        verification = look(tableau(first(size)) + other, size if size_given else None)
        assert outcome(verification) == (UNSURE, [])
        assert "More than one tableau" in verification.advice
        assert sorted(map(outcome, verification.rivals)) == [(COMPLETE, []), (INCOMPLETE, [size])]
        assert set(verification.rivals[0].slot_cards).isdisjoint(verification.rivals[1].slot_cards)


@pytest.mark.parametrize("rows", ["left", "centred", "long"])
@pytest.mark.parametrize(("real", "asked"), [(10, 9), (10, 5), (7, 6), (6, 5), (4, 3), (2, 1)])
def test_a_larger_tableau_neither_passes_nor_is_blamed(real, asked, rows):
    verification = look(tableau(first(real), rows), asked)
    assert outcome(verification) == (UNSURE, [])
    assert "Check the size" in verification.advice


@pytest.mark.parametrize("rows", ["left", "centred"])
def test_a_smaller_tableau_lacks_only_its_last_slots(rows):
    verification = look(tableau(first(8), rows), 10)
    assert outcome(verification) == (INCOMPLETE, [9, 10])
    assert "tableau of 8" in verification.advice


@pytest.mark.parametrize(
    ("cards", "blamed"),
    [(TEN, []), ("1", []), ("1 2 3 4 5 6", []), ("1 2 3 4 5 Q", [6]), ("1 2 ?", [3]), ("1 2 - 4 5", [3])],
)
def test_with_no_size_it_takes_the_size_that_it_sees(cards, blamed):
    verification = look(tableau(cards) + piles(110, -220), None)
    assert outcome(verification) == (INCOMPLETE if blamed else COMPLETE, blamed)
    assert (verification.size_assumed, len(verification.judgement.slots)) == (True, len(cards.split()))


def test_a_size_is_never_assumed_so_as_to_drop_a_wrong_or_missed_card():
    assert look(tableau("2 1 3"), None).judgement.verdict is INCOMPLETE
    for size in (4, 6, 10):
        assert outcome(look(tableau(first(size)), None, missed={size - 1})) == (UNSURE, [])


def in_rows(cards, across, indent=0):
    rows = cards.split()
    return tableau(" ".join(rows[:across]), "long") + tableau(" ".join(rows[across:]), "long", at=(indent * PITCH, 102))


@pytest.mark.parametrize(
    ("size", "across"),
    [(8, 4), (6, 3), (3, 2), (4, 2), (5, 3), (5, 2), (5, 4), (7, 4), (7, 3), (9, 4), (10, 4), (10, 6)],
)
@pytest.mark.sweep
def test_any_two_rows_that_read_in_order_are_complete(size, across):
    for indent in (0, across - size / 2):
        for shot in SIDES[:: 2 if size == across + 1 else 1]:
            for asked in (size, None):
                verification = look(in_rows(first(size), across, indent), asked, shot)
                assert (*outcome(verification), len(verification.slot_cards)) == (COMPLETE, [], size)


@pytest.mark.parametrize(
    ("cards", "across", "blamed"),
    [
        ("1 2 3 5 4 6 7 8", 4, [4, 5]),
        ("1 2 3 4 5 - 7 8", 4, [6]),
        ("1 2 3 - 5 6 7 8", 4, [4]),
        ("1 ? 3 ? ? ?", 3, [2, 4, 5, 6]),
        ("1 2 3 4 5 9", 3, [6]),
        ("1 2 3 J J 6", 3, []),
        ("1 2 J", 2, []),
        ("? ? ? ? ? ? ? ?", 4, [1, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
@pytest.mark.sweep
def test_other_rows_are_judged_slot_by_slot(cards, across, blamed):
    for shot in SIDES[::2]:
        verification = look(in_rows(cards, across) + piles(60, -200), len(cards.split()), shot)
        assert outcome(verification) == (INCOMPLETE if blamed else COMPLETE, blamed)


def test_a_second_row_that_runs_backwards_is_not_in_order():
    assert look(in_rows("1 2 3 4 8 7 6 5", 4), 8).judgement.verdict is INCOMPLETE


def test_a_missed_card_in_other_rows_is_in_doubt():
    for index in range(8):
        for asked in (8, None):
            assert outcome(look(in_rows(first(8), 4), asked, missed={index})) == (UNSURE, [])


def test_a_gap_at_the_end_of_the_top_row_is_not_a_row_of_four():
    for asked in (9, None):
        assert outcome(look(tableau("1 2 3 4 - 6 7 8 9"), asked)) == (INCOMPLETE, [5])


def test_a_discard_beyond_a_short_row_is_no_second_row():
    assert look([*tableau("1 2 3"), Laid(Face.FOUR, PITCH, -105)], 4).judgement.verdict is not COMPLETE
    assert outcome(look([*tableau("1 2 3"), *piles(30, -110)], 3)) == (COMPLETE, [])


@pytest.mark.parametrize(("size", "across"), [(9, 3), (10, 4), (10, 2)])
def test_three_rows_or_more_are_not_blamed(size, across):
    laid = [Laid(Face(str(index + 1)), index % across * PITCH, index // across * 102) for index in range(size)]
    for asked in (size, None):
        assert outcome(look(laid, asked)) == (UNSURE, [])


def test_cards_laid_sideways_are_not_blamed():
    laid = [Laid(Face(str(index + 1)), index % 5 * 102, index // 5 * PITCH, 90) for index in range(10)]
    assert outcome(look(laid, 10)) == outcome(look(laid, None)) == (UNSURE, [])


def test_two_different_cards_in_one_slot_are_in_doubt():
    assert outcome(look([*tableau("1 2 3", mess=0), Laid(Face.NINE, PITCH + 8, 12)], 3)) == (UNSURE, [])


def test_scattered_cards_never_pass():
    for seed in range(20):
        chance = random.Random(seed)
        spots = chance.sample([(x, y) for x in range(0, 600, 120) for y in range(0, 480, 120)], 13)
        laid = [Laid(face, *spot, chance.uniform(0, 180)) for face, spot in zip(Face, spots, strict=False)]
        assert look(laid, 10).judgement.verdict is not COMPLETE


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.sweep
def test_sloppy_layouts_under_any_camera(seed):
    chance = random.Random(seed)
    size = chance.randint(4, 10)
    cards, bad = first(size).split(), chance.randrange(size)
    shot = replace(SHOT, tilt=chance.uniform(0, 45), turn=chance.uniform(0, 360), mirrored=chance.random() < 0.3)
    style = {"rows": chance.choice(["left", "centred", "long"]), "gap": chance.uniform(10, 35), "mess": 3, "seed": seed}
    assert outcome(look(tableau(" ".join(cards), **style), size, shot, wobble=0.015)) == (COMPLETE, [])
    cards[bad] = chance.choice("?QK")
    assert outcome(look(tableau(" ".join(cards), **style), size, shot, wobble=0.015)) == (INCOMPLETE, [bad + 1])


def test_touching_cards_and_wide_gaps():
    for gap in (-3, 0, 50):
        assert outcome(look(tableau(TEN, gap=gap, mess=0.3), 10)) == (COMPLETE, [])


@pytest.mark.parametrize("count", [0, 2, MAX_CARDS + 1])
def test_with_no_tableau_every_slot_is_in_doubt(count):
    verification = look([Laid(Face.TWO, index % 12 * PITCH, index // 12 * 100) for index in range(count)], 10)
    assert len(verification.judgement.doubts) == 10
    assert verification.advice
    assert not any(verification.slot_cards)


@pytest.mark.parametrize("size", [0, 11])
def test_an_impossible_size_is_refused(size):
    with pytest.raises(Refusal, match="cannot have"):
        look(tableau("1"), size)
