"""Draws the README's pictures from the running app: python -m scripts.screenshots."""

import asyncio
import tempfile
from datetime import timedelta
from html import escape
from itertools import count, groupby
from pathlib import Path
from unittest.mock import patch

from rich.cells import cell_len
from rich.style import Style
from textual.strip import Strip

from companion.game import Rules
from companion.game.clock import now
from companion.game.events import DealWon
from companion.store import Store
from companion.tui.app import GarbageApp

_ROOT = Path(__file__).resolve().parent.parent
CELL_WIDTH, CELL_HEIGHT = 9, 18
# The top and the height of each block. A viewer's font would leave seams between them.
_BLOCKS = {"█": (0, 18), "▀": (0, 9), "▄": (9, 9), "▆": (4, 14), "■": (5, 9)}
_SHOTS = {"board": ((100, 30), ""), "check": ((100, 30), "v1")}
_SETTLE_S = 4


def screen_svg(lines: list[Strip], columns: int) -> str:
    backs, fronts = [], []
    for row, line in enumerate(lines):
        x, y = 0, row * CELL_HEIGHT
        for text, given, _ in line.simplify():
            style = given or Style()
            ink, paper = (colour.get_truecolor().hex if colour else "#000" for colour in (style.color, style.bgcolor))
            if style.reverse:
                ink, paper = paper, ink
            backs.append(f'<path d="M{x} {y}h{cell_len(text) * CELL_WIDTH}v{CELL_HEIGHT}H{x}" fill="{paper}"/>')
            for kind, signs in groupby(text, lambda sign: sign if sign in _BLOCKS or sign.isspace() else "text"):
                run = "".join(signs)
                if kind in _BLOCKS:
                    top, height = _BLOCKS[kind]
                    backs.append(f'<path d="M{x} {y + top}h{cell_len(run) * CELL_WIDTH}v{height}H{x}" fill="{ink}"/>')
                elif kind == "text":
                    bold = ' font-weight="bold"' if style.bold else ""
                    place = f'x="{x}" y="{y + 14}" textLength="{cell_len(run) * CELL_WIDTH}"'
                    fronts.append(f'<text {place} fill="{ink}"{bold}>{escape(run)}</text>')
                x += cell_len(run) * CELL_WIDTH
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {columns * CELL_WIDTH} {len(lines) * CELL_HEIGHT}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">\n'
        f'<g shape-rendering="crispEdges">{"".join(backs)}</g>\n{"".join(fronts)}\n</svg>\n'
    )


def _evening(store: Store) -> None:
    began = now() - timedelta(minutes=31)
    with patch("companion.store.store.now", side_effect=(began + timedelta(minutes=3 * n) for n in count())):
        game = store.start_game(["Mia", "Leo", "Nana"], Rules())
        store.record(game, *(DealWon((game.standings.seats[int(seat)].id,)) for seat in "1221121121"))


async def _take(store: Store, size: tuple[int, int], keys: str) -> str:
    app = GarbageApp(store, camera_source=str(_ROOT / "sample_photos" / "swapped.jpg"))
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        await pilot.pause(_SETTLE_S)
        return screen_svg(app.screen._compositor.render_strips(), size[0])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        _evening(store)
        for name, (size, keys) in _SHOTS.items():
            (_ROOT / "docs" / f"{name}.svg").write_text(asyncio.run(_take(store, size, keys)), encoding="utf-8")


if __name__ == "__main__":
    main()
