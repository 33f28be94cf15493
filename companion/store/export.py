"""All games as JSON, to import again, or as CSV, for a spreadsheet."""

import csv
import io
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from companion.game import Refusal
from companion.game.text import plain_text
from companion.store import log
from companion.store.codec import entry_to_json
from companion.store.restoring import read_what_is_sound
from companion.store.soundness import sound_games
from companion.store.store import Store, read_preferences

FORMAT = "garbage-companion"
VERSION = 2

_CSV_HEADER = (
    *("game", "deal", "time", "rules", "player", "size", "won_deal", "checked", "won_game"),
    *("colour", "animal", "abandoned"),
)


def export_json(store: Store) -> str:
    """One event a line. It is pure ASCII."""

    def write(connection: sqlite3.Connection) -> str:
        players = connection.execute("SELECT id, name, seen, merged_into, colour, animal FROM players ORDER BY number")
        decisions = connection.execute("SELECT id, question, answer, at FROM decisions ORDER BY rowid")
        games = (
            f'{{"id": {json.dumps(game.id)}, "events": {_listed(map(entry_to_json, game.entries), 3)}}}'
            for game in sound_games(connection)
        )
        open_game = log.load_open(connection)
        parts = {
            "format": json.dumps(FORMAT),
            "version": json.dumps(VERSION),
            "open_game": json.dumps(open_game and open_game.id),
            "preferences": json.dumps(read_preferences(connection)),
            "players": _listed(_objects(players), 2),
            "decisions": _listed(_objects(decisions), 2),
            "games": _listed(games, 2),
        }
        return "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in parts.items()) + "\n}\n"

    return read_what_is_sound(store, write)


def export_csv(store: Store) -> str:
    """A row for each player and deal. The byte-order mark tells spreadsheets that it is UTF-8."""

    def write(connection: sqlite3.Connection) -> str:
        text = io.StringIO("\ufeff")
        text.seek(1)
        writer = csv.writer(text)
        writer.writerow(_CSV_HEADER)
        for game in sound_games(connection):
            standings = game.standings
            names = {seat.id: _as_text(seat.name) for seat in standings.everyone}
            looks = {seat.id: (seat.look.colour, seat.look.animal) for seat in standings.everyone}
            for deal in standings.deals:
                time = f"{deal.at.astimezone():%Y-%m-%d %H:%M:%S}"
                for player, size in deal.sizes.items():
                    won = player in deal.winners
                    who = (game.number, deal.number, time, standings.rules.preset, names[player], size)
                    outcome = int(won), deal.checked if won else "", int(player in standings.winner_ids)
                    writer.writerow((*who, *outcome, *looks[player], int(standings.abandoned)))
        return text.getvalue()

    return read_what_is_sound(store, write)


def export_to_file(store: Store, path: Path, as_csv: bool | None = None) -> str:
    """The name's ending chooses the format, unless that is given. Returns what to tell the user."""
    if as_csv is None:
        as_csv = path.suffix.lower() == ".csv"
    write_export(export_csv(store) if as_csv else export_json(store), path)
    return f"Wrote {plain_text(str(path))}."


def write_export(text: str, path: Path) -> None:
    """Never over another file, and never half of one."""
    shown = plain_text(str(path))
    try:
        file = path.open("xb")
    except FileExistsError:
        raise Refusal(f"{shown} already exists.", "Choose another name.") from None
    except (OSError, ValueError):
        raise Refusal(f"Cannot write {shown}.", "Choose a folder that exists and allows writing.") from None
    try:
        with file:
            file.write(text.encode())
    except OSError as error:
        path.unlink(missing_ok=True)
        raise Refusal(f"Cannot write {shown}: {error.strerror}.", "Free some space, or choose another disk.") from None


def _as_text(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking a name for a formula."""
    # Where the list separator is a semicolon, what follows one starts a cell of its own.
    return re.sub(r"(^|;\s*)(?=[=+\-@＝＋－＠])", r"\1'", name)


def _objects(rows: sqlite3.Cursor) -> Iterator[str]:
    keys = [column[0] for column in rows.description]
    return (json.dumps(dict(zip(keys, row, strict=True))) for row in rows)


def _listed(items: Iterable[str], depth: int) -> str:
    lines = ",\n".join("  " * depth + item for item in items)
    return f"[\n{lines}\n{'  ' * (depth - 1)}]" if lines else "[]"
