"""The real board and real pages, on loopback, on Linux: python -m benchmarks.phones."""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import Browser, Page

from benchmarks.board import GARBAGE, cpu_seconds
from benchmarks.browser import PHONE, chromium
from benchmarks.pseudo_terminal import Terminal
from companion.game import Rules
from companion.store import Store
from sample_photos.layouts import tableau
from sample_photos.scenes import Shot, photograph

_PARTS = ("taps", "crowd", "photos", "idle")
_OTHERS = 30
_TAPS = 40
_PHOTOS = 8
_IDLE_S = 30
_BETWEEN_TAPS_S = 1.5
_AIMING_S = 3
# The page notes when it was tapped or given a photo, and when each deal and verdict was put on it.
_STOPWATCH = """
window.at = {};
for (const kind of ["click", "change"]) addEventListener(kind, () => { at.asked = Date.now(); }, true);
new MutationObserver(() => {
    for (const [name, selector] of [["deal", "h1"], ["verdict", ".mark.good"]]) {
        const shown = document.querySelector(selector)?.textContent;
        if (shown !== at[selector]) Object.assign(at, { [selector]: shown, [name]: Date.now() });
    }
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


def _open(browser: Browser, url: str) -> Page:
    # Confetti on 30 pages would be drawn by this one machine, and not by 30 phones.
    page = browser.new_page(**PHONE, reduced_motion="reduce")
    page.add_init_script(_STOPWATCH)
    page.goto(url)
    page.get_by_role("button", name="Ada won").wait_for()
    return page


@contextmanager
def _listeners(url: str, count: int) -> Iterator[list[float]]:
    """Clients that ask for news as a page does, and draw nothing. Gives the time of each one's latest news."""
    address, heard, done = urlsplit(url), [0.0] * count, False

    def listen(index: int) -> None:
        headers, version = {"Authorization": f"Bearer {address.fragment}", "X-Page": str(index)}, ""
        with closing(HTTPConnection(address.netloc)) as connection, suppress(OSError, HTTPException):
            while not done:
                connection.request("GET", f"/api/state?after={version}", headers=headers)
                if news := connection.getresponse().read():
                    heard[index], version = time.time(), json.loads(news)["version"]

    with ThreadPoolExecutor(max(count, 1)) as threads:
        threads.map(listen, range(count))
        try:
            yield heard
        finally:
            done = True


def _spread(seconds: list[float]) -> str:
    return f"median {median(seconds) * 1000:.0f} ms, 95th percentile {quantiles(seconds, n=20)[-1] * 1000:.0f} ms"


def _taps(board: Terminal, page: Page, pages: list[Page], heard: list[float]) -> str:
    to_board, to_all = [], []

    def drawn(text: str) -> float:
        board.expect(text)
        return time.time()

    with ThreadPoolExecutor(1) as watcher:
        for label, news, deal in [("Ada won", "Ada leads", "Deal 2"), ("Undo", "level", "Deal 1")] * (_TAPS // 2):
            board.press("")
            on_board = watcher.submit(drawn, news)
            page.get_by_role("button", name=label).tap()
            time.sleep(_BETWEEN_TAPS_S)
            shown = [one.wait_for_function("deal => at.h1 === deal && at.deal", arg=deal) for one in (page, *pages)]
            tapped = page.evaluate("at.asked") / 1000
            to_board.append(on_board.result() - tapped)
            to_all.append(max(*heard, 0, *(at.json_value() / 1000 for at in shown)) - tapped)
    return f"on the board {_spread(to_board)}; on the last page {_spread(to_all)}"


def _photos(page: Page, folder: Path) -> str:
    scene = photograph(tableau("A 2 3 4 5 6 7 8 9 10"), shot=Shot(frame=(2016, 1512)))
    picture = Image.fromarray(scene.picture[..., ::-1]).resize((4032, 3024))
    grain = Image.effect_noise(picture.size, 60).convert("RGB")  # Or the file would be far smaller than a real one.
    Image.blend(picture, grain, 0.06).save(file := folder / "photo.jpg", quality=92)
    page.get_by_role("button", name="Check").tap()
    page.get_by_role("button", name="Ada").tap()
    took = []
    for _ in range(_PHOTOS):
        time.sleep(_AIMING_S)
        page.locator("input[type=file]").set_input_files(file)
        took.append(page.wait_for_function("() => at['.mark.good'] && at.verdict - at.asked").json_value() / 1000)
        page.get_by_role("button", name="Close the check").tap()
    size = f"{file.stat().st_size / 1e6:.1f} MB"
    return f"({size}) the first {took[0]:.2f} s, median {median(took):.2f} s, at most {max(took):.2f} s"


def _idle(environment: dict[str, str]) -> None:
    with subprocess.Popen(
        (*GARBAGE, "serve", "--port", "0", "--json"), stdout=subprocess.PIPE, env=environment
    ) as serve:
        try:
            assert serve.stdout
            url = json.loads(serve.stdout.readline())["url"]
            for count in (0, 1, _OTHERS):
                with _listeners(url, count):
                    time.sleep(2)
                    before = cpu_seconds(serve.pid)
                    time.sleep(_IDLE_S)
                    print(f"idle server, {count} pages: {(cpu_seconds(serve.pid) - before) / _IDLE_S:.2%} of a core")
        finally:
            serve.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=_PARTS, nargs="+", default=_PARTS)
    parts = parser.parse_args().only
    with tempfile.TemporaryDirectory() as folder:
        Store(Path(folder)).start_game(["Ada", "Bo", "Cy", "Di"], Rules())
        environment = {**os.environ, "GARBAGE_HOME": folder, "GARBAGE_HOST": "127.0.0.1"}
        with Terminal(GARBAGE, environment=environment) as board, chromium() as browser:
            board.expect("round 1")
            print(f"from the key to the code: {board.press('j', '/#'):.2f} s")
            board.expect("Turn off")
            time.sleep(1)
            url = re.findall(r"http://[\d.:]+/#[\w-]{22}", board.output.decode(errors="replace"))[-1]
            board.press("\r", "round 1")
            page = _open(browser, url)
            sizes = page.evaluate("performance.getEntries().map(e => [e.decodedBodySize, e.encodedBodySize])")
            whole, packed = (sum(size or 0 for size in column) / 1000 for column in zip(*sizes, strict=True))
            print(f"the page: {whole:.0f} KB, {packed:.0f} KB as sent")
            if "taps" in parts:
                with _listeners(url, _OTHERS) as heard:
                    print(f"a tap, with {_OTHERS} other pages that do not draw: {_taps(board, page, [], heard)}")
            if "crowd" in parts:
                pages = [_open(browser, url) for _ in range(_OTHERS)]
                print(f"a tap, with {_OTHERS} other pages in this browser: {_taps(board, page, pages, [])}")
                for other in pages:
                    other.close()
            if "photos" in parts:
                print(f"a 12-megapixel photo, from choosing it to its marks: {_photos(page, Path(folder))}")
        if "idle" in parts:
            _idle(environment)


if __name__ == "__main__":
    main()
