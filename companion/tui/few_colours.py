"""For terminals with 256 colours, such as macOS's own."""

from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_LEVELS = (0, 95, 135, 175, 215, 255)
_FIRST_OF_CUBE, _FIRST_GREY, _GREYS = 16, 232, 24
_NEAREST_LEVEL = [min(range(len(_LEVELS)), key=lambda level: abs(_LEVELS[level] - value)) for value in range(256)]


class NearestColours(LineFilter):
    """Rich never rounds a tinted colour to a grey, so dark backgrounds would all turn black or bright teal."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _restyled(style), control) for text, style, control in segments]


@lru_cache(maxsize=4096)
def _restyled(style: Style) -> Style:
    return style + Style.from_color(_nearest(style.color), _nearest(style.bgcolor))


def _nearest(colour: RichColor | None) -> RichColor | None:
    if colour is None or colour.triplet is None:
        return colour
    wanted = colour.triplet
    red, green, blue = levels = [_NEAREST_LEVEL[value] for value in wanted]
    grey = min(max(round((sum(wanted) / 3 - 8) / 10), 0), _GREYS - 1)
    off_cube = sum((value - _LEVELS[level]) ** 2 for value, level in zip(wanted, levels, strict=True))
    off_grey = sum((value - 8 - 10 * grey) ** 2 for value in wanted)
    return RichColor.from_ansi(
        _FIRST_GREY + grey if off_grey < off_cube else _FIRST_OF_CUBE + 36 * red + 6 * green + blue
    )
