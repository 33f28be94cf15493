import os
import subprocess
import sys

import cv2
import pytest

from benchmarks.webcam import Mode, Webcam
from companion.camera import devices
from companion.passwords import hide_passwords
from sample_photos.layouts import tableau
from sample_photos.scenes import Shot, photograph


def picture(cards):
    return photograph(tableau(cards) if cards else [], shot=Shot(frame=(640, 360))).picture


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    """No test opens a real camera."""
    cameras = []
    monkeypatch.setattr(devices, "_enumerate", lambda backend: cameras)
    return cameras


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cards", "seconds", "status", "verdict"),
    [("A 2 3 4 5", 60, 0, "complete"), ("A 2 ? 4 5", 60, 1, "incomplete"), ("", 2, 3, "unsure")],
)
def test_verify_watches_a_stream_until_it_has_a_verdict_or_the_time_is_up(garbage, cards, seconds, status, verdict):
    with Webcam(picture(cards), rate=10, login="me:hunter2") as webcam:
        ran = garbage("verify", "--camera", webcam.url, "--size", 5, "--timeout", seconds, "--json")
    assert (ran.status, ran.json["verdict"], len(ran.json["slots"])) == (status, verdict, 5)
    assert "hunter2" not in ran.out + ran.err


@pytest.mark.parametrize("frames", [1, 20])
def test_verify_takes_a_video_however_short_and_assumes_its_size(garbage, tmp_path, frames):
    writer = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 360))
    for frame in [picture("A 2 3 4")] * frames:
        writer.write(frame)
    writer.release()
    ran = garbage("verify", "--camera", tmp_path / "game.avi", "--json")
    assert (ran.status, len(ran.json["slots"]), ran.json["size_assumed"]) == (0, 4, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--camera", "Canon"], 'no camera called "Canon"'),
        (["--camera", "gone.mp4"], "no file"),
        (["--camera", "Canon", "--timeout", "0"], "0"),
        (["--camera", "Canon", "--timeout", "nan"], "nan"),
    ],
)
def test_verify_refuses_a_camera_that_it_cannot_use(garbage, arguments, words):
    ran = garbage("verify", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


@pytest.mark.slow
def test_a_silent_stream_ends_the_process_with_one_message_and_its_own_status():
    with Webcam(picture(""), mode=Mode.SILENT, login="me:hunter2") as webcam:
        command = [sys.executable, "-m", "companion", "verify", "--camera", webcam.url, "--timeout", "0.5"]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stdout) == (2, "")
    (message,) = ran.stderr.splitlines()
    assert message.startswith("No picture came from http://me:***@")


def test_descriptor_2_is_silenced_and_given_back_while_python_is_still_heard():
    script = (
        "import os, sys; from companion.native import native_warnings_hidden\n"
        "with native_warnings_hidden(), native_warnings_hidden():\n"
        "    os.write(2, b'native'); print('python', file=sys.stderr); print('textual', file=sys.__stderr__)\n"
        "os.write(2, b'after')"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=os.environ, check=True)
    assert ran.stderr.split() == ["python", "textual", "after"]


def test_a_password_is_taken_out_of_any_message():
    assert (
        hide_passwords("Extra argument (rtsp://me:hunter2@x.invalid/a).")
        == "Extra argument (rtsp://me:***@x.invalid/a)."
    )


def test_cameras_lists_names_or_says_what_to_do(garbage, listed):
    assert "No camera" in garbage("cameras").out or "WSL" in garbage("cameras").out
    listed.append((2, "Desk camera", None))
    assert garbage("cameras", "--json").json["cameras"] == [{"index": 2, "name": "Desk camera"}]
    assert "Desk camera" in garbage("cameras").out


@pytest.mark.slow
def test_doctor_reports_versions_the_folder_and_what_the_remembered_stream_delivers(garbage, store, home):
    with Webcam(picture(""), rate=10) as webcam:
        store.set_setting("camera", webcam.url)
        report = garbage("doctor", "--json").json
    assert (report["opencv"], report["data_folder"]) == (cv2.__version__, str(home))
    assert [(camera["width"], camera["height"], camera["fault"]) for camera in report["cameras"]] == [(640, 360, None)]


def test_doctor_reports_a_cameras_trouble_without_its_password(garbage):
    with Webcam(picture(""), login="me:right") as webcam:
        ran = garbage("doctor", "--camera", webcam.url.replace("right", "hunter2"))
    assert ran.status == 0
    assert "did not let this program in" in ran.out
    assert "hunter2" not in ran.out + ran.err
