"""From a picture to card outlines, faces, slots and a verdict.

OpenCV is loaded when one of these names is first used, so that listing the taught decks stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.vision._decks import open_deck
    from companion.vision._picture import load_picture
    from companion.vision._reader import read_cards
    from companion.vision._seen import SeenCard, Verification
    from companion.vision._verify import verify

__all__ = ["SeenCard", "Verification", "load_picture", "open_deck", "read_cards", "verify"]

_HOMES = {
    "SeenCard": "_seen",
    "Verification": "_seen",
    "load_picture": "_picture",
    "open_deck": "_decks",
    "read_cards": "_reader",
    "verify": "_verify",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
