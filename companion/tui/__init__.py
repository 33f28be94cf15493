"""The Textual front end."""

import gc
import os
import sys

from companion.game import Refusal
from companion.native import native_warnings_hidden

_THREAD_TURN_SECONDS = 0.001
"""A key passes between threads several times, and by default waits 5 ms each time while cards are being read."""
_FRAMES_A_SECOND = 240
"""Textual draws a change only at its next frame, which by default is up to 17 ms away."""


def open_board(camera: str | None = None, game: int | None = None) -> int:
    """Run the app in this terminal, and return its exit status."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refusal("The board needs a terminal.", "Run it in one, or see `garbage --help` for the commands.")
    os.environ.setdefault("TEXTUAL_FPS", str(_FRAMES_A_SECOND))
    gc.disable()  # Loading makes much and drops nothing, so collecting meanwhile only delays the first paint.
    try:
        from companion.store import Store
        from companion.tui.app import GarbageApp
    finally:
        gc.freeze()
        gc.enable()

    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    with native_warnings_hidden():
        if camera is not None:
            from companion.camera import parse_source

            parse_source(camera)  # A mistyped one is refused now, and not when a child is waiting.
        store = Store()
        store.database.backs_up_later = True
        app = GarbageApp(store, camera, game)
        app.run()
    if app.fault:
        raise RuntimeError("a screen failed") from app.fault
    store.database.back_up(only_if_due=True)
    return app.return_code or 0
