"""How near `garbage odds` comes to known answers, and how long it takes: python -m benchmarks.odds."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.board import GARBAGE
from companion.game import Rules
from companion.store import Store

_TABLES = (
    ("regal", (10, 10), "51 49, 15.4"),
    ("regal", (8, 10), "72 28, 13.1"),
    ("regal", (3, 2), "27 73, 2.9"),
    ("standard", (8, 10), "69 31, 13.5"),
    ("standard", (6, 9, 10), "80 13 7, 13.0"),
    ("regal", (10,) * 4, ""),
    ("kings", (10,) * 8, ""),
    ("standard", (10,) * 8, ""),
    ("numbers", (10,) * 8, ""),
)
_RUNS = 5


def _timed(home: str) -> tuple[float, bytes]:
    began = time.perf_counter()
    answer = subprocess.check_output([*GARBAGE, "odds", "--json"], env={**os.environ, "GARBAGE_HOME": home})
    return time.perf_counter() - began, answer


def main() -> None:
    for preset, sizes, known in _TABLES:
        with tempfile.TemporaryDirectory() as home:
            starts = {f"Player {seat}": size for seat, size in enumerate(sizes)}
            Store(Path(home)).start_game(list(starts), Rules.of(preset), starts)
            seconds, answers = zip(*(_timed(home) for _ in range(_RUNS)), strict=True)
        (answer,) = map(json.loads, set(answers))
        chances = " ".join(f"{100 * player['chance']:.1f}" for player in answer["players"])
        print(f"{preset} {sizes}: {chances}, {answer['deals_left']} (known: {known or '-'}) in {median(seconds):.2f} s")


if __name__ == "__main__":
    main()
