"""Running the app in a real terminal."""

import sys

from companion.native import native_warnings_hidden
from companion.store.store import Store
from companion.tui.app import GarbageApp

_THREAD_TURN_SECONDS = 0.001
"""A key passes between threads several times, and by default waits 5 ms each time while cards are being read."""


def run(camera_source: str | None, game_number: int | None) -> int:
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    with native_warnings_hidden():
        if camera_source is not None:
            from companion.camera import parse_source

            parse_source(camera_source)  # A mistyped one is refused now, and not when a child is waiting.
        app = GarbageApp(Store(), camera_source, game_number)
        app.run()
    app.store.database.back_up(only_if_due=True)
    return app.return_code or 0
