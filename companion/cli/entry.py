"""Where the program starts and ends: every refusal becomes one message and an exit status."""

import errno
import io
import os
import sys
from typing import NoReturn

from companion.game import Refusal
from companion.native import prompt_exit
from companion.store import Store
from companion.tui import open_board

_CUT_SHORT = 1
"""What Typer gives when a pipe closes before the command has a status of its own."""
_FAULT = 70
_INTERRUPTED = 130


def main() -> NoReturn:
    """Run the command in sys.argv, and exit with its status."""
    _open_standard_streams()
    with prompt_exit():
        status = _run()
        for notice in Store().notices():
            _tell(notice)
        sys.exit(status)


def _open_standard_streams() -> None:
    # A closed one is replaced, in this order, or the next file to be opened would get its descriptor.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _run() -> int:
    status = _CUT_SHORT
    try:
        # A bare `garbage` skips building the commands, which would delay the first paint by a third.
        if not sys.argv[1:] and "_GARBAGE_COMPLETE" not in os.environ:
            return open_board()
        status = _run_command()
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Refusal as refusal:
        return _tell(refusal)
    except OSError as error:
        closed = _is_closed_pipe(error)
        sys.stdout = io.StringIO()  # Or the interpreter fails again as it flushes.
        if closed:  # Whoever was reading has seen enough.
            return status
        # A change is saved before it is printed.
        next_step = "Check the disk. A win may be saved all the same, so look at `garbage status` before you retry."
        return _tell(Refusal(f"That could not be finished: {error.strerror or error}.", next_step))
    except Exception as error:  # noqa: BLE001
        from companion.crashes import reported

        told = reported(error)
        status = _tell(told)
        return status if told.reason else _FAULT
    return status


def _run_command() -> int:
    if sys.argv[1:2] == ["odds"]:
        from companion.cli.odds import run_if_usual

        if run_if_usual(sys.argv[2:]):
            return 0
    from companion.cli.commands import run_command

    return run_command()


def _is_closed_pipe(error: OSError) -> bool:
    # Windows gives EINVAL, as it does for a bad file name. Only the latter comes with that name.
    piped = error.errno == errno.EINVAL and error.filename is None and not sys.stdout.isatty()
    return piped or isinstance(error, BrokenPipeError)


def _tell(refusal: Refusal) -> int:
    from companion.cli.output import BAD_INPUT, print_refusal

    try:
        print_refusal(refusal)
    except OSError:
        sys.stderr = io.StringIO()
    return BAD_INPUT
