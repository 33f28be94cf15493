"""A table that stays with one game and its rematches, whichever game is open."""

from companion.app.preferences import Preferences
from companion.app.table import Table
from companion.game.game import Game
from companion.store import Store


def first_of_series(store: Store, game: Game) -> str:
    """The id of the game that the rematches began with. It may have been erased."""
    passed = {game.id}
    while game.follows and game.follows not in passed:  # An imported file may lead in a circle.
        if (before := store.find(game.follows)) is None:
            return game.follows
        game = before
        passed.add(game.id)
    return game.id


class SeriesTable(Table):
    def __init__(self, store: Store, first: str) -> None:
        super().__init__(Store(store.folder, aside=True))
        self._first = first

    def reload(self) -> None:
        with self._lock:
            self.preferences = Preferences.kept_in(self.store)
            known = (self.game.id, self.game.follows) if self.game else ()
            game = next(filter(None, (self.store.find(id) for id in (*known, self._first) if id)), None)
            game = game or self.store.rematch_of(self._first)
            while game and game.standings.over and (rematch := self.store.rematch_of(game.id)):
                game = rematch
            self._catch_up(game)
