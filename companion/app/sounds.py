"""Short tunes that tell a child what has happened. They are played by the system's own player."""

import math
import shutil
import subprocess
import sys
import tempfile
import threading
import wave
from array import array
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from functools import cache
from pathlib import Path

_RATE = 11_025
_PLAYERS = ("afplay", "pw-play", "paplay", "aplay")
_PATIENCE_S = 5


class Sound(StrEnum):
    WIN = "win"
    GAME_WON = "game-won"
    COMPLETE = "complete"
    NOT_YET = "not-yet"
    UNSURE = "unsure"


NOTES = {
    Sound.WIN: ((523, 0.1), (659, 0.1), (784, 0.1), (1047, 0.35)),
    Sound.GAME_WON: ((523, 0.14), (523, 0.14), (523, 0.14), (659, 0.3), (784, 0.3), (659, 0.14), (1047, 0.6)),
    Sound.COMPLETE: ((784, 0.12), (1175, 0.35)),
    Sound.NOT_YET: ((392, 0.2), (330, 0.35)),
    Sound.UNSURE: ((440, 0.12), (440, 0.12), (494, 0.3)),
}
"""Hertz and seconds. Good news rises, "not yet" falls gently, and a doubt ends like a question."""
_GOOD_NEWS = (Sound.WIN, Sound.GAME_WON, Sound.COMPLETE)

_speaker = threading.Lock()


def play(sound: Sound, bell: Callable[[], object]) -> None:
    """Returns at once. Where nothing can play it, another thread rings the bell, for good news only."""

    def play_or_ring() -> None:
        if not _speaker.acquire(timeout=0.6):  # Any later, and it would be about something else.
            return
        try:
            if not _played(sound) and sound in _GOOD_NEWS:
                bell()
        finally:
            _speaker.release()

    threading.Thread(target=play_or_ring, name="sound", daemon=True).start()


def _played(sound: Sound) -> bool:
    with suppress(OSError, RuntimeError, subprocess.TimeoutExpired):
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(str(_recording(sound)), winsound.SND_FILENAME)
            return True
        for player in filter(None, map(shutil.which, _PLAYERS)):
            command = player, _recording(sound)
            if not subprocess.run(command, input=b"", capture_output=True, timeout=_PATIENCE_S).returncode:
                return True
    return False


@cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="garbage-sounds-", ignore_cleanup_errors=True)


@cache
def _recording(sound: Sound) -> Path:
    samples = array("h")
    for hertz, seconds in NOTES[sound]:
        length, turn = int(seconds * _RATE), math.tau * hertz / _RATE
        # Each note swells quickly and dies away, like a chime, and so never clicks.
        samples.extend(int(11_000 * min(n / 60, 1) * (1 - n / length) * math.sin(n * turn)) for n in range(length))
    path = Path(_folder().name, f"{sound}.wav")
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE, len(samples), "NONE", ""))
        file.writeframes(samples.tobytes())
    return path
