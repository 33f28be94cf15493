"""One sound database from the damaged one and its backups: everything that is still sound in any of them."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from companion.game.events import Correction, Entry, Redone, Undone
from companion.game.game import MAX_EVENTS, Game, ImpossibleEvent
from companion.game.text import counted, join_words, plain_text, shortened
from companion.store import log, people, soundness
from companion.store.backups import CHECKED
from companion.store.codec import sortable
from companion.store.connections import migrate
from companion.store.copies import Copy

_LONGEST_NAME = 24
# With a garbled id, a decision comes twice. The later row is from the sounder copy.
_DROP_TWIN_DECISIONS = """DELETE FROM decisions WHERE EXISTS (
    SELECT 1 FROM decisions AS twin WHERE twin.rowid > decisions.rowid AND twin.at = decisions.at
    AND (twin.question = decisions.question OR twin.answer = decisions.answer))"""


@dataclass(frozen=True)
class Loss:
    """What no copy has of one game."""

    number: int
    seats: tuple[tuple[str, str], ...]
    """Each player's id and name, as far as they are known."""
    actions: int | None
    """None if the whole game is lost."""
    deals: int

    def __str__(self) -> str:
        names = join_words(shortened(plain_text(name), _LONGEST_NAME) for _, name in self.seats)
        game = f"Game {self.number}, of {names}," if names else f"Game {self.number}"
        if self.actions is None:
            return f"{game} is lost."
        if self.deals >= self.actions:
            return f"{game} has lost {counted(self.deals, 'deal')}."
        deals = f", with {counted(self.deals, 'deal')}" if self.deals else ""
        return f"{game} has lost {counted(self.actions, 'action')}{deals}."


@dataclass
class Salvaged:
    games: int = 0
    losses: list[Loss] = field(default_factory=list)
    lost_decisions: int = 0
    sure: bool = True
    """Otherwise the damaged file may have held more than anything shows."""


class _Trace(NamedTuple):
    """One game in one copy."""

    copy: Copy
    number: int

    @property
    def id(self) -> str | None:
        return self.copy.games[self.number]


def salvage(
    into: sqlite3.Connection, database: Path, backups: Sequence[Path], *, whole_games: bool = False
) -> Salvaged:
    """Fill an empty database. The backups come newest first. `whole_games` leaves out those that have lost a part."""
    with ExitStack() as stack:
        copies = [stack.enter_context(closing(Copy(path))) for path in (database, *backups)]
        damaged = copies[0]
        twins = [copy for copy in copies[1:] if copy.intact and damaged.writes and copy.writes == damaged.writes]
        result = Salvaged(sure=damaged.intact or bool(twins))
        into.execute("BEGIN")
        migrate(into)
        games = []
        for traces in _traces_by_game(copies):
            game, loss = _recover(traces)
            # An undone rematch, or what an earlier restore has already given up.
            removed = any(copy.intact for copy in copies[: copies.index(traces[0].copy)])
            if removed and (loss or not game or not game.standings.deals):
                continue
            result.losses += [loss] if loss else []
            games += [game] if game and not (loss and whole_games) else []
        taken: set[int] = set()
        for game in sorted(games, key=lambda game: game.number):
            spare = max([*taken, *(other.number for other in games)]) + 1 if game.number in taken else game.number
            taken.add(log.save(into, replace(game, number=spare) if spare != game.number else game).number)
        # A backup of the same moment is believed first, because a letter changed in a decision shows in no check.
        result.lost_decisions = _fill_small_tables(into, list(dict.fromkeys([*twins, *copies])), games)
        into.execute("COMMIT")
    result.games = len(games)
    result.losses.sort(key=lambda loss: loss.number)
    return result


def _traces_by_game(copies: list[Copy]) -> list[list[_Trace]]:
    """Newest first, for each game. Its id tells which it is, or else its number, should the id be garbled."""
    games: list[list[_Trace]] = []
    by_id: dict[str | None, list[_Trace]] = {}
    by_number: dict[int, list[tuple[_Trace, list[_Trace]]]] = defaultdict(list)
    traces = (_Trace(copy, number) for copy in reversed(copies) for number in copy.games)
    for trace in sorted(traces, key=lambda trace: trace.id is None):
        alike = (game for other, game in reversed(by_number[trace.number]) if _alike(trace, other))
        if not (game := by_id.get(trace.id) or next(alike, [])):
            games.append(game)
        game.append(trace)
        by_number[trace.number].append((trace, game))
        if trace.id:
            by_id[trace.id] = game
    return [sorted(game, key=lambda trace: copies.index(trace.copy)) for game in reversed(games)]


def _alike(*traces: _Trace) -> bool:
    one, other = (trace.copy.entries(trace.number).get(0) for trace in traces)
    return one is None or other is None or one.at == other.at or one.event == other.event


