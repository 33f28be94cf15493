import os
import threading
import wave

import pytest

from companion.app.sounds import NOTES, Sound, play

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has a player of its own")


def played_out(sound):
    rung = []
    play(sound, lambda: rung.append(sound))
    for thread in threading.enumerate():
        if thread.name == "sound":
            thread.join()
    return rung


def test_a_player_that_fails_gives_way_to_the_next(tmp_path, monkeypatch):
    for name, script in (("pw-play", "exit 1"), ("aplay", f'echo "$1" > "{tmp_path}/heard"')):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert played_out(Sound.WIN) == []
    with wave.open((tmp_path / "heard").read_text().strip()) as tune:
        seconds = tune.getnframes() / tune.getframerate()
    assert seconds == pytest.approx(sum(length for _, length in NOTES[Sound.WIN]), abs=0.01)


def test_without_a_player_only_good_news_rings_the_bell(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert [rung for sound in Sound for rung in played_out(sound)] == [Sound.WIN, Sound.GAME_WON, Sound.COMPLETE]
