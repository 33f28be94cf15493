"""How to play under the rules in force: on one page, as plain text or for printing."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from textwrap import wrap

import msgspec

from companion.game.cards import Face, short_face
from companion.game.refusal import Refusal
from companion.game.switches import SWITCHES, house_switches, rules_label
from companion.referee.blanks import draw, fill
from companion.referee.rulebook import RULEBOOK, Passage, read_file
from companion.referee.ruling import Picture
from companion.referee.situation import Situation


@dataclass(frozen=True)
class Part:
    heading: str
    text: str
    picture: Picture | None = None


@dataclass(frozen=True)
class Guide:
    title: str
    subtitle: str
    parts: tuple[Part, ...]


class _Section(Passage, kw_only=True):
    heading: str


class _Page(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    part: list[_Section]


def how_to_play(situation: Situation, folder: Path = RULEBOOK) -> Guide:
    page = read_file(folder / "guide.toml", _Page)
    parts = []
    for section in page.part:
        case = section.case(situation)
        parts.append(Part(section.heading, fill(case.say, situation), draw(case.picture, situation)))
    rules = situation.rules
    if changed := [SWITCHES[key] for key in house_switches(rules)]:
        parts.append(Part("House rules", " ".join(f"{switch.question} {switch.answer(rules)}." for switch in changed)))
    return Guide(page.title, rules_label(rules), tuple(parts))


TEXT_WIDTH = 78
_STYLE = """
@page { margin: 14mm; }
body { font: 11pt/1.35 Georgia, serif; color: #111; background: #fff; max-width: 180mm; margin: 1em auto; }
h1, h2, .card { font-family: Helvetica, Arial, sans-serif; }
h1 { font-size: 22pt; margin: 0; }
h2 { font-size: 12pt; margin: 0; }
p { margin: 0.15em 0 0; }
header { border-bottom: 2px solid; padding-bottom: 0.4em; }
section { display: flex; gap: 6mm; align-items: center; margin-top: 0.8em; break-inside: avoid; }
.tableau { flex: none; width: 50mm; display: flex; flex-wrap: wrap; }
.card { box-sizing: border-box; width: 9mm; height: 12mm; margin: 0.4mm; border: 1px solid; border-radius: 1.2mm;
  font-weight: bold; line-height: 11.5mm; text-align: center; overflow: hidden; }
.down { color: #999; }
.marked { border-width: 3px; line-height: 10.5mm; }
"""


def for_file(guide: Guide, path: Path) -> str:
    if path.suffix.lower() in (".html", ".htm"):
        return as_page(guide)
    if path.suffix.lower() in (".txt", ".md", ""):
        return as_text(guide)
    raise Refusal("The page cannot be saved as that kind of file.", "End its name in .html, or in .txt for plain text.")


def as_text(guide: Guide, width: int = TEXT_WIDTH) -> str:
    lines = [guide.title.upper(), guide.subtitle]
    for part in guide.parts:
        lines += ["", part.heading, *wrap(part.text, width, initial_indent="  ", subsequent_indent="  ")]
        lines += [f"    {line}" for line in (part.picture.lines() if part.picture else ())]
    return "\n".join(lines) + "\n"


def as_page(guide: Guide) -> str:
    sections = "\n".join(
        f"<section><div><h2>{escape(part.heading)}</h2><p>{escape(part.text)}</p></div>{_drawn(part.picture)}</section>"
        for part in guide.parts
    )
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{escape(guide.title)}</title>\n'
        f"<style>{_STYLE}</style>\n"
        f"<header><h1>{escape(guide.title)}</h1><p>{escape(guide.subtitle)}</p></header>\n{sections}\n</html>\n"
    )


def _drawn(picture: Picture | None) -> str:
    if picture is None:
        return ""
    cards = (
        '<div class="card down">?</div>'
        if card is Face.BACK
        else f'<div class="card{" marked" * (slot in picture.marked)}">{short_face(card)}</div>'
        for slot, card in enumerate(picture.cards, 1)
    )
    return f'<div class="tableau">{"".join(cards)}</div>'
