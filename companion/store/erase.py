"""Erasing a game or a player for good: from the log, the file's free pages and the backups."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from uuid import uuid4

from companion.game.events import DealChanged, DealWon, Entry, Event, Joined, LookChosen, Renamed, RosterChange, Started
from companion.game.game import Game
from companion.game.players import Player
from companion.game.text import text_key
from companion.store import log, people, rematches
from companion.store.backups import ERASING
from companion.store.people import ERASED, KnownPlayer
from companion.store.restoring import restore
from companion.store.salvage import Loss
from companion.store.store import Store


def erase_game(store: Store, number: int) -> str:
    """Players who sat in no other game go with it. Returns what to tell the user."""

    def erase(connection: sqlite3.Connection, lost: list[Loss]) -> None:
        own = next((loss for loss in lost if loss.number == number), None)
        players = {player for player, _ in own.seats} if own else set()
        if not own or own.actions is not None:
            game = log.load(connection, number)
            players |= {player.id for player in game.players_named}
            connection.execute("DELETE FROM games WHERE number = ?", (number,))
            connection.execute("DELETE FROM settings WHERE key = ? AND value = ?", (log.OPEN_GAME, game.id))
        if own:
            lost.remove(own)  # Nobody misses it.
        people.forget_the_seatless(connection, players)

    return _erase(store, erase, f"Game {number} is erased.")


def erase_player(store: Store, player: KnownPlayer) -> str:
    """Their games stay, for the others' sake, with a nameless seat. Returns what to tell the user."""

    def erase(connection: sqlite3.Connection, lost: list[Loss]) -> None:
        for entry in people.entries_of(connection, player.id):
            # The results would miss a game that they joined only to have it undone.
            rows = connection.execute("SELECT DISTINCT game FROM events WHERE instr(entry, ?)", (entry,)).fetchall()
            for (number,) in rows:
                _rewrite(connection, log.load(connection, number), entry)
            connection.execute("DELETE FROM players WHERE id = ?", (entry,))

    return _erase(store, erase, f"{player.name} is erased.")


def _erase(store: Store, erase: Callable[[sqlite3.Connection, list[Loss]], None], done: str) -> str:
    database, told = store.database, [done]
    with database.locked():
        # The backups are about to go, and may hold the last sound copy of a damaged game.
        restored = restore(store) if database.is_damaged(quickly=True) else None
        with database.writing() as connection:
            erase(connection, restored.salvaged.losses if restored and restored.salvaged else [])
            rematches.forget(connection)
            connection.execute("INSERT OR REPLACE INTO settings VALUES (?, 'yes')", (ERASING,))
        if restored and restored.losses:
            told += ["The saved games were damaged, and have been restored first.", *restored.losses]
        elif restored and restored.kept:
            with suppress(OSError):
                restored.kept.unlink()  # It holds nothing more, except what was to be erased.
        if not database.finish_erasing():
            told.append(
                f"The old backups in {database.backups.folder} could not be deleted. The next start tries again."
            )
    if database.set_aside():
        told.append(f"The damaged-* files in {store.folder} cannot be edited: delete them to remove every trace.")
    return " ".join(told)


def _rewrite(connection: sqlite3.Connection, game: Game, erased: str) -> None:
    named = game.players_named
    taken = {text_key(player.name) for player in named}
    candidates = (f"Former player {n}".removesuffix(" 1") for n in count(1))
    free = (name for name in candidates if text_key(name) not in taken)
    stand_in = ERASED + uuid4().hex
    # Each name that they had gets its own stand-in, so that a rename is still a change.
    stand_ins = {player: Player(stand_in, next(free)) for player in dict.fromkeys(named) if player.id == erased}
    connection.execute("DELETE FROM events WHERE game = ?", (game.number,))
    log.save(connection, relabel(game, stand_ins))


def relabel(game: Game, stand_ins: Mapping[Player, Player]) -> Game:
    """A player who was renamed needs a stand-in for each of their names."""
    ids = {player.id: stand_in.id for player, stand_in in stand_ins.items()}

    def other_id(player: str) -> str:
        return ids.get(player, player)

    def other(player: Player) -> Player:
        return stand_ins.get(player, Player(other_id(player.id), player.name))

    def relabelled(event: Event) -> Event:
        if isinstance(event, Started):
            starts = {other_id(player): size for player, size in event.starts.items()}
            looks = {other_id(player): look for player, look in event.looks.items()}
            return replace(event, players=tuple(map(other, event.players)), starts=starts, looks=looks)
        if isinstance(event, DealWon | DealChanged):
            return replace(event, winners=tuple(map(other_id, event.winners)))
        if isinstance(event, Joined | Renamed):
            player = other(Player(event.player, event.name))
            return replace(event, player=player.id, name=player.name)
        if isinstance(event, RosterChange | LookChosen):
            return replace(event, player=other_id(event.player))
        return event

    return replace(game, entries=tuple(Entry(entry.at, relabelled(entry.event)) for entry in game.entries))
