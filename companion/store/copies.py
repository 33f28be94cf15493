"""Whatever can still be read of one database file, however damaged it is."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from companion.game.events import Entry
from companion.game.game import Game
from companion.store import log, soundness
from companion.store.connections import in_memory, looking_at, migrate, version_of, writes
from companion.store.soundness import Row
from companion.store.trouble import is_damage


class Copy:
    """The database or a backup, read in memory so that the file stays as it is. Close it after use."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection = connection = in_memory()
        self.intact = False
        """SQLite finds nothing wrong, so no row is out of reach. Rows may be garbled all the same."""
        self.writes: int | None = None
        try:
            if path.exists():
                with looking_at(path) as file:
                    file.execute("PRAGMA writable_schema = ON")  # It then reads a file that has been cut short.
                    file.backup(connection)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):  # A file that is only locked or forbidden must not count as lost.
                raise
        with suppress(*log.UNREADABLE):
            migrate(connection, max(version_of(connection), 1))
            soundness.check_structure(connection)
            self.intact = True
        with suppress(*log.UNREADABLE):
            connection.execute("PRAGMA writable_schema = ON")  # One garbled table then leaves the others readable.
            connection.execute("PRAGMA cell_size_check = ON")
            self.writes = writes(connection) or None

    def close(self) -> None:
        self._connection.close()

    @cached_property
    def games(self) -> dict[int, str | None]:
        """The id of each game of which there is a trace, by number."""
        found: dict[int, str | None] = {}
        if not self.intact:
            starts = self._rows("SELECT game FROM events WHERE position = 0")
            found = dict.fromkeys([*(number for (number,) in starts), *self._carved])
        for number, id in self._rows("SELECT number, CAST(id AS BLOB) FROM games NOT INDEXED"):
            id = (id or b"").decode(errors="replace")
            found[number] = id if re.match(soundness.ID, id) else None
        return {number: id for number, id in found.items() if isinstance(number, int) and 0 < number < 2**31}

    def sound_game(self, number: int) -> Game | None:
        with suppress(soundness.Unsound):
            return soundness.sound_game(self._connection, number)
        return None

    def entries(self, number: int) -> dict[int, Entry | None]:
        """By position. None is an event that is there, but garbled."""
        rows = self._rows("SELECT position, CAST(entry AS BLOB) FROM events WHERE game = ?", number)
        found: dict[int, Entry | None] = {}
        for position, text in (*rows, *self._carved.get(number, ())):
            if isinstance(position, int) and not found.get(position):
                found[position] = None
                with suppress(*log.UNREADABLE):
                    found[position] = log.unsealed(text.decode(), number, position)
        # A garbled row's position may be garbled too.
        last = max((position for position, entry in found.items() if entry), default=-1)
        end = next(position for position in count(last + 1) if position not in found)
        return {position: entry for position, entry in found.items() if 0 <= position < end}

    def event_count(self, number: int) -> int:
        return sum(1 for _ in self._rows("SELECT position FROM events WHERE game = ?", number))

    def summary(self, number: int) -> tuple[int, str] | None:
        """How many deals the list of games says that it had, and when it was last played."""
        for deals, played in self._rows("SELECT deals, played FROM games WHERE number = ?", number):
            if isinstance(deals, int) and isinstance(played, str):
                return deals, played
        return None

    def seats(self, number: int) -> list[tuple[str, str]]:
        """Each player's id and name."""
        rows = self._rows("SELECT player, name FROM results WHERE game = ?", number)
        return [(player, name) for player, name in rows if isinstance(player, str) and isinstance(name, str)]

    def table(self, name: str) -> tuple[list[Row], bool]:
        """Its sound rows, and whether those are all that it had."""
        rows, whole = [], False
        # Text that is not UTF-8 would end the reading. As bytes it only fails the check of its own row.
        self._connection.text_factory = _text_or_bytes
        with suppress(*log.UNREADABLE):
            for row in soundness.rows_of(self._connection, name):
                rows.append(row)
            whole = self.intact or self._connection.execute(f"PRAGMA integrity_check({name})").fetchall() == [("ok",)]
        self._connection.text_factory = str
        sound = [row for row in rows if soundness.is_sound_row(name, row) and bytes not in map(type, row.values())]
        return sound, whole and len(sound) == len(rows)

    def row_count(self, table: str) -> int:
        return sum(1 for _ in self._rows(f"SELECT 1 FROM {table} NOT INDEXED"))

    def last_numbers(self) -> list[tuple[Any, ...]]:
        return list(self._rows("SELECT seq, name FROM sqlite_sequence WHERE seq BETWEEN 0 AND 1e9"))

    @cached_property
    def _carved(self) -> dict[int, list[tuple[int, bytes]]]:
        """A sealed event says where it belongs, so it is found even where SQLite can no longer reach it."""
        found = defaultdict(list)
        with suppress(FileNotFoundError):
            for event in log.SEALED.finditer(self._path.read_bytes()):
                with suppress(*log.UNREADABLE):
                    log.unsealed(event[0].decode(), int(event[1]), int(event[2]))
                    found[int(event[1])].append((int(event[2]), event[0]))
        return found

    def _rows(self, query: str, *values: object) -> Iterator[tuple[Any, ...]]:
        with suppress(*log.UNREADABLE):
            yield from self._connection.execute(query, values)


def _text_or_bytes(raw: bytes) -> str | bytes:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw
