"""Reading cards in another process. In this one, the reader would keep keys waiting for Python's lock."""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Full, Queue
from typing import IO, Any, TypeVar, cast

from companion.game import Refusal

Work = TypeVar("Work", bound=Callable[..., Any])

# multiprocessing is no use here: it fails while Textual holds stderr, and its workers outlive a killed parent.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_PIPE_BYTES = 1 << 20
_NICENESS = 5


@contextmanager
def apart(make: Callable[..., Work], *arguments: object) -> Iterator[Work]:
    """`make(*arguments)` is kept in another process, and what this gives passes each call on to it.

    All that goes either way must be picklable. A call blocks, so it belongs on a thread, and on only one.
    """
    process = _take_spare()
    try:
        process.ask(make, arguments)
        yield cast(Work, lambda *given: process.ask(None, given))
    finally:
        try:
            process.ask(object, ())  # It forgets the last picture.
            _spare.put_nowait(process)
        except (Refusal, Full):
            process.close()


def warm_up() -> None:
    """Have a process load OpenCV now, since a check is coming."""
    if _spare.empty():
        with suppress(Refusal):
            process = _Process()
            try:
                _spare.put_nowait(process)
            except Full:
                process.close()


class _Process:
    def __init__(self) -> None:
        command, pipe = [sys.executable, "-c", _START, *sys.path], subprocess.PIPE
        try:
            # A session of its own keeps ctrl+c from it. It ends when its input does.
            self._child = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                pipesize=_PIPE_BYTES,
            )
        except OSError as error:
            raise Refusal(f"The card reader could not start: {error.strerror}.", "Close some programs.") from None

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def ask(self, make: Callable[..., object] | None, arguments: tuple[object, ...]) -> Any:
        try:
            _send((make, arguments), cast(IO[bytes], self._child.stdin))
            answer = pickle.load(cast(IO[bytes], self._child.stdout))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise Refusal("The card reader has stopped.", "Start the camera again.") from None
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def close(self) -> None:
        with suppress(OSError), self._child:
            self._child.kill()


_spare: Queue[_Process] = Queue(1)
"""One process stays between checks, because starting it takes most of a second."""


def _take_spare() -> _Process:
    with suppress(Empty):
        if (process := _spare.get_nowait()).alive:
            return process
        process.close()
    return _Process()


@atexit.register
def _close_spare() -> None:
    with suppress(Empty):
        _spare.get_nowait().close()


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def serve() -> None:
    """The other process's whole life."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a library prints must not get among the answers.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    import companion.vision.live  # noqa: F401

    work: Any = None
    with suppress(EOFError, OSError):
        while True:
            make, arguments = pickle.load(sys.stdin.buffer)
            try:
                work, answer = (make(*arguments), None) if make else (work, work(*arguments))
            except Refusal as refusal:
                answer = refusal
            except Exception as error:  # noqa: BLE001
                problem = f"Reading the cards failed ({type(error).__name__}: {error})."
                answer = Refusal(problem, "Start the camera again.")
            del arguments
            _send(answer, answers)
