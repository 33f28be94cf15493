"""Where the program starts and ends: every refusal becomes one message and an exit status."""

import io
import os
import sys
from typing import NoReturn

from companion.game import Refusal
from companion.native import prompt_exit
from companion.tui import open_board

_INTERRUPTED = 130


def main() -> NoReturn:
    """Run the command in sys.argv, and exit with its status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with prompt_exit():
        sys.exit(_run())


def _run() -> int:
    try:
        # A bare `garbage` skips building the commands, which would delay the first paint by a third.
        if not sys.argv[1:] and "_GARBAGE_COMPLETE" not in os.environ:
            return open_board()
        from companion.cli.commands import run_command

        status = run_command()
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Refusal as refusal:
        return _refuse(refusal)
    except OSError as error:
        sys.stdout = io.StringIO()  # Or the interpreter fails again as it flushes.
        if isinstance(error, BrokenPipeError):  # Whoever was reading has seen enough.
            return 0
        return _refuse(Refusal(f"That could not be finished: {error.strerror or error}.", "Check the disk and retry."))
    return status


def _refuse(refusal: Refusal) -> int:
    from companion.cli.output import BAD_INPUT, print_refusal

    print_refusal(refusal)
    return BAD_INPUT
