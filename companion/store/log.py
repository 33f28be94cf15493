"""Games as rows: the events, and the summaries that are kept in step with them."""

import re
import sqlite3
from typing import Any
from zlib import crc32

import msgspec

from companion.game import Refusal
from companion.game.events import Entry
from companion.game.game import Game
from companion.game.records import results
from companion.game.refusal import Why
from companion.store.codec import entry_from_json, entry_to_json, sortable

OPEN_GAME = "open-game"
UNREADABLE = (sqlite3.DatabaseError, msgspec.MsgspecError, Refusal, LookupError, TypeError, ValueError, AttributeError)
"""What garbled rows can raise."""
SEALED = re.compile(rb'\{"at": [ -~]+?, "seal": "(\d{1,9}) (\d{1,9}) [0-9a-f]{8}"\}')
"""An event among a file's bytes, with its game's number and its position."""

_SEAL = ', "seal": "'


def load(connection: sqlite3.Connection, number: int) -> Game:
    row = connection.execute("SELECT id FROM games WHERE number = ?", (min(max(number, 0), 2**62),)).fetchone()
    if row is None:
        raise Refusal(f"There is no game {number}.", "Look at the list of games.", reason=Why.NO_SUCH_GAME)
    rows = connection.execute("SELECT position, entry FROM events WHERE game = ? ORDER BY position", (number,))
    try:
        stored = dict(rows)
        game = Game(row[0], tuple(unsealed(stored[at], number, at) for at in range(len(stored))), number)
        game.standings  # noqa: B018
    except UNREADABLE as error:
        # Only valid games are ever written, so this is damage that SQLite has not noticed.
        raise sqlite3.DatabaseError(f"game {number} does not replay") from error
    return game


def load_if_sound(connection: sqlite3.Connection, number: int) -> Game | None:
    """For looking through games, which a damaged one must not hold up."""
    try:
        return load(connection, number)
    except sqlite3.DatabaseError:
        return None


def load_by_id(connection: sqlite3.Connection, id: str) -> Game | None:
    row = connection.execute("SELECT number FROM games WHERE id = ?", (id,)).fetchone()
    return load(connection, row[0]) if row else None


def load_open(connection: sqlite3.Connection) -> Game | None:
    """One that is over and damaged counts as none, so that it does not hold up the next."""
    number, over = open_number(connection) or (None, False)
    return None if number is None else load_if_sound(connection, number) if over else load(connection, number)


def open_number(connection: sqlite3.Connection) -> tuple[int, bool] | None:
    """The open game's number, and whether it is over."""
    query = "SELECT number, over = 1 FROM games WHERE id = (SELECT value FROM settings WHERE key = ?)"
    row = connection.execute(query, (OPEN_GAME,)).fetchone()
    return (row[0], bool(row[1])) if row else None


def make_open(connection: sqlite3.Connection, game: Game) -> None:
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (OPEN_GAME, game.id))


def save(connection: sqlite3.Connection, game: Game, already_saved: int = 0) -> Game:
    """Append the game's new entries. Returns it with its number."""
    columns, number = summary(game), game.number
    update = f"UPDATE games SET {', '.join(f'{name} = ?' for name in columns)} WHERE number = ?"
    if not connection.execute(update, (*columns.values(), number)).rowcount:
        insert = f"INSERT INTO games (number, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
        number = connection.execute(insert, (number or None, *columns.values())).lastrowid or 0
    new = enumerate(game.entries[already_saved:], already_saved)
    connection.executemany("INSERT INTO events VALUES (?, ?, ?)", ((number, i, _sealed(e, number, i)) for i, e in new))
    connection.execute("DELETE FROM results WHERE game = ?", (number,))
    rows = result_rows(game, number)
    connection.executemany(f"INSERT INTO results VALUES ({', '.join('?' * len(rows[0]))})", rows)
    return game if game.number else Game(game.id, game.entries, number)


def summary(game: Game) -> dict[str, Any]:
    """The game's row in `games`, by column."""
    return {
        "id": game.id,
        "started": sortable(game.entries[0].at),
        "played": sortable(game.entries[-1].at),
        "deals": len(game.standings.deals),
        "over": game.standings.over,
        "abandoned": game.standings.abandoned,
    }


def result_rows(game: Game, number: int) -> list[tuple[Any, ...]]:
    seats = zip(game.standings.everyone, results(game.standings), strict=True)
    return [(number, index, seat.id, seat.name, *result[1:]) for index, (seat, result) in enumerate(seats)]


def _sealed(entry: Entry, number: int, position: int) -> str:
    """The seal says where the event belongs, and shows up a changed byte that would still make sense."""
    fields = entry_to_json(entry)[:-1]
    return fields + _seal(fields, number, position)


def _seal(fields: str, number: int, position: int) -> str:
    return f'{_SEAL}{number} {position} {crc32(f"{number} {position} {fields}".encode()):08x}"}}'


def unsealed(text: str, number: int, position: int) -> Entry:
    """Raises one of `UNREADABLE`. The first release sealed nothing, so an event may have no seal."""
    fields, has_seal, _ = text.rpartition(_SEAL)
    if has_seal and text != fields + _seal(fields, number, position):
        raise ValueError("the seal is broken")
    return entry_from_json(text)
