"""Guided teaching: a few pictures, each of one kind of card. Nothing is saved until the end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from companion.game import Face, Refusal
from companion.game.cards import NUMBERS, ROW_LENGTH
from companion.game.text import counted, join_words
from companion.vision.faces.built_in import built_in_deck
from companion.vision.faces.taught.examples import SIZE, Examples, nearest
from companion.vision.flatten import flatten
from companion.vision.seen import Outline, Picture
from companion.vision.teaching.crops import crop_of, cut_card
from companion.vision.teaching.deck_file import BuiltIn, TaughtCard
from companion.vision.teaching.lesson import cards_in
from companion.vision.teaching.warnings import warnings_about
from companion.vision.teaching.whole_cards import rows_of


@dataclass(frozen=True)
class Step:
    name: str
    task: str
    faces: tuple[Face, ...]
    """The cards to lay out in order, or one face for any number of cards."""
    with_next: bool = False
    """Whether the next step's cards may follow in the same picture."""


_BACK = Step("Back", "Show a card face down.", (Face.BACK,))
STEPS: dict[BuiltIn, tuple[Step, ...]] = {
    "regal": (
        Step("1 to 10", "Lay out 1 to 10 as a tableau: 1 to 5 on top, 6 to 10 below. Any colours.", NUMBERS),
        Step("Wild", "Show a Wild card, or one of each if they differ.", (Face.WILD,)),
        Step("Garbage", "Show one of each Garbage picture.", (Face.GARBAGE,)),
        _BACK,
    ),
    "standard": (
        Step("Ace to 10", "Lay out ace to king in rows of five, or just ace to 10. Any suits.", NUMBERS, True),
        Step("J Q K", "Lay out a jack, a queen and a king in a row.", (Face.JACK, Face.QUEEN, Face.KING)),
        Step("Joker", "Show the jokers, if you play with them.", (Face.JOKER,)),
        _BACK,
    ),
}


@dataclass(frozen=True, eq=False)
class Look:
    """What a step would learn from one picture."""

    picture: Picture
    outlines: Sequence[Outline] = ()
    faces: Sequence[Face] = ()
    """One for each outline, unless there is trouble."""
    trouble: Refusal | None = None


@dataclass(frozen=True, eq=False)
class Course:
    """How far the teaching has come. It never changes, so a thread can look at a picture while keys are pressed."""

    kind: BuiltIn
    position: int = 0
    cards: tuple[TaughtCard, ...] = ()
    warnings: tuple[str, ...] = ()
    turns: int = 0
    """How often the user has asked for another order of the cards in view."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return STEPS[self.kind]

    @property
    def step(self) -> Step | None:
        return self.steps[self.position] if self.position < len(self.steps) else None

    @cached_property
    def crops(self) -> list[Picture]:
        return [crop_of(card) for card in self.cards]

    def skip(self) -> "Course":
        return replace(self, position=self.position + 1, turns=0)

    def take(self, picture: Picture) -> "Course":
        """The course after learning this step's cards from the picture."""
        look = self.look(picture)
        if look.trouble:
            raise look.trouble
        named = zip(look.outlines, look.faces, strict=True)
        cards = (*self.cards, *(cut_card(picture, outline, face, f"The {face.noun}") for outline, face in named))
        warnings = warnings_about([card.face for card in cards], [crop_of(card) for card in cards], self.kind)
        after = self.skip()
        if after.step and self.steps[self.position].with_next and look.faces[-1] in after.step.faces:
            after = after.skip()
        return replace(after, cards=cards, warnings=warnings)

    def look(self, picture: Picture) -> Look:
        step = self.steps[self.position]
        both = step.faces + self.steps[self.position + 1].faces if step.with_next else step.faces
        try:
            outlines = [outline for outline in cards_in(picture, "the picture") if self._is_new(picture, outline)]
        except Refusal as trouble:
            return Look(picture, trouble=trouble)
        if not outlines:
            return Look(picture, trouble=Refusal("I see no new card.", "Those that I know may stay where they are."))
        faces = both if len(outlines) > len(step.faces) else step.faces
        if len(faces) == 1:
            return Look(picture, outlines, faces * len(outlines))
        if len(outlines) == len(faces):
            return Look(picture, self._in_order(picture, outlines, faces), faces)
        wanted = join_words(dict.fromkeys((len(step.faces), len(both))), "or")
        advice = (
            "Move the others out of view." if len(outlines) > len(faces) else "Lay them all in view, a finger apart."
        )
        return Look(picture, outlines, (), Refusal(f"I see {counted(len(outlines), 'card')}, not {wanted}.", advice))

    def _is_new(self, picture: Picture, outline: Outline) -> bool:
        """The cards of earlier steps are often still on the table."""
        if not self.cards:
            return True
        differences = self._examples.differences(flatten(picture, outline, SIZE))
        match = nearest(differences, np.array([card.face for card in self.cards]))
        return not (match.same or match.far_ahead)

    @cached_property
    def _examples(self) -> Examples:
        return Examples(self.crops)

    def _in_order(self, picture: Picture, outlines: list[Outline], faces: Sequence[Face]) -> list[Outline]:
        """The camera may stand on any side of the table, or mirror it. Print that can be read says which."""
        layouts = [rows_of(outlines, turns) for turns in (0, 2, 1, 3)]
        fewest = max(min(map(len, layouts)), len(faces) // ROW_LENGTH)
        rows = [layout for layout in layouts if len(layout) <= fewest]
        orders = list(
            dict.fromkeys(tuple(c for row in layout for c in row[::way]) for way in (1, -1) for layout in rows)
        )
        seen = [reading.face if reading.sure else None for reading in built_in_deck(self.kind).read(picture, outlines)]
        orders.sort(key=lambda order: -sum(seen[card] is face for card, face in zip(order, faces, strict=True)))
        return [outlines[card] for card in orders[self.turns % len(orders)]]
