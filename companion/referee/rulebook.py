"""The rulebook: a folder of TOML files, checked as it is read."""

import re
import tomllib
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from companion.game.refusal import Refusal, suggest
from companion.game.rules import Rules
from companion.game.switches import SWITCHES, with_switches
from companion.game.text import quoted
from companion.referee.blanks import BLANK, BLANKS, draw
from companion.referee.ruling import Kind, Mend
from companion.referee.situation import FACTS, Situation
from companion.referee.story.english import English
from companion.referee.story.patterns import lines
from companion.referee.vocabulary import Vocabulary, WordLists

RULEBOOK = Path(__file__).with_name("rulebook")
_MAX_BYTES = 1_000_000

Shape = TypeVar("Shape")


class Case(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, dict=True):
    """What to say when all the conditions in `when` hold."""

    when: str = ""
    say: str
    reply: Literal["yes", "no"] | None = None
    differ: str | None = None
    picture: str | None = None

    def __post_init__(self) -> None:
        for blank in BLANK.findall(self.say):
            if blank.lower() not in BLANKS:
                raise Refusal(f"There is no blank called {quoted(blank)}.", suggest(blank, BLANKS))
        if re.search("[{}]", BLANK.sub("", self.say)):
            raise Refusal("A curly bracket has no partner.", "Write a blank as in {start}.")
        if re.match(r"(yes|no)[,.!:]", self.say, re.IGNORECASE):
            raise Refusal("say starts with yes or no, which may not fit what is asked.", "Use reply for that.")
        draw(self.picture, Situation(Rules()))
        _ = self.conditions

    @cached_property
    def conditions(self) -> list[str]:
        return [_condition(text) for text in re.split(r",\s+", self.when.lower()) if text]


class Passage(Case, kw_only=True):
    """What is usually said, and the cases in which something else is."""

    cases: tuple[Case, ...] = msgspec.field(default=(), name="case")

    def __post_init__(self) -> None:
        super().__post_init__()
        for case in self.cases:
            case.differ = self.differ if case.differ is None else case.differ
            case.picture = self.picture if case.picture is None else case.picture

    def case(self, situation: Situation) -> Case:
        return next((case for case in self.cases if all(map(situation.holds, case.conditions))), self)


class Answer(Passage, kw_only=True):
    topic: str
    title: str
    """The topic's."""
    key: str
    question: str
    kind: Kind
    switch: str | None = None
    setting: str | None = None
    mend: Mend | None = None
    note: str = ""
    about: Literal["wild", "garbage"] | None = None
    """What the topic takes a card that is named to be."""
    phrasings: str = msgspec.field(name="asked")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.switch is not None and self.switch not in SWITCHES:
            raise Refusal(f"There is no switch called {quoted(self.switch)}.", suggest(self.switch, SWITCHES))
        if self.setting is not None:
            with_switches(Rules(), {self.switch or "": self.setting})

    @property
    def name(self) -> str:
        return f"{self.topic}.{self.key}"

    @cached_property
    def asked(self) -> list[str]:
        return [line.lstrip("+- ") for line in lines(self.phrasings)]

    def marked(self, sign: str) -> list[str]:
        """The yes-or-no questions that the reply fits (+), or that need the opposite reply (-)."""
        return [line[1:] for line in lines(self.phrasings) if line.startswith(sign)]


