"""Reading an export, and adding it to what is here: all of it or none, and nothing twice."""

import codecs
import hashlib
import json
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import msgspec

from companion.game import Refusal
from companion.game.decision import Decision, clean_decision
from companion.game.events import players_named
from companion.game.game import Game, ImpossibleEvent
from companion.game.looks import Animal, Colour, Look
from companion.game.players import clean_name
from companion.game.refusal import Why
from companion.game.text import counted, plain_text
from companion.store import log, people
from companion.store.codec import Time, checked_time, entry_from_fields, entry_to_json, sortable
from companion.store.erase import relabel
from companion.store.export import FORMAT, VERSION
from companion.store.soundness import ID
from companion.store.store import PREFERENCE, SAVE_DECISION, Store

MAX_BYTES = 200_000_000

_TRY_AGAIN = "Nothing was imported. Mend that place, or export the games again."
_Id = Annotated[str, msgspec.Meta(pattern=ID)]


class ExportedPlayer(msgspec.Struct):
    id: _Id
    name: str
    seen: Time
    merged_into: _Id | None = None
    colour: Colour | None = None
    animal: Animal | None = None


class _ExportedDecision(msgspec.Struct):
    id: _Id
    question: str
    answer: str
    at: Time


class _ExportedGame(msgspec.Struct):
    id: _Id
    events: list[Any]


class _PlayerOutline(msgspec.Struct, gc=False):
    id: str


class _EventOutline(msgspec.Struct, gc=False):
    at: Time
    kind: str
    players: tuple[_PlayerOutline, ...] = ()
    winners: tuple[str, ...] = ()


class _GameOutline(msgspec.Struct):
    id: _Id
    events: Annotated[list[_EventOutline], msgspec.Meta(min_length=1)]


class _Heading(msgspec.Struct):
    format: msgspec.Raw = msgspec.Raw(b"null")
    version: msgspec.Raw = msgspec.Raw(b"null")


class _Outline(msgspec.Struct):
    games: list[_GameOutline]
    players: list[ExportedPlayer] = []
    decisions: list[_ExportedDecision] = []


class _Document(msgspec.Struct):
    games: list[_ExportedGame]
    players: list[ExportedPlayer] = []
    decisions: list[_ExportedDecision] = []
    open_game: _Id | None = None
    preferences: dict[_Id, _Id] = {}


@dataclass(frozen=True)
class Export:
    games: list[Game]
    players: list[ExportedPlayer]
    decisions: list[Decision]
    open_game: str | None
    preferences: dict[str, str]


@dataclass(frozen=True)
class Imported:
    added: int
    extended: int
    already_here: int
    decisions: int

    def __str__(self) -> str:
        return (
            f"Imported {counted(self.added, 'new game')} and {counted(self.decisions, 'table decision')}. "
            f"Brought up to date: {self.extended}. Already here: {self.already_here}."
        )


def import_games(store: Store, source: Path | BinaryIO) -> Imported:
    export = read_export(source)
    with store.database.writing(always_back_up=True) as connection:
        strangers = _add_players(connection, export)
        outcomes = Counter(_add_game(connection, game) for game in export.games)
        _merge_players(connection, export, strangers)
        seated = {seat.id for game in export.games for seat in game.standings.everyone}
        people.forget_the_seatless(connection, strangers & seated)  # They were erased here.
        decisions = _add_decisions(connection, export)
        preferences = ((PREFERENCE + name, value) for name, value in export.preferences.items())
        connection.executemany("INSERT OR IGNORE INTO settings VALUES (?, ?)", preferences)  # Those chosen here stay.
        opened = next((game for game in export.games if game.id == export.open_game), None)
        if opened and log.load_open(connection) is None:
            log.make_open(connection, opened)
    return Imported(outcomes["added"], outcomes["extended"], outcomes["already here"], decisions)


def _add_game(connection: sqlite3.Connection, game: Game) -> str:
    while ours := log.load_by_id(connection, game.id):
        game = _as_erased_here(game, ours)
        # Times are not compared, because other programs round them when they save the file.
        pairs = zip(game.entries, ours.entries, strict=False)
        parting = next((theirs for theirs, mine in pairs if theirs.event != mine.event), None)
        if parting is None:
            if len(game.entries) <= len(ours.entries):
                return "already here"
            people.remember(
                connection, log.save(connection, replace(game, number=ours.number), len(ours.entries)), ours
            )
            return "extended"
        # The game went on differently in two places. Both are kept, and the same branch always gets the same id.
        game = replace(game, id=hashlib.sha256(f"{game.id}{entry_to_json(parting)}".encode()).hexdigest()[:32])
    log.save(connection, game)
    for seat in game.standings.everyone:
        if not seat.id.startswith(people.ERASED):
            people.add(connection, seat.id, seat.name, sortable(game.entries[-1].at))
    return "added"


def _as_erased_here(game: Game, ours: Game) -> Game:
    """A copy from before a player was erased is still the same game."""
    seats = zip(game.players_named, ours.players_named, strict=False)
    stand_ins = {a: b for a, b in seats if a != b and any(p.id.startswith(people.ERASED) for p in (a, b))}
    return relabel(game, stand_ins) if stand_ins else game


def _add_players(connection: sqlite3.Connection, export: Export) -> set[str]:
    strangers = {player.id for player in export.players} - {player.id for player in people.everyone(connection)}
    for player in export.players:
        people.add(connection, player.id, player.name, sortable(player.seen))
        if player.colour and player.animal:
            people.give_look(connection, player.id, Look(player.colour, player.animal))
    return strangers


