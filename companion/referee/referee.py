"""From a question in somebody's own words to the rulings that settle it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from companion.game.decision import Decision
from companion.game.players import Seat
from companion.game.refusal import Refusal
from companion.game.rules import Rules
from companion.game.standings import Standings
from companion.game.text import text_key
from companion.referee.clues import clues, is_all_about_the_game, names_the_game
from companion.referee.decisions import as_ruling, likeness, shares_a_strange_word
from companion.referee.gist import gist_of
from companion.referee.lessons import open_index
from companion.referee.question import Question, take_apart
from companion.referee.rulebook import RULEBOOK, Rulebook
from companion.referee.ruling import Kind, Ruling
from companion.referee.settling import CLOSE, settle
from companion.referee.situation import Situation, Tableaux
from companion.referee.spelling import Speller, split_words
from companion.referee.story.asks import read_story
from companion.referee.story.english import Reader
from companion.referee.story.patterns import Patterns
from companion.referee.weighing import Heard, Match
from companion.referee.wording import put_into_words

MAX_QUESTION_LENGTH = 1000
MAX_RULINGS = 3
NOT_ABOUT_THIS_GAME = "That does not sound like a question about Garbage, so the referee will not guess."
NO_RULE = "The referee has no rule for that."
ONLY_ENGLISH = "The referee understands only English."

_MOST_TOPICS = 4
# Below this chance the best topic is only offered, as a question. The benchmark shows what other values would cost.
SURE = 0.45
# A topic is still worth offering with this share of the best one's chance.
_WORTH_OFFERING = 0.005
# A question is declined when the chance that it is about something else is this high, and beats every topic's.
_OFF_TOPIC = 0.35
# How alike a decision's question must be to the one asked. It takes less when both lead to the same gap in the
# printed rules, and more when they lead to different answers.
_ALIKE = 0.55
_ALIKE_FOR_A_GAP = 0.2
_ALIKE_ACROSS_ANSWERS = 0.85
_COMPARING = frozenset({"like", "unlike"})
_OF_OTHER_GAMES = frozenset({"variants.other-cards", "variants.wild-powers", "goal.name"})


class Referee:
    def __init__(self, folder: Path = RULEBOOK, *, sure: float = SURE) -> None:
        self.rulebook = book = Rulebook(folder)
        self._sure = sure
        self._index = open_index(book)
        self._speller = Speller(self._index.word_counts)
        self._reader = Reader(book.english, Patterns(book.english.shapes, book.patterns), self._speller)
        self._listed = {
            " ".join(split_words(text)): at
            for at, answer in enumerate(book.answers)
            for text in (*answer.asked, answer.question)
        }
        self._read = lru_cache(maxsize=2048)(self._take_apart)
        self._heard = lru_cache(maxsize=256)(self._hear)

    def prepare(self) -> None:
        """Compile every pattern now, which names a faulty one. Otherwise each waits for a question that needs it."""
        for pattern in self.rulebook.patterns:
            self._reader.patterns.compiled(pattern)

    def ask(
        self,
        text: str,
        rules: Rules,
        standings: Standings | None = None,
        decisions: Iterable[Decision] = (),
        tableaux: Tableaux | None = None,
    ) -> list[Ruling]:
        """At most three rulings, best first. None at all if the question is not about this game, or not in English."""
        if len(text) > MAX_QUESTION_LENGTH:
            raise Refusal("That question is too long.", f"Ask it in {MAX_QUESTION_LENGTH:,} characters or fewer.")
        seats = standings.seats if standings else ()
        question = self._read(text, rules, seats)
        situation = Situation(rules, standings, question, tableaux or {})
        rulings = self._rulings(text, situation, seats) if self._reader.is_english(text) else []
        return [*self._decided(text, decisions, rules, seats), *rulings][:MAX_RULINGS]

    def no_ruling(self, text: str, rulings: Sequence[Ruling]) -> str:
        """What is said in place of a ruling. It is empty if the first one is sure."""
        if rulings:
            return "" if rulings[0].sure else NO_RULE
        return NOT_ABOUT_THIS_GAME if self._reader.is_english(text) else ONLY_ENGLISH

    def complete(self, typing: str) -> str:
        """The text with its last word finished, for answering while somebody types."""
        *_, last = split_words(typing) or [""]
        if not last or not typing.lower().endswith(last) or self._reader.knows(last):
            return typing
        return (typing + self._speller.complete(last).removeprefix(last))[:MAX_QUESTION_LENGTH]

    def ruling_of(self, decision: Decision, asked: str | None = None) -> Ruling:
        return as_ruling(decision, self._heard(decision.question, Rules(), ()).matches[0].best.topic, asked)

    def _rulings(self, text: str, situation: Situation, seats: tuple[Seat, ...]) -> list[Ruling]:
        heard = self._heard(text, situation.rules, seats)
        matches = heard.matches
        settled = settle(heard, situation, self.rulebook) if _could_be_ours(situation.question, matches[0]) else None
        settled = settled or self._as_marked(situation)
        if not (heard.about_this_game or (settled and settled.understood)):
            return []
        sure = settled is not None or matches[0].chance >= self._sure
        rulings = [settled] if settled else []
        for match in matches:
            share = match.chance / matches[0].chance
            if share >= _WORTH_OFFERING and not (settled and settled.topic == match.best.topic):
                ruling = put_into_words(match.best, situation, None)
                rulings.append(replace(ruling, close=share >= CLOSE and not settled, sure=sure))
        return rulings

    def _as_marked(self, situation: Situation) -> Ruling | None:
        """A phrasing that the rulebook marks with + or - needs no pattern."""
        words = situation.question.words
        if (listed := self._listed.get(" ".join(words))) is None:
            return None
        answer = self.rulebook.answers[listed]
        signs = (sign for sign in ("+", "-") if any(tuple(split_words(text)) == words for text in answer.marked(sign)))
        return next((put_into_words(answer, situation, sign == "+") for sign in signs), None)

    def _take_apart(self, text: str, rules: Rules, seats: tuple[Seat, ...]) -> Question:
        return take_apart(self._reader.as_meant(text, seats), self.rulebook.vocabulary, rules, seats)

    def _hear(self, text: str, rules: Rules, seats: tuple[Seat, ...]) -> Heard:
        question = self._read(text, rules, seats)
        story = read_story(self._reader.plain(text, rules, seats), self._reader)
        gist = gist_of(story, Situation(rules, question=question))
        *chances, no_rule, off_topic = self._index.chances([*clues(question), *gist.clues])
        # A phrasing that the rulebook lists always finds its own answer.
        if (listed := self._listed.get(" ".join(question.words))) is not None:
            chances[listed] += 1
        by_topic = defaultdict(list)
        for answer, chance in sorted(zip(self.rulebook.answers, chances, strict=True), key=lambda pair: -pair[1]):
            by_topic[answer.topic].append((answer, chance))
        matches = [Match(answers, sum(chance for _, chance in answers)) for answers in by_topic.values()]
        matches = sorted(matches, key=lambda match: -match.chance)[:_MOST_TOPICS]
        off_topic += no_rule * (not names_the_game(question))
        likely_ours = off_topic < max(matches[0].chance, _OFF_TOPIC) and _could_be_ours(question, matches[0])
        ours = likely_ours or listed is not None or is_all_about_the_game(question)
        return Heard(question, story, gist, matches, self._index.leaning(gist), ours)

    def _decided(self, text: str, decisions: Iterable[Decision], rules: Rules, seats: tuple[Seat, ...]) -> list[Ruling]:
        found = []
        for decision in decisions:
            both = text, decision.question
            alike = likeness(*(self._read(one, rules, seats) for one in both))
            alike = 2 if text_key(text) == text_key(decision.question) else alike
            if alike >= _ALIKE_FOR_A_GAP and alike >= _likeness_needed(
                *(self._heard(one, rules, seats) for one in both)
            ):
                found.append((alike, decision.at, decision))
        found.sort(key=lambda one: one[:2], reverse=True)
        return [self.ruling_of(decision, text) for *_, decision in found[: MAX_RULINGS - 1]]


def _likeness_needed(ours: Heard, theirs: Heard) -> float:
    if not (ours.about_this_game and theirs.about_this_game) or shares_a_strange_word(ours.question, theirs.question):
        return _ALIKE
    if (best := ours.matches[0].best) is not theirs.matches[0].best:
        return _ALIKE_ACROSS_ANSWERS
    return _ALIKE_FOR_A_GAP if best.kind is Kind.SUGGESTION else _ALIKE


def _could_be_ours(question: Question, best: Match) -> bool:
    compared = not _COMPARING.isdisjoint(question.words) or (best.best.name in _OF_OTHER_GAMES and best.chance >= SURE)
    other_game = "other-game" in question.meanings and not compared
    return any(term.known for term in question.terms) and not other_game


@cache
def the_referee() -> Referee:
    """The one with the built-in rulebook."""
    return Referee()
