"""Draws the README's animation: python -m scripts.animation.

The real app watches a drawn table through a stream on loopback. Nothing on the board is staged.
"""

import asyncio
import base64
import tempfile
from pathlib import Path

import cv2
from textual.pilot import Pilot

from benchmarks.webcam import Webcam
from companion.game import Rules
from companion.game.events import SizeSet
from companion.store import Store
from companion.tui.app import GarbageApp
from sample_photos.films import Hand, Stage
from sample_photos.scenes import Shot
from scripts.screenshots import CELL_HEIGHT, CELL_WIDTH, screen_svg

_FILE = Path(__file__).resolve().parent.parent / "docs" / "watching.svg"
_COLUMNS, _LINES = 84, 24
_SIDE = _LINES * CELL_HEIGHT
_SIZES = (5, 4)
# Whose move it is, their tableau after it, what the board then shows, and for how many seconds.
_MOVES = (
    (0, "A ? 3 ? ?", "3 to go", 1.0),
    (1, "? 2 3 ?", "2 to go", 1.0),
    (0, "A 2 3 ? 5", "1 to go", 1.0),
    (1, "? 2 3 7", "that 7 is in slot 4", 2.2),
    (0, "A 2 3 4 5", "cards next", 1.6),
)
_HAND_SECONDS = 0.45

_Frame = tuple[str, str, float]
"""The table as a JPEG in base 64, the board as SVG, and the seconds for which they show."""


async def _board_showing(pilot: Pilot[None], text: str) -> str:
    for _ in range(1200):
        await pilot.pause(0.05)
        lines = pilot.app.screen._compositor.render_strips()
        if any(text in line.text for line in lines):
            return screen_svg(lines, _COLUMNS)
    raise TimeoutError(f"The board never showed {text!r}.")


def _jpeg(stage: Stage) -> str:
    small = cv2.resize(stage.picture(), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    return base64.b64encode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 72])[1].tobytes()).decode()


async def _play(store: Store) -> list[_Frame]:
    stage = Stage(_SIZES, table="walnut", shot=Shot((1000, 1000), 25, fill=0.9, distance=850))
    stage.discard("Q")
    with Webcam(stage.picture(), rate=10) as webcam:
        async with GarbageApp(store, camera_source=webcam.url).run_test(size=(_COLUMNS, _LINES)) as pilot:
            await pilot.press("c")
            await _board_showing(pilot, "Are the names right?")
            await pilot.press("enter")
            frames = [(_jpeg(stage), await _board_showing(pilot, "5 to go"), 1.2)]
            for place, cards, text, seconds in _MOVES:
                stage.hands = [Hand(place, stage.spot(place, 3))]
                frames.append((_jpeg(stage), frames[-1][1], _HAND_SECONDS))
                stage.hands = []
                stage.lay(place, cards)
                webcam.show(stage.picture())
                frames.append((_jpeg(stage), await _board_showing(pilot, text), seconds))
            await pilot.pause(1.5)
            frames.append((frames[-1][0], await _board_showing(pilot, "Waiting for the next deal"), 2.2))
    return frames


def _animated(frames: list[_Frame]) -> str:
    """Each picture is held once, and shown for its own share of the loop. The last shows where nothing may move."""
    whole = sum(seconds for _, _, seconds in frames)
    spans: dict[str, list[float]] = {}
    start = 0.0
    for table, board, seconds in frames:
        picture = f'<image width="{_SIDE}" height="{_SIDE}" href="data:image/jpeg;base64,{table}"/>'
        screen = board.replace("<svg ", f'<svg x="{_SIDE}" width="{_COLUMNS * CELL_WIDTH}" height="{_SIDE}" ', 1)
        for part in (picture, screen):
            spans.setdefault(part, [start, start])[1] = start + seconds
        start += seconds
    style = "".join(
        f"@keyframes f{i}{{0%{{opacity:0}}{since / whole:.1%}{{opacity:1}}{until / whole:.1%}{{opacity:0}}}}"
        f".f{i}{{opacity:{int(until == start)};animation:f{i} {whole:.2f}s step-end infinite}}"
        for i, (since, until) in enumerate(spans.values())
    )
    parts = "\n".join(f'<g class="f{i}">{part}</g>' for i, part in enumerate(spans))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE + _COLUMNS * CELL_WIDTH} {_SIDE}">\n'
        f"<style>{style}@media (prefers-reduced-motion){{g{{animation:none!important}}}}</style>\n{parts}\n</svg>\n"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        game = store.start_game(["Mia", "Leo"], Rules())
        store.record(game, *(SizeSet(seat.id, size) for seat, size in zip(game.standings.seats, _SIZES, strict=True)))
        _FILE.write_text(_animated(asyncio.run(_play(store))), encoding="utf-8")


if __name__ == "__main__":
    main()
