"""Time for each stage of reading a drawn photo: python -m benchmarks.reader [--repeats 9]."""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

# First, so that it can limit NumPy's threads as the app does.
import companion  # noqa: F401

# isort: split
import cv2
import numpy as np

from companion.game import Rules
from companion.vision.faces.numbers import NumberDeck
from companion.vision.faces.standard import StandardDeck
from companion.vision.reader import read_cards
from companion.vision.seen import Deck, Outline, Picture, Reading
from companion.vision.tableaux.verify import verify_cards
from sample_photos.layouts import tableau
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import Shot, photograph

_TABLES = ("felt", "walnut", "pine", "carpet", "white", "gingham")
_COLUMNS = ("sure", "outlines", "faces", "verdict", "edge pass", "ratio", "peak MB")


class _TimedDeck:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self.ms = 0.0

    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        start = time.perf_counter()
        readings = self._deck.read(picture, outlines)
        self.ms += 1000 * (time.perf_counter() - start)
        return readings


def _ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _edge_pass(picture: Picture) -> None:
    """A yardstick that scales with the machine."""
    blurred = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (5, 5), 0)
    cv2.findContours(cv2.Canny(blurred, 50, 150), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)


def _cases() -> Iterator[tuple[str, Picture, Deck]]:
    laid, shot, standard = tableau("A 2 3 4 5 6 7 8 9 10"), Shot((1920, 1080), tilt=25), StandardDeck()
    for table in _TABLES:
        yield table, photograph(laid, table=table, shot=shot).picture, standard
    yield "walnut, number cards", photograph(laid, NumberCards(), "walnut", shot).picture, NumberDeck()
    large = cv2.resize(photograph(laid, table="walnut", shot=shot).picture, (4096, 2304))
    yield "walnut, 4096 px", np.asarray(large, np.uint8), standard
    yield "gingham, no cards", photograph([], table="gingham", shot=shot).picture, standard


def _measure(picture: Picture, deck: Deck, repeats: int) -> list[float]:
    tracemalloc.start()
    cards = read_cards(picture, deck)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    runs = []
    for _ in range(repeats):
        timed = _TimedDeck(deck)
        reading = _ms(partial(read_cards, picture, timed))
        verdict = _ms(partial(verify_cards, cards, picture, Rules(), 10))
        runs.append((reading - timed.ms, timed.ms, verdict, _ms(partial(_edge_pass, picture))))
    outlines, faces, verdict, edge_pass = map(median, zip(*runs, strict=True))
    return [sum(card.sure for card in cards), outlines, faces, verdict, edge_pass, (outlines + faces) / edge_pass, peak]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9)
    repeats = parser.parse_args().repeats
    print("Median ms for ten cards at 1920x1080. The ratio is outlines plus faces over one edge pass (target: 6).")
    print(" " * 22 + "".join(f"{column:>11}" for column in _COLUMNS))
    for name, picture, deck in _cases():
        sure, *figures = _measure(picture, deck, repeats)
        print(f"{name:22}{sure:11.0f}" + "".join(f"{figure:11.1f}" for figure in figures))


if __name__ == "__main__":
    main()
