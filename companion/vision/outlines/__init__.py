"""Where the cards lie in a picture."""

from collections.abc import Sequence

from companion.vision.outlines.candidates import Candidate
from companion.vision.outlines.finder import Finder, Read
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Outline, Picture, Reading

__all__ = ["Candidate", "find_cards", "find_outlines", "likeliest_outline"]


def find_cards(picture: Picture, read: Read) -> list[Candidate]:
    """The cards in a picture. What `read` makes of an outline helps to choose between it and its rivals."""
    return Finder(picture, read).cards() if _has_room(picture) else []


def find_outlines(picture: Picture) -> list[Outline]:
    """The outlines of everything that looks like a card, for when no deck can read them yet."""
    return [card.outline for card in find_cards(picture, _unread)]


def likeliest_outline(picture: Picture, least_width: float) -> Outline | None:
    """Where the card is, when somebody has said that there is one."""
    guess = Finder(picture, _unread).best_guess(least_width) if _has_room(picture) else None
    return guess.outline if guess else None


def _has_room(picture: Picture) -> bool:
    short, long = sorted(picture.shape[:2])
    return bool(short >= Tuning.smallest_picture and long <= Tuning.thinnest_picture * short)


def _unread(outlines: Sequence[Outline]) -> list[Reading]:
    return [Reading(None, sure=False, score=0)] * len(outlines)
