"""A game that is being set up. It starts from the last game's rules and deck."""

from collections.abc import Iterable

from companion.app.head_starts import Start
from companion.app.namesakes import Namesake, namesake
from companion.app.table import Table
from companion.game import Preset, Refusal, Rules
from companion.game.cards import MAX_SIZE
from companion.game.game import Game
from companion.game.looks import Look, swapped
from companion.game.players import typed_name
from companion.game.roster import name_taken, too_many_players
from companion.game.rules import MAX_PLAYERS, MIN_PLAYERS
from companion.game.text import text_key

_KNOWN_OFFERED = 40


class NewGame:
    def __init__(self, table: Table) -> None:
        self.names: list[str] = []
        self.starts: dict[str, int] = {}
        """By name, those who have a start of their own."""
        self.looks: dict[str, Look] = {}
        """By name, for those who were given a `seat`."""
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

    def seat(self, typed: Iterable[str]) -> list[Namesake]:
        """All of them, or none. Returns those of whom to ask whether they are the child of another game."""
        names = list(self.names)
        for name in map(typed_name, typed):
            if text_key(name) in map(text_key, names):
                raise name_taken(name)
            if len(names) == MAX_PLAYERS:
                raise too_many_players(Rules())
            names.append(name)
        store, new = self._table.store, names[len(self.names) :]
        namesakes = [same for name in new if (same := namesake(store, name))]
        looks = store.looks_for(list(map(store.identify, new)), beside=list(self.looks.values()))
        self.names, self.looks = names, self.looks | dict(zip(new, looks, strict=True))
        return namesakes

    def rename(self, old: str, typed: str) -> list[Namesake]:
        """Somebody else takes that seat."""
        place = self.names.index(old)
        before = self.names, dict(self.looks), dict(self.starts)
        self.unseat(old)
        try:
            namesakes = self.seat([typed])
        except Refusal:
            self.names, self.looks, self.starts = before
            raise
        self.names.insert(place, self.names.pop())
        return namesakes

    def choose_look(self, name: str, look: Look) -> None:
        self.looks = {other: swapped(theirs, self.looks[name], look) for other, theirs in self.looks.items()}
        self.looks[name] = look

    def size(self, name: str) -> int:
        return self.starts.get(name, self.rules.start)

    def set_size(self, name: str, size: int) -> None:
        """The rules' own size is no start of their own, and follows the rules if they change."""
        self.starts[name] = min(max(size, self.rules.finish), MAX_SIZE)
        if self.starts[name] == self.rules.start:
            del self.starts[name]

    def starting_on(self, name: str, size: int) -> Start | None:
        """None until there is a game that could be played."""
        sizes = tuple(size if other == name else self.size(other) for other in self.names)
        playable = MIN_PLAYERS <= len(sizes) <= self.rules.max_players and min(sizes) >= self.rules.finish
        return Start(self.rules, sizes, self.names.index(name)) if playable else None

    def unseat(self, name: str) -> None:
        self.names = [seated for seated in self.names if seated != name]
        self.starts.pop(name, None)
        self.looks.pop(name, None)

    def start(self) -> Game:
        last = self._table.standings
        deck = last.deck_for(self.rules) if last else None
        looks = [self.looks[name] for name in self.names if self.looks]
        game = self._table.store.start_game(self.names, self.rules, self.starts, deck, looks=looks)
        self._table.show(game)
        return game