def _recover(traces: list[_Trace]) -> tuple[Game | None, Loss | None]:
    """The newest copy in which the game is sound, and on top of that what newer, damaged copies add."""
    sound, damaged = None, []
    for trace in traces:
        if sound is None:
            sound = trace.copy.sound_game(trace.number)
            damaged += [] if sound else [trace]
        elif trace.copy.event_count(trace.number) > len(sound.entries):
            longer = trace.copy.sound_game(trace.number)
            sound = longer if longer and longer.entries[: len(sound.entries)] == sound.entries else sound
    ids = (trace.id for trace in sorted(traces, key=lambda trace: not trace.copy.intact))
    id = next(filter(None, ids), None) or uuid4().hex
    if sound and not damaged:
        return sound if sound.id == id else replace(sound, id=id), None
    logs = [copy.entries(number) for copy, number in damaged]
    if sound:  # An unsealed event whose position is garbled would count twice.
        logs = [{position: entry for position, entry in one.items() if entry not in sound.entries} for one in logs]
    number = (
        sound.number if sound else max(zip(map(len, logs), damaged, strict=True), key=lambda pair: pair[0])[1].number
    )
    # Where unsealed events differ, only a replay tells which copy has it right.
    firsts: list[dict[int, Entry | None]] = [dict(enumerate(sound.entries))] if sound else logs[::-1]
    game, actions = min((_pieced(id, number, [first, *logs]) for first in firsts), key=lambda attempt: attempt[1])
    seats = tuple(next(filter(None, (copy.seats(number) for copy, number in damaged)), ()))
    if game is None:
        return None, Loss(number, seats, None, 0)
    deals, played = damaged[0].copy.summary(damaged[0].number) or (0, "")
    deals = max(deals - len(game.standings.deals), 0)
    if not actions and not (deals and played > sortable(game.entries[-1].at)):
        return game, None
    return game, Loss(number, tuple((seat.id, seat.name) for seat in game.standings.everyone), actions, deals)


def _pieced(id: str, number: int, logs: list[dict[int, Entry | None]]) -> tuple[Game | None, int]:
    """Each event from the first log that has it. Returns the game, and how many of its events are lost."""
    length = min(max((position + 1 for entries in logs for position in entries), default=0), MAX_EVENTS)
    entries = [next(filter(None, (one.get(position) for one in logs)), None) for position in range(length)]
    if entries and all(entries) and _impossible(game := Game(id, tuple(filter(None, entries)), number)) is None:
        return game, 0
    # Without an event, later undos and corrections would hit the wrong one. So only those that count are kept.
    kept = [position for position in _counting(entries) if entries[position]]
    lost = entries.count(None)
    while kept[:1] == [0]:
        game = Game(id, tuple(_renumbered(filter(None, (entries[position] for position in kept)), kept)), number)
        if (position := _impossible(game)) is None:
            return game, lost
        del kept[position]
        lost += 1
    return None, MAX_EVENTS


def _impossible(game: Game) -> int | None:
    try:
        game.standings  # noqa: B018
    except ImpossibleEvent as impossible:
        return impossible.position
    return None


def _counting(entries: list[Entry | None]) -> list[int]:
    """The positions that are not undone. A lost event is taken to have been an ordinary one."""
    done: list[int] = []
    undone: list[int] = []
    for position, entry in enumerate(entries):
        if entry and isinstance(entry.event, Undone):
            undone += [done.pop()] if len(done) > 1 else []
        elif entry and isinstance(entry.event, Redone):
            done += [undone.pop()] if undone else []
        else:
            done.append(position)
    return done


def _renumbered(entries: Iterable[Entry], kept: list[int]) -> Iterable[Entry]:
    for entry in entries:
        if isinstance(event := entry.event, Correction):
            position = kept.index(event.position) if event.position in kept else -1
            yield Entry(entry.at, replace(event, position=position))
        else:
            yield entry


def _fill_small_tables(into: sqlite3.Connection, copies: list[Copy], games: list[Game]) -> int:
    """Each from the newest copy in which it is whole, and what newer ones add. Returns how many decisions are lost."""
    game_ids = {game.id for game in games}
    seated = {player.id for game in games for player in game.players_named}
    pieced = set()
    for table in soundness.small_tables(into):
        for copy in copies:
            rows, whole = copy.table(table)
            if table == "players" and not whole:  # A garbled id would make a second person.
                rows = [row for row in rows if row["id"] in seated]
            if table == "settings":
                dangling = [row for row in rows if row["key"] == log.OPEN_GAME and row["value"] not in game_ids]
                rows = [row for row in rows if row not in dangling and row["key"] != CHECKED]
                whole = whole and not dangling
            for row in rows:
                with suppress(sqlite3.DatabaseError):  # A newer copy has given this row, or its columns are garbled.
                    columns = ", ".join(f'"{column}"' for column in row)
                    into.execute(
                        f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(row))})", (*row.values(),)
                    )
            if whole:
                break
        else:
            pieced.add(table)
    if not copies[0].intact:
        into.execute(_DROP_TWIN_DECISIONS)
    had = copies[0].row_count("decisions")
    lost_decisions = max(had - into.execute("SELECT count(*) FROM decisions").fetchone()[0], 0)
    known = {player.id for player in people.everyone(into)}
    for game in games:
        for seat in game.standings.everyone:
            if seat.id not in known and not seat.id.startswith(people.ERASED):
                people.add(into, seat.id, seat.name, sortable(game.entries[-1].at))
    if games and "settings" in pieced:
        latest = max(games, key=lambda game: game.entries[-1].at)
        into.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (log.OPEN_GAME, latest.id))
    writes = max((copy.writes or 0 for copy in copies), default=0) + 1
    into.execute("INSERT OR REPLACE INTO settings VALUES ('writes', ?)", (min(writes, 2**53),))
    # The number of an erased game or player is not given out again.
    for copy in [copy for copy in copies if copy.intact][:1]:
        into.executemany("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", copy.last_numbers())
    return int(lost_decisions)
