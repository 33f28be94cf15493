import os
import shlex
import time

import cv2
import pytest

from companion.camera import Device, Fault, Feed, Photo, Stream, Video, parse_source
from companion.game import Refusal
from companion.passwords import dotted, with_password, without_passwords
from companion.paths import pasted_path


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (" 1\n", Device(1)),
        ("１", Device(1)),
        ("/dev/video7", Device(7)),
        ('"HD Pro Webcam C920"', Device("HD Pro Webcam C920")),
        ("USB2.0 Camera: USB2.0 C", Device("USB2.0 Camera: USB2.0 C")),
        ("HTTP://phone.invalid:8080/Video ", Stream("http://phone.invalid:8080/Video")),
        ("phone.invalid:4747/video", Stream("http://phone.invalid:4747/video")),
        ("192.0.2.1/video", Stream("http://192.0.2.1/video")),
    ],
)
def test_a_source_is_understood_as_people_give_it(text, source):
    assert parse_source(text) == source


@pytest.mark.parametrize(
    "text", ["", " ", "700", "9" * 5000, "gone.mp4", ".", "http://", "ftp://me:hunter2@x", "rtsp:/me:hunter2@x/y"]
)
def test_what_is_no_source_is_refused_without_its_password(text):
    with pytest.raises(Refusal) as refusal:
        parse_source(text)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("rtsp://me:hunter2@cam.invalid:554/live", "rtsp://me:***@cam.invalid:554/live"),
        ("http://me:p@s/s#w?d@cam.invalid/", "http://me:***@cam.invalid/"),
        ("http://me@home:hunter2@cam.invalid/", "http://me@home:***@cam.invalid/"),
        ("http://:hunter2@cam.invalid/", "http://:***@cam.invalid/"),
        ("me:hunter2@cam.invalid:80", "me:***@cam.invalid:80"),
        ("me:12/34@cam.invalid:80", "me:***@cam.invalid:80"),
        ("http://cam.invalid/v?user=me&pwd=hunter2&fps=5", "http://cam.invalid/v?user=me&pwd=***&fps=5"),
        ("http://me:a@cam.invalid/v?Token=b", "http://me:***@cam.invalid/v?Token=***"),
        ("http://cam.invalid:8080/video", "http://cam.invalid:8080/video"),
        ("http://cam.invalid:8080?action=stream", "http://cam.invalid:8080?action=stream"),
        ("http://[2001:db8::1]:8080/video", "http://[2001:db8::1]:8080/video"),
        ("http://me@cam.invalid:8080/video", "http://me@cam.invalid:8080/video"),
    ],
)
def test_passwords_are_hidden_and_nothing_else_is(address, shown):
    assert without_passwords(address) == shown


def test_a_password_is_hidden_while_it_is_being_typed():
    address = "rtsp://me:XYZZY@cam.invalid/live"
    for length in range(len(address) + 1):
        shown = dotted(address[:length])
        assert len(shown) == length
        assert not set(shown) & set("XYZ")


def test_a_password_can_be_put_back():
    assert with_password("http://me:***@cam.invalid/", "a/b") == "http://me:a%2Fb@cam.invalid/"


@pytest.fixture
def photo(tmp_path, plain):
    path = tmp_path / "Zoë's table (1) 100%.jpg"
    path.write_bytes(cv2.imencode(".jpg", plain(100))[1].tobytes())
    return path


def test_a_path_is_found_however_the_terminal_wraps_it(photo):
    name = str(photo)
    spellings = [
        name,
        f'"{name}" ',
        f"\u202a{name}\r\n",
        f"“{name}”",
        photo.as_uri(),
        "& '" + name.replace("'", "''") + "'",
    ]
    if os.name == "posix":
        escaped = "".join(f"\\{c}" if c in " '()" else c for c in name)
        spellings += [shlex.quote(name), f"{escaped} ", f"{escaped} {escaped}"]
    assert [pasted_path(spelling) for spelling in spellings] == [photo] * len(spellings)


@pytest.mark.parametrize("text", ["", "'", "a\0b", "x" * 5000, "~nobody-at-all/x", "file://["])
def test_text_that_is_no_path_finds_nothing(text):
    assert pasted_path(text) is None


def test_a_photo_stays_in_view_whatever_its_name_says(photo, until):
    source = parse_source(str(photo.rename(photo.with_suffix(".mp4"))))
    assert isinstance(source, Photo)
    with Feed(source) as feed:
        until(lambda: feed.ended)
        assert feed.frame.picture.shape == (90, 160, 3)


def test_a_video_plays_no_faster_than_it_was_filmed_and_stops_on_its_last_frame(tmp_path, plain, until):
    path = tmp_path / "game.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 20, (160, 90))
    for shade in range(100, 210, 10):
        writer.write(plain(shade))
    writer.release()
    began = time.monotonic()
    with Feed(parse_source(str(path))) as feed:
        until(lambda: feed.ended)
    assert isinstance(feed.source, Video)
    assert feed.frame.time - began >= 10 / 20
    assert feed.frame.picture.mean() == pytest.approx(200, abs=4)


@pytest.mark.parametrize("content", [b"", b"shopping list\n" * 500, b"\0\0\0\x18ftypisom" + bytes(50)])
def test_a_file_that_shows_nothing_is_not_tried_again(tmp_path, until, content):
    (tmp_path / "notes.txt").write_bytes(content)
    with Feed(parse_source(str(tmp_path / "notes.txt"))) as feed:
        trouble = until(lambda: feed.trouble)
    assert (trouble.fault, trouble.may_pass) == (Fault.UNREADABLE, False)
