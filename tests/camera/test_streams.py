"""The real VideoCapture, against a stream on loopback."""

import socket

import numpy as np
import pytest

from benchmarks.webcam import Mode, Webcam
from companion.camera import Fault, Feed, parse_source, stream


def shade(feed):
    return feed.frame and round(feed.frame.picture.mean(), -1)


def fault(feed):
    return feed.trouble and feed.trouble.fault


def test_a_stream_is_read_unasked_and_let_go_afterwards(plain, until):
    with Webcam(plain(100)) as webcam:
        with Feed(parse_source(webcam.url)) as feed:
            assert until(lambda: feed.frame).picture.shape == (90, 160, 3)
            webcam.show(plain(200))
            until(lambda: shade(feed) == 200)
        until(lambda: not webcam.viewers)


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "expected"), [(Mode.STALLED, Fault.FROZEN), (Mode.DROPPED, Fault.UNPLUGGED)])
@pytest.mark.parametrize("login", ["", "me:right"])
def test_a_stream_that_fails_says_how_and_comes_back_by_itself(plain, until, mode, expected, login):
    with Webcam(plain(100), login=login) as webcam, Feed(parse_source(webcam.url)) as feed:
        until(lambda: feed.frame)
        webcam.mode, requests = mode, webcam.requests
        assert until(lambda: fault(feed)) is expected
        until(lambda: webcam.requests > requests + bool(login))
        assert (feed.frame, fault(feed)) == (None, expected)
        webcam.show(plain(200))
        webcam.mode = Mode.NORMAL
        until(lambda: shade(feed) == 200)


@pytest.mark.parametrize(
    ("mode", "expected", "words"),
    [
        (Mode.SILENT, Fault.MISSING, "same Wi-Fi"),
        (Mode.BUSY, Fault.BUSY, "browser tab"),
        (Mode.WEB_PAGE, Fault.UNREADABLE, "ends in /video"),
    ],
)
@pytest.mark.parametrize("login", ["", "me:pä ss/w#rd"])
def test_a_stream_that_never_starts_says_why(plain, until, monkeypatch, mode, expected, words, login):
    monkeypatch.setattr(stream, "OPEN_SECONDS", 0.3 if mode is Mode.SILENT else 5)
    with Webcam(plain(100), mode=mode, login=login) as webcam, Feed(parse_source(webcam.url)) as feed:
        trouble = until(lambda: feed.trouble)
    assert trouble.fault is expected
    assert words in str(trouble)


@pytest.mark.parametrize(("scheme", "tried_again"), [("http", True), ("rtsp", False)])
def test_an_address_where_nothing_listens_is_missing_and_keeps_its_password(until, scheme, tried_again):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with Feed(parse_source(f"{scheme}://me:hunter2@127.0.0.1:{unused.getsockname()[1]}/")) as feed:
            trouble = until(lambda: feed.trouble)
    assert (trouble.fault, trouble.may_pass) == (Fault.MISSING, tried_again)
    assert "hunter2" not in f"{trouble} {trouble!r} {feed.source!r}"


def test_damaged_frames_do_not_break_the_connection(until):
    noise = np.random.default_rng(0).integers(0, 255, (90, 160, 3), np.uint8)
    with Webcam(noise, mode=Mode.DAMAGED, rate=100) as webcam, Feed(parse_source(webcam.url)) as feed:
        frame = None
        for _ in range(40):
            frame = until(lambda earlier=frame: feed.frame_after(earlier, 1))
        assert (feed.trouble, webcam.requests) == (None, 1)


def test_a_black_picture_is_trouble_only_after_the_warm_up_and_until_there_is_light(plain, until):
    with Webcam(plain(3)) as webcam, Feed(parse_source(webcam.url)) as feed:
        assert until(lambda: fault(feed)) is Fault.BLACK
        webcam.show(plain(120))
        until(lambda: shade(feed) == 120)
        assert webcam.requests == 1


@pytest.mark.parametrize("password", ["hunter2", "p@ss/w#r?d", "pä ss:word"])
def test_a_password_gets_in_as_it_was_typed(plain, until, password):
    with Webcam(plain(100), login=f"me:{password}") as webcam, Feed(parse_source(webcam.url)) as feed:
        assert until(lambda: shade(feed) or feed.trouble) == 100


def test_a_wrong_password_is_not_tried_again_unasked(plain, until):
    with (
        Webcam(plain(100), login="me:right") as webcam,
        Feed(parse_source(webcam.url.replace("right", "oops"))) as feed,
    ):
        trouble = until(lambda: feed.trouble)
    assert (trouble.fault, trouble.may_pass) == (Fault.FORBIDDEN, False)
    assert "oops" not in str(trouble)


def test_a_remembered_address_asks_for_its_password_without_calling(plain, until):
    with Webcam(plain(100), login="me:right") as webcam, Feed(parse_source(parse_source(webcam.url).label)) as feed:
        assert "needs its password" in str(until(lambda: feed.trouble))
        assert webcam.requests == 0
