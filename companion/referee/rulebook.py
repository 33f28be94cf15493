"""The rulebook: a folder of TOML files, checked as it is read."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from companion.game.refusal import Refusal, suggest
from companion.game.rules import Rules
from companion.game.switches import SWITCHES, with_switches
from companion.game.text import quoted
from companion.referee.blanks import BLANK, BLANKS
from companion.referee.pages import RULEBOOK, Section, read_page
from companion.referee.pictures import draw
from companion.referee.ruling import Kind
from companion.referee.situation import FACTS, Situation
from companion.referee.vocabulary import Vocabulary

_CASE_ENTRIES = ("say", "reply", "differ", "picture")
_ANSWER_ENTRIES = ("question", "kind", "switch", "note", "asked", "case", *_CASE_ENTRIES)
_SAME, _OPPOSITE = "+", "-"


@dataclass(frozen=True)
class Case:
    """What to say when all of some conditions hold."""

    when: tuple[str, ...]
    say: str
    reply: bool | None
    differ: str
    picture: str


@dataclass(frozen=True)
class Answer:
    topic: str
    key: str
    question: str
    kind: Kind
    switch: str | None
    note: str
    about: str
    """"wild" or "garbage", if the topic takes it for granted that a card is one."""
    cases: tuple[Case, ...]
    """The last has no conditions."""
    asked: tuple[str, ...]
    same: tuple[str, ...]
    """Yes-or-no questions that the reply fits."""
    opposite: tuple[str, ...]
    """Those that it fits when turned round."""

    def case(self, situation: Situation) -> Case:
        return next(case for case in self.cases if all(map(situation.holds, case.when)))


class Rulebook:
    def __init__(self, folder: Path = RULEBOOK) -> None:
        self.folder = folder
        self.topics: dict[str, str] = {}
        """The title of each."""
        self.answers: list[Answer] = []
        for path in sorted(folder.glob("topics/[!.~]*.toml")):
            self._read_topic(re.sub(r"^\d+-", "", path.stem), read_page(path))
        if not self.answers:
            raise Refusal(f"The rulebook in {folder} has no topics.", "Put its files back, or reinstall.")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(read_page(self.folder / "vocabulary.toml"))

    @cached_property
    def off_topic(self) -> tuple[str, ...]:
        return tuple(self._other_talk.lines("asked"))

    @cached_property
    def small_talk(self) -> tuple[str, ...]:
        return tuple(self._other_talk.lines("small-talk"))

    @cached_property
    def _other_talk(self) -> Section:
        page = read_page(self.folder / "off-topic.toml")
        page.allow(["asked", "small-talk"])
        return page

    def on(self, topic: str) -> list[Answer]:
        return [answer for answer in self.answers if answer.topic == topic]

    def answer(self, topic: str, key: str) -> Answer:
        return next(answer for answer in self.on(topic) if answer.key == key)

    def _read_topic(self, topic: str, page: Section) -> None:
        page.allow(["title", "about", "case"], headings=True)
        if topic in self.topics:
            raise page.mistake("another file has the same topic.", "Remove one of them.")
        self.topics[topic] = page.text("title")
        about = page.choice("about", ["wild", "garbage"], "")
        shared = read_cases(page)
        self.answers += [_read_answer(topic, key, section, about, shared) for key, section in page.headings()]
        if not self.on(topic):
            raise page.mistake("it has no answers.", "Add one, under a [heading] of its own.")


def read_cases(section: Section, usual: Case | None = None) -> tuple[Case, ...]:
    cases = []
    for case in section.repeated("case"):
        case.allow(["when", *_CASE_ENTRIES])
        when = tuple(_condition(case, condition) for condition in re.split(r",\s+", case.text("when").lower()))
        cases.append(read_case(case, when, usual))
    return tuple(cases)


def read_case(section: Section, when: tuple[str, ...] = (), usual: Case | None = None) -> Case:
    """A case keeps the usual picture and remark unless it has its own."""
    say, differ = section.text("say"), section.text("differ", usual.differ if usual else "")
    for blank in BLANK.findall(say):
        if blank.lower() not in BLANKS:
            raise section.mistake(f"there is no blank called {quoted(blank)}.", suggest(blank, BLANKS))
    if re.search("[{}]", BLANK.sub("", say)):
        raise section.mistake("a curly bracket has no partner.", "Write a blank as in {start}.")
    if re.match(r"(yes|no)[,.!:]", say, re.IGNORECASE):
        raise section.mistake("say starts with yes or no, which may not fit what is asked.", "Use reply for that.")
    picture = section.text("picture", usual.picture if usual else "")
    try:
        draw(picture, Situation(Rules()))
    except Refusal as refusal:
        raise section.mistake(f"the picture is wrong. {refusal.problem}", refusal.next_step) from None
    reply = section.choice("reply", ["yes", "no"], "")
    return Case(when, say, reply == "yes" if reply else None, differ, picture)


def _read_answer(topic: str, key: str, section: Section, about: str, shared: tuple[Case, ...]) -> Answer:
    section.allow(_ANSWER_ENTRIES)
    usual, lines = read_case(section), section.lines("asked")
    return Answer(
        topic,
        key,
        section.text("question"),
        Kind(section.choice("kind", Kind)),
        section.choice("switch", SWITCHES, "") or None,
        section.text("note", ""),
        about,
        (*shared, *read_cases(section, usual), usual),
        tuple(line.lstrip(f"{_SAME}{_OPPOSITE} ") for line in lines),
        tuple(line[1:] for line in lines if line.startswith(_SAME)),
        tuple(line[1:] for line in lines if line.startswith(_OPPOSITE)),
    )


def _condition(section: Section, condition: str) -> str:
    if condition.startswith("not "):
        return f"not {_condition(section, condition.removeprefix('not '))}"
    key, equals, value = (part.strip() for part in condition.partition("="))
    if key not in (names := SWITCHES if equals else FACTS):
        raise section.mistake(f"{quoted(key)} is nothing that an answer can depend on.", suggest(key, names))
    if not equals:
        return key
    try:
        return f"{key}={SWITCHES[key].value(with_switches(Rules(), {key: value}))}"
    except Refusal as refusal:
        raise section.mistake(refusal.problem, refusal.next_step) from None
