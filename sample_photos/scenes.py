"""Drawn photos of cards on a table, with the truth about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from companion.game import Face
from companion.vision.seen import Outline, Picture, SeenCard
from sample_photos.layouts import Laid
from sample_photos.standard_cards import StandardCards
from sample_photos.tables import SIDE_MM, table_top

Cards = Callable[[Face, int], Picture]
STANDARD = StandardCards()

_MOST_PIXELS_PER_MM = 4.0


@dataclass(frozen=True)
class Shot:
    """How the photo is taken. The camera frames all the cards."""

    frame: tuple[int, int] = (1280, 720)
    tilt: float = 15
    """Degrees from straight down."""
    turn: float = 0
    """Degrees round the table: 0 is the player's seat, and 180 is across from it."""
    fill: float = 0.85
    """The share of the frame that the cards span. Above 1, some are cut off."""
    shift: tuple[float, float] = (0, 0)
    """Moves the cards by these shares of the frame."""
    distance: float = 600
    """In millimetres."""
    mirrored: bool = False
    light: float = 1
    blur: float = 0.6
    noise: float = 2
    shadow: float = 0.4
    """How much light a card takes from what lies just under its edge. In flat light it is near 0."""


@dataclass(frozen=True)
class Scene:
    picture: Picture
    cards: list[SeenCard]
    """What a perfect reader would see, in the order laid."""


def photograph(
    laid: Sequence[Laid], deck: Cards = STANDARD, table: str = "felt", shot: Shot | None = None, seed: int = 0
) -> Scene:
    """Later cards lie on top of earlier ones. The seed chooses suits, colours and noise."""
    shot = shot or Shot()
    chance = np.random.default_rng(seed)
    camera = aimed_camera(laid, shot)
    from_top = camera @ [[1, 0, -SIDE_MM / 3], [0, 1, -SIDE_MM / 3], [0, 0, 1]]
    view = cv2.warpPerspective(table_top(table), from_top, shot.frame, borderMode=cv2.BORDER_REFLECT).astype(np.float32)
    for card in laid:
        put_down(view, deck(card.face, int(chance.integers(20))), project(camera, card), shot.shadow)
    lamp = np.linspace(1, 0.86, shot.frame[0], dtype=np.float32)[:, None] * np.float32(shot.light)
    blurred = cv2.GaussianBlur(view * lamp, (0, 0), max(shot.blur, 0.01))
    grain = shot.noise * chance.standard_normal((*view.shape[:2], 1), np.float32)
    picture = np.clip(blurred + grain, 0, 255).astype(np.uint8)
    return Scene(np.ascontiguousarray(picture[:, ::-1]) if shot.mirrored else picture, true_cards(laid, shot))


def true_cards(laid: Sequence[Laid], shot: Shot) -> list[SeenCard]:
    """The cards of `photograph`, without the cost of drawing them."""
    camera = aimed_camera(laid, shot)
    outlines = [project(camera, card) for card in laid]
    if shot.mirrored:
        outlines = [(o[[1, 0, 3, 2]] * (-1, 1) + (shot.frame[0] - 1, 0)).astype(np.float32) for o in outlines]
    return [SeenCard(outline, card.face, True) for outline, card in zip(outlines, laid, strict=True)]


def aimed_camera(laid: Sequence[Laid], shot: Shot) -> NDArray[np.float64]:
    """From millimetres on the table to pixels."""
    corners = np.vstack([card.corners for card in laid or [Laid(Face.BACK)]])
    target = np.append((corners.min(axis=0) + corners.max(axis=0)) / 2, 0)
    rotation = cv2.Rodrigues(np.radians([-shot.tilt, 0, 0]))[0] @ cv2.Rodrigues(np.radians([0, 0, shot.turn]))[0]
    pose = np.column_stack([rotation[:, :2], np.array([0, 0, shot.distance]) - rotation @ target])
    seen = cv2.perspectiveTransform(corners[None], pose)[0]
    focal = min(shot.fill * (shot.frame / np.ptp(seen, axis=0)).min(), _MOST_PIXELS_PER_MM * shot.distance)
    x, y = np.add(shot.shift, 0.5) * shot.frame - focal * (seen.min(axis=0) + seen.max(axis=0)) / 2
    camera: NDArray[np.float64] = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]) @ pose
    return camera


def project(camera: NDArray[np.float64], card: Laid) -> Outline:
    return np.array(cv2.perspectiveTransform(card.corners[None], camera)[0], np.float32)


def put_down(view: NDArray[np.float32], card: Picture, outline: Outline, shadow: float = Shot.shadow) -> None:
    left, top = np.maximum(outline.min(axis=0).astype(int) - 10, 0)
    right, bottom = np.maximum(outline.max(axis=0).astype(int) + 10, 0)
    under = view[top:bottom, left:right]
    if not under.size:
        return
    # Shrunk first, because warping alone would skip over thin strokes.
    scale = min(1.4 * float(np.linalg.norm(outline[1] - outline[0])) / card.shape[1], 1)
    size = (round(card.shape[1] * scale), round(card.shape[0] * scale))
    edges = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size - 0.5
    matrix = cv2.getPerspectiveTransform(edges.astype(np.float32), (outline - (left, top)).astype(np.float32))
    area = (under.shape[1], under.shape[0])
    small = cv2.resize(card, size, interpolation=cv2.INTER_AREA)
    face = cv2.warpPerspective(small, matrix, area, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(cv2.resize(_card_shape(), size, interpolation=cv2.INTER_AREA), matrix, area)
    under *= 1 - shadow * cv2.GaussianBlur(cover, (0, 0), 1 + size[0] / 150)[..., None]
    under[:] = under * (1 - cover[..., None]) + face * cover[..., None]


@cache
def _card_shape() -> NDArray[np.float32]:
    shape = Image.new("F", (378, 528))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, 377, 527), 20, 1)
    return np.asarray(shape)
