"""The rules, size and deck that hold for a question which comes with no board."""

from collections.abc import Callable, Sequence
from functools import cached_property

from companion.game import Refusal, Rules, with_switches
from companion.game.game import Game
from companion.game.refusal import Why
from companion.game.standings import Standings, built_in_deck
from companion.game.switches import parse_switches
from companion.game.text import counted, join_words
from companion.game.verdict import require_size
from companion.store import Store


class Terms:
    """A preset, else the game under way, else the standard rules; then switches on top.

    A game that is asked for by number counts even when it is over. The store is read only for what is not given.
    """

    def __init__(
        self, store: Store, number: int | None = None, preset: str | None = None, settings: Sequence[str] = ()
    ) -> None:
        self.store = store
        self._number, self._preset, self._settings = number, preset, settings

    @cached_property
    def _game(self) -> Game | None:
        return self.store.open_game() if self._number is None else self.store.game(self._number)

    @property
    def _standings(self) -> Standings | None:
        return self._game.standings if self._game and self._number is not None else self.under_way

    @property
    def under_way(self) -> Standings | None:
        return self._game.standings if self._game and not self._game.standings.over else None

    @cached_property
    def rules(self) -> Rules:
        if self._preset is not None:
            return self._switched(Rules.of(self._preset))
        return self._switched(self._standings.rules if self._standings else Rules())

    def _switched(self, rules: Rules) -> Rules:
        return with_switches(rules, parse_switches(self._settings))

    def size(self, size: int | None, player: str | None) -> int | None:
        """None means the size that is seen."""
        if size is not None:
            require_size(size)
            if player is None:
                return size
        standings = self._standings
        if player is not None:
            if standings is None:
                problem = "No game is open, so there is no player to take the size from."
                raise Refusal(problem, "Give the size instead.", reason=Why.NOBODY_TO_CHECK)
            seat = standings.named(player)
            if size not in (None, seat.size):
                problem = f"{seat.name} has {counted(seat.size, 'card')}, not {size}."
                raise Refusal(problem, "Give the player or the size, and not both.", reason=Why.WRONG_SIZE)
            return seat.size
        if standings and standings.common_size is None:
            sizes = join_words(f"{seat.name} has {seat.size}" for seat in standings.playing)
            raise Refusal(f"Whose tableau is it? {sizes}.", "Name the player or the size.", reason=Why.WHOSE_TABLEAU)
        return standings.common_size if standings else None

    @property
    def deck(self) -> str:
        """The game's, unless the rules ask for the other kind of cards."""
        standings = self._standings
        return (standings and standings.deck_for(self.rules)) or built_in_deck(self.rules)

    def finished_game_differs(self, outcome: Callable[[Rules], object], *, by_deck: bool = False) -> Game | None:
        """The game just finished, if it was passed over for the standard rules and would give another outcome."""
        if self._preset is not None or self._standings or self._game is None:
            return None
        standings = self._game.standings
        try:
            rules = self._switched(standings.rules)
        except Refusal:
            return None
        if (by_deck and standings.deck_name != self.deck) or (
            rules != self.rules and outcome(rules) != outcome(self.rules)
        ):
            return self._game
        return None
