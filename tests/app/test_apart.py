import os
import time
from functools import partial

import numpy as np
import pytest

from companion.app.apart import apart
from companion.app.check import Check
from companion.app.table import Table
from companion.camera import Feed, Pushed
from companion.game import Face, Refusal, Verdict, parse_cards
from companion.game.events import Checked
from sample_photos.layouts import tableau
from sample_photos.scenes import Shot, photograph
from tests.games import rules_with


def process_id():
    with apart(partial, os.getpid) as call:
        return call()


def test_the_work_is_done_in_another_process_which_is_used_again():
    assert process_id() == process_id() != os.getpid()


def test_a_whole_frame_gets_there_and_back():
    frame = np.random.default_rng(0).integers(0, 255, (1080, 1920, 3), np.uint8)
    with apart(partial, np.flipud) as flip:
        assert np.array_equal(flip(frame), frame[::-1])


def test_refusals_and_faults_come_back_as_messages_and_printing_does_no_harm():
    with apart(partial, parse_cards) as parse:
        with pytest.raises(Refusal, match="banana"):
            parse("banana")
        with pytest.raises(Refusal, match="Reading the cards failed"):
            parse(None)
        assert list(parse("A")) == [Face.ONE]
    with apart(partial, os.write, 1) as write:
        assert write(b"noise") == 5


def test_a_process_that_dies_is_reported_and_replaced():
    before = process_id()
    with pytest.raises(Refusal, match="has stopped"), apart(partial, os._exit) as leave:
        leave(1)
    assert process_id() != before


def test_a_check_from_one_photo_to_the_recorded_win(store):
    game = store.start_game(["Ada", "Bo"], rules_with(start=3))
    table = Table(store).open()
    check = Check(table, game.standings.seats[0])
    assert check.see(photograph(tableau("A 8 3"), shot=Shot(frame=(640, 360))).picture).verdict is Verdict.INCOMPLETE
    assert not check.record()
    check.correct(2, Face.TWO)
    assert check.record()
    check.accept()
    assert [deal.checked for deal in table.standings.deals] == [Checked.CORRECTED]


@pytest.mark.slow
def test_a_complete_that_rested_on_a_lesson_goes_when_that_is_taken_back(store):
    def until(condition):
        for _ in range(1200):
            if condition():
                return
            time.sleep(0.05)
        pytest.fail("The check never got there.")

    game = store.start_game(["Ada", "Bo"], rules_with(start=3))
    check, source = Check(Table(store).open(), game.standings.seats[0]), Pushed("a camera")
    good = photograph(tableau("A 2 3"), shot=Shot(frame=(640, 360))).picture
    with Feed(source) as feed:
        check.follow(feed)
        until(lambda: source.push(good) or check.outlook.verdict is Verdict.COMPLETE)
        check.correct(2, Face.EIGHT)
        assert check.learn()
        feed.stop()
        check.follow(None)
        assert check.take_back()
        assert check.outlook.verdict is None
