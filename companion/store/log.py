"""Games as rows: the events, and the summaries that are kept in step with them."""

import sqlite3
from collections.abc import Iterator

import msgspec

from companion.game import Refusal
from companion.game.game import Game
from companion.game.records import results
from companion.game.refusal import Why
from companion.store.codec import entry_from_json, entry_to_json, sortable

OPEN_GAME = "open-game"


def load(connection: sqlite3.Connection, number: int) -> Game:
    row = connection.execute("SELECT id FROM games WHERE number = ?", (min(max(number, 0), 2**62),)).fetchone()
    if row is None:
        raise Refusal(f"There is no game {number}.", "Look at the list of games.", reason=Why.NO_SUCH_GAME)
    rows = connection.execute("SELECT position, entry FROM events WHERE game = ? ORDER BY position", (number,))
    try:
        stored = dict(rows)
        game = Game(row[0], tuple(entry_from_json(stored[position]) for position in range(len(stored))), number)
        game.standings  # noqa: B018
    except (msgspec.MsgspecError, Refusal, KeyError, TypeError, ValueError) as error:
        # Only valid games are ever written, so this is damage that SQLite has not noticed.
        raise sqlite3.DatabaseError(f"game {number} does not replay") from error
    return game


def load_all(connection: sqlite3.Connection) -> Iterator[Game]:
    for (number,) in connection.execute("SELECT number FROM games ORDER BY number").fetchall():
        yield load(connection, number)


def load_by_id(connection: sqlite3.Connection, id: str) -> Game | None:
    row = connection.execute("SELECT number FROM games WHERE id = ?", (id,)).fetchone()
    return load(connection, row[0]) if row else None


def load_open(connection: sqlite3.Connection) -> Game | None:
    row = connection.execute("SELECT value FROM settings WHERE key = ?", (OPEN_GAME,)).fetchone()
    return load_by_id(connection, row[0]) if row else None


def make_open(connection: sqlite3.Connection, game: Game) -> None:
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (OPEN_GAME, game.id))


def save(connection: sqlite3.Connection, game: Game, already_saved: int = 0) -> Game:
    """Append the game's new entries. Returns it with its number."""
    standings = game.standings
    summary = (sortable(game.entries[-1].at), len(standings.deals), standings.over)
    if number := game.number:
        connection.execute("UPDATE games SET played = ?, deals = ?, over = ? WHERE number = ?", (*summary, number))
    else:
        values = (game.id, sortable(game.entries[0].at), *summary)
        number = connection.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid or 0
    new = enumerate(game.entries[already_saved:], already_saved)
    connection.executemany("INSERT INTO events VALUES (?, ?, ?)", ((number, i, entry_to_json(e)) for i, e in new))
    connection.execute("DELETE FROM results WHERE game = ?", (number,))
    connection.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (number, index, seat.id, seat.name, *result[1:])
            for index, (seat, result) in enumerate(zip(standings.everyone, results(standings), strict=True))
        ),
    )
    return game if game.number else Game(game.id, game.entries, number)
