"""Choosing the templates among many tiles, and the weights under which each tile is nearest to those of its mark."""

import numpy as np
from numpy.typing import NDArray

from companion.vision.faces.matching import STEEPNESS, Floats, edge_maps, unit_rows, vote
from companion.vision.faces.numbers.blobs import Grey

Numbers = NDArray[np.intp]

_DAMPING = 1.5
_BATCH = 1024
_STEP = 0.012
# Pulls the weights back towards plain whitening, which knows nothing of these particular fonts.
_RESTRAINT = 0.004


def maps_of(tiles: Grey) -> Floats:
    return np.vstack([edge_maps(tiles[first : first + 256]) for first in range(0, len(tiles), 256)])


def whitening(maps: Floats, kinds: Numbers, many: NDArray[np.bool_], dimensions: int) -> Floats:
    """Weights that play down how the tiles of one kind vary. Tiles marked `many` are of kinds with many shapes."""
    variations = [maps[kinds == kind] - maps[kinds == kind].mean(axis=0) for kind in np.unique(kinds[~many])]
    spreads, axes = np.linalg.eigh(np.cov(np.vstack(variations).T))
    white = axes / np.sqrt(spreads + _DAMPING * spreads.mean())
    weights = white @ np.linalg.eigh(white.T @ np.cov(maps.T) @ white)[1][:, -dimensions:]
    # An eigenvector's sign is arbitrary, and builds should agree.
    weights *= np.sign(weights.sum(axis=0))
    return np.vstack([weights, -maps.mean(axis=0) @ weights]).astype(np.float32)


def refined(weights: Floats, maps: Floats, kinds: Numbers, typefaces: Numbers, steps: int) -> Floats:
    """Neighbourhood components analysis: a tile should get its votes from its own kind, in other typefaces."""
    chance = np.random.default_rng(0)
    mean, start = maps.mean(axis=0), weights[:-1] / weights[:-1].std()
    linear, drift, power = start.copy(), np.zeros_like(start), np.zeros_like(start)
    for step in range(1, steps + 1):
        batch = chance.integers(len(maps), size=2 * _BATCH)
        centred = maps[batch] - mean
        projected = centred @ linear
        lengths = np.linalg.norm(projected, axis=1, keepdims=True)
        rows = projected / lengths
        asking, voting = batch[:_BATCH, None], batch[_BATCH:]
        votes = vote(rows[:_BATCH] @ rows[_BATCH:].T) * (typefaces[asking] != typefaces[voting])
        own = votes * (kinds[asking] == kinds[voting])
        total = votes.sum(axis=1, keepdims=True)
        # The small share added to `own` keeps a tile that is illegible or misnamed from pulling hard.
        support = own.sum(axis=1, keepdims=True)
        slope = STEEPNESS * (votes * (support / total) - own) / (support + 0.01 * total)
        pull = np.vstack([slope @ rows[_BATCH:], slope.T @ rows[:_BATCH]])
        gradient = centred.T @ ((pull - rows * (pull * rows).sum(axis=1, keepdims=True)) / lengths)
        drift, power = 0.9 * drift + 0.1 * gradient, 0.99 * power + 0.01 * gradient**2
        pace = _STEP * min(1, 2 * (1 - step / steps))
        linear -= pace * (drift / np.sqrt(power / (1 - 0.99**step) + 1e-12) + _RESTRAINT * (linear - start))
    return np.vstack([linear, -mean @ linear]).astype(np.float32)


def typical(maps: Floats, weights: Floats, count: int) -> Numbers:
    """The tiles nearest to the middles of that many clusters."""
    rows = unit_rows(maps @ weights[:-1] + weights[-1])
    middles = rows[np.random.default_rng(0).choice(len(rows), count, replace=False)]
    for _ in range(6):
        sums = middles * np.float32(1e-3)
        np.add.at(sums, (rows @ middles.T).argmax(axis=1), rows)
        middles = unit_rows(sums)
    return np.unique((middles @ rows.T).argmax(axis=1))
