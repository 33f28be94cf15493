"""The players known across games."""

import sqlite3
from dataclasses import dataclass
from uuid import uuid4

from companion.game import Refusal
from companion.game.game import Game
from companion.game.looks import Animal, Colour, Look
from companion.game.players import Player, typed_name
from companion.game.text import text_key
from companion.store import log
from companion.store.codec import sortable

ERASED = "erased-"
"""Starts the id of a seat whose player was erased."""


@dataclass(frozen=True)
class KnownPlayer:
    number: int
    id: str
    name: str
    merged_into: str | None


def everyone(connection: sqlite3.Connection) -> list[KnownPlayer]:
    """The most recent first, merged entries included."""
    rows = connection.execute("SELECT number, id, name, merged_into FROM players ORDER BY seen DESC, number")
    return [KnownPlayer(*row) for row in rows]


def identify(connection: sqlite3.Connection, typed: str) -> Player:
    """The known player of that name, or a new one."""
    name = typed_name(typed)
    row = connection.execute(
        "SELECT id FROM players WHERE name_key = ? AND merged_into IS NULL ORDER BY seen DESC", (text_key(name),)
    ).fetchone()
    return Player(row[0] if row else uuid4().hex, name)


def remember(connection: sqlite3.Connection, game: Game, before: Game | None = None) -> None:
    """Note who has sat down, been renamed or changed their look since `before`."""
    seats_before = {seat.id: seat for seat in before.standings.everyone} if before else {}
    seen = sortable(game.entries[-1].at)
    for seat in game.standings.everyone:
        was = seats_before.get(seat.id)
        if (was is None or was.name != seat.name) and not seat.id.startswith(ERASED):
            add(connection, seat.id, seat.name, seen)
            connection.execute(
                "UPDATE players SET name = ?, name_key = ?, seen = ? WHERE id = ? AND seen <= ?",
                (seat.name, text_key(seat.name), seen, seat.id, seen),
            )
        if was is None:
            give_look(connection, seat.id, seat.look)
        elif was.look != seat.look and was.presence is seat.presence:  # One who comes back may only be borrowing.
            change_look(connection, seat.id, was.look, seat.look)


def own_look(connection: sqlite3.Connection, player: str) -> Look | None:
    """None for a newcomer."""
    row = connection.execute("SELECT colour, animal FROM players WHERE id = ? AND colour NOT NULL", (player,))
    if stored := row.fetchone():
        return _look(*stored)
    (last,) = connection.execute("SELECT max(game) FROM results WHERE player = ?", (player,)).fetchone()
    game = log.load_if_sound(connection, last) if last else None
    return next((seat.look for seat in game.standings.everyone if seat.id == player), None) if game else None


def looks_in_use(connection: sqlite3.Connection) -> list[Look]:
    rows = connection.execute("SELECT colour, animal FROM players WHERE colour NOT NULL AND merged_into IS NULL")
    return [look for row in rows if (look := _look(*row))]


def give_look(connection: sqlite3.Connection, player: str, look: Look) -> None:
    """Unless they have one."""
    values = (look.colour, look.animal, player)
    connection.execute("UPDATE players SET colour = ?, animal = ? WHERE id = ? AND colour IS NULL", values)


def change_look(connection: sqlite3.Connection, player: str, old: Look | None, new: Look) -> None:
    """Only the part that changed becomes their own: the other may be borrowed for one game."""
    give_look(connection, player, new)
    for part in ("colour", "animal"):
        if getattr(old, part, None) != getattr(new, part):
            connection.execute(f"UPDATE players SET {part} = ? WHERE id = ?", (getattr(new, part), player))


def _look(colour: str, animal: str) -> Look | None:
    """A damaged look is no reason to keep anybody from playing."""
    try:
        return Look(Colour(colour), Animal(animal))
    except ValueError:
        return None


def add(connection: sqlite3.Connection, player: str, name: str, seen: str) -> None:
    # Not INSERT OR IGNORE, which uses up a number even when it ignores.
    connection.execute(
        """INSERT INTO players (id, name, name_key, seen)
        SELECT ?, ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = ?)""",
        (player, name, text_key(name), seen, player),
    )


def forget_the_seatless(connection: sqlite3.Connection, players: set[str]) -> None:
    """Of these players, drop those who have a seat in no game."""
    needed = {
        player for (player,) in connection.execute("SELECT player FROM results UNION SELECT merged_into FROM players")
    }
    connection.executemany("DELETE FROM players WHERE id = ?", ((player,) for player in players - needed))


def identities(connection: sqlite3.Connection) -> dict[str, str]:
    """For each entry, the entry that it now counts under."""
    merged = dict(connection.execute("SELECT id, merged_into FROM players"))
    found = {}
    for player in merged:
        final, steps = player, 0
        while merged[final] in merged and steps < len(merged):
            final, steps = merged[final], steps + 1
        found[player] = final
    return found


def entries_of(connection: sqlite3.Connection, player: str) -> set[str]:
    return {entry for entry, final in identities(connection).items() if final == player}


def games_of(connection: sqlite3.Connection, entries: set[str]) -> set[int]:
    return {game for game, player in connection.execute("SELECT game, player FROM results") if player in entries}


def merge(connection: sqlite3.Connection, extra: KnownPlayer, kept: KnownPlayer) -> None:
    final = identities(connection)
    if final.get(extra.id) != extra.id or final.get(kept.id) != kept.id or extra.id == kept.id:
        raise Refusal("Merging takes two separate players.", "Choose two from the list of players.")
    together = games_of(connection, entries_of(connection, extra.id)) & games_of(
        connection, entries_of(connection, kept.id)
    )
    if together:
        raise Refusal(
            f"{extra.name} and {kept.name} both sat in game {min(together)}, so they are two people.",
            "If that game was a mistake, erase it first.",
        )
    connection.execute("UPDATE players SET merged_into = ? WHERE id = ?", (kept.id, extra.id))
