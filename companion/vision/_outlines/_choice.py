"""Chooses between rival outlines, asking the deck about as few of them as it can."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from companion.game import Face
from companion.vision._outlines._looks import looks
from companion.vision._outlines._plane import Plane
from companion.vision._outlines._quads import Quads, areas, length, shared_area, widths
from companion.vision._outlines._search import Search
from companion.vision._outlines._shape import slant_costs
from companion.vision._seen import Outline, Picture, Reading

Read = Callable[[Sequence[Outline]], list[Reading]]

_MOST_ROUNDS = 5
_OVERLAP = 0.25


@dataclass(eq=False)
class Candidate:
    outline: Outline
    area: float
    looks: float
    slant: float
    misfit: float | None = None
    nesting: float = 0
    reading: Reading | None = None

    @property
    def sure_face(self) -> bool:
        return self.reading is not None and self.reading.sure and self.reading.face is not Face.BACK

    @property
    def sure(self) -> bool:
        return self.reading is not None and self.reading.sure

    @property
    def prior(self) -> float:
        shape = -8 * max(self.slant - 0.1, 0) if self.misfit is None else max(2 - 25 * max(self.misfit - 0.05, 0), -7)
        return self.looks + shape + self.nesting

    @property
    def merit(self) -> float:
        if self.reading is None:
            return self.prior
        return self.prior + 3 * self.reading.score + (6 if self.sure_face else 1 if self.sure else 0)


class Choice:
    def __init__(self, picture: Picture, read: Read) -> None:
        self._search, self._read = Search(picture), read
        self.pool: list[Candidate] = []
        self._overlaps = {}
        self.plane = None

    def cards(self) -> list[Candidate]:
        self._add(self._search.bright_cards())
        known = self._settle()
        for round in range(_MOST_ROUNDS):
            self._add(self._search.other_cards(_outlines(known), self.plane))
            before, known = known, self._settle()
            if len(known) <= len(before):
                break
        return [c for c in self._best([c for c in self.pool if c.reading and c.merit > 0])]

    def _add(self, quads: Quads) -> None:
        if not len(quads):
            return
        rated = looks(self._search.pyramid, quads)
        quads, rated = quads[rated > -9], rated[rated > -9]
        for quad, area, rating, slants in zip(
            quads, areas(quads).tolist(), rated.tolist(), slant_costs(quads).tolist()
        ):
            self.pool += [
                Candidate(quad, area, rating, slants[0]),
                Candidate(quad[[1, 2, 3, 0]], area, rating, slants[1]),
            ]
        self._nest()
        self._measure()

    def _nest(self) -> None:
        good = [c for c in self.pool[::2] if c.looks > -1]
        quads = _outlines(good)
        centres, sizes = quads.mean(axis=1), widths(quads)
        from companion.vision._outlines._quads import within

        inside = within(quads, quads.reshape(-1, 2), 1).reshape(len(good), len(good), 4).all(axis=2)
        off = length(centres[:, None] - centres) / sizes[:, None]
        ratio = sizes / sizes[:, None]
        nest = {}
        for o, i in zip(*np.nonzero(inside & (ratio < 0.95))):
            outer, inner = good[o], good[i]
            if off[o, i] < 0.06 and ratio[o, i] > 0.5:
                nest[inner] = min(nest.get(inner, 0), outer.looks - inner.looks - 2)
            elif ratio[o, i] < 0.75 and inner.looks > 1:
                nest[outer] = min(nest.get(outer, 0), inner.looks - outer.looks - 2)
        for a, b in zip(self.pool[::2], self.pool[1::2]):
            a.nesting = b.nesting = nest.get(a, 0)

    def _measure(self):
        if self.plane:
            for c, m in zip(self.pool, self.plane.misfits(_outlines(self.pool))[:, 0].tolist()):
                c.misfit = m

    def _clash(self, a, b) -> bool:
        key = (a, b)
        if key not in self._overlaps:
            self._overlaps[key] = shared_area(a.outline, b.outline) > _OVERLAP * min(a.area, b.area)
        return self._overlaps[key]

    def _best(self, candidates):
        chosen = []
        for c in sorted(candidates, key=lambda c: -c.merit):
            if not any(self._clash(c, o) for o in chosen):
                chosen.append(c)
        return chosen

    def _ask(self, candidates):
        candidates = [c for c in candidates if c.reading is None]
        if candidates:
            for c, r in zip(candidates, self._read([c.outline for c in candidates]), strict=True):
                c.reading = r

    def _known(self):
        return self._best([c for c in self.pool if c.reading and c.merit > 3])

    def _settle(self):
        self._ask(self._best([c for c in self.pool if c.merit > 0]))
        self._fit()
        for _ in range(2):
            done = [c for c in self._known() if c.sure and c.prior > 0]
            rest = [
                c for c in self.pool if c.reading is None and c.prior > -5 and not any(self._clash(c, o) for o in done)
            ]
            if not rest:
                break
            self._ask(self._best(rest)[:8])
        self._fit()
        return self._known()

    def _fit(self):
        known = self._known()
        sure = [c for c in known if c.sure_face]
        known = sure if len(sure) >= 2 or (sure and len(known) <= 3) else known
        if not known:
            return
        quads = _outlines(known)
        sizes = widths(quads)
        middle = np.sort(sizes)[len(sizes) // 2]
        quads = quads[np.abs(np.log(sizes / middle)) < 0.45]
        self.plane = Plane(quads)
        misfits = self.plane.misfits(quads)[:, 0]
        fitting = misfits <= max(0.1, np.median(misfits))
        if not fitting.all():
            self.plane = Plane(quads[fitting])
        self._measure()


def _outlines(candidates: Sequence[Candidate]) -> Quads:
    return np.array([c.outline for c in candidates], np.float32).reshape(-1, 4, 2)
