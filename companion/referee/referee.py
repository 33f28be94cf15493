"""From a question in somebody's own words to the rulings that settle it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from companion.game.decision import Decision
from companion.game.players import Seat
from companion.game.refusal import Refusal
from companion.game.rules import Rules
from companion.game.standings import Standings
from companion.game.text import text_key
from companion.referee.clues import is_all_about_the_game
from companion.referee.decisions import as_ruling, likeness, shares_a_strange_word
from companion.referee.index import open_index
from companion.referee.question import Question, take_apart
from companion.referee.rulebook import RULEBOOK, Answer, Rulebook
from companion.referee.ruling import Kind, Ruling
from companion.referee.situation import Situation, Tableaux
from companion.referee.spelling import Speller, split_words
from companion.referee.wording import put_into_words
from companion.referee.yes_no import fits

MAX_QUESTION_LENGTH = 1000
MAX_RULINGS = 3
NOT_ABOUT_THIS_GAME = "That does not sound like a question about Garbage, so the referee will not guess."

# A long story ends in its question, and this many words are read of it.
_MOST_WORDS = 60
_MOST_TYPOS = 15
# A topic is as good as the best, or still worth offering, with these shares of the best one's chance.
_CLOSE = 0.4
_WORTH_OFFERING = 0.005
# Within a topic, an answer with this share of the best one's chance is tried for a Yes or No too.
_MAY_BE_MEANT = 0.08
# A question is declined when the chance that it is about something else is this high, and beats every topic's.
_OFF_TOPIC = 0.35
# How alike a decision's question must be to the one asked. It takes less when both lead to the same gap in the
# printed rules, and more when they lead to different answers.
_ALIKE = 0.55
_ALIKE_FOR_A_GAP = 0.2
_ALIKE_ACROSS_ANSWERS = 0.85
_COMPARING = frozenset({"like", "unlike"})


class Match(NamedTuple):
    """A topic that a question may be about."""

    answers: list[Answer]
    """Those of its answers that may be meant, the likeliest first."""
    chance: float


class Referee:
    def __init__(self, folder: Path = RULEBOOK) -> None:
        self.rulebook = Rulebook(folder)
        self._index = open_index(self.rulebook)
        self._speller = Speller(self._index.word_counts)
        self._listed = {
            " ".join(split_words(text)): at for at, one in enumerate(self.rulebook.answers) for text in one.asked
        }
        self._read = lru_cache(maxsize=2048)(self._take_apart)
        self._matches = lru_cache(maxsize=1024)(self._rank)

    def ask(
        self,
        text: str,
        rules: Rules,
        standings: Standings | None = None,
        decisions: Iterable[Decision] = (),
        tableaux: Tableaux | None = None,
    ) -> list[Ruling]:
        """At most three rulings, best first. None at all if the question is not about this game."""
        if len(text) > MAX_QUESTION_LENGTH:
            raise Refusal("That question is too long.", f"Ask it in {MAX_QUESTION_LENGTH:,} characters or fewer.")
        read = partial(self._read, rules=rules, seats=standings.seats if standings else ())
        question = read(text)
        matches, about_this_game = self._matches(question)
        situation = Situation(rules, standings, question, tableaux or {})
        rulings: list[Ruling] = []
        for answers, chance in matches if about_this_game else ():
            if (share := chance / matches[0].chance) >= _WORTH_OFFERING:
                # Only the best topic may say Yes or No.
                tried = ((one, fits(text, one, read, self._phrasing)) for one in answers if not rulings)
                answer, fit = next((pair for pair in tried if pair[1] is not None), (answers[0], None))
                rulings.append(replace(put_into_words(answer, situation, fit), close=share >= _CLOSE))
        decided = self._decided(text, question, [(decision, read(decision.question)) for decision in decisions])
        return [*decided, *rulings][:MAX_RULINGS]

    def complete(self, typing: str) -> str:
        """The text with its last word finished, for answering while somebody types."""
        *_, last = split_words(typing) or [""]
        if not last or not typing.lower().endswith(last):
            return typing
        return (typing + self._speller.complete(last).removeprefix(last))[:MAX_QUESTION_LENGTH]

    def ruling_of(self, decision: Decision, asked: str | None = None) -> Ruling:
        matches, _ = self._matches(self._phrasing(decision.question))
        return as_ruling(decision, matches[0].answers[0].topic, asked)

    def _phrasing(self, text: str) -> Question:
        return self._read(text, Rules(), ())

    def _take_apart(self, text: str, rules: Rules, seats: tuple[Seat, ...]) -> Question:
        names = {part + ending for seat in seats for part in split_words(seat.name) for ending in ("", "s")}
        typed = split_words(text)[-_MOST_WORDS:]
        strange = [one for one in typed if one not in names and not self._speller.knows(one)]
        corrected = {one: self._speller.correct(one) for one in strange[:_MOST_TYPOS]}
        words = [meant for one in typed for meant in corrected.get(one, [one])]
        return take_apart(words, self.rulebook.vocabulary, rules, seats)

    def _rank(self, question: Question) -> tuple[list[Match], bool]:
        """The best topics, and whether the question is about this game at all."""
        *chances, off_topic = self._index.chances(question)
        # A phrasing that the rulebook lists always finds its own answer.
        if (listed := self._listed.get(" ".join(question.words))) is not None:
            chances[listed] += 1
        by_topic = defaultdict(list)
        for chance, answer in sorted(zip(chances, self.rulebook.answers, strict=True), key=lambda pair: -pair[0]):
            by_topic[answer.topic].append((chance, answer))
        matches = sorted(map(_match, by_topic.values()), key=lambda match: -match.chance)[:MAX_RULINGS]
        likely_ours = off_topic < max(matches[0].chance, _OFF_TOPIC) and _could_be_ours(question)
        return matches, likely_ours or listed is not None or is_all_about_the_game(question)

    def _decided(self, text: str, question: Question, decisions: Sequence[tuple[Decision, Question]]) -> list[Ruling]:
        found = []
        for decision, theirs in decisions:
            alike = 2 if text_key(text) == text_key(decision.question) else likeness(question, theirs)
            if alike >= _ALIKE_FOR_A_GAP and alike >= self._likeness_needed(question, theirs):
                found.append((alike, decision.at, decision))
        found.sort(key=lambda one: one[:2], reverse=True)
        return [self.ruling_of(decision, text) for *_, decision in found[: MAX_RULINGS - 1]]

    def _likeness_needed(self, question: Question, theirs: Question) -> float:
        (ours, we_match), (other, they_match) = self._matches(question), self._matches(theirs)
        if not (we_match and they_match) or shares_a_strange_word(question, theirs):
            return _ALIKE
        answer = ours[0].answers[0]
        if answer is not other[0].answers[0]:
            return _ALIKE_ACROSS_ANSWERS
        return _ALIKE_FOR_A_GAP if answer.kind is Kind.SUGGESTION else _ALIKE


def _match(ranked: list[tuple[float, Answer]]) -> Match:
    likely = [answer for chance, answer in ranked if chance >= _MAY_BE_MEANT * ranked[0][0]]
    return Match(likely[:MAX_RULINGS], sum(chance for chance, _ in ranked))


def _could_be_ours(question: Question) -> bool:
    other_game = "other-game" in question.meanings and _COMPARING.isdisjoint(question.words)
    return any(term.known for term in question.terms) and not other_game


@cache
def the_referee() -> Referee:
    """The one with the built-in rulebook."""
    return Referee()
