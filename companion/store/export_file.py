"""Reading an export as editors and shells save it, and saying where a bad one goes wrong."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import msgspec

from companion.game import Refusal
from companion.game.decision import Decision, clean_decision
from companion.game.events import players_named
from companion.game.game import Game, ImpossibleEvent
from companion.game.players import clean_name
from companion.game.text import plain_text
from companion.store.codec import Time, checked_time, entry_from_fields
from companion.store.export import FORMAT, VERSION

MAX_BYTES = 200_000_000
MAX_DEPTH = 20

_TRY_AGAIN = "Nothing was imported. Mend that place, or export the games again."
_USE_AN_EXPORT = "Choose a file that `garbage export` wrote as JSON."
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_Id = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_.-]{1,100}\Z")]


class ExportedPlayer(msgspec.Struct):
    id: _Id
    name: str
    seen: Time
    merged_into: _Id | None = None


class _ExportedDecision(msgspec.Struct):
    id: _Id
    question: str
    answer: str
    at: Time


class _ExportedGame(msgspec.Struct):
    id: _Id
    events: list[Any]


class _Document(msgspec.Struct):
    games: list[_ExportedGame]
    players: list[ExportedPlayer] = []
    decisions: list[_ExportedDecision] = []
    open_game: _Id | None = None


@dataclass(frozen=True)
class Export:
    games: list[Game]
    players: list[ExportedPlayer]
    decisions: list[Decision]
    open_game: str | None


def read_export(source: Path | BinaryIO) -> Export:
    with _at("$"):
        document = msgspec.convert(_parse(_decode(_read(source))), _Document)
    games, decisions = [], []
    for index, exported in enumerate(document.games):
        games.append(_game(exported, f"$.games[{index}].events"))
    for index, player in enumerate(document.players):
        with _at(f"$.players[{index}]", refusals=True):
            player.name, player.seen = clean_name(player.name), checked_time(player.seen)
    for index, decision in enumerate(document.decisions):
        with _at(f"$.decisions[{index}]", refusals=True):
            decisions.append(clean_decision(decision.id, decision.question, decision.answer, checked_time(decision.at)))
    return Export(games, document.players, decisions, document.open_game)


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
    too_large = Refusal(f"That file is over {MAX_BYTES // 1_000_000} MB.", _USE_AN_EXPORT)
    if isinstance(source, Path):
        try:
            if source.stat().st_size > MAX_BYTES:
                raise too_large
            with source.open("rb") as file:
                return _read(file)
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or "it is not a file name"
            raise Refusal(f"Cannot read {plain_text(str(source))}: {why}.", _USE_AN_EXPORT) from None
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
            raise Refusal("That is not a text file.", _USE_AN_EXPORT) from None
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(f"Line {line} of the file is not {encoding.upper()}.", "Save it as UTF-8.") from None


def _parse(text: str) -> dict[str, Any]:
    if not text.strip():
        raise Refusal("That file is empty.", _USE_AN_EXPORT)
    if _too_deep(text):
        raise Refusal(f"That file is nested more than {MAX_DEPTH} levels deep.", _USE_AN_EXPORT)
    try:
        document = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith(("{", "/")):
            raise Refusal("That file is not JSON: it goes wrong at its start.", _USE_AN_EXPORT) from None
        raise _fault(f"line {error.lineno}, column {error.colno}", f"{error.msg.removesuffix(' at')}.") from None
    except ValueError:
        raise Refusal("That file holds a number that is thousands of digits long.", _USE_AN_EXPORT) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f'That is not an export of Garbage Companion: $.format is not "{FORMAT}".', _USE_AN_EXPORT)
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


def _too_deep(text: str) -> bool:
    # The start is tried alone first, because a file made of brackets shows it at once.
    for part in (text[:100_000], text):
        brackets = re.sub(r"[^\[\]{}]+", "", _STRING.sub("", part))
        if any(depth > MAX_DEPTH for depth in accumulate(1 if bracket in "[{" else -1 for bracket in brackets)):
            return True
    return False
