"""Connections to the database and to its copies."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from companion.store import schema

BUSY_TIMEOUT_S = 10


def connect(path: Path | str) -> sqlite3.Connection:
    # The default rollback journal keeps everything in one file that can be copied, and reads in a read-only folder.
    connection = sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level=None)
    try:
        for pragma in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
    except BaseException:
        connection.close()
        raise
    return connection


def uri(path: PurePath, *, create: bool = False) -> str:
    # With its slashes escaped too, the start of a network path is not taken for a host, which SQLite rejects.
    return f"file:{quote(os.fsencode(path), safe='')}?mode={'rwc' if create else 'rw'}"


@contextmanager
def looking_at(path: Path, timeout: float = BUSY_TIMEOUT_S) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(uri(path), uri=True, timeout=timeout, isolation_level=None)) as connection:
        connection.execute("PRAGMA query_only = ON")
        yield connection


@contextmanager
def replacing(target: Path) -> Iterator[sqlite3.Connection]:
    """A new database, which takes the target's place in one step if all goes well."""
    part = target.with_name(f"{target.stem}.part")
    part.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(uri(part, create=True), uri=True, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("PRAGMA fullfsync = ON")
            yield connection
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)


def in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", uri=True, isolation_level=None)


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, version: int = 0) -> sqlite3.Connection:
    for step in schema.MIGRATIONS[version:]:
        for statement in step:
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
    return connection


def writes(connection: sqlite3.Connection) -> int:
    """How many transactions have changed this database. No clock has a say in it."""
    row = connection.execute("SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'writes'").fetchone()
    return int(row[0] or 0) if row else 0
