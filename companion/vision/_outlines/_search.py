"""Looks for card outlines in rounds. Each round leaves out what is known, and learns the cards' size from it."""

from functools import cached_property

import numpy as np

from companion.vision._outlines._edges import Edges
from companion.vision._outlines._plane import Plane
from companion.vision._outlines._proposals import card_shaped
from companion.vision._outlines._pyramid import Pyramid
from companion.vision._outlines._quads import NO_QUADS, Floats, Quads, distinct, widths, within
from companion.vision._outlines._shape import slant_costs
from companion.vision._outlines._snap import snap
from companion.vision._seen import Picture

_WORKING_SIZE = 1000
_LEAST_SUPPORT = 0.5
_MOST_SNAPPED = 50
_MOST_SLID = 80
_SAME_GUESS = 0.05
_SAME_OUTLINE = 0.02
_ROUGH_MISFIT = 0.25


class Search:
    def __init__(self, picture: Picture) -> None:
        self.pyramid = Pyramid(picture)
        self._level = self.pyramid.level_within(_WORKING_SIZE)
        self._fine = Edges(self.pyramid, self._level)
        self._tried = NO_QUADS

    @cached_property
    def _coarse(self) -> Edges:
        """At half the size, the pattern on a card's back and the pile of a carpet melt away."""
        return Edges(self.pyramid, min(self._level + 1, len(self.pyramid.levels) - 1))

    def bright_cards(self) -> Quads:
        """The usual case: cards that are brighter than what is just outside them."""
        guesses = self._fine.guesses(self._fine.segments)
        return self._snapped(guesses, self._promise(self._fine, guesses, False))

    def other_cards(self, known: Quads, plane: Plane | None) -> Quads:
        """Dark cards too, and cards of which one side is enough to go by because their size is known."""
        found, promise = [], []
        for edges in (self._fine, self._coarse):
            segments = edges.segments
            segments = segments[~within(known, segments.middles, 2.5 * edges.scale).any(axis=0)]
            if edges is self._coarse or plane is None:
                segments = segments.both_ways()
            guesses = edges.guesses(segments)
            if plane:
                guesses = guesses[plane.misfits(guesses).min(axis=1) < _ROUGH_MISFIT]
                segments = segments[plane.fits_side(segments.starts, segments.ends)][:_MOST_SLID]
                guesses = np.concatenate([guesses, plane.cards_along(segments.starts, segments.ends)])
            guesses = guesses[_clear_of(known, guesses)]
            found.append(guesses)
            promise.append(self._promise(edges, guesses, edges is self._coarse))
        return self._snapped(np.concatenate(found), np.concatenate(promise))

    def _promise(self, edges: Edges, guesses: Quads, either_way: bool) -> Floats:
        support = edges.support(guesses, either_way).mean(axis=1)
        promise = np.zeros(len(guesses), np.float32)
        fair = np.argsort(-support)[: min(np.count_nonzero(support > _LEAST_SUPPORT), 2000)]
        guesses = guesses[fair]
        size = np.log(np.minimum(widths(guesses) / self._fine.scale / 50, 1))
        promise[fair] = (
            support[fair]
            + 0.6 * edges.evenness(guesses)
            + 0.3 * size
            - 0.5 * slant_costs(guesses).min(axis=1)
            - 0.1 * either_way
        )
        return promise

    def _snapped(self, guesses: Quads, promise: Floats) -> Quads:
        order = np.argsort(-promise)[: min(np.count_nonzero(promise > 0.6), 600)]
        guesses = distinct(guesses[order], self._tried, _SAME_GUESS, _MOST_SNAPPED)
        if not len(guesses):
            return NO_QUADS
        self._tried = np.concatenate([self._tried, guesses])
        quads = snap(self.pyramid, guesses, 7)
        return distinct(quads[card_shaped(quads)], NO_QUADS, _SAME_OUTLINE, _MOST_SNAPPED)


_INNER = np.full((5, 4), 0.25, np.float32)
_INNER[:4] = 0.12 + 0.52 * np.eye(4)


def _clear_of(known, guesses):
    points = (_INNER @ guesses).reshape(-1, 2)
    return ~within(known, points).any(axis=0).reshape(-1, 5).any(axis=1)