class _Topic(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    about: str | None = None
    case: tuple[Case, ...] = ()
    """These come before the cases of each answer."""


class _OtherTalk(msgspec.Struct, forbid_unknown_fields=True):
    asked: str


class Rulebook:
    def __init__(self, folder: Path = RULEBOOK) -> None:
        self.folder = folder
        self.topics: dict[str, str] = {}
        """The title of each."""
        self.answers: list[Answer] = []
        for path in sorted(folder.glob("topics/[!.~]*.toml")):
            self._read_topic(re.sub(r"^\d+-", "", path.stem), path)
        if not self.answers:
            raise Refusal(f"The rulebook in {folder} has no topics.", "Put its files back, or reinstall.")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(read_file(self.folder / "vocabulary.toml", WordLists))

    @cached_property
    def off_topic(self) -> tuple[str, ...]:
        return lines(read_file(self.folder / "off-topic.toml", _OtherTalk).asked)

    @cached_property
    def english(self) -> English:
        return read_file(self.folder / "english.toml", English)

    @cached_property
    def claims(self) -> dict[str, tuple[str, ...]]:
        """By the name of the answer that settles them."""
        topics = read_file(self.folder / "claims.toml", dict[str, dict[str, str]])
        return {f"{topic}.{key}": lines(text) for topic, answers in topics.items() for key, text in answers.items()}

    @cached_property
    def patterns(self) -> list[str]:
        """Every pattern and condition in english.toml and the claims."""
        signed = [line[1:] for listed in self.claims.values() for line in listed]
        parts = (part.strip() for line in (*self.english.patterns, *signed) for part in line.split(" & "))
        found = [part.removeprefix("!") for part in parts if not part.startswith("when ")]
        return list(dict.fromkeys([*found, *self.english.shapes]))

    def on(self, topic: str) -> list[Answer]:
        return [answer for answer in self.answers if answer.topic == topic]

    def answer(self, topic: str, key: str) -> Answer:
        return self.named[f"{topic}.{key}"]

    @cached_property
    def named(self) -> dict[str, Answer]:
        return {answer.name: answer for answer in self.answers}

    def _read_topic(self, name: str, path: Path) -> None:
        entries = read_file(path, dict[str, Any])
        headings = {key: entries.pop(key) for key in list(entries) if isinstance(entries[key], dict)}
        topic = checked(entries, _Topic, path.name)
        if name in self.topics or not headings:
            problem = "Another file has the same topic." if headings else "It has no answers."
            raise _mistake(path.name, problem, "Keep one file for each topic, with a [heading] for each answer.")
        self.topics[name] = topic.title
        for key, section in headings.items():
            section |= {"topic": name, "title": topic.title, "key": key, "about": topic.about}
            answer = checked(section, Answer, f"{path.name}, under [{key}]")
            answer.cases = (*topic.case, *answer.cases)
            self.answers.append(answer)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise _mistake(path.name, "It is over 1 MB.", "Shorten it.")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise Refusal(
            f"The rulebook's {path} cannot be read: {error.strerror}.", "Put it back, or reinstall."
        ) from None
    except UnicodeDecodeError:
        raise _mistake(path.name, "It is not UTF-8 text.", "Save it again, with UTF-8 as the encoding.") from None


def read_file(path: Path, shape: type[Shape]) -> Shape:
    try:
        return checked(tomllib.loads(read_text(path)), shape, path.name)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = 'Look there for a missing bracket, or a missing or curly quotation mark. Write say = "Hello".'
        raise _mistake(path.name, f"{error}.", advice) from None


def checked(entries: object, shape: type[Shape], where: str) -> Shape:
    try:
        return msgspec.convert(entries, shape)
    except msgspec.ValidationError as error:
        raise _mistake(where, f"{error}.", "Compare it with the entries around it.") from None
    except Refusal as refusal:
        raise _mistake(where, refusal.problem, refusal.next_step) from None


def _mistake(where: str, problem: str, next_step: str) -> Refusal:
    return Refusal(f"The rulebook has a mistake in {where}. {problem}", next_step)


def _condition(text: str) -> str:
    """A condition as `Situation.holds` takes it."""
    if text.startswith("not "):
        return f"not {_condition(text.removeprefix('not '))}"
    key, equals, value = (part.strip() for part in text.partition("="))
    if key not in (names := SWITCHES if equals else FACTS):
        raise Refusal(f"{quoted(key)} is nothing that an answer can depend on.", suggest(key, names))
    return f"{key}={SWITCHES[key].value(with_switches(Rules(), {key: value}))}" if equals else key
