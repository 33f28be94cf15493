"""Cameras that are plugged in. No test machine has one, so the driver is a stand-in."""

import itertools
import sys
import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.camera import Device, Fault, Feed, Trouble, devices, list_cameras, parse_source
from companion.camera.devices import _enumerate as real_enumerate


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
        blocks=0.01,
    )

    class Capture:
        def __init__(self, index, backend):
            machine.opened.append((index, backend))
            self.isOpened = lambda: machine.opens(backend)
            self.set = machine.settings.__setitem__

        def read(self):
            picture = next(machine.frames, None)
            time.sleep(0.01 if picture is not None else machine.blocks)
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


def test_one_late_frame_is_no_disconnection(machine, until, plain, monkeypatch):
    monkeypatch.setattr("companion.camera.capture._DAMAGE_SECONDS", 0.07)
    machine.system, machine.blocks = "Windows", 0.1
    machine.frames = itertools.chain([plain(100), None, None], map(plain, itertools.cycle((200, 201))))
    with Feed(Device("Logi")) as feed:
        until(lambda: feed.frame and feed.frame.picture.max() >= 200)
    assert machine.opened == [(2, cv2.CAP_DSHOW)]


@pytest.mark.parametrize("wanted", [None, "Camera 0"])
def test_camera_0_is_tried_when_the_cameras_cannot_be_listed(machine, until, monkeypatch, wanted):
    monkeypatch.setattr(devices, "_enumerate", real_enumerate)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    machine.system, machine.opens = "Windows", lambda backend: False
    with Feed(Device(wanted)) as feed:
        assert until(lambda: feed.trouble).fault is Fault.MISSING
        machine.opens = lambda backend: True
        until(lambda: feed.frame)
    assert set(machine.opened) == {(0, cv2.CAP_DSHOW)}


def test_macos_sees_a_replugged_camera_although_only_the_main_thread_refreshes_its_list(machine, until, monkeypatch):
    def stale_elsewhere(backend):
        if threading.current_thread() is threading.main_thread():
            known[:] = machine.listed
        return known

    machine.system, machine.listed, known = "Darwin", [], []
    monkeypatch.setattr(devices, "_enumerate", stale_elsewhere)
    with Feed(Device()) as feed:
        until(lambda: feed.trouble)
        machine.listed = [(0, "Logi C920", None)]
        assert until(lambda: feed.frame)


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
