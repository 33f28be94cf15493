"""What Pilot cannot see: descriptor 2, and how the process ends."""

import sys

import pytest

from benchmarks.webcam import Mode, Webcam
from companion.game import Rules, with_switches

pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind")
pytest.importorskip("termios")

from benchmarks.pseudo_terminal import Terminal

# With time-outs this long, a program that waited for its camera would not end within the test's patience.
PATIENT = (
    "from companion.cli import main; from companion.camera import stream;"
    "stream.OPEN_SECONDS = stream.READ_SECONDS = 3600; main()"
)


@pytest.mark.slow
@pytest.mark.parametrize("mode", [Mode.DAMAGED, Mode.SILENT], ids=["stalled read", "stalled open"])
def test_native_warnings_stay_off_the_screen_and_quitting_does_not_wait_for_the_camera(store, picture, mode):
    store.start_game(["Ada", "Bo"], with_switches(Rules(), {"start": "5"}))
    with (
        Webcam(picture("A 2 3 4 5"), mode=mode, login="me:hunter2") as webcam,
        Terminal([sys.executable, "-c", PATIENT, "--camera", webcam.url]) as terminal,
    ):
        terminal.expect("Ada")
        terminal.press("v", "whose")
        terminal.press("1", "Complete" if mode is Mode.DAMAGED else "Starting")
        if mode is Mode.DAMAGED:
            webcam.mode = Mode.STALLED
            terminal.expect("Picture frozen")
        terminal.press("q")
        assert terminal.wait() == 0
    for stray in (b"mjpeg @", b"JPEG", b"WARN", b"hunter2", b"terminate called", b"Traceback"):
        assert stray not in terminal.output
