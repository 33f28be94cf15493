"""Everything that the board and the commands save. When a call returns, its change is on disk."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from companion.game import Refusal, Rules
from companion.game.decision import Decision, clean_decision
from companion.game.events import Event, Renamed, Started
from companion.game.game import Game
from companion.game.players import Player
from companion.game.switches import switch_values
from companion.game.text import quoted, text_key
from companion.store import log as _log
from companion.store import people as _people
from companion.store.codec import now, sortable
from companion.store.database import Database
from companion.store.folder import data_folder
from companion.store.people import KnownPlayer
from companion.store.trouble import DamagedStore


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder.absolute() if folder else data_folder()
        self.decks_folder = self.folder / "decks"
        self.database = Database(self.folder)

    def open_game(self) -> Game | None:
        """The game last started or resumed, finished or not."""
        with self.database.reading() as connection:
            return _log.load_open(connection)

    def is_damaged(self) -> bool:
        """Reads everything, so it is slow with many games."""
        try:
            with self.database.snapshot() as connection:
                for _ in _log.load_all(connection):
                    pass
                return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",))
        except DamagedStore:
            return True

    def game(self, number: int) -> Game:
        with self.database.reading() as connection:
            return _log.load(connection, number)

    def reloaded(self, game: Game) -> Game | None:
        """The game as it is now, or None if it has been erased."""
        with self.database.reading() as connection:
            return _log.load_by_id(connection, game.id)

    def start_game(
        self,
        players: Sequence[str | Player],
        rules: Rules,
        starts: Mapping[str, int] | None = None,
        deck: str | None = None,
    ) -> Game:
        """Start a game and make it the open one. `starts` gives some players, by name, a start of their own."""
        with self.database.reading() as connection:
            seated = tuple(_people.identify(connection, p) if isinstance(p, str) else p for p in players)
        ids = {text_key(player.name): player.id for player in seated}
        own_starts = {}
        for name, size in (starts or {}).items():
            if text_key(name) not in ids:
                raise Refusal(f"{quoted(name)} has a start of their own, but no seat.", "Name them as a player too.")
            own_starts[ids[text_key(name)]] = size
        game = Game(uuid4().hex, ()).then(Started(seated, rules.preset, switch_values(rules), own_starts, deck), now())
        with self.database.writing() as connection:
            game = _log.save(connection, game)
            _people.remember(connection, game)
            _log.make_open(connection, game)
        return game

    def rematch(self, game: Game) -> Game:
        """The same table again: seats, rules, deck, and the starts of their own that players began with."""
        standings, rules = game.standings, game.standings.next_rules
        seats = [seat for seat in standings.seats if not seat.id.startswith(_people.ERASED)]
        starts = {seat.name: max(seat.start, rules.finish) for seat in seats if seat.own_start}
        return self.start_game([Player(seat.id, seat.name) for seat in seats], rules, starts, standings.deck)

    def record(self, game: Game, *events: Event, as_previewed: bool = False) -> Game:
        """Add events to the game as it is now, which another terminal may have moved on."""
        with self.database.writing() as connection:
            before = _log.load(connection, game.number)
            if before.id != game.id or (as_previewed and before.entries != game.entries):
                raise Refusal("The game has just changed in another window.", "Look at it again, then repeat this.")
            after = before
            for event in events:
                after = after.then(event, now())
            _log.save(connection, after, len(before.entries))
            _people.remember(connection, after, before)
        return after

    def resume(self, number: int) -> Game:
        """Make a game the open one. If it is unfinished, it catches up with renames in other games."""
        with self.database.writing() as connection:
            game = saved = _log.load(connection, number)
            names = {player.id: player.name for player in _people.everyone(connection)}
            for seat in () if game.standings.over else game.standings.seats:
                if text_key(name := names.get(seat.id, seat.name)) != text_key(seat.name):
                    with suppress(Refusal):  # Somebody else in this game has that name.
                        game = game.then(Renamed(seat.id, name), now())
            _log.save(connection, game, len(saved.entries))
            _log.make_open(connection, game)
        return game

    def identify(self, name: str) -> Player:
        with self.database.reading() as connection:
            return _people.identify(connection, name)

    def known_players(self) -> list[KnownPlayer]:
        with self.database.reading() as connection:
            return [player for player in _people.everyone(connection) if not player.merged_into]

    def namesakes(self, name: str) -> list[KnownPlayer]:
        """The known players of this name, the oldest entry first."""
        found = (player for player in self.known_players() if text_key(player.name) == text_key(name))
        return sorted(found, key=lambda player: player.number)

    def merged_players(self) -> list[KnownPlayer]:
        with self.database.reading() as connection:
            return [player for player in _people.everyone(connection) if player.merged_into]

    def merge_players(self, extra: KnownPlayer, kept: KnownPlayer) -> str:
        with self.database.writing() as connection:
            _people.merge(connection, extra, kept)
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

    def set_setting(self, key: str, value: str) -> None:
        with self.database.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))


SAVE_DECISION = """INSERT INTO decisions VALUES (?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET question = excluded.question, answer = excluded.answer, at = excluded.at"""
