"""Living with native libraries: they write past Python's streams, and cannot be interrupted. Loads no OpenCV."""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_STDERR = 2
_PATIENCE = 0.4
"""Seconds that quitting waits for the threads that are inside OpenCV."""


@contextmanager
def native_warnings_hidden() -> Iterator[None]:
    """Discard what C libraries print on descriptor 2, while Python's own stderr still reaches the terminal.

    libjpeg and FFmpeg warn there whatever the log level, scroll a TUI away, and may quote a stream's password.
    """
    stderr, original = sys.stderr, sys.__stderr__
    if original is None or original.fileno() != _STDERR:
        yield
        return
    original.flush()
    terminal = open(os.dup(_STDERR), "w", buffering=1, encoding=original.encoding, errors="backslashreplace")  # noqa: PTH123, SIM115
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), _STDERR)
    # Textual draws on sys.__stderr__.
    sys.__stderr__ = terminal  # type: ignore[misc]
    if stderr is original:
        sys.stderr = terminal
    try:
        yield
    finally:
        # A thread that is still stuck would print its time-out later, so then the descriptor stays shut.
        if NativeThread.stop_all():
            os.dup2(terminal.fileno(), _STDERR)
            sys.stderr, sys.__stderr__ = stderr, original  # type: ignore[misc]
            terminal.close()


@contextmanager
def prompt_exit() -> Iterator[None]:
    """Wrap a program's `main`, so that it ends at once and with its own status although a camera has stalled.

    Waiting for the stuck thread could take minutes, and if it woke while Python shut down it would abort the process.
    """
    status = 1
    try:
        yield
        status = 0
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
        raise
    finally:
        if not NativeThread.stop_all():
            atexit.register(_leave, status)


def _leave(status: int) -> None:
    if not NativeThread.running():
        return
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)


class NativeThread(threading.Thread):
    """A thread that spends its time inside OpenCV. Its work must return soon after `stopping` is set."""

    def __init__(self, work: Callable[[], None], name: str) -> None:
        super().__init__(target=work, name=name, daemon=True)
        self.stopping = threading.Event()
        self._given_up_at: float | None = None

    @staticmethod
    def running() -> list["NativeThread"]:
        return [thread for thread in threading.enumerate() if isinstance(thread, NativeThread)]

    def stop(self) -> None:
        """Ask the work to end, without waiting for it."""
        if self._given_up_at is None:
            self._given_up_at = time.monotonic() + _PATIENCE
        self.stopping.set()

    def wait_if_stopping(self) -> None:
        if self._given_up_at is not None and self.is_alive():
            self.join(max(self._given_up_at - time.monotonic(), 0))

    @staticmethod
    def stop_all() -> bool:
        """Stop them all, and say whether they ended in time."""
        threads = NativeThread.running()
        for thread in threads:
            thread.stop()
        for thread in threads:
            thread.wait_if_stopping()
        return not any(thread.is_alive() for thread in threads)


atexit.register(NativeThread.stop_all)
