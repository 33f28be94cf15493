"""Matching the rank in a card's corners."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.matching import Box, Floats, Ink, cut_tile
from companion.vision.faces.standard.card import FlatCard
from companion.vision.faces.standard.marks import FACE_OF_MARK, STREAKS, mark_templates
from companion.vision.faces.standard.pips import Pips
from companion.vision.faces.standard.rank_boxes import (
    faint_boxes,
    has_suit_sign,
    nudged,
    plain_boxes,
)
from companion.vision.faces.standard.tuning import Tuning

_PART_OVERHANG = 2

_LEFT_CORNERS = (0, 1)
_STREAKS = [list(FACE_OF_MARK).index(mark) for mark in STREAKS]

_Place = tuple[int, Box]
"""A corner, and a box in it."""


class Index:
    """The matches of every box tried so far, in every corner."""

    def __init__(self, card: FlatCard, inks: Sequence[Ink] = ()) -> None:
        self._card, self._inks = card, list(inks)
        self._blend: Floats | None = None
        self._tried: list[_Place] = []
        self._matches: Floats = np.zeros((0, len(FACE_OF_MARK)), np.float32)
        self._kept = np.zeros(0, bool)

    @classmethod
    def first_looks(cls, cards: Sequence[FlatCard], pips: Sequence[Pips]) -> list["Index"]:
        """The plain boxes of every card. Matching them in one batch takes half the time.

        Where one corner plainly shows the number of clean pips, the other is not looked at.
        """
        indices = list(map(cls, cards))
        wanted = {index: index._take_in(0) for index in indices}
        cls._try_all(
            {
                index: wanted[index] + ([] if seen.clean else index._take_in(1))
                for index, seen in zip(indices, pips, strict=True)
            }
        )
        unsettled = (
            index
            for index, seen in zip(indices, pips, strict=True)
            if seen.clean and not index._plainly_shows(seen.count)
        )
        cls._try_all({index: index._take_in(1) for index in unsettled})
        return indices

    def _take_in(self, end: int) -> list[_Place]:
        """Adds a left corner unless it is there, and returns its plain boxes."""
        if end < len(self._inks):
            return []
        self._inks.append(self._card.left_corner(end))
        return [(end, box) for box in plain_boxes(self._inks[end], Tuning.usual_level)]

    def _plainly_shows(self, number: int) -> bool:
        mark, match = max(self.marks.items(), key=lambda item: item[1])
        return FACE_OF_MARK[mark].number == number and match >= Tuning.one_corner

    @property
    def marks(self) -> dict[str, float]:
        """How well each mark matches, over the corners."""
        second, best = self._two_best_corners()
        # A nearly perfect match in one corner makes up for a hidden second corner.
        second = np.maximum(second, np.minimum(2 * best - Tuning.lone_corner_cost, Tuning.lone_corner_credit))
        fused = Tuning.best_corner_share * best + (1 - Tuning.best_corner_share) * second
        if self._blend is not None:
            fused = np.maximum(fused, self._blend)
        return dict(zip(FACE_OF_MARK, fused.tolist(), strict=True))

    @property
    def rank(self) -> Box | None:
        """Where the best match stands in a left corner."""
        found = self._best_boxes()
        return found[0][1] if found else None

    def is_an_index(self, mark: str) -> bool:
        """Whether the mark is repeated or has a suit sign, unlike a letter of some text or a scrap of a pattern."""
        if self._two_best_corners()[0, list(FACE_OF_MARK).index(mark)] >= (
            Tuning.repeated_a if mark == "A" else Tuning.repeated
        ):
            return True
        found = dict(self._best_boxes())
        return any(has_suit_sign(self._inks[corner], found.get(corner)) for corner in _LEFT_CORNERS[: len(self._inks)])

    def look_again(self) -> None:
        """Tries the blots of paler and of darker ink."""
        self._try(self._take_in(1) + self._plain_places(Tuning.other_levels))

    def look_closer(self) -> None:
        """Tries faint and crowded ranks, then each corner's best box in the others, then frames them better."""
        self._try(self._take_in(1))
        self._try([(corner, box) for corner, ink in enumerate(self._inks) for box in faint_boxes(ink)])
        best = self._best_boxes()
        self._try([(1 - corner, box) for corner, box in best])
        for ink in self._card.right_corners:
            corner, flipped = len(self._inks), np.ascontiguousarray(ink[:, ::-1])
            self._inks.append(ink)
            # A rank at the right is upright, and only its place is mirrored.
            places = plain_boxes(flipped, Tuning.usual_level) + [box for _, box in best[:1]]
            self._try([(corner, _mirrored(box, ink)) for box in places])
        self._reframe()

    def look_at_both(self) -> None:
        """Matches both corners as one, for an index of a few pixels or a blurred one."""
        if (ink := self._card.blended_corner()) is None:
            return
        blend = Index(self._card, [ink])
        boxes = plain_boxes(ink, Tuning.usual_level + Tuning.other_levels) + faint_boxes(ink)
        blend._try([(0, box) for box in boxes + [box for _, box in self._best_boxes()]])
        blend._reframe()
        matches = blend._matches[blend._kept].max(axis=0, initial=0)
        self._blend = matches - np.float32(max(Tuning.blend_cost, matches.max() - Tuning.best_blend))

    def _reframe(self) -> None:
        for _ in range(Tuning.nudge_rounds):
            self._try([(corner, near) for corner, box in self._best_boxes() for near in nudged(box)])

    def _two_best_corners(self) -> Floats:
        """For each mark, its match in the second best corner and in the best. A single corner stands for both."""
        corners = np.array([corner for corner, _ in self._tried])
        by_corner = [self._matches[self._kept & (corners == n)].max(axis=0, initial=0) for n in range(len(self._inks))]
        return np.sort(by_corner, axis=0)[-2:] if len(by_corner) > 1 else np.array(by_corner * 2)

    def _best_boxes(self) -> list[_Place]:
        """The best box of each left corner that has a fair one, best first."""
        peaks = self._matches.max(axis=1) * self._kept
        found: dict[int, Box] = {}
        for i in np.argsort(-peaks)[: np.count_nonzero(peaks >= Tuning.worth_following)]:
            found.setdefault(*self._tried[i])
        return [(corner, box) for corner, box in found.items() if corner in _LEFT_CORNERS]

    def _plain_places(self, levels: tuple[float, ...]) -> list[_Place]:
        return [(corner, box) for corner, ink in enumerate(self._inks) for box in plain_boxes(ink, levels)]

    def _try(self, places: list[_Place]) -> None:
        self._try_all({self: places})

    @staticmethod
    def _try_all(wanted: Mapping["Index", list[_Place]]) -> None:
        fresh = {
            index: untried
            for index, places in wanted.items()
            if (untried := [place for place in dict.fromkeys(places) if place not in index._tried])
        }
        if not fresh:
            return
        tiles, darkest = [], []
        for index, places in fresh.items():
            peaks = [ink.max() for ink in index._inks]
            tiles += [cut_tile(index._inks[corner], box) for corner, box in places]
            darkest += [peaks[corner] for corner, _ in places]
        matches = _match(np.array(tiles), np.array(darkest))
        for index, places in fresh.items():
            index._tried += places
            index._matches, matches = np.vstack([index._matches, matches[: len(places)]]), matches[len(places) :]
            index._kept = ~index._outranked()

    def _outranked(self) -> NDArray[np.bool_]:
        """The boxes that hold only a part of the rank, or something behind it such as a court's big pip."""
        peaks = self._matches.max(axis=1)
        # Boxes that match no mark change nothing, whether they are kept or not.
        corners = [
            corner for (corner, _), peak in zip(self._tried, peaks.tolist(), strict=True) if peak > Tuning.no_match
        ]
        if len(set(corners)) == len(corners):
            return np.zeros(len(self._tried), bool)
        columns = np.column_stack([[(corner, *box) for corner, box in self._tried], peaks]).T
        corner, left, top, right, bottom, peak = columns
        # Each row is a box good enough to rule others out. One that matches only a 1 or a T may be the card's edge.
        leaders = (peaks >= Tuning.fair_rank) & (self._matches[:, _STREAKS].max(axis=1) < peaks)
        lead_corner, lead_left, lead_top, lead_right, lead_bottom, lead_peak = columns[:, leaders, None]
        overhang = np.max([lead_left - left, lead_top - top, right - lead_right, bottom - lead_bottom], axis=0)
        smaller = (right - left) * (bottom - top) < Tuning.part_area * (lead_right - lead_left) * (
            lead_bottom - lead_top
        )
        part = (overhang <= _PART_OVERHANG) & smaller & (peak < lead_peak + Tuning.part_slack)
        beyond = (left >= lead_right - 1) & (corner < len(_LEFT_CORNERS)) | (top >= lead_bottom - 1)
        behind = beyond & (peak < lead_peak + Tuning.behind_slack)
        return np.asarray(((corner == lead_corner) & (part | behind)).any(axis=0))


