"""The check screen in a pseudo-terminal, on a 1080p stream: python -m benchmarks.camera [--minutes 10].

The stream shows a drawn tableau of ten from a camera that never stops swaying, so every frame is drawn afresh.
With --restless a hand also moves beside the cards all the time, so every frame is searched afresh too.
"""

import argparse
import json
import math
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any
from unittest.mock import patch

from benchmarks.pseudo_terminal import Terminal
from benchmarks.webcam import Webcam
from companion.game import Rules
from companion.store import Store

_SWAY_FRAMES = 30
_SWAY = 0.012
_SKIN = (120, 150, 205)
_WARM_UP_SECONDS = 5
_PAUSE_SECONDS = 1.0
# The key, what it does, and text that only its answer draws.
_KEYS = (
    ("3", "choose a slot", "What is in slot 3?"),
    ("8", "correct the slot", "Take back"),
    ("u", "take the correction back", "Click a slot"),
)


def _run_app(url: str, counts_file: str) -> None:
    """The real app, noting when a new frame is painted and when one is read."""
    from companion.tui import open_board
    from companion.tui.camera.preview import Preview
    from companion.vision.live import LiveCheck

    paint, see = Preview.render_lines, LiveCheck.see
    painted, read = Counter[int](), Counter[int]()
    last_painted = None

    def counted_paint(preview: Preview, crop: Any) -> Any:
        nonlocal last_painted
        painted[int(time.time())] += preview._picture is not last_painted
        last_painted = preview._picture
        return paint(preview, crop)

    def counted_see(*arguments: Any, **options: Any) -> Any:
        read[int(time.time())] += 1
        return see(*arguments, **options)

    with patch.object(Preview, "render_lines", counted_paint), patch.object(LiveCheck, "see", counted_see):
        open_board(url, None)
    Path(counts_file).write_text(json.dumps({"painted": painted, "read": read}))


def _swaying_webcam(restless: bool) -> Webcam:
    import cv2

    from sample_photos.layouts import tableau
    from sample_photos.scenes import Shot, photograph

    laid = tableau("A 2 3 4 5 6 7 8 9 10")
    turns = (2 * math.pi * frame / _SWAY_FRAMES for frame in range(_SWAY_FRAMES))
    shots = (Shot((1920, 1080), shift=(_SWAY * math.cos(turn), _SWAY * math.sin(turn))) for turn in turns)
    pictures = [photograph(laid, table="walnut", shot=shot).picture for shot in shots]
    for frame, picture in enumerate(pictures if restless else ()):
        cv2.ellipse(picture, (20, 200 + 20 * frame), (90, 150), 0, 0, 360, _SKIN, cv2.FILLED)
    return Webcam(*pictures)


def _measure(minutes: float, size: tuple[int, int], restless: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, _swaying_webcam(restless) as webcam:
        Store(Path(folder)).start_game(["Ada", "Bo"], Rules())
        counts_file = Path(folder, "counts.json")
        command = [sys.executable, "-m", "benchmarks.camera", "--app", webcam.url, str(counts_file)]
        with Terminal(command, size, {"GARBAGE_HOME": folder}) as terminal:
            began = time.monotonic()
            terminal.expect("Ada")
            terminal.press("v", "whose")
            first_verdict = terminal.press("1", "Complete")
            time.sleep(_WARM_UP_SECONDS)
            # Each round watches for a few whole seconds, then presses keys: a dialog pauses the preview.
            watched: list[int] = []
            answers: dict[str, list[float]] = {does: [] for _, does, _ in _KEYS}
            memory: list[float] = []
            chance = Random(0)
            end = time.monotonic() + 60 * minutes
            while time.monotonic() < end or len(memory) < 2:
                first = math.ceil(time.time())
                time.sleep(first + 3 - time.time())
                watched += range(first, first + 3)
                memory.append(terminal.megabytes())
                for key, does, text in _KEYS:
                    # At a fixed beat, a key would always meet the same moment of a frame and of a reading.
                    time.sleep(chance.uniform(0.5, 1.5) * _PAUSE_SECONDS / len(_KEYS))
                    answers[does].append(1000 * terminal.press(key, text))
            asked, processor = time.monotonic(), terminal.processor_seconds()
            terminal.press("q")
            terminal.wait()
            quitting = time.monotonic() - asked
        counts = json.loads(counts_file.read_text())

    print(f"{size[0]}x{size[1]} terminal, {minutes:g} minutes")
    for name, kind, target in (("Preview frames", "painted", 15), ("Readings", "read", 10)):
        rate = sum(counts[kind].get(str(second), 0) for second in watched) / len(watched)
        print(f"{name} a second: {rate:.1f} (target: at least {target})")
    for does, times in answers.items():
        slow = quantiles(times, n=20, method="inclusive")[-1]
        print(f"Key to {does}: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms (target: 50)")
    fifths = [memory[len(memory) * part // 5] for part in range(5)] + memory[-1:]
    print(f"Memory from start to end: {', '.join(f'{mb:.0f}' for mb in fifths)} MB")
    print(f"Most memory: {max(memory):.0f} MB (target: under 300, and flat)")
    print(f"Processor: {100 * processor / (asked - began):.0f}% of a core")
    print(f"Seat key to verdict: {first_verdict:.2f} s. Quitting: {quitting:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=1)
    parser.add_argument("--size", type=int, nargs=2, default=(80, 24), metavar=("COLUMNS", "LINES"))
    parser.add_argument("--restless", action="store_true")
    parser.add_argument("--app", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.app:
        _run_app(*options.app)
    else:
        _measure(options.minutes, tuple(options.size), options.restless)


if __name__ == "__main__":
    main()
