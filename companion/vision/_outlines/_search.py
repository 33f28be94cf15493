"""Looks for card outlines in rounds. Each round leaves out what is known, and learns the cards' size from it."""

import numpy as np
from numpy.typing import NDArray

from companion.vision._outlines._blobs import find_blobs
from companion.vision._outlines._edges import Edges
from companion.vision._outlines._patches import find_patches
from companion.vision._outlines._plane import Plane
from companion.vision._outlines._proposals import card_shaped, propose
from companion.vision._outlines._pyramid import Pyramid
from companion.vision._outlines._quads import NO_QUADS, Floats, Quads, clear_of, distinct, grown, widths, within
from companion.vision._outlines._shape import slant_costs
from companion.vision._outlines._snap import snap

_WORKING_SIZE = 640
_NARROW_CARD = 36  # in pixels at the working size
_NARROW_FAINT_CARD = 50
_LEAST_SUPPORT = 0.45
_LEAST_PROMISE = 0.6
_MOST_WEIGHED = 1500
_MOST_COMPARED = 500
_MOST_SNAPPED = 40
_MOST_SLID = 60
_MOST_FRAMES = 4
_FRAME_MARGIN = 0.16
_SAME_GUESS = 0.05
_SAME_OUTLINE = 0.02
_ROUGH_MISFIT = 0.25
_FRAME_MISFIT = 0.15


class Search:
    def __init__(self, pyramid: Pyramid) -> None:
        self._pyramid = pyramid
        self._scale = max(float(pyramid.size.max()) / _WORKING_SIZE, 1)
        self._edges_by_scale: dict[float, Edges] = {}
        self._tried = NO_QUADS

    def bright_cards(self) -> Quads:
        """The usual case: cards that are brighter than what is just outside them."""
        edges = self._edges(1)
        guesses = propose(edges.segments, edges.scale)
        return self._snapped(self._untried([_weighed(edges, guesses, either_way=False)]))

    def any_cards(self) -> Quads:
        """When no card is known yet: dark ones too, very small ones, and those that only show from afar."""
        found = []
        for zoom in (0.5, 1, 2, 4):
            edges = self._edges(zoom)
            guesses = propose(edges.segments.both_ways() if zoom >= 1 else edges.segments, edges.scale)
            guesses = self._untried([_weighed(edges, guesses, either_way=zoom >= 1)])
            found += [guesses, self._roughly_snapped(guesses[:8] if zoom > 1 else _around(guesses[:_MOST_FRAMES]))]
        scale = self._edges(2).scale
        found.append(self._roughly_snapped(find_blobs(self._pyramid.reduced(scale)) * np.float32(scale)))
        whole = np.array([[[0, 0], [1, 0], [1, 1], [0, 1]]], np.float32) * self._pyramid.size
        return np.concatenate([self._snapped(np.concatenate(found)), whole[card_shaped(whole)]])

    def more_cards(self, known: Quads, plane: Plane, faint: bool) -> Quads:
        """Now that the size is known, part of one side is enough to go by."""
        zoom = 0.5 if widths(known).min() < (_NARROW_FAINT_CARD if faint else _NARROW_CARD) * self._scale else 1
        found, frames = [], []
        for edges, either_way in ((self._edges(zoom), False), (self._edges(2 * zoom), True)):
            segments = edges.segments[~within(known, edges.segments.middles, 2.5 * edges.scale).any(axis=0)]
            segments = segments[plane.could_be_sides(segments.starts, segments.ends)]
            segments = segments.both_ways() if either_way else segments
            guesses, slid = propose(segments, edges.scale), segments[:_MOST_SLID]
            frames.append(guesses[_top(edges.support(guesses, True), 0.8, 30)])
            guesses = guesses[plane.misfits(guesses).min(axis=1) < _ROUGH_MISFIT]
            guesses = np.concatenate([guesses, plane.cards_along(slid.starts, slid.ends)])
            found.append(_weighed(edges, guesses[clear_of(known, guesses)], either_way))
        framed = _around(np.concatenate([self._tried, *frames]))
        framed = framed[(plane.misfits(framed).min(axis=1) < _FRAME_MISFIT) & clear_of(known, framed)]
        framed = distinct(framed, NO_QUADS, 2 * _SAME_GUESS, _MOST_FRAMES)
        loose = np.concatenate([find_patches(self._pyramid, plane, known), framed])
        return self._snapped(np.concatenate([self._untried(found), self._roughly_snapped(loose)]))

    def _edges(self, zoom: float) -> Edges:
        scale = max(self._scale * zoom, 1)
        if scale not in self._edges_by_scale:
            self._edges_by_scale[scale] = Edges(self._pyramid.reduced(scale), scale)
        return self._edges_by_scale[scale]

    def _untried(self, weighed: list[tuple[Quads, Floats]]) -> Quads:
        """The most promising guesses that no earlier round has made."""
        guesses, promise = (np.concatenate(parts) for parts in zip(*weighed, strict=True))
        guesses = distinct(
            guesses[_top(promise, _LEAST_PROMISE, _MOST_COMPARED)], self._tried, _SAME_GUESS, _MOST_SNAPPED
        )
        self._tried = np.concatenate([self._tried, guesses])
        return guesses

    def _roughly_snapped(self, guesses: Quads) -> Quads:
        quads = snap(self._pyramid, guesses, reach=4, coarseness=3)
        return quads[card_shaped(quads)]

    def _snapped(self, guesses: Quads) -> Quads:
        quads = snap(self._pyramid, guesses, reach=6, coarseness=1)
        return distinct(quads[card_shaped(quads)], NO_QUADS, _SAME_OUTLINE, len(quads))


def _around(frames: Quads) -> Quads:
    """Where the card would be if these were printed frames, which can be much clearer than its edge."""
    return grown(frames, _FRAME_MARGIN * widths(frames))


def _weighed(edges: Edges, guesses: Quads, either_way: bool) -> tuple[Quads, Floats]:
    """The guesses that run along edges for a fair part of the way, and how much each promises."""
    support = edges.support(guesses, either_way)
    fair = _top(support, _LEAST_SUPPORT, _MOST_WEIGHED)
    guesses = guesses[fair]
    smallness = -np.log(np.minimum(widths(guesses) / edges.scale / (25 if either_way else 45), 1))
    oddness = slant_costs(guesses).min(axis=1)
    return guesses, support[fair] + 0.6 * edges.evenness(guesses) - 0.3 * smallness - 0.5 * oddness - 0.1 * either_way


def _top(values: Floats, least: float, most: int) -> NDArray[np.intp]:
    return np.argsort(-values)[: min(np.count_nonzero(values > least), most)]
