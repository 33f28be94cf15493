"""A game that is being set up. It starts from the last game's rules and deck."""

from collections.abc import Iterable

from companion.app.table import Table
from companion.game import Preset, Rules
from companion.game.game import Game
from companion.game.players import typed_name
from companion.game.roster import name_taken, too_many_players
from companion.game.rules import MAX_PLAYERS
from companion.game.text import text_key

_KNOWN_OFFERED = 40


class NewGame:
    def __init__(self, table: Table) -> None:
        self.names: list[str] = []
        self.starts: dict[str, int] = {}
        """By name, those who have a start of their own."""
        self.known: list[str] = []
        """Everybody who has played before, once `recall_players` has run."""
        self.preset = Preset.STANDARD
        self._table = table
        self._drafts = {preset: Rules.of(preset) for preset in Preset}
        if table.standings:
            self.rules = table.standings.next_rules

    @property
    def rules(self) -> Rules:
        """Each preset keeps its house rules while another is looked at."""
        return self._drafts[self.preset]

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.preset = rules.preset
        self._drafts[rules.preset] = rules

    def recall_players(self) -> None:
        self.known = list(dict.fromkeys(player.name for player in self._table.store.known_players()))

    @property
    def offered(self) -> list[str]:
        seated = {text_key(name) for name in self.names}
        return [name for name in self.known[:_KNOWN_OFFERED] if text_key(name) not in seated]

    def seat(self, typed: Iterable[str]) -> None:
        """All of them, or none."""
        names = list(self.names)
        for name in map(typed_name, typed):
            if text_key(name) in map(text_key, names):
                raise name_taken(name)
            if len(names) == MAX_PLAYERS:
                raise too_many_players(Rules())
            names.append(name)
        self.names = names

    def unseat(self, name: str) -> None:
        self.names = [seated for seated in self.names if seated != name]
        self.starts.pop(name, None)

    def start(self) -> Game:
        last = self._table.standings
        deck = last.deck_for(self.rules) if last else None
        game = self._table.store.start_game(self.names, self.rules, self.starts, deck)
        self._table.show(game)
        return game
