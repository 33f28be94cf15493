"""A taught deck on disk: a ZIP file with deck.json and one PNG for each card, as docs/dev/reader.md describes."""

import io
import os
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from companion.game import Face, Refusal
from companion.game.refusal import Why
from companion.game.text import plain_text
from companion.vision.faces import CROP as CROP
from companion.vision.faces import BuiltIn as BuiltIn

FORMAT = 1
MAX_CARDS = 200

_MANIFEST = "deck.json"
_MAX_MEMBER_BYTES = 300_000
_MAX_FILE_BYTES = (MAX_CARDS + 1) * _MAX_MEMBER_BYTES
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + CROP[0].to_bytes(4) + CROP[1].to_bytes(4)
_DAMAGE = (zipfile.BadZipFile, zlib.error, msgspec.MsgspecError, KeyError, ValueError, EOFError, RuntimeError)


@dataclass(frozen=True)
class TaughtCard:
    face: Face
    png: bytes


@dataclass(frozen=True)
class DeckFile:
    name: str
    extends: BuiltIn
    """The built-in deck that reads whatever was not taught."""
    cards: tuple[TaughtCard, ...]


class _Version(msgspec.Struct):
    format: int


class _Entry(msgspec.Struct):
    face: Face
    file: str


class _Manifest(_Version):
    name: str
    extends: BuiltIn
    cards: list[_Entry]


def read_deck_file(path: Path) -> DeckFile:
    try:
        if path.stat().st_size > _MAX_FILE_BYTES:
            raise damaged(path)
        content = path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} could not be read: {error.strerror}.", "Check its permissions.") from error
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _unpack(archive, path)
    except _DAMAGE as error:
        raise damaged(path) from error


def write_deck_file(path: Path, deck: DeckFile) -> None:
    """The old file stays whole until the new one is."""
    entries = [_Entry(card.face, f"{number:03}-{card.face}.png") for number, card in enumerate(deck.cards, 1)]
    manifest = msgspec.json.encode(_Manifest(FORMAT, deck.name, deck.extends, entries))
    fresh = path.with_suffix(".part")
    try:
        with fresh.open("wb") as file:
            with zipfile.ZipFile(file, "w") as archive:
                archive.writestr(_MANIFEST, msgspec.json.format(manifest))
                for entry, card in zip(entries, deck.cards, strict=True):
                    archive.writestr(entry.file, card.png)
            file.flush()
            os.fsync(file.fileno())
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)


def damaged(path: Path) -> Refusal:
    return Refusal(
        f"The deck file {path.name} is damaged, and was left as it is.",
        "Restore it from a copy, or remove the deck and teach it again.",
        reason=Why.DAMAGED_DECK,
        subject=path.stem,
    )


def _unpack(archive: zipfile.ZipFile, path: Path) -> DeckFile:
    text = _member(archive, _MANIFEST).decode("utf-8-sig")
    version = msgspec.json.decode(text, type=_Version).format
    if version > FORMAT:
        raise Refusal(
            f"The deck file {path.name} comes from a newer version (format {version}), and was left as it is.",
            "Upgrade Garbage Companion to use it.",
        )
    manifest = msgspec.json.decode(text, type=_Manifest)
    if version != FORMAT or not 0 < len(manifest.cards) <= MAX_CARDS or not plain_text(manifest.name):
        raise damaged(path)
    cards = tuple(TaughtCard(entry.face, _member(archive, entry.file)) for entry in manifest.cards)
    if not all(card.png.startswith(_PNG_START) for card in cards):
        raise damaged(path)
    return DeckFile(plain_text(manifest.name), manifest.extends, cards)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > _MAX_MEMBER_BYTES:
        raise ValueError(name)
    with archive.open(name) as member:
        return member.read(_MAX_MEMBER_BYTES)
