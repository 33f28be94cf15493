"""Draws the README's picture of the phone from the real page: python -m scripts.phone_picture."""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page

from benchmarks.browser import PHONE, chromium
from companion.game import Rules
from companion.game.events import DealWon
from companion.store import Store
from companion.web import Server

_ROOT = Path(__file__).resolve().parent.parent
_SCREEN = {"width": 375, "height": 764}
_SCALE = 2
_BEZEL, _CORNER, _GAP = 20, 64, 48
_WIDTH = 1500
_SETTLE_MS = 600


def _screens(page: Page) -> list[Image.Image]:
    def tap(name: str) -> None:
        page.get_by_role("button", name=name).tap()

    def shoot(once_there: str) -> Image.Image:
        page.locator(once_there).first.wait_for()
        page.wait_for_timeout(_SETTLE_MS)
        return Image.open(io.BytesIO(page.screenshot()))

    board = shoot(".seat")
    tap("Check")
    tap("Nana")
    page.locator("input[type=file]").set_input_files(_ROOT / "sample_photos" / "swapped.jpg")
    check = shoot(".mark")
    page.emulate_media(color_scheme="light")
    tap("Referee")
    tap("Can I finish with a wild?")
    return [board, check, shoot(".ruling")]


def _side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = (side + 2 * _BEZEL for side in screens[0].size)
    row = Image.new("RGBA", ((width + _GAP) * len(screens) - _GAP, height))
    glass = Image.new("L", screens[0].size)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, *glass.size), _CORNER - _BEZEL, 255)
    for index, screen in enumerate(screens):
        left = index * (width + _GAP)
        ImageDraw.Draw(row).rounded_rectangle((left, 0, left + width - 1, height - 1), _CORNER, "#3b4548")
        row.paste(screen, (left + _BEZEL, _BEZEL), glass)
    return row.resize((_WIDTH, row.height * _WIDTH // row.width), Image.Resampling.LANCZOS)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        game = store.start_game(["Mia", "Leo", "Nana"], Rules())
        game = store.record(game, *(DealWon((game.standings.seats[int(seat)].id,)) for seat in "010010"))
        with Server(store, "127.0.0.1", 0) as server, chromium() as browser:
            page = browser.new_page(**{**PHONE, "viewport": _SCREEN}, device_scale_factor=_SCALE, color_scheme="dark")
            page.goto(server.url(game))
            _side_by_side(_screens(page)).save(_ROOT / "docs" / "phone.webp", quality=88)


if __name__ == "__main__":
    main()
