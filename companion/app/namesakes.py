"""A name is a person, so two pupils called Sam would become one unless somebody is asked."""

from contextlib import suppress
from dataclasses import dataclass

from companion.game import Refusal
from companion.game.game import Game
from companion.game.players import typed_name
from companion.game.text import join_words, text_key
from companion.store import Store, unfinished_games


@dataclass(frozen=True)
class Namesake:
    """Somebody of this name has a seat in another unfinished game."""

    name: str
    game: int
    company: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name} is also in game {self.game}, with {join_words(self.company)}, which is not finished."

    def other_name(self, typed: str) -> str:
        """For the child who is not the same."""
        if text_key(name := typed_name(typed)) == text_key(self.name):
            raise Refusal("That is still the same name.", "Add an initial or use a nickname.")
        return name


def namesake(store: Store, name: str, this_game: Game | None = None) -> Namesake | None:
    player = store.identify(name)
    for number in unfinished_games(store, player.id):
        if this_game is None or number != this_game.number:
            with suppress(Refusal):  # A damaged game must not keep anybody from a new one.
                seats = store.game(number).standings.seats
                return Namesake(player.name, number, tuple(seat.called for seat in seats if seat.id != player.id))
    return None
