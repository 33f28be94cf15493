"""The rulebook's files, read so that a bad edit is named in plain words."""

import codecs
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.game.refusal import Refusal, suggest
from companion.game.text import quoted

RULEBOOK = Path(__file__).with_name("rulebook")
_MAX_BYTES = 1_000_000
_SYNTAX_HELP = 'Look there for a missing quotation mark or bracket. Text stands between straight quotes: say = "Hello".'


@dataclass(frozen=True)
class Section:
    """A file, or one [heading] in it."""

    where: str
    entries: dict[str, Any]

    def mistake(self, problem: str, next_step: str) -> Refusal:
        return Refusal(f"The rulebook has a mistake in {self.where}: {problem}", next_step)

    def allow(self, names: Iterable[str], *, headings: bool = False) -> None:
        names = list(names)
        for name, value in self.entries.items():
            if name not in names and not (headings and isinstance(value, dict)):
                raise self.mistake(f"{quoted(name)} means nothing here.", suggest(name, names))

    def text(self, name: str, default: str | None = None) -> str:
        """An entry as one line. Without a default, it must be there."""
        return " ".join(self._raw(name, default).split())

    def lines(self, name: str) -> list[str]:
        return [" ".join(line.split()) for line in self._raw(name, None).splitlines() if line.strip()]

    def choice(self, name: str, choices: Iterable[str], default: str | None = None) -> str:
        value, choices = self.text(name, default).lower(), list(choices)
        if value != default and value not in choices:
            raise self.mistake(f"{name} cannot be {quoted(value)}.", suggest(value, choices))
        return value

    def headings(self) -> Iterator[tuple[str, "Section"]]:
        for name, value in self.entries.items():
            if isinstance(value, dict):
                yield name, Section(f"{self.where}, under [{name}]", value)

    def repeated(self, name: str) -> list["Section"]:
        """Every [[name]] in this section."""
        found = self.entries.get(name, [])
        if not isinstance(found, list) or not all(isinstance(entries, dict) for entries in found):
            raise self.mistake(f"{name} is not written as a heading.", "Put its heading between double brackets.")
        return [Section(f"{self.where}, {name} {count}", entries) for count, entries in enumerate(found, 1)]

    def _raw(self, name: str, default: str | None) -> str:
        value = self.entries.get(name, default)
        if value is not None and not isinstance(value, str):
            raise self.mistake(f"{name} is not text.", "Put it between quotation marks.")
        if value is None or (default is None and not value.strip()):
            raise self.mistake(f"{name} is missing.", f'Add a line {name} = "...".')
        return value


def read_page(path: Path) -> Section:
    page = Section(path.name, {})
    try:
        with path.open("rb") as file:
            raw = file.read(_MAX_BYTES + 1)
        if len(raw) > _MAX_BYTES:
            raise page.mistake("it is over 1 MB.", "Shorten it.")
        return Section(path.name, tomllib.loads(_tidy(_decode(raw))))
    except OSError as error:
        raise Refusal(
            f"The rulebook's {path} cannot be read: {error.strerror}.", "Put it back, or reinstall."
        ) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise page.mistake(f"{error}.", _SYNTAX_HELP) from None


def _decode(raw: bytes) -> str:
    """Text as Notepad and its kin save it."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def _tidy(text: str) -> str:
    """Undo what editors do unasked: other line ends, hard spaces, and curly quotes round a value."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").rstrip("\x1a")
    if "“" in text or "”" in text:
        text = re.sub('["“”]{3}', '"""', text)
        text = re.sub(r'(?m)^([ \t]*[\w-]+[ \t]*=[ \t]*)["“”](.*)["“”][ \t]*$', r'\1"\2"', text)
    return text
