"""Drawn films at ten frames a second, on a clock of their own. The reader is perfect unless a test spoils it."""

from dataclasses import replace
from functools import cache
from itertools import groupby

import cv2
import numpy as np
import pytest

from companion.game import Face, Rules, Verdict
from companion.vision.live import LiveCheck
from companion.vision.tableaux.verify import verify_cards
from sample_photos.layouts import tableau
from sample_photos.scenes import Scene, Shot, photograph

COMPLETE, INCOMPLETE, UNSURE = Verdict
GOOD, SWAPPED = "A 2 3 4 5", "A 3 2 4 5"
SECOND = 10


@cache
def scene(cards):
    return photograph(tableau(cards) if cards else [], shot=Shot(frame=(640, 360)))


def reading(of, slot, face=None, sure=False):
    """The same picture, with one card read otherwise."""
    cards = [replace(card, face=face, sure=sure) if n == slot else card for n, card in enumerate(of.cards, 1)]
    return Scene(of.picture, cards)


def under_hand(of, x):
    picture = cv2.ellipse(of.picture.copy(), (x, 220), (70, 190), 0, 0, 360, (120, 150, 205), -1)
    return Scene(picture, [card for card in of.cards if abs(card.centre[0] - x) > 110])


def shifted(of, dx, dy):
    cards = [replace(card, outline=card.outline + np.float32((dx, dy))) for card in of.cards]
    return Scene(np.roll(of.picture, (dy, dx), (0, 1)), cards)


def passing_hand(of, frames=15):
    return [under_hand(of, int(x)) for x in np.linspace(0, 640, frames)]


class Film:
    def __init__(self, *opening):
        self.check = LiveCheck(Rules(), 5)
        self.frames = 0
        self.play(opening * SECOND)

    def play(self, scenes, **options):
        """The verdicts shown meanwhile, without repeats."""
        verdicts = []
        for shown in scenes:
            self.frames += 1
            read = verify_cards(shown.cards, shown.picture, Rules(), 5)
            verdicts.append(self.check.see(shown.picture, read, self.frames / SECOND, **options).verdict)
        return [verdict for verdict, _ in groupby(verdicts)]

    @property
    def faults(self):
        return [slot.slot for slot in self.check.outlook.judgement.faults]


@pytest.mark.parametrize(
    ("cards", "verdict", "faults"),
    [(GOOD, COMPLETE, []), (SWAPPED, INCOMPLETE, [2, 3]), ("A 2 - 4 5", INCOMPLETE, [3]), ("", UNSURE, [])],
)
def test_the_verdict_takes_several_frames_and_under_a_second(cards, verdict, faults):
    film = Film()
    assert film.play([scene(cards)] * 2) == [None]
    assert film.play([scene(cards)] * (SECOND - 2))[-1] is verdict
    assert film.faults == faults


def test_a_photo_needs_no_second_frame():
    assert Film().play([scene(GOOD)], last=True) == [COMPLETE]


def test_a_trembling_camera_gets_its_verdict_too():
    shaken = [shifted(scene(SWAPPED), 9 * (n % 3), 7 * (n % 2)) for n in range(SECOND)]
    assert Film().play(shaken) == [None, INCOMPLETE]


@pytest.mark.parametrize("frames", [5, 20])
@pytest.mark.parametrize(("cards", "verdict"), [(GOOD, COMPLETE), (SWAPPED, INCOMPLETE)])
@pytest.mark.sweep
def test_a_passing_hand_does_no_harm(cards, verdict, frames):
    assert Film(scene(cards)).play([*passing_hand(scene(cards), frames), *[scene(cards)] * 3]) == [verdict]


def test_a_hand_that_stays_is_doubt_about_the_cards_under_it():
    film = Film(scene("A 2 8 4 5"))
    assert film.play([under_hand(scene("A 2 8 4 5"), 320)] * SECOND) == [INCOMPLETE, UNSURE]
    assert film.check.outlook.judgement.slots[0].ok
    assert film.play([scene(GOOD)] * 4) == [UNSURE, COMPLETE]


def test_a_card_that_is_seldom_readable_does_not_flicker_while_it_lies_untouched():
    assert Film(scene(GOOD)).play([reading(scene(GOOD), 3)] * 4 * SECOND) == [COMPLETE]


@pytest.mark.parametrize(
    ("cards", "misread", "verdict"), [(GOOD, Face.SIX, COMPLETE), ("A 2 8 4 5", Face.THREE, INCOMPLETE)]
)
@pytest.mark.sweep
def test_one_misread_frame_changes_nothing(cards, misread, verdict):
    frames = [reading(scene(cards), 3, misread, sure=True), scene(cards), scene(cards)]
    assert Film(scene(cards)).play(frames * 5) == [verdict]


