"""Looks for card outlines in rounds. Each round leaves out what is known, and learns the cards' size from it."""

from collections.abc import Callable

import numpy as np

from companion.vision.outlines.bare_table import is_bare
from companion.vision.outlines.cloth import calm_regions, is_patterned
from companion.vision.outlines.edges import Edges, Segments
from companion.vision.outlines.patches import find_blobs, find_patches
from companion.vision.outlines.plane import Plane
from companion.vision.outlines.prints import find_prints
from companion.vision.outlines.proposals import card_shaped, propose
from companion.vision.outlines.pyramid import Pyramid
from companion.vision.outlines.quads import (
    NO_QUADS,
    Floats,
    Quads,
    clear_of,
    distinct,
    grown,
    slant_costs,
    top,
    widths,
    within,
)
from companion.vision.outlines.regions import pale_regions, ringed_regions
from companion.vision.outlines.snap import snap
from companion.vision.outlines.tuning import Tuning
from companion.vision.seen import Picture

_Weighed = tuple[Quads, Floats]


class Search:
    def __init__(self, pyramid: Pyramid) -> None:
        self._pyramid = pyramid
        self._scale = max(float(pyramid.size.max()) / Tuning.working_size, 1)
        self._edges_by_scale: dict[float, Edges] = {}
        self._tried = NO_QUADS
        self._bare = NO_QUADS, False

    def pale_cards(self, known: Quads) -> Quads:
        """The usual case: white cards that lie apart on a darker table."""
        return self._glance(pale_regions, known)

    def ringed_cards(self, known: Quads) -> Quads:
        """Cards of any colour that lie apart on a plain table."""
        return self._glance(ringed_regions, known)

    def next_cards(self, known: Quads, plane: Plane | None) -> Quads:
        """The few patches of a card's size that stand out most beside the known cards: a back, or a card in shade."""
        if plane is None or not len(known):
            return NO_QUADS
        return self._snapped(self._roughly_snapped(find_patches(self._pyramid, plane, known)[: Tuning.first_patches]))

    def cards_on_cloth(self, known: Quads) -> Quads:
        glance = self._halved_to(Tuning.glance_size)
        if not is_patterned(self._pyramid.reduced(glance), known / np.float32(glance)):
            return NO_QUADS
        scale = max(self._halved_to(Tuning.cloth_size) * 0.6, float(self._pyramid.size.max()) / Tuning.cloth_size, 1)
        # In the smaller copy, the pattern of a back melts into one colour.
        guesses = np.concatenate([calm_regions(self._pyramid.reduced(s)) * np.float32(s) for s in (scale, glance)])
        guesses = guesses[card_shaped(guesses) & clear_of(known, guesses)]
        guesses = distinct(guesses, NO_QUADS, Tuning.same_guess, 2 * Tuning.most_regions)
        # The cloth's own edges can draw a side away, so the short reach is tried as well.
        near = snap(self._pyramid, guesses, reach=3, coarseness=1)
        return np.concatenate([near[card_shaped(near)], self._snapped(guesses, self._roughly_snapped(guesses))])

    def is_done(self, known: Quads) -> bool:
        if not len(known):
            return False
        if not np.array_equal(known, self._bare[0]):
            self._bare = known, is_bare(self._pyramid, known)
        return self._bare[1]

    def bright_cards(self, known: Quads) -> Quads:
        """Cards that are brighter than what is just outside them, for at least part of the way round."""
        edges = self._edges(1)
        guesses = propose(_outside(known, edges), edges.scale)
        return self._snapped(self._untried(_weighed(edges, guesses[clear_of(known, guesses)], either_way=False)))

    def any_cards(self) -> Quads:
        """When no card is known yet: tiny ones, dark ones, those that only show from afar, and a close crop."""
        near = [self._guess(zoom=2, either_way=False), self._guess(zoom=1, either_way=True)]
        far = [self._guess(zoom, either_way=True) for zoom in (0.5, 0.25)]
        scale = self._edges(0.5).scale
        loose = [find_blobs(self._pyramid.reduced(scale)) * np.float32(scale)]
        loose += [_around(guesses[: Tuning.most_frames]) for guesses in near] + [
            guesses[: Tuning.most_distant] for guesses in far
        ]
        whole = np.array([[[0, 0], [1, 0], [1, 1], [0, 1]]], np.float32) * self._pyramid.size
        return np.concatenate([self._snapped(*near, *far, self._roughly_snapped(*loose)), whole[card_shaped(whole)]])

    def more_cards(self, known: Quads, plane: Plane, faint: bool) -> Quads:
        """Now that the size is known, part of one side is enough to go by, or a printed frame, or a patch of colour."""
        if self.is_done(known):
            return NO_QUADS
        zoom = (
            2 if widths(known).min() < (Tuning.narrow_faint_card if faint else Tuning.narrow_card) * self._scale else 1
        )
        weighed, frames = [], [self._tried]
        # At half the size, the pattern of a back and the pile of a carpet melt away.
        for edges, either_way in ((self._edges(zoom), False), (self._edges(zoom / 2), True)):
            segments = _outside(known, edges)
            segments = segments[plane.could_be_sides(segments.starts, segments.ends)]
            segments = segments.both_ways() if either_way else segments
            guesses, slid = propose(segments, edges.scale), segments[: Tuning.most_slid]
            frames.append(
                guesses[top(edges.support(guesses, either_way=True), Tuning.frame_support, Tuning.most_snapped)]
            )
            guesses = guesses[plane.misfits(guesses).min(axis=1) < Tuning.rough_misfit]
            guesses = np.concatenate([guesses, plane.cards_along(slid.starts, slid.ends)])
            weighed.append(_weighed(edges, guesses[clear_of(known, guesses)], either_way))
        framed = _around(np.concatenate(frames))
        framed = framed[(plane.misfits(framed).min(axis=1) < Tuning.frame_misfit) & clear_of(known, framed)]
        loose = (
            find_patches(self._pyramid, plane, known),
            distinct(framed, NO_QUADS, Tuning.same_frame, Tuning.most_frames),
        )
        return self._snapped(self._untried(*weighed), self._roughly_snapped(*loose))

    def printed_cards(self, known: Quads, plane: Plane | None) -> Quads:
        """Cards that show too little of an edge. What little there is may still set a side right."""
        guesses = NO_QUADS if self.is_done(known) else find_prints(self._pyramid, plane, known)
        return np.concatenate([guesses[card_shaped(guesses)], self._snapped(guesses)])

    def _glance(self, find: Callable[[Picture, Quads], Quads], known: Quads) -> Quads:
        scale = self._halved_to(Tuning.glance_size)
        guesses = find(self._pyramid.reduced(scale), known / np.float32(scale)) * np.float32(scale)
        return self._snapped(guesses[card_shaped(guesses) & clear_of(known, guesses)])

    def _halved_to(self, size: int) -> float:
        """The scale at which no side is longer. The pyramid has such copies ready."""
        return float(2 ** max(np.ceil(np.log2(self._pyramid.size.max() / size)), 0))

    def _edges(self, zoom: float) -> Edges:
        scale = max(self._scale / zoom, 1)
        if scale not in self._edges_by_scale:
            self._edges_by_scale[scale] = Edges(self._pyramid.reduced(scale), scale)
        return self._edges_by_scale[scale]

    def _guess(self, zoom: float, either_way: bool) -> Quads:
        edges = self._edges(zoom)
        guesses = propose(edges.segments.both_ways() if either_way else edges.segments, edges.scale)
        return self._untried(_weighed(edges, guesses, either_way))

    def _untried(self, *weighed: _Weighed) -> Quads:
        """The most promising guesses that no earlier round has made."""
        guesses, promise = (np.concatenate(parts) for parts in zip(*weighed, strict=True))
        guesses = guesses[top(promise, Tuning.least_promise, Tuning.most_compared)]
        guesses = distinct(guesses, self._tried, Tuning.same_guess, Tuning.most_snapped)
        self._tried = np.concatenate([self._tried, guesses])
        return guesses

    def _roughly_snapped(self, *guesses: Quads) -> Quads:
        quads = snap(self._pyramid, np.concatenate(guesses), reach=4, coarseness=3)
        return quads[card_shaped(quads)]

    def _snapped(self, *guesses: Quads) -> Quads:
        quads = snap(self._pyramid, np.concatenate(guesses), reach=6, coarseness=1)
        return distinct(quads[card_shaped(quads)], NO_QUADS, Tuning.same_outline, len(quads))


def _outside(known: Quads, edges: Edges) -> Segments:
    taken = within(known, edges.segments.middles, Tuning.known_rim * edges.scale).any(axis=0)
    return edges.segments[np.flatnonzero(~taken)]


def _around(frames: Quads) -> Quads:
    """Where the cards would be if these were printed frames, which can be much clearer than a card's edge."""
    return grown(frames, Tuning.frame_margin * widths(frames))


def _weighed(edges: Edges, guesses: Quads, either_way: bool) -> _Weighed:
    """The guesses that run along edges for a fair part of the way, and how much each promises."""
    support = edges.support(guesses, either_way)
    fair = top(support, Tuning.least_support, Tuning.most_weighed)
    guesses = guesses[fair]
    usual_width = Tuning.usual_card * edges.scale * (0.55 if either_way else 1)
    smallness = -np.log(np.minimum(widths(guesses) / usual_width, 1))
    oddness = slant_costs(guesses).min(axis=1)
    return guesses, support[fair] + Tuning.promise_evenness * edges.evenness(
        guesses
    ) - Tuning.promise_smallness * smallness - Tuning.promise_oddness * oddness - Tuning.promise_dark * either_way
