"""The marks that indices print, and their templates."""

from functools import cache

from companion.game import Face
from companion.game.cards import NUMBERS
from companion.vision.faces.matching import TEMPLATES, TILE, Templates

FOLDER = TEMPLATES / "standard"

# English A J Q K, French 1 V D R, German B D K, Dutch B V H, and Russian Т В Д К, whose Д is called "De".
FACE_OF_MARK = {
    **dict.fromkeys("AT", Face.ONE),
    **{str(face): face for face in NUMBERS},
    **dict.fromkeys("JVB", Face.JACK),
    **dict.fromkeys(("Q", "D", "De"), Face.QUEEN),
    **dict.fromkeys("KRH", Face.KING),
    "star": Face.JOKER,
}
SUIT = "suit"
"""What else stands in a corner and is no rank."""
MARKS = (*FACE_OF_MARK, SUIT)
# Any upright streak matches these marks for an ace, so they count only on a card with a single pip.
STREAKS = ("1", "T")


@cache
def mark_templates() -> Templates:
    return Templates(FOLDER / "weights.npy", [FOLDER / f"{mark}.png" for mark in MARKS], TILE)
