"""The board watching four players on a 1080p stream, in a pseudo-terminal: python -m benchmarks.watch [--minutes 30].

A drawn deal is played again and again. Keys are pressed while hands move, and then nothing moves for a while.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.pseudo_terminal import Terminal
from benchmarks.webcam import Webcam
from companion.game import Rules
from companion.store import Store
from companion.vision.seen import Picture
from sample_photos.films import Hand, Stage
from sample_photos.scenes import Shot

_PLAYERS = ["Ada", "Bo", "Cy", "Di"]
_IDLE_SECONDS = 10
_TURNS = ("A ? 3 ? ? 6 ? ? ? ?", "A 2 3 ? ? 6 ? 8 ? 10", "A 2 3 4 ? 6 7 8 9 10")
# The key, what it does, and text that only its answer draws.
_KEYS = (("2", "record a win", "Bo won deal"), ("u", "undo it", "Undone"))


def _film() -> tuple[list[Picture], list[tuple[Picture, list[Picture]]], list[Picture], Picture]:
    """The fresh deal, each move with its hand and after it, the finished table, and the heap."""
    stage = Stage([10] * len(_PLAYERS), table="walnut", shot=Shot((1920, 1080), 25, fill=0.96, distance=850))

    def still() -> list[Picture]:
        stage.hands = []
        return [stage.picture() for _ in range(2)]

    fresh, moves = still(), []
    for cards in _TURNS:
        for place in range(len(_PLAYERS)):
            stage.lay(place, cards)
            stage.hands = [Hand(place, stage.spot(place, 3))]
            moves.append((stage.picture(), still()))
    stage.put(0, 5, "5")
    finished = still()
    stage.sweep()
    return fresh, moves, finished, stage.picture()


def _measure(minutes: float) -> None:
    fresh, moves, finished, heap = _film()
    answers: dict[str, list[float]] = {does: [] for _, does, _ in _KEYS}
    memory: list[float] = []
    idle: list[float] = []
    busy: list[float] = []
    delays: list[float] = []
    chance = Random(0)
    with tempfile.TemporaryDirectory() as folder, Webcam(*fresh) as webcam:
        Store(Path(folder)).start_game(_PLAYERS, Rules())
        command = [sys.executable, "-m", "companion", "--camera", webcam.url]
        with Terminal(command, (100, 30), {"GARBAGE_HOME": folder}) as terminal:
            terminal.expect("Ada")
            set_up = terminal.press("c", "Are the names right?")
            terminal.press("\r", "10 to go")
            end = time.monotonic() + 60 * minutes
            while time.monotonic() < end or len(memory) < 2:
                began, spent = time.monotonic(), terminal.processor_seconds()
                for with_hand, after in moves:
                    webcam.show(with_hand)
                    time.sleep(0.5)
                    webcam.show(*after)
                    for key, does, text in _KEYS:
                        time.sleep(chance.uniform(0.3, 0.8))
                        answers[does].append(1000 * terminal.press(key, text))
                busy.append((terminal.processor_seconds() - spent) / (time.monotonic() - began))
                time.sleep(4)
                spent = terminal.processor_seconds()
                time.sleep(_IDLE_SECONDS)
                idle.append((terminal.processor_seconds() - spent) / _IDLE_SECONDS)
                webcam.show(*finished)
                delays.append(terminal.press("", "Ada won deal"))
                terminal.press("u", "Undone")  # So the sizes stay at ten.
                for pictures in ([heap], fresh):
                    webcam.show(*pictures)
                    time.sleep(2.5)
                memory.append(terminal.megabytes())
    print(f"{len(delays)} deals in {minutes:g} minutes, each recorded after a median of {median(delays):.1f} s")
    print(f"From the key to the names: {set_up:.1f} s")
    print(f"While nothing moves: {100 * median(idle):.0f}% of a core (target: under 15)")
    print(f"During play, the keys included: {100 * median(busy):.0f}% of a core")
    for does, times in answers.items():
        slow = quantiles(times, n=20, method="inclusive")[-1]
        print(f"Key to {does}: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms (target: 50)")
    fifths = [memory[len(memory) * part // 5] for part in range(5)] + memory[-1:]
    print(f"Memory of both processes from start to end: {', '.join(f'{mb:.0f}' for mb in fifths)} MB")
    print(f"Most memory: {max(memory):.0f} MB (target: under 350, and flat)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=1)
    _measure(parser.parse_args().minutes)


if __name__ == "__main__":
    main()
