"""Adding an export to what is here: all of it or none, and nothing twice."""

import hashlib
import sqlite3
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from companion.game import Refusal
from companion.game.game import Game
from companion.game.text import counted
from companion.store import log as _log
from companion.store import people as _people
from companion.store.codec import entry_to_json, sortable
from companion.store.export_file import Export, read_export
from companion.store.relabel import relabel
from companion.store.store import SAVE_DECISION, Store


@dataclass(frozen=True)
class Imported:
    added: int
    extended: int
    already_here: int
    decisions: int

    def __str__(self) -> str:
        return (
            f"Imported {counted(self.added, 'new game')} and {counted(self.decisions, 'table decision')}. "
            f"Brought up to date: {self.extended}. Already here: {self.already_here}."
        )


def import_games(store: Store, source: Path | BinaryIO) -> Imported:
    export = read_export(source)
    with store.database.writing() as connection:
        strangers = _add_players(connection, export)
        outcomes = Counter(_add_game(connection, game) for game in export.games)
        _merge_players(connection, export, strangers)
        seated = {seat.id for game in export.games for seat in game.standings.everyone}
        _people.forget_the_seatless(connection, strangers & seated)  # They were erased here.
        decisions = _add_decisions(connection, export)
        opened = next((game for game in export.games if game.id == export.open_game), None)
        if opened and _log.load_open(connection) is None:
            _log.make_open(connection, opened)
    store.database.back_up()
    return Imported(outcomes["added"], outcomes["extended"], outcomes["already here"], decisions)


def _add_game(connection: sqlite3.Connection, game: Game) -> str:
    while ours := _log.load_by_id(connection, game.id):
        game = _as_erased_here(game, ours)
        # Times are not compared, because other programs round them when they save the file.
        pairs = zip(game.entries, ours.entries, strict=False)
        parting = next((theirs for theirs, mine in pairs if theirs.event != mine.event), None)
        if parting is None:
            if len(game.entries) <= len(ours.entries):
                return "already here"
            _people.remember(
                connection, _log.save(connection, replace(game, number=ours.number), len(ours.entries)), ours
            )
            return "extended"
        # The game went on differently in two places. Both are kept, and the same branch always gets the same id.
        game = replace(game, id=hashlib.sha256(f"{game.id}{entry_to_json(parting)}".encode()).hexdigest()[:32])
    _log.save(connection, game)
    for seat in game.standings.everyone:
        if not seat.id.startswith(_people.ERASED):
            _people.add(connection, seat.id, seat.name, sortable(game.entries[-1].at))
    return "added"


def _as_erased_here(game: Game, ours: Game) -> Game:
    """A copy from before a player was erased is still the same game."""
    seats = zip(game.players_named, ours.players_named, strict=False)
    stand_ins = {a: b for a, b in seats if a != b and any(p.id.startswith(_people.ERASED) for p in (a, b))}
    return relabel(game, stand_ins) if stand_ins else game


def _add_players(connection: sqlite3.Connection, export: Export) -> set[str]:
    strangers = {player.id for player in export.players} - {player.id for player in _people.everyone(connection)}
    for player in export.players:
        _people.add(connection, player.id, player.name, sortable(player.seen))
    return strangers


def _merge_players(connection: sqlite3.Connection, export: Export, strangers: set[str]) -> None:
    """Merges come along, but never overrule what was decided here about two players who are both known."""
    known = {player.id: player for player in _people.everyone(connection)}
    for player in export.players:
        if player.merged_into in known and {player.id, player.merged_into} & strangers:
            kept = _people.identities(connection)[player.merged_into]
            with suppress(Refusal):
                _people.merge(connection, known[player.id], known[kept])


def _add_decisions(connection: sqlite3.Connection, export: Export) -> int:
    written = dict(connection.execute("SELECT id, at FROM decisions"))
    newer = [decision for decision in export.decisions if sortable(decision.at) > written.get(decision.id, "")]
    connection.executemany(SAVE_DECISION, ((d.id, d.question, d.answer, sortable(d.at)) for d in newer))
    return len(newer)
