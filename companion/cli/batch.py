"""Going through several photos: each gets its result, whatever is wrong with the others."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from companion.cli.output import BAD_INPUT, EXIT_STATUS, print_json, print_refusal
from companion.game import Refusal, Verdict

if TYPE_CHECKING:
    from companion.vision.seen import Picture

_Result = TypeVar("_Result")

_WORST_FIRST = (BAD_INPUT, *(EXIT_STATUS[v] for v in (Verdict.INCOMPLETE, Verdict.UNSURE, Verdict.COMPLETE)))
_LONG_BATCH = 4
_BAR_WIDTH = 24


def each_photo(
    photos: Sequence[str],
    look: Callable[["Picture"], _Result],
    report: Callable[[int, str, "Picture", _Result], int],
    as_json: bool,
) -> int:
    """Load, look at and report each photo. `report` gives its exit status, and the worst of those is returned."""
    from companion.vision import load_picture

    statuses = []
    for index, photo in enumerate(photos):
        try:
            with _progress(index, len(photos)):
                picture = load_picture(photo)
                result = look(picture)
            statuses.append(report(index, photo, picture, result))
        except Refusal as refusal:
            if as_json:
                print_json({"photo": photo, "error": str(refusal)})
            sys.stdout.flush()
            print_refusal(refusal)
            statuses.append(BAD_INPUT)
    return min(statuses, key=_WORST_FIRST.index)


@contextmanager
def _progress(done: int, total: int) -> Iterator[None]:
    """A bar that is wiped before each result, so that results can share its terminal."""
    if total < _LONG_BATCH or not sys.stderr.isatty():
        yield
        return
    bar = f"{'█' * (_BAR_WIDTH * done // total):░<{_BAR_WIDTH}} photo {done + 1} of {total}"
    print(bar, end="", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        print(f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)
