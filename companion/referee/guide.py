"""How to play, on one page, under the rules in force."""

from dataclasses import dataclass
from pathlib import Path

from companion.game.switches import SWITCHES, house_switches, rules_label
from companion.referee.blanks import fill
from companion.referee.pages import RULEBOOK, read_page
from companion.referee.pictures import draw
from companion.referee.rulebook import read_case, read_cases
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


def how_to_play(situation: Situation, folder: Path = RULEBOOK) -> Guide:
    page = read_page(folder / "guide.toml")
    page.allow(["title"], headings=True)
    parts = []
    for _, section in page.headings():
        section.allow(["heading", "say", "picture", "case"])
        usual = read_case(section)
        case = next(case for case in (*read_cases(section, usual), usual) if all(map(situation.holds, case.when)))
        parts.append(Part(section.text("heading"), fill(case.say, situation), draw(case.picture, situation)))
    rules = situation.rules
    if changed := [SWITCHES[key] for key in house_switches(rules)]:
        parts.append(Part("House rules", " ".join(f"{switch.question} {switch.answer(rules)}." for switch in changed)))
    return Guide(page.text("title"), rules_label(rules), tuple(parts))
