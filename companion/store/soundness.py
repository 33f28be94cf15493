"""The one check of stored data. The database, a new backup and a restored store all have to pass it."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

from companion.game.decision import clean_decision
from companion.game.game import Game
from companion.game.looks import Animal, Colour
from companion.game.text import text_key
from companion.store import log, rematches, schema
from companion.store.codec import checked_time, sortable
from companion.store.connections import in_memory, migrate, uri

ID = r"^[A-Za-z0-9_.-]{1,100}\Z"
_GAME_TABLES = {"games": "number", "events": "game, position", "results": "game, seat"}
"""With their keys. Each begins with the game's number."""

Row = Mapping[str, Any]


class Unsound(sqlite3.DatabaseError):
    """Damage that SQLite has not noticed."""


def check(connection: sqlite3.Connection, checked_copy: Path | None = None, up_to: int | None = None) -> None:
    """Raise a DatabaseError unless all is sound.

    Replaying is slow, so it is left out for games that are row for row as in a copy that has passed, and for those
    with a number above `up_to`, which have only just been written.
    """
    check_all_but_games(connection)
    numbers = {number for (number,) in connection.execute("SELECT number FROM games")}
    if checked_copy:
        numbers &= _changed(connection, checked_copy, numbers)
    for number in numbers:
        if up_to is None or number <= up_to:
            sound_game(connection, number)


def check_all_but_games(connection: sqlite3.Connection) -> None:
    try:
        check_structure(connection)
        for table in small_tables(connection):
            if not all(is_sound_row(table, row) for row in rows_of(connection, table)):
                raise Unsound(f"a row of {table} is garbled")
        dangling = "SELECT 1 FROM settings WHERE key = ? AND value NOT IN (SELECT id FROM games)"
        if connection.execute(dangling, (log.OPEN_GAME,)).fetchone():
            raise Unsound("the open game is not there")
    except UnicodeDecodeError as error:  # SQLite's own message can quote the garbled bytes.
        raise Unsound("the file is garbled") from error


def check_structure(connection: sqlite3.Connection) -> None:
    with closing(migrate(in_memory())) as new:
        if not _definitions(new) <= _definitions(connection):
            raise Unsound("the tables are not as they were made")
    if connection.execute("PRAGMA application_id").fetchone() != (schema.APPLICATION_ID,):
        raise Unsound("the file is not ours")
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Unsound("the file's pages do not fit together")
    if connection.execute("PRAGMA foreign_key_check").fetchone():
        raise Unsound("a row belongs to no game")


def sound_game(connection: sqlite3.Connection, number: int) -> Game:
    """The game, if it replays and its summaries say what the replay does."""
    try:
        game = log.load(connection, number)
        summary = log.summary(game)
        stored = connection.execute(f"SELECT {', '.join(summary)} FROM games WHERE number = ?", (number,)).fetchone()
        results = connection.execute("SELECT * FROM results WHERE game = ? ORDER BY seat", (number,)).fetchall()
        if re.match(ID, game.id) and (stored, results) == (tuple(summary.values()), log.result_rows(game, number)):
            return game
    except log.UNREADABLE as error:
        raise Unsound(f"game {number} cannot be read") from error
    raise Unsound(f"game {number} is not as its summary says")


def sound_games(connection: sqlite3.Connection) -> Iterator[Game]:
    for (number,) in connection.execute("SELECT number FROM games ORDER BY number").fetchall():
        yield sound_game(connection, number)


def small_tables(connection: sqlite3.Connection) -> list[str]:
    """Those that hold something other than games."""
    names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return [name for (name,) in names.fetchall() if name not in _GAME_TABLES]


def rows_of(connection: sqlite3.Connection, table: str) -> Iterator[Row]:
    cursor = connection.execute(f'SELECT * FROM "{table}"')
    columns = [column[0] for column in cursor.description]
    return (dict(zip(columns, row, strict=True)) for row in cursor)


def is_sound_row(table: str, row: Row) -> bool:
    try:
        match table:
            case "players":
                ids = row["id"], row["merged_into"] or row["id"]
                named = row["name_key"] == text_key(row["name"]) != ""
                looks = row.get("colour") in (None, *Colour) and row.get("animal") in (None, *Animal)
                return named and looks and all(re.match(ID, id) for id in ids) and _is_time(row["seen"])
            case "decisions":
                clean_decision(row["id"], row["question"], row["answer"], datetime.fromisoformat(row["at"]))
                return bool(re.match(ID, row["id"])) and _is_time(row["at"])
            case "settings":
                if row["key"].startswith(rematches.PUT_ASIDE):
                    return bool(rematches.from_json(row["value"]).standings)
                return isinstance(row["value"], str) and (row["key"] != "writes" or row["value"].isdecimal())
    except log.UNREADABLE:
        return False
    return True


def _is_time(text: str) -> bool:
    return sortable(checked_time(datetime.fromisoformat(text))) == text


def _definitions(connection: sqlite3.Connection) -> set[tuple[str, ...]]:
    rows = connection.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")
    return {tuple("".join(str(part).split()) for part in row) for row in rows}


def _changed(connection: sqlite3.Connection, copy: Path, everything: set[int]) -> set[int]:
    try:
        connection.execute("ATTACH ? AS checked", (uri(copy),))
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return everything
    try:
        changed = set()
        for table, key in _GAME_TABLES.items():
            for one, other in (("main", "checked"), ("checked", "main")):
                differing = f"SELECT * FROM {one}.{table} EXCEPT SELECT * FROM {other}.{table} ORDER BY {key}"
                changed |= {row[0] for row in connection.execute(differing)}
        return changed
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return everything
    finally:
        connection.execute("DETACH checked")
