"""Users' text, made safe to show and to compare, and the few bits of English that everything shares."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\))")
# Joiners and tags hold emoji and some scripts together. Other format characters hide or reorder text.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# Letters, marks and signs that draw nothing: fillers, variation selectors and the blank Braille cell.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8\ufffc"
    "\U0001d159\U000e0000-\U000e0fff]"
)
_APOSTROPHES = str.maketrans("‘’ʼ`", "''''")


def plain_text(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    spaced = " ".join(_ESCAPE_SEQUENCE.sub("", text).split())
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or _JOINERS.match(c))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


@lru_cache(maxsize=256)
def text_key(text: str) -> str:
    """Equal for two texts that differ only in letter case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", _JOINERS.sub("", plain_text(text))).casefold()
    return unicodedata.normalize("NFKC", folded).translate(_APOSTROPHES).strip()


def visible(text: str) -> str:
    """Without the characters that nobody can see. Those that take up room become spaces."""
    spaced = re.sub("[\u200b\u2800\u3164\uffa0\ufeff]", " ", text)
    return _JOINERS.sub("", plain_text(_BLANKS.sub("", spaced)))


def ascii_digits(text: str) -> str:
    """Any script's digits as 0 to 9."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def quoted(text: str, limit: int = 40) -> str:
    """What a user typed, fit to stand in a message."""
    return f'"{shortened(plain_text(text[: 10 * limit]), limit)}"'


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"


def join_words(words: Iterable[object], last: str = "and") -> str:
    """Ada, Bo and Cy."""
    *others, final = [str(word) for word in words] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    """1 card, 2 cards."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
