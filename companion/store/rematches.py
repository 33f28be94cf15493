"""An undone rematch leaves the list of games. Its log is put aside, so that redo can bring it back."""

import json
import sqlite3

from companion.game.game import Game
from companion.store import log
from companion.store.codec import entry_from_json, entry_to_json

PUT_ASIDE = "undone-rematch"


def unplayed(connection: sqlite3.Connection, rematch: Game) -> Game | None:
    """The same rematch, if somebody else has just started it."""
    rows = connection.execute("SELECT number FROM games WHERE deals = 0 AND NOT over ORDER BY number DESC LIMIT 50")
    games = filter(None, (log.load_if_sound(connection, number) for (number,) in rows.fetchall()))
    return next((game for game in games if [e.event for e in game.entries] == [rematch.entries[0].event]), None)


def newest(connection: sqlite3.Connection, before: str) -> Game | None:
    rows = connection.execute(
        """SELECT number FROM games CROSS JOIN events ON game = number AND position = 0
        WHERE number > coalesce((SELECT number FROM games WHERE id = :id), 0) AND instr(entry, :id)
        ORDER BY number DESC""",
        {"id": before},
    )
    games = filter(None, (log.load_if_sound(connection, number) for (number,) in rows.fetchall()))
    return next((game for game in games if game.follows == before), None)


def put_aside(connection: sqlite3.Connection, rematch: Game, before: Game) -> None:
    kept = json.dumps([rematch.id, *map(entry_to_json, rematch.entries)])
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (_key(before), kept))
    connection.execute("DELETE FROM games WHERE number = ?", (rematch.number,))
    connection.execute("UPDATE sqlite_sequence SET seq = seq - 1 WHERE name = 'games' AND seq = ?", (rematch.number,))


def waiting(connection: sqlite3.Connection, before: Game) -> Game | None:
    """The rematch that redo would bring back now."""
    row = connection.execute("SELECT value FROM settings WHERE key = ?", (_key(before),)).fetchone()
    return from_json(row[0]) if row else None


def from_json(kept: str) -> Game:
    try:
        id, *entries = json.loads(kept)
        return Game(id, tuple(map(entry_from_json, entries)))
    except (ValueError, TypeError) as error:
        raise sqlite3.DatabaseError("an undone rematch cannot be read") from error


def forget(connection: sqlite3.Connection, before: str = "") -> None:
    """What was put aside after the game with this id, or after any game."""
    connection.execute("DELETE FROM settings WHERE instr(key, ?) = 1", (f"{PUT_ASIDE} {before}",))


def _key(before: Game) -> str:
    return f"{PUT_ASIDE} {before.id} {before.last_done}"
