"""From a card's outline to its face. Each kind of deck has a package, and `matching` and `backs` serve them all."""

from typing import Literal

BuiltIn = Literal["standard", "regal"]

CROP = (160, 224)
"""Width and height of a taught card as it is stored, in pixels."""
