"""A drawn table in front of a camera on a stand, to be filmed one move at a time."""

import cmath
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game import Face, parse_cards
from companion.vision.seen import Picture
from sample_photos.layouts import Laid
from sample_photos.scenes import STANDARD, Cards, Shot, aimed_camera, project, put_down
from sample_photos.tables import SIDE_MM, table_top

_PITCH = complex(77, 102)
_SKINS = ((150, 175, 225), (105, 140, 195), (65, 95, 145))
_FINGERS = ((-42, 35), (-22, 85), (-6, 95), (10, 90), (25, 72))
"""How far across the palm each one starts, and its length, in millimetres."""


@dataclass(frozen=True)
class Hand:
    place: int
    at: complex
    """The fingertips, in millimetres from the middle of the table."""
    holding: Face | None = None


class Stage:
    """Places are numbered clockwise from the one nearest to the camera, and slots from 1."""

    def __init__(
        self,
        sizes: Sequence[int],
        deck: Cards = STANDARD,
        table: str = "felt",
        shot: Shot | None = None,
        *,
        mess: float = 1,
        reach: float | None = None,
        seed: int = 0,
    ) -> None:
        """The camera frames tableaux of these sizes. `reach` is from the middle to a first row, in millimetres."""
        self.deck, self.table, self.mess = deck, table, mess
        self.shot = shot or Shot(turn=90 * (len(sizes) == 2), fill=0.88, distance=850)
        self.hands: list[Hand] = []
        self.piles: list[Laid] = []
        self.tableaux: dict[int, list[Laid | None]] = {}
        self._reach = reach or {2: 125, 3: 120 + 22 * min(max(sizes), 5)}.get(len(sizes), 95 + 39 * min(max(sizes), 5))
        self._facing = [cmath.rect(1, 2 * np.pi * place / len(sizes)) for place in range(len(sizes))]
        self._chance, self._noise = random.Random(seed), np.random.default_rng(seed)
        self._spots: dict[int, list[complex]] = {}
        self._drawn: tuple[object, Picture] | None = None
        self.deal(sizes)
        self._framed = self._cards()

    def deal(self, sizes: Sequence[int], row: int = 5) -> None:
        """Face down, with the stock in the middle. A size of 0 leaves that place empty."""
        self.tableaux = {}
        for place, size in enumerate(sizes):
            middle = complex(self._chance.uniform(-10, 10) - (min(size, row) - 1) / 2 * _PITCH.real, self._reach)
            offsets = (complex(i % row * _PITCH.real, i // row * _PITCH.imag) for i in range(size))
            self._spots[place] = [(middle + offset) * self._facing[place] for offset in offsets]
            self.tableaux[place] = [self._laid(Face.BACK, spot, self._facing[place]) for spot in self._spots[place]]
        self.piles = [Laid(Face.BACK, -42, 0)]

    def put(self, place: int, slot: int, card: str) -> None:
        """A typed card, "?" for a face-down one, or "-" to take the card away."""
        [face] = parse_cards(card)
        self.tableaux[place][slot - 1] = self._laid(face, self.spot(place, slot), self._facing[place]) if face else None

    def lay(self, place: int, cards: str) -> None:
        for slot, card in enumerate(cards.split(), 1):
            if [(laid := self.tableaux[place][slot - 1]) and laid.face] != parse_cards(card):
                self.put(place, slot, card)

    def discard(self, card: str, at: complex = 42) -> None:
        [face] = parse_cards(card)
        self.piles += [self._laid(face, at, 1)] if face else []

    def sweep(self, faces: str = "A 2 3 A ? 4 ? A 2 5 ? 3") -> None:
        """Everything is pushed into a heap."""
        self.tableaux, spread = {}, self._chance.gauss
        self.piles = [Laid(face, spread(0, 70), spread(0, 70), spread(0, 90)) for face in parse_cards(faces) if face]

    def spot(self, place: int, slot: int) -> complex:
        return self._spots[place][slot - 1]

    def where(self, place: int) -> tuple[float, float]:
        """A point on that place's first row, in fractions of the picture."""
        spot = 1j * self._reach * self._facing[place]
        x, y = project(self._camera(), Laid(Face.BACK, spot.real, spot.imag)).mean(axis=0) / self.shot.frame
        return round(float(x), 3), round(float(y), 3)

    def picture(self) -> Picture:
        """The next frame, with noise of its own."""
        state = (self._cards(), self.shot)
        if self._drawn is None or self._drawn[0] != state:
            self._drawn = state, self._scene()
        picture = self._drawn[1].copy()
        for hand in self.hands:
            self._draw_hand(picture, hand)
        start = self._noise.integers(32)
        grain = _grain(self.shot.frame, self.shot.noise)[start : start + len(picture)]
        return np.asarray(cv2.addWeighted(picture, 1, grain, 1, -128), np.uint8)

    def _cards(self) -> list[Laid]:
        return [*self.piles, *(card for tableau in self.tableaux.values() for card in tableau if card)]

    def _laid(self, face: Face, spot: complex, facing: complex) -> Laid:
        x, y, angle = (self.mess * self._chance.uniform(-most, most) for most in (2, 3, 4))
        return Laid(face, spot.real + x, spot.imag + y, np.degrees(cmath.phase(facing)) + angle)

    def _camera(self) -> NDArray[np.float64]:
        return aimed_camera(self._framed, self.shot)

    def _scene(self) -> Picture:
        shot, camera = self.shot, self._camera()
        from_top = camera @ [[1, 0, -SIDE_MM / 2], [0, 1, -SIDE_MM / 2], [0, 0, 1]]
        view = cv2.warpPerspective(table_top(self.table), from_top, shot.frame, borderMode=cv2.BORDER_REFLECT)
        canvas = view.astype(np.float32)
        for card in self._cards():
            put_down(canvas, self.deck(card.face, round(1000 * card.x) % 20), project(camera, card))
        canvas *= np.linspace(shot.light, 0.86 * shot.light, shot.frame[0], dtype=np.float32)[:, None]
        return np.asarray(cv2.GaussianBlur(cv2.convertScaleAbs(canvas), (0, 0), max(shot.blur, 0.01)), np.uint8)

    def _draw_hand(self, picture: Picture, hand: Hand) -> None:
        camera, shoulder = self._camera(), complex(110, self._reach + 520) * self._facing[hand.place]
        along = (hand.at - shoulder) / abs(hand.at - shoulder)
        if hand.holding:
            # It is nearer to the camera than the table is, and so looks larger.
            tip = hand.at + 25 * along
            outline = project(camera, Laid(hand.holding, tip.real, tip.imag, np.degrees(cmath.phase(along)) + 90))
            canvas = picture.astype(np.float32)
            put_down(canvas, self.deck(hand.holding, 0), 1.08 * outline - 0.08 * outline.mean(axis=0))
            picture[:] = canvas
        palm, across = hand.at - 90 * along, 1j * along
        bones = [(shoulder, palm, 29.0), (palm - 20 * along, palm + 15 * along, 38.0)]
        bones += [(palm + side * across, palm + 1.4 * side * across + length * along, 8.0) for side, length in _FINGERS]
        skin = np.array(_SKINS[hand.place % len(_SKINS)]) * self.shot.light
        ring = np.exp(2j * np.pi * np.arange(14) / 14)
        for rim, colour in ((1.5, 0.72 * skin), (0, skin)):
            for start, end, radius in bones:
                points = np.concatenate([start + (radius + rim) * ring, end + (radius + rim) * ring])
                seen = cv2.perspectiveTransform(np.stack([points.real, points.imag], axis=1)[None], camera)
                cv2.fillConvexPoly(picture, cv2.convexHull(seen.astype(np.int32)), colour.tolist(), cv2.LINE_AA)

    def move_camera(self, **changes: object) -> None:
        self.shot = replace(self.shot, **changes)  # type: ignore[arg-type]


@lru_cache(maxsize=2)
def _grain(frame: tuple[int, int], noise: float) -> Picture:
    grey = 128 + noise * np.random.default_rng(0).standard_normal((frame[1] + 32, frame[0]), np.float32)
    return np.asarray(cv2.cvtColor(cv2.convertScaleAbs(grey), cv2.COLOR_GRAY2BGR), np.uint8)
