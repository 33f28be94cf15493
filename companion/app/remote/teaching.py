"""Teaching the game's deck from a phone's photos. Each is shown with its labels before it is learned."""

import time
from dataclasses import replace
from itertools import zip_longest
from uuid import uuid4

from companion.app.decks import free_deck_name, use_deck
from companion.app.table import Table
from companion.app.views import View, fractions
from companion.camera import uploaded_picture
from companion.game import Refusal
from companion.game.standings import built_in_deck
from companion.vision.teaching.course import Course, Look
from companion.vision.teaching.lesson import learn
from companion.vision.teaching.shelf import built_in, load_deck


class Teaching:
    """It adds to the deck that the game reads, if that is a taught one, and otherwise makes a new one."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.touched = time.monotonic()
        self.photo: bytes | None = None
        self.id = ""
        """The photo's."""
        game, folder = table.require_game(), table.store.decks_folder
        in_use = game.standings.deck_name
        taught = None if built_in(in_use) else load_deck(in_use, folder)
        kind = taught.extends if taught else built_in(in_use) or built_in(built_in_deck(table.rules))
        self._game, self._name = game.id, taught.name if taught else free_deck_name(folder)
        self._history = [Course(kind or "standard")]
        self._look: Look | None = None

    def see(self, photo: bytes) -> str:
        self._look = self._under_way().look(uploaded_picture(photo))
        self.photo, self.id = photo, uuid4().hex
        return self.id

    def reorder(self) -> None:
        course = self._under_way()
        self._history[-1] = course = replace(course, turns=course.turns + 1)
        self._look = course.look(self._shown().picture)

    def keep(self) -> None:
        self._go_on([*self._history, self._under_way().take(self._shown().picture)])

    def skip(self) -> None:
        self._go_on([*self._history, self._under_way().skip()])

    def step_back(self) -> None:
        self._go_on(self._history[:-1] or self._history)

    def save(self) -> str:
        """Returns what to tell."""
        course = self._history[-1]
        if not course.cards:
            raise Refusal("No card has been shown yet.", "Take a photo first.")
        lesson = learn(self._name, self.table.store.decks_folder, course.cards, extends=course.kind)
        if self.table.require_game().id == self._game:
            use_deck(self.table, lesson.deck)
        return " ".join((lesson.summary, *lesson.warnings))

    def view(self) -> View:
        course, look = self._history[-1], self._look
        known = {card.face for card in course.cards}
        shown = look and {
            "id": self.id,
            "trouble": look.trouble and str(look.trouble),
            "marks": [
                {"corners": fractions(outline, look.picture), "face": face}
                for outline, face in zip_longest(look.outlines, look.faces)
            ],
        }
        return {
            "deck": self._name,
            "steps": [{"name": step.name, "done": known.issuperset(step.faces)} for step in course.steps],
            "position": course.position,
            "task": course.step and course.step.task,
            "faces": course.step.faces if course.step else (),
            "cards": len(course.cards),
            "warnings": course.warnings,
            "photo": shown,
        }

    def _under_way(self) -> Course:
        if self._history[-1].step is None:
            raise Refusal("Every step is done.", "Save the deck, or go back a step.")
        return self._history[-1]

    def _shown(self) -> Look:
        if self._look is None:
            raise Refusal("There is no photo for this step.", "Take one first.")
        return self._look

    def _go_on(self, history: list[Course]) -> None:
        self._history, self._look, self.photo = history, None, None
