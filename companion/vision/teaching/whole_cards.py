"""The whole cards of a teaching picture, row by row from the top left."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.game import Face
from companion.vision.faces.numbers import NumberDeck
from companion.vision.flatten import card_width
from companion.vision.outlines import find_outlines, likeliest_outline
from companion.vision.reader import read_cards
from companion.vision.seen import Outline, Picture, SeenCard
from companion.vision.teaching.tuning import Tuning

_RIM = 0.15


def whole_cards(picture: Picture) -> list[Outline]:
    """A card that touches the edge counts, and one that the edge cuts does not."""
    outlines = _outlines(picture)
    margins = [_margin(outline, picture) for outline in outlines]
    areas = [cv2.contourArea(outline) for outline in outlines]
    clear = [area for area, margin in zip(areas, margins, strict=True) if margin > Tuning.at_edge]
    least = Tuning.whole_share * min(clear, default=max(areas, default=0))
    sized = zip(outlines, margins, areas, strict=True)
    whole = [outline for outline, margin, area in sized if margin > -Tuning.beyond_edge and area >= least]
    return [whole[card] for row in rows_of(whole) for card in row]


def close_up_card(picture: Picture) -> list[Outline]:
    """The one large card of a close-up, which an unknown picture and a poor edge together can hide from the reader."""
    outline = likeliest_outline(picture, Tuning.close_up * min(picture.shape[:2]))
    return [outline] if outline is not None and _margin(outline, picture) > -Tuning.beyond_edge else []


def rows_of(outlines: Sequence[Outline], quarter_turns: int = 0) -> list[list[int]]:
    """Positions in `outlines`. `quarter_turns` is for rows that were laid out from another side of the table."""
    if not outlines:
        return []
    corners = np.array(outlines) @ [1, 1j]
    sides = np.roll(corners, -1, axis=1) - corners
    # Raised to the fourth power, all four sides of a card point the same way.
    lean = ((sides / np.abs(sides)) ** 4).mean()
    slope = np.angle(lean) / 4 if abs(lean) > Tuning.aligned else 0
    level = corners * np.exp(-1j * (slope + quarter_turns * np.pi / 2))
    centres, heights = level.mean(axis=1), np.ptp(level.imag, axis=1)
    rows: list[list[int]] = []
    # Each card joins the row whose last card is level with it, so that a row may sag or climb.
    for card in np.argsort(centres.real).tolist():
        steps = [abs(centres[card].imag - centres[row[-1]].imag) for row in rows]
        if steps and min(steps) < heights[card] / 2:
            rows[int(np.argmin(steps))].append(card)
        else:
            rows.append([card])
    return sorted(rows, key=lambda row: centres[row].imag.mean())


def _outlines(picture: Picture) -> list[Outline]:
    """A pale box drawn on a dark card looks like a card on a mat. So it is hidden for a second look."""
    cards = read_cards(picture, NumberDeck())
    unread = [card.outline for card in cards if not card.sure or card.face is Face.BACK]
    if not unread:
        return [card.outline for card in cards]
    covered = picture.copy()
    for outline in unread:
        rim = (outline + _RIM * (outline - outline.mean(axis=0))).astype(np.int32)
        x, y = np.clip(rim, 0, np.subtract(picture.shape[1::-1], 1)).T
        cv2.fillConvexPoly(covered, rim, np.median(picture[y, x], axis=0).tolist())
    outer = [outline for outline in find_outlines(covered) if _margin(outline, picture) > Tuning.at_edge]
    return [
        next((around for around in outer if _is_printed_on(card.outline, around, cards)), card.outline)
        for card in cards
    ]


def _is_printed_on(inner: Outline, outer: Outline, cards: Sequence[SeenCard]) -> bool:
    held = [card.outline for card in cards if cv2.pointPolygonTest(outer, card.centre.tolist(), False) > 0]
    share = cv2.contourArea(inner) / cv2.contourArea(outer)
    centred = np.linalg.norm(inner.mean(axis=0) - outer.mean(axis=0)) < Tuning.off_centre * card_width(outer)
    return (
        len(held) == 1
        and held[0] is inner
        and bool(centred)
        and Tuning.picture_share[0] < share < Tuning.picture_share[1]
    )


def _margin(outline: Outline, picture: Picture) -> float:
    room = np.minimum(outline, np.subtract(picture.shape[1::-1], 1) - outline).min()
    return float(room / card_width(outline))
