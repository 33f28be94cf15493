"""How much a snapped quad looks like a card, before any deck has seen it."""

import numpy as np

from companion.vision._outlines._pyramid import Pyramid
from companion.vision._outlines._quads import Floats, Quads, widths
from companion.vision._outlines._shape import slant_costs
from companion.vision._outlines._snap import rise, strips

_BEYOND = [-0.13, -0.07, 1.07, 1.13]
_TIPS = [0.005, 0.995]
_ALONG = np.array([*_BEYOND, *_TIPS, *np.linspace(0.09, 0.91, 14)], np.float32)
_DEPTHS = np.array([-6, -4, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5, 6], np.float32)
_U, _V = (g.ravel() for g in np.meshgrid(*[np.linspace(0.1, 0.9, 9, dtype=np.float32)] * 2))
_GRID = np.stack([(1 - _U) * (1 - _V), _U * (1 - _V), _U * _V, (1 - _U) * _V])


def _soft(values, half):
    return values / (values + half)


def _apart(a, b):
    return np.maximum(rise(a, b), rise(b, a))


def features(pyramid: Pyramid, quads: Quads) -> dict[str, Floats]:
    c = strips(pyramid, quads, _ALONG, _DEPTHS)
    up = rise(c[2:5], c[5:8]).max(axis=0)
    edge = np.maximum(up, rise(c[5:8], c[2:5]).max(axis=0))
    side = edge[..., 6:]
    usual = side.mean(axis=2, keepdims=True) + 2
    c = np.ascontiguousarray(c[:, :, :, 6:])
    f = {}

    def both(name, v):
        f[name] = v.mean(axis=1)
        f[name + "_min"] = v.min(axis=1)

    both("edge", _soft(side, 10).mean(axis=2))
    both("bright", _soft(up[..., 6:], 10).mean(axis=2))
    outer = _apart(c[0], c[1])
    inner = _apart(c[7], c[8])
    both("unbroken", ((side - 3) / (3 + 2 * outer.mean(axis=2, keepdims=True))).clip(0, 1).mean(axis=2))
    both("crisp", (side / (side + 3 * inner + 3)).mean(axis=2))
    both("stops", 1 - np.minimum(edge[..., :4] / usual, 1).mean(axis=2))
    f["round"] = 1 - np.minimum(edge[..., 4:6] / usual, 1).mean(axis=(1, 2))
    margin = c[7]
    both("even", 1 - _soft(_apart(margin[:, :, 1:], margin[:, :, :-1]), 10).mean(axis=2))
    inside = pyramid.sample(quads[..., 0] @ _GRID, quads[..., 1] @ _GRID, widths(quads) / 30)
    paper = np.sort(inside, axis=1)[:, 68]
    paper_all = np.ascontiguousarray(np.broadcast_to(paper[:, None, None], margin.shape))
    both("paper", 1 - _soft(rise(margin, paper_all), 25).mean(axis=2))
    both("apart", _soft(_apart(c[1], np.maximum(margin, paper_all)), 10).mean(axis=2))
    f["darker"] = _soft(rise(np.maximum(margin, paper_all), c[1]), 10).mean(axis=(1, 2))
    grey = inside.min(axis=2).astype(np.float32).reshape(-1, 9, 9)
    detail = (grey[:, 1:, 1:] + grey[:, :-1, :-1] - grey[:, 1:, :-1] - grey[:, :-1, 1:]).reshape(len(quads), -1)
    energy = (detail**2).mean(axis=1)
    f["ink"] = _soft(np.sqrt(energy), 12)
    f["symmetry"] = (detail * detail[:, ::-1]).mean(axis=1) / (energy + 30)
    f["slant"] = np.minimum(slant_costs(quads).min(axis=1), 1)
    f["small"] = (1 - widths(quads) / 70).clip(0, 1)
    return f


def looks(pyramid: Pyramid, quads: Quads) -> Floats:
    f = features(pyramid, quads)
    common = (
        12 * (f["unbroken"] - 1)
        + 7 * (np.minimum(f["round"], 0.7) - 0.7)
        + 3 * (f["stops_min"] - 0.9)
        - 6 * f["small"]
        + 3 * (f["paper_min"] - 0.8)
    )
    bordered = (
        4.5
        + 8 * (np.minimum(f["bright_min"], 0.75) - 0.75)
        + 3.5 * (f["symmetry"].clip(-0.2, 1) - 0.8)
        + 11 * (f["even_min"] - 0.76)
        + 10 * np.minimum(f["ink"] - 0.5, 0)
    )
    plain = (
        1.5
        + 12 * (f["unbroken_min"] - 1)
        + 5 * (np.minimum(f["paper_min"], 0.8) - 0.8)
        + 8 * (np.minimum(f["apart_min"], 0.7) - 0.7)
        + 3 * (f["stops_min"] - 0.9)
    )
    return common + np.maximum(bordered, plain)
