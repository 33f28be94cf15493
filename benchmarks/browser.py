"""An installed Chromium, Chrome or Edge, which can reach loopback and nothing else."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

INSECURE_NAME = "table.test"
"""It leads to loopback. Unlike 127.0.0.1, a browser treats it as a phone treats the laptop: as no secure context."""
PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 640},
    "is_mobile": True,
    "has_touch": True,
    "user_agent": "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36",
}

_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, (os.environ.get("GARBAGE_BROWSER", ""), *_PROGRAMS))), None)


@contextmanager
def chromium(camera: Path | None = None) -> Iterator[Browser]:
    """`camera` is a file of JPEGs end to end, which plays as its camera."""
    flags = [
        f"--host-resolver-rules=MAP {INSECURE_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        *([f"--use-file-for-fake-video-capture={camera}"] if camera else []),
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=flags)
        try:
            yield browser
        finally:
            browser.close()
