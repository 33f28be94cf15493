"""From a picture to a verdict: outlines, then faces, then tableaux, then live. `teaching` adds decks.

`reader` joins the first two stages, and `seen` has what the stages hand on. Each has its numbers in `tuning`.
OpenCV is loaded when one of these names is first used, so that listing the taught decks stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.camera import load_picture
    from companion.vision.decks import open_deck
    from companion.vision.reader import read_cards
    from companion.vision.seen import SeenCard, Verification
    from companion.vision.tableaux.verify import verify

__all__ = ["SeenCard", "Verification", "load_picture", "open_deck", "read_cards", "verify"]

_HOMES = {
    "SeenCard": "companion.vision.seen",
    "Verification": "companion.vision.seen",
    "load_picture": "companion.camera",
    "open_deck": "companion.vision.decks",
    "read_cards": "companion.vision.reader",
    "verify": "companion.vision.tableaux.verify",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
