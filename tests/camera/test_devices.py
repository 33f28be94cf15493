"""Cameras that are plugged in. No test machine has one, so the driver is a stand-in."""

import itertools
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.camera import Device, Fault, Feed, Trouble, devices, list_cameras, parse_source


@pytest.fixture
def machine(monkeypatch, plain):
    machine = SimpleNamespace(
        system="Linux",
        listed=[(0, "Integrated Camera", None), (2, "Logi C920", None)],
        opens=lambda backend: True,
        frames=map(plain, itertools.cycle(range(100, 110))),
        opened=[],
        settings={},
        released=0,
    )

    class Capture:
        def __init__(self, index, backend):
            machine.opened.append((index, backend))
            self.isOpened = lambda: machine.opens(backend)
            self.set = machine.settings.__setitem__

        def read(self):
            time.sleep(0.01)
            picture = next(machine.frames, None)
            return picture is not None, picture

        def release(self):
            machine.released += 1

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(devices, "_enumerate", lambda backend: machine.listed)
    monkeypatch.setattr("platform.system", lambda: machine.system)
    return machine


def trouble_of(until, wanted=None):
    with Feed(Device(wanted)) as feed:
        return until(lambda: feed.trouble)


@pytest.mark.parametrize(("wanted", "index"), [(None, 2), (0, 0), ("logi c920", 2), ("INTEGRATED", 0)])
def test_a_camera_is_found_by_number_by_name_or_as_the_one_that_does_not_face_the_player(machine, wanted, index):
    assert Device(wanted).find().index == index


def test_a_name_finds_its_camera_after_the_numbers_have_changed(machine):
    machine.listed = [(0, "Logi C920", None), (2, "Integrated Camera", None)]
    assert Device("Logi C920").find().index == 0


def test_twins_get_names_of_their_own_and_names_are_plain_text(machine):
    machine.listed = [(0, "USB\x1b[2J Cam", None), (1, "USB Cam", None), (2, None, None)]
    assert [camera.name for camera in list_cameras()] == ["USB Cam", "USB Cam (2)", "Camera 2"]


def test_a_listed_name_is_never_taken_for_a_file(machine):
    machine.listed = [(0, "Cam.Link", None)]
    assert parse_source("Cam.Link") == Device("Cam.Link")


def test_an_unknown_name_lists_the_cameras_that_there_are(machine):
    with pytest.raises(Trouble, match=r"0 \(Integrated Camera\) or 2 \(Logi C920\)"):
        Device("Canon").find()


def test_a_camera_is_asked_for_1080p_and_released(machine, until):
    with Feed(Device()) as feed:
        until(lambda: feed.frame)
    assert machine.settings[cv2.CAP_PROP_FRAME_HEIGHT] == 1080
    assert machine.settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")
    until(lambda: machine.released == 1)


def test_a_missing_camera_starts_when_it_is_plugged_in(machine, until):
    machine.listed = []
    with Feed(Device()) as feed:
        assert until(lambda: feed.trouble).fault is Fault.MISSING
        machine.listed = [(0, "Logi C920", None)]
        until(lambda: feed.frame)


def test_wsl_is_named_as_the_reason(machine, until, monkeypatch):
    machine.listed = []
    monkeypatch.setattr("platform.release", lambda: "5.15.1-microsoft-standard-WSL2")
    assert "WSL" in trouble_of(until).problem


@pytest.mark.parametrize("opens", [False, True])
def test_a_listed_camera_that_gives_nothing_is_busy(machine, until, opens):
    machine.opens, machine.frames = lambda backend: opens, iter(())
    assert trouble_of(until).fault is Fault.BUSY


@pytest.mark.parametrize(
    ("system", "words"), [("Linux", "video group"), ("Darwin", "System Settings"), ("Windows", "desktop apps")]
)
def test_a_forbidden_camera_says_where_to_allow_it(machine, until, monkeypatch, tmp_path, system, words):
    machine.system, machine.opens = system, lambda backend: False
    machine.listed = [(0, "Logi C920", str(tmp_path / "out of reach"))]
    monkeypatch.setattr(devices, "_denied_by_windows", lambda: True)
    trouble = trouble_of(until)
    assert trouble.fault is Fault.FORBIDDEN
    assert words in trouble.next_step


def test_macos_is_asked_for_permission_once_and_from_the_main_thread(machine):
    machine.system, machine.listed = "Darwin", []
    devices._open_once.cache_clear()
    for _ in range(2):
        with Feed(Device()):
            assert machine.opened == [(0, cv2.CAP_AVFOUNDATION)]


def test_windows_tries_its_other_driver(machine, until):
    machine.system, machine.opens = "Windows", lambda backend: backend == cv2.CAP_MSMF
    with Feed(Device("Logi")) as feed:
        until(lambda: feed.frame)
    assert machine.opened == [(2, cv2.CAP_DSHOW), (2, cv2.CAP_MSMF)]


def test_a_camera_that_repeats_one_frame_is_frozen(machine, until, plain):
    machine.frames = itertools.repeat(plain(100))
    assert trouble_of(until).fault is Fault.FROZEN


def test_dark_first_frames_are_no_trouble_and_grey_ones_become_colour(machine, until, plain):
    grey = (np.full((90, 160), shade, np.uint8) for shade in itertools.cycle((100, 101)))
    machine.frames = itertools.chain([plain(0), plain(1)], grey)
    with Feed(Device()) as feed:
        frame = until(lambda: feed.trouble or (feed.frame and feed.frame.picture.max() > 1 and feed.frame))
    assert frame.picture.shape == (90, 160, 3)


def test_an_unplugged_camera_stays_unplugged_although_it_is_no_longer_listed(machine, until):
    with Feed(Device()) as feed:
        until(lambda: feed.frame)
        machine.listed, machine.frames = [], iter(())
        first = until(lambda: feed.trouble)
        time.sleep(0.2)
        assert first.fault is feed.trouble.fault is Fault.UNPLUGGED
