"""CPU time to read one card whose outline is known: python -m benchmarks.decks"""

import time
from functools import partial
from timeit import repeat

import cv2

from companion.vision.faces.numbers import NumberDeck
from companion.vision.faces.taught.deck import TaughtDeck
from companion.vision.flatten import flatten
from companion.vision.teaching.deck_file import CROP
from sample_photos.layouts import tableau
from sample_photos.number_cards import NumberCards
from sample_photos.scenes import Shot, photograph
from sample_photos.standard_cards import StandardCards

_NUMBERS = "1 2 3 4 5 6 7 8 9 10"


def main() -> None:
    cv2.setNumThreads(1)
    shot = Shot(frame=(1920, 1080))
    lesson = photograph(tableau(f"{_NUMBERS} W G ?", "long"), NumberCards(), shot=shot, seed=1)
    crops = [flatten(lesson.picture, card.outline, CROP) for card in lesson.cards]
    taught = TaughtDeck([card.face for card in lesson.cards if card.face], crops, NumberDeck())
    scenes = {
        "numbers": photograph(tableau(_NUMBERS), NumberCards(), shot=shot),
        "words": photograph(tableau("W G " * 5), NumberCards(), shot=shot),
        "backs": photograph(tableau("? " * 10), NumberCards(), shot=shot),
        "unknown pictures": photograph(tableau("J Q K joker K " * 2), StandardCards(), shot=shot),
    }
    for kind, scene in scenes.items():
        outlines = [card.outline for card in scene.cards]
        for name, deck in (("regal", NumberDeck()), ("taught", taught)):
            seconds = min(repeat(partial(deck.read, scene.picture, outlines), timer=time.process_time, number=1))
            print(f"{name:7} {kind:17} {1000 * seconds / len(outlines):5.1f} ms a card")


if __name__ == "__main__":
    main()
