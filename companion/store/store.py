"""Everything that the board and the commands save. When a call returns, its change is on disk."""

import os
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from companion.game import Refusal, Rules
from companion.game.clock import now
from companion.game.decision import Decision, clean_decision
from companion.game.events import Event, Redone, Renamed, Started, Undone
from companion.game.game import Game, State
from companion.game.looks import Look, table_looks
from companion.game.players import Player
from companion.game.refusal import Why
from companion.game.switches import switch_values
from companion.game.text import quoted, text_key
from companion.store import log, people, rematches
from companion.store.codec import sortable
from companion.store.database import Database
from companion.store.people import KnownPlayer
from companion.store.trouble import damage_noticed

CAMERA_SETTING = "camera"
PREFERENCE = "prefer "


class Store:
    def __init__(self, folder: Path | None = None, *, aside: bool = False) -> None:
        """A rematch that is started `aside` becomes the open game only in place of the game that it follows."""
        self._aside = aside
        self.folder = folder.absolute() if folder else data_folder()
        self.decks_folder = self.folder / "decks"
        self.database = Database(self.folder)

    def open_game(self) -> Game | None:
        """The game last started or resumed, finished or not."""
        with self.database.reading() as connection:
            if (game := log.load_open(connection)) is None and log.open_number(connection):
                self.database.notices.add(damage_noticed())
            return game

    def is_damaged(self) -> bool:
        """Reads everything, so it is slow with many games."""
        return self.database.is_damaged()

    def notices(self) -> list[Refusal]:
        """What the user has yet to be told, such as that a backup has failed."""
        return self.database.notices.take()

    def game(self, number: int) -> Game:
        with self.database.reading() as connection:
            return log.load(connection, number)

    def find(self, id: str) -> Game | None:
        """A game as it is now, or None if it has been erased."""
        with self.database.reading() as connection:
            return log.load_by_id(connection, id)

    def start_game(
        self,
        players: Sequence[str | Player],
        rules: Rules,
        starts: Mapping[str, int] | None = None,
        deck: str | None = None,
        follows: str | None = None,
        looks: Sequence[Look] = (),
    ) -> Game:
        """Start a game and make it the open one. `starts` gives some players, by name, a start of their own.

        `looks` are in seat order. Outside a rematch, one that was not the player's due becomes their own.
        """
        seated = tuple(self.identify(player) if isinstance(player, str) else player for player in players)
        due = self.looks_for(seated)
        worn = dict(zip((player.id for player in seated), looks or due, strict=True))
        ids = {text_key(player.name): player.id for player in seated}
        own_starts = {}
        for name, size in (starts or {}).items():
            if text_key(name) not in ids:
                raise Refusal(f"{quoted(name)} has a start of their own, but no seat.", "Name them as a player too.")
            own_starts[ids[text_key(name)]] = size
        started = Started(seated, rules.preset, switch_values(rules), own_starts, deck, follows, worn)
        game = Game(uuid4().hex, ()).then(started, now())
        with self.database.writing() as connection:
            game = self._open(connection, (follows and rematches.unplayed(connection, game)) or game)
            for player, look in () if follows else zip(seated, due, strict=True):
                people.change_look(connection, player.id, look, worn[player.id])
        return game

    def looks_for(self, players: Sequence[Player], beside: Sequence[Look] = ()) -> list[Look]:
        """Each one's own look, as far as no two at the table are then alike. `beside` are already at it."""
        with self.database.reading() as connection:
            own = [people.own_look(connection, player.id) for player in players]
            return table_looks([*beside, *own], people.looks_in_use(connection))[len(beside) :]

    def rematch(self, game: Game) -> Game:
        """The same table again: seats, looks, rules, deck, and the starts of their own that players began with."""
        standings, rules = game.standings, game.standings.next_rules
        seats = [seat for seat in standings.seats if not seat.id.startswith(people.ERASED)]
        starts = {seat.name: standings.rematch_start(seat) for seat in seats if seat.own_start}
        players, looks = [Player(seat.id, seat.name) for seat in seats], [seat.look for seat in seats]
        return self.start_game(players, rules, starts, standings.deck, game.id, looks)

    def rematch_of(self, id: str) -> Game | None:
        """The newest game that follows the one with this id, which may have been erased."""
        with self.database.reading() as connection:
            return rematches.newest(connection, id)

    def undo_rematch(self, game: Game) -> Game | None:
        """Go back to the game that this one follows, if that is still there."""
        with self.database.writing() as connection:
            require_state(log.load_by_id(connection, game.id), game.state)
            if before := log.load_by_id(connection, game.follows or ""):
                rematches.put_aside(connection, game, before)
                if log.load_open(connection) is None:
                    log.make_open(connection, before)
        return before

    def undone_rematch(self, game: Game) -> Game | None:
        with self.database.reading() as connection:
            return rematches.waiting(connection, game)

    def redo_rematch(self, game: Game) -> Game:
        with self.database.writing() as connection:
            require_state(log.load_by_id(connection, game.id), game.state)
            if (rematch := rematches.waiting(connection, game)) is None:
                raise moved_on()
            return self._open(connection, log.load_by_id(connection, rematch.id) or rematch)

    def record(self, game: Game, *events: Event) -> Game:
        """Add events to the game, unless it has moved on since it was read."""

        def unchanged(current: Game) -> Sequence[Event]:
            require_state(current, game.state)
            return events

        return self.change(game.id, unchanged)

    def change(self, id: str, decide: Callable[[Game], Sequence[Event]]) -> Game:
        """Add the events that `decide` asks for. It sees the game as it is now, and nobody can write in between."""
        with self.database.writing() as connection:
            if (before := log.load_by_id(connection, id)) is None:
                raise moved_on()
            after = before
            for event in decide(before):
                after = after.then(event, now())
                if not isinstance(event, Undone | Redone):
                    rematches.forget(connection, id)
            log.save(connection, after, len(before.entries))
            people.remember(connection, after, before)
        return after

    def resume(self, number: int) -> Game:
        """Make a game the open one. If it is unfinished, it catches up with renames in other games."""
        with self.database.writing() as connection:
            game = saved = log.load(connection, number)
            names = {player.id: player.name for player in people.everyone(connection)}
            for seat in () if game.standings.over else game.standings.seats:
                if text_key(name := names.get(seat.id, seat.name)) != text_key(seat.name):
                    with suppress(Refusal):  # Somebody else in this game has that name.
                        game = game.then(Renamed(seat.id, name), now())
            log.save(connection, game, len(saved.entries))
            log.make_open(connection, game)
        return game

    def identify(self, name: str) -> Player:
        with self.database.reading() as connection:
            return people.identify(connection, name)

    def known_players(self) -> list[KnownPlayer]:
        with self.database.reading() as connection:
            return [player for player in people.everyone(connection) if not player.merged_into]

    def namesakes(self, name: str) -> list[KnownPlayer]:
        """The known players of this name, the oldest entry first."""
        found = (player for player in self.known_players() if text_key(player.name) == text_key(name))
        return sorted(found, key=lambda player: player.number)

    def merged_players(self) -> list[KnownPlayer]:
        with self.database.reading() as connection:
            return [player for player in people.everyone(connection) if player.merged_into]

    def merge_players(self, extra: KnownPlayer, kept: KnownPlayer) -> str:
        with self.database.writing() as connection:
            people.merge(connection, extra, kept)
        return f"The games of {extra.name} (no. {extra.number}) now count for {kept.name}."

    def unmerge_player(self, extra: KnownPlayer) -> str:
        with self.database.writing() as connection:
            connection.execute("UPDATE players SET merged_into = NULL WHERE id = ?", (extra.id,))
        return f"{extra.name} is a player of their own again."

    def decisions(self) -> list[Decision]:
        """Oldest first."""
        with self.database.reading() as connection:
            rows = connection.execute("SELECT id, question, answer, at FROM decisions ORDER BY rowid")
            return [Decision(id, question, answer, datetime.fromisoformat(at)) for id, question, answer, at in rows]

    def decide(self, question: str, answer: str, replacing: Decision | None = None) -> Decision:
        """Write down, or edit, one of the table's own decisions."""
        decision = clean_decision(replacing.id if replacing else uuid4().hex, question, answer, now())
        with self.database.writing() as connection:
            connection.execute(SAVE_DECISION, (decision.id, decision.question, decision.answer, sortable(decision.at)))
        return decision

    def remove_decision(self, decision: Decision) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM decisions WHERE id = ?", (decision.id,))

    def setting(self, key: str) -> str | None:
        with self.database.reading() as connection:
            row = connection.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def preferences(self) -> dict[str, str]:
        """Those that have been chosen, by name."""
        with self.database.reading() as connection:
            return read_preferences(connection)

    def set_preference(self, name: str, value: str) -> None:
        self.set_setting(PREFERENCE + name, value)

    def set_setting(self, key: str, value: str) -> None:
        with self.database.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))

    def _open(self, connection: sqlite3.Connection, game: Game) -> Game:
        if not game.number:
            game = log.save(connection, game)
            people.remember(connection, game)
        if game.follows:
            rematches.forget(connection, game.follows)
        if not self._aside or (opened := log.load_open(connection)) is None or opened.id == game.follows:
            log.make_open(connection, game)
        return game


SAVE_DECISION = """INSERT INTO decisions VALUES (?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET question = excluded.question, answer = excluded.answer, at = excluded.at"""


def read_preferences(connection: sqlite3.Connection) -> dict[str, str]:
    rows = connection.execute("SELECT key, value FROM settings WHERE instr(key, ?) = 1", (PREFERENCE,))
    return {key.removeprefix(PREFERENCE): value for key, value in rows}


def data_folder() -> Path:
    if chosen := os.environ.get("GARBAGE_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's own raises for an unknown ~user)
    from platformdirs import user_data_path

    return user_data_path("garbage-companion", appauthor=False).resolve()  # Windows may keep it elsewhere.


def require_state(game: Game | None, seen: State | None) -> None:
    """With no `seen`, any state will do."""
    if game is None or seen not in (None, game.state):
        raise moved_on()


def moved_on() -> Refusal:
    return Refusal(
        "The game has just changed in another window.", "Look at it again, then repeat this.", reason=Why.GAME_MOVED_ON
    )