def _match(tiles: Ink, darkest: Ink) -> Floats:
    """Each tile against each rank. `darkest` is the darkest ink in the corner that the tile was cut from."""
    matches = mark_templates().match(tiles)
    ranks, suit = matches[:, :-1], matches[:, -1:]
    # A spade is somewhat like an A, and a heart like a V.
    ranks -= np.maximum(suit - ranks.max(axis=1, keepdims=True), 0) * Tuning.suit_penalty
    ranks -= _flaws(tiles, darkest)[:, None]
    return ranks


def _flaws(tiles: Ink, darkest: Ink) -> Floats:
    """A penalty for tiles whose edges match although the ink is very faint, or runs on past the box."""
    peak = tiles[:, 3:-3, 3:-3].max(axis=(1, 2)) + np.float32(1)
    rim = np.maximum(tiles[:, 0].max(axis=1), tiles[:, :-3, [0, -1]].max(axis=(1, 2)))
    rim = np.maximum(rim, Tuning.lower_rim * tiles[:, -1].max(axis=1))
    cut_out = np.interp(rim / peak, Tuning.ink_on_the_rim, (0, Tuning.flaw))
    ghost = np.interp(peak / (darkest + np.float32(1)), Tuning.ink_of_a_ghost, (Tuning.flaw, 0))
    return np.asarray(np.maximum(cut_out, ghost), np.float32)


def _mirrored(box: Box, ink: Ink) -> Box:
    return Box(ink.shape[1] - box.right, box.top, ink.shape[1] - box.left, box.bottom)
