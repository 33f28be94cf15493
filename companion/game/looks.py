"""A player's colour and animal, by which a child who cannot read finds their own place."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from companion.game.refusal import Refusal, suggest
from companion.game.text import quoted, text_key


class Colour(StrEnum):
    YELLOW = "yellow"
    BLUE = "blue"
    PINK = "pink"
    GREEN = "green"
    PURPLE = "purple"
    ORANGE = "orange"
    TEAL = "teal"
    RED = "red"

    def shade(self, *, dark: bool) -> str:
        """As #rrggbb, to be read on a dark background or a light one."""
        return _SHADES[self][not dark]


class Animal(StrEnum):
    FOX = "fox"
    RABBIT = "rabbit"
    CAT = "cat"
    FROG = "frog"
    OWL = "owl"
    FISH = "fish"
    BEAR = "bear"
    BUTTERFLY = "butterfly"
    DOG = "dog"
    TURTLE = "turtle"
    MOUSE = "mouse"
    WHALE = "whale"

    @property
    def emoji(self) -> str:
        return _EMOJI[self]


# All are among a terminal's 256 colours, so no two are ever rounded to one.
_SHADES = {
    Colour.YELLOW: ("#ffd75f", "#af8700"),
    Colour.BLUE: ("#5fafff", "#005fd7"),
    Colour.PINK: ("#ff87d7", "#d700af"),
    Colour.GREEN: ("#87d75f", "#008700"),
    Colour.PURPLE: ("#af87ff", "#5f00d7"),
    Colour.ORANGE: ("#ff8700", "#d75f00"),
    Colour.TEAL: ("#5fd7d7", "#008787"),
    Colour.RED: ("#ff5f5f", "#af0000"),
}
_EMOJI = dict(zip(Animal, "🦊🐰🐱🐸🦉🐟🐻🦋🐶🐢🐭🐳", strict=True))


@dataclass(frozen=True)
class Look:
    colour: Colour
    animal: Animal

    def __str__(self) -> str:
        return f"{self.colour} {self.animal}"


def typed_look(typed: str, look: Look) -> Look:
    """The look with the colour, the animal or both that were typed: "pink owl"."""
    parts: dict[str, Colour | Animal] = {**{c.value: c for c in Colour}, **{a.value: a for a in Animal}}
    for word in text_key(typed).replace(",", " ").split():
        if (part := parts.get(word)) is None:
            raise Refusal(f"{quoted(word)} is none of the colours and animals.", suggest(word, parts))
        look = replace(look, colour=part) if isinstance(part, Colour) else replace(look, animal=part)
    return look


def free_look(wanted: Look | None, table: Sequence[Look], elsewhere: Sequence[Look] = ()) -> Look:
    """What was wanted, as far as nobody at the table has it. The rest is what is rarest elsewhere."""
    colour, animal = (wanted.colour, wanted.animal) if wanted else (None, None)
    return Look(
        _free(Colour, colour, [look.colour for look in table], (look.colour for look in elsewhere)),
        _free(Animal, animal, [look.animal for look in table], (look.animal for look in elsewhere)),
    )


def table_looks(wanted: Sequence[Look | None], elsewhere: Sequence[Look] = ()) -> list[Look]:
    """A look for each seat, no two alike. Of two who want the same, the earlier seat has it."""
    looks: list[Look] = []
    for seat, look in enumerate(wanted):
        later = [other for other in wanted[seat + 1 :] if other]
        # What a later seat wants counts as commoner than anything else, so it is the last to be given away.
        looks.append(free_look(look, looks, [*elsewhere, *later * (len(elsewhere) + 1)]))
    return looks


def swapped(theirs: Look, old: Look, new: Look) -> Look:
    """Somebody changes from `old` to `new`. Whoever had a part of that gets the part which was given up."""
    return Look(
        old.colour if theirs.colour is new.colour else theirs.colour,
        old.animal if theirs.animal is new.animal else theirs.animal,
    )


_Part = TypeVar("_Part", Colour, Animal)


def _free(choices: Iterable[_Part], wanted: _Part | None, taken: list[_Part], elsewhere: Iterable[_Part]) -> _Part:
    if wanted and wanted not in taken:
        return wanted
    uses = Counter(elsewhere)
    return min(choices, key=lambda choice: (choice in taken, uses[choice]))