def test_a_card_that_reads_two_ways_is_never_passed():
    frames = [scene(GOOD), reading(scene(GOOD), 3, Face.EIGHT, sure=True)]
    assert Film().play(frames * 2 * SECOND) == [None, UNSURE]


@pytest.mark.slow
def test_swapped_cards_lose_their_readings_at_once():
    film = Film(scene(GOOD))
    assert film.play([scene(SWAPPED)] * 2)[-1] is None
    assert film.play([scene(SWAPPED)] * 5)[-1] is INCOMPLETE
    assert film.play([*passing_hand(scene(SWAPPED)), *[scene(GOOD)] * 4])[-1] is COMPLETE


@pytest.mark.parametrize(
    ("after", "verdict"),
    [(reading(scene("A 2 3 5 5"), 4), UNSURE), (scene("A 2 3 - 5"), INCOMPLETE)],
    ids=["swapped for an unreadable card", "taken away"],
)
@pytest.mark.sweep
def test_a_reading_does_not_outlive_its_card(after, verdict):
    assert Film(scene(GOOD)).play([after] * SECOND) == [COMPLETE, verdict]


def test_endless_movement_does_not_keep_a_reading_alive():
    assert Film(scene(SWAPPED)).play(passing_hand(scene("")) * 2) == [INCOMPLETE, UNSURE]


def test_readings_from_different_moments_do_not_add_up_to_a_win():
    film = Film(reading(scene(GOOD), 5))
    changed = reading(scene("9 2 3 4 5"), 1)
    assert COMPLETE not in film.play([changed] * SECOND)


def test_losing_the_picture_loses_a_fault():
    assert Film(scene(SWAPPED)).check.lose_sight().verdict is None


class TestCompleteStays:
    @pytest.mark.parametrize(
        "after",
        [scene(""), under_hand(scene(GOOD), 320), shifted(scene("? ? 8 ? 2"), 0, 90)],
        ids=["the camera is put down", "a hand rests on the cards", "a neighbour's cards come into view"],
    )
    def test_while_no_card_is_seen_to_change(self, after):
        film = Film(scene(GOOD))
        assert film.play([after] * 3 * SECOND) == [COMPLETE]
        assert (film.check.outlook.kept, film.check.lose_sight().verdict) == (True, COMPLETE)

    def test_until_the_camera_returns_to_a_changed_tableau(self):
        film = Film(scene(GOOD))
        film.play([scene("")] * SECOND)
        assert film.play([shifted(scene("A 2 8 4 5"), 0, 90)] * SECOND) == [COMPLETE, INCOMPLETE]

    def test_until_the_cards_are_dealt_again(self):
        assert Film(scene(GOOD)).play([scene("")] * SECOND + [scene("? ? ? ? ?")] * SECOND)[-1] is INCOMPLETE

    def test_with_its_corrections_and_can_still_be_corrected(self):
        film = Film(reading(scene(GOOD), 3))
        film.check.correct(3, Face.THREE)
        assert film.play([shifted(scene("? ? 8 ? 2"), 0, 90)] * SECOND) == [COMPLETE]
        film.check.correct(1, Face.QUEEN)
        assert film.faults == [1]
        film.check.take_back(1)
        assert film.check.outlook.verdict is COMPLETE


class TestCorrections:
    misread = reading(scene(GOOD), 3, Face.EIGHT, sure=True)

    @pytest.mark.parametrize("seen", [misread, reading(scene(GOOD), 3)], ids=["misread", "unread"])
    @pytest.mark.sweep
    def test_one_outlasts_hands_and_a_nudged_camera(self, seen):
        film = Film(seen)
        assert film.check.correct(3, Face.THREE).card is seen.cards[2]
        assert film.play([*passing_hand(seen), *[shifted(seen, 20, 9)] * 2 * SECOND]) == [COMPLETE]
        assert film.check.outlook.corrected == {3}

    def test_one_outlasts_the_camera_changing_its_mind_about_the_same_card(self):
        film = Film(reading(scene(GOOD), 3))
        film.check.correct(3, Face.THREE)
        assert film.play([self.misread] * SECOND) == [COMPLETE]

    @pytest.mark.parametrize("after", [scene("A 2 9 4 5"), reading(scene("A 2 K 4 5"), 3), scene("A 2 - 4 5")])
    def test_one_goes_with_its_card(self, after):
        film = Film(self.misread)
        film.check.correct(3, Face.THREE)
        assert film.play([after] * SECOND)[-1] in (INCOMPLETE, UNSURE)
        assert not film.check.outlook.corrected

    def test_one_is_judged_by_the_rules_and_can_be_taken_back(self):
        film = Film(scene(GOOD))
        film.check.correct(2, Face.QUEEN)
        assert (film.play([scene(GOOD)] * SECOND), film.faults) == ([INCOMPLETE], [2])
        film.check.take_back(2)
        assert film.check.outlook.verdict is COMPLETE
