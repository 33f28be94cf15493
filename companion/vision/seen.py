"""What the stages of the reader hand to each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from companion.camera import Picture as Picture
from companion.game import Face, Judgement

Outline = NDArray[np.float32]
"""A card's four corners in pixels, clockwise on screen. The first two span a short side of the real card."""


@dataclass(frozen=True)
class Reading:
    """What a deck makes of one outline."""

    face: Face | None
    """The best guess, or None when it looks like no card of this deck."""
    sure: bool
    score: float
    """From 0 to 1: how much this looks like a well-framed card. It chooses between rival outlines."""
    needs_company: bool = False
    """A back that could be the face of another game's card. It takes a twin, or this deck's faces, in view."""


class Deck(Protocol):
    def read(self, picture: Picture, outlines: Sequence[Outline]) -> list[Reading]:
        """One reading for each outline. A deck is never told which slot a card lies in."""
        ...


@dataclass(frozen=True, eq=False)
class SeenCard:
    outline: Outline
    face: Face | None
    sure: bool

    @property
    def centre(self) -> NDArray[np.float32]:
        centre: NDArray[np.float32] = self.outline.mean(axis=0)
        return centre


@dataclass(frozen=True)
class Verification:
    """The verdict on one picture, with what it rests on."""

    judgement: Judgement
    cards: tuple[SeenCard, ...]
    """Every card in view, in the tableau or not."""
    slot_cards: tuple[SeenCard | None, ...]
    """The card in each slot, where one was found."""
    size_assumed: bool
    advice: str | None
    """One hint on aim or light, when something is in doubt."""
    rivals: tuple["Verification", ...] = ()
    """When several tableaux would fit: each one judged as if it were alone, the likeliest first."""
    other_deck: str | None = None
    """The built-in deck that reads these cards better than the one that was used."""
