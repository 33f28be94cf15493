"""Reading number cards: one grey view after another, until one settles it."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from companion.game import Face
from companion.vision.faces.backs import is_all_pattern
from companion.vision.faces.numbers.blobs import CARD, Blobs, blobs_by_view
from companion.vision.faces.numbers.marks import GLYPHS, WORDS, templates
from companion.vision.faces.numbers.numerals import Cut, find_cuts, find_numerals
from companion.vision.faces.numbers.tuning import Tuning
from companion.vision.faces.numbers.weigh import Guess, weigh
from companion.vision.faces.numbers.words import Word, find_words
from companion.vision.flatten import card_width, flatten
from companion.vision.seen import Outline, Picture, Reading

MIRROR = [1, 0, 3, 2]
"""An outline's corners in this order flatten to the card's mirror image."""

_SAME_IN_A_MIRROR = (Face.ONE, Face.THREE, Face.EIGHT, Face.TEN, Face.BACK)


class NumberDeck:
    """Any deck that prints the numerals 1 to 10 and the words WILD and GARBAGE."""

    def __init__(self) -> None:
        templates(GLYPHS)
        templates(WORDS)

    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        guesses = [_read(picture, outline) for outline in outlines]
        plain = sum(guess.sure and guess.face not in _SAME_IN_A_MIRROR for guess in guesses)
        # One mirrored numeral could be a letter or a squiggle, so it takes two, on one card or on several.
        if sum(guess.evidence for guess in guesses if guess.mirrored) > max(plain, Tuning.one_numeral):
            guesses = [_read(picture, outline[MIRROR]) for outline in outlines]
        return [Reading(guess.face, guess.sure, _score(guess)) for guess in guesses]


def _read(picture: Picture, outline: Outline) -> Guess:
    if outline[:2, 1].sum() > outline[2:, 1].sum():
        # So that the guess at a bare 6 or 9 is what the picture shows, in every frame alike.
        outline = np.roll(outline, 2, axis=0)
    views = blobs_by_view(card := flatten(picture, outline, CARD))
    if card_width(outline) < Tuning.squat * card_width(np.roll(outline, 1, axis=0)):
        return _look(card, views)
    # Either a very low camera, or a card taken the wrong way round, whose distorted print may resemble anything.
    guess = _look(card, islice(views, 1))
    return guess._replace(sure=guess.sure and (guess.evidence >= Tuning.squat_sure or guess.face is Face.BACK))


def _look(card: Picture, views: Iterable[Blobs]) -> Guess:
    cuts: list[Cut] = []
    words: list[Word] = []
    for tried, blobs in enumerate(views):
        cuts += find_cuts(blobs)
        guess = weigh(sightings := find_numerals(cuts), words)
        if guess.settled:
            break
        if tried == 1 and guess.evidence < Tuning.numeral_over_back and is_all_pattern(card):
            return Guess(Face.BACK, True, Tuning.sure / 2)
        if not (guess.sure and guess.central):
            words += find_words(blobs)
            if (guess := weigh(sightings, words)).settled:
                break
    return guess


def _score(guess: Guess) -> float:
    if guess.face is None:
        return 0.1
    return (0.55 if guess.sure else 0.2) + 0.4 * min(max(guess.evidence, 0) / Tuning.full_evidence, 1)