def _merge_players(connection: sqlite3.Connection, export: Export, strangers: set[str]) -> None:
    """Merges come along, but never overrule what was decided here about two players who are both known."""
    known = {player.id: player for player in people.everyone(connection)}
    for player in export.players:
        if player.merged_into in known and {player.id, player.merged_into} & strangers:
            kept = people.identities(connection)[player.merged_into]
            with suppress(Refusal):
                people.merge(connection, known[player.id], known[kept])


def _add_decisions(connection: sqlite3.Connection, export: Export) -> int:
    written = dict(connection.execute("SELECT id, at FROM decisions"))
    newer = [decision for decision in export.decisions if sortable(decision.at) > written.get(decision.id, "")]
    connection.executemany(SAVE_DECISION, ((d.id, d.question, d.answer, sortable(d.at)) for d in newer))
    return len(newer)


def read_export(source: Path | BinaryIO) -> Export:
    with _at("$"):
        document = msgspec.convert(_parse(_outlined(_decode(_read(source)))), _Document)
    games, decisions = [], []
    for index, exported in enumerate(document.games):
        games.append(_game(exported, f"$.games[{index}].events"))
    for index, player in enumerate(document.players):
        with _at(f"$.players[{index}]", refusals=True):
            player.name, player.seen = clean_name(player.name), checked_time(player.seen)
    for index, decision in enumerate(document.decisions):
        with _at(f"$.decisions[{index}]", refusals=True):
            decisions.append(clean_decision(decision.id, decision.question, decision.answer, checked_time(decision.at)))
    return Export(games, document.players, decisions, document.open_game, document.preferences)


def _game(exported: _ExportedGame, place: str) -> Game:
    entries = []
    for position, fields in enumerate(exported.events):
        with _at(f"{place}[{position}]"):
            entries.append(entry_from_fields(fields))
            for player in players_named(entries[-1].event):
                msgspec.convert(player.id, _Id)
    game = Game(exported.id, tuple(entries))
    try:
        game.standings  # noqa: B018
    except ImpossibleEvent as impossible:
        raise _fault(f"{place}[{impossible.position}]", impossible.problem) from None
    return game


@contextmanager
def _at(place: str, *, refusals: bool = False) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        problem, _, inner = str(error).partition(" - at `$")
        raise _fault(place + inner.rstrip("`"), f"{problem}.") from None
    except UnicodeEncodeError:
        raise _fault(place, "It holds half of a Unicode character.") from None
    except Refusal as refusal:
        if not refusals:
            raise
        raise _fault(place, refusal.problem) from None


def _fault(place: str, problem: str) -> Refusal:
    return Refusal(f"The file has a fault at {plain_text(place[:200])}: {plain_text(problem[:300])}", _TRY_AGAIN)


def _read(source: Path | BinaryIO) -> bytes:
    too_large = _no_export(f"That file is over {MAX_BYTES // 1_000_000} MB.")
    if isinstance(source, Path):
        try:
            if source.stat().st_size > MAX_BYTES:
                raise too_large
            with source.open("rb") as file:
                return _read(file)
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or "it is not a file name"
            raise _no_export(f"Cannot read {plain_text(str(source))}: {why}.") from None
    data = source.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large
    return data


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return unicodedata.normalize("NFC", data.decode(encoding)).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and not data.startswith(codecs.BOM_UTF8) and not data.lstrip().startswith(b"{"):
            raise _no_export("That is not a text file.") from None
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(f"Line {line} of the file is not {encoding.upper()}.", "Save it as UTF-8.") from None


def _outlined(text: str) -> str:
    """Stop at the first entry of the wrong shape. Parsing it all first would take thirty times the file's size."""
    try:
        msgspec.json.decode(text, type=_Outline)
    except msgspec.ValidationError:
        with suppress(msgspec.DecodeError, RecursionError):  # Another kind of file, or a newer one, is called that.
            heading = msgspec.json.decode(text if text.lstrip().startswith("{") else "{}", type=_Heading)
            _parse(f'{{"format": {bytes(heading.format).decode()}, "version": {bytes(heading.version).decode()}}}')
        raise
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        pass  # The parser says where.
    return text


def _parse(text: str) -> dict[str, Any]:
    if not text.strip():
        raise _no_export("That file is empty.")
    try:
        document = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith(("{", "/")):
            raise _no_export("That file is not JSON: it goes wrong at its start.") from None
        raise _fault(f"line {error.lineno}, column {error.colno}", f"{error.msg.removesuffix(' at')}.") from None
    except RecursionError:
        raise _no_export("That file is nested far too deeply.") from None
    except ValueError:
        raise _no_export("That file holds a number that is thousands of digits long.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _no_export(f'That is not an export of Garbage Companion: $.format is not "{FORMAT}".')
    with _at("$.version"):
        version = msgspec.convert(document.get("version"), Annotated[int, msgspec.Meta(ge=1)], strict=False)
    if version > VERSION:
        raise Refusal("That export comes from a newer Garbage Companion.", "Update this program to import it.")
    return document


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        twice = next(key for (key, _), first in zip(pairs, [*fields, None], strict=False) if key != first)
        raise _fault(f'the key "{twice}"', "It stands twice in one object.")
    return fields


def _no_export(problem: str) -> Refusal:
    return Refusal(problem, "Choose a file that this program exported as JSON.", reason=Why.NOT_AN_EXPORT)
