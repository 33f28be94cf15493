"""A ruling on just what was asked: on the story's cards, on its sizes, or with a Yes or No from the rulebook."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.game.refusal import Refusal
from companion.game.switches import SWITCHES, parse_switches, with_switches
from companion.referee.leaning import OF_A_TURN, OF_A_WIN
from companion.referee.on_cards import rule_on_ask, rule_on_story
from companion.referee.on_sizes import rule_on_sizes
from companion.referee.rulebook import Rulebook
from companion.referee.ruling import Finding, Kind, Ruling
from companion.referee.situation import Situation
from companion.referee.story.asks import Ask, Story, read_story
from companion.referee.story.patterns import Word
from companion.referee.weighing import Heard, Match, weigh
from companion.referee.wording import as_found, put_into_words
from companion.referee.yes_no import by_claim

CLOSE = 0.4
"""A topic with this share of the best one's chance is as good."""
# An answer of another topic needs this share of the best topic's chance to settle a question that is among its claims.
_MAY_BE_CLAIMED = 0.003


def settle(heard: Heard, situation: Situation, rulebook: Rulebook) -> Ruling | None:
    story, matches = heard.story, heard.matches
    if story.tells("ASKS-FOR-A-SWITCH"):
        return _on_a_switch(matches[0], situation)
    if not story.tells("OWN-RULE"):
        return weigh(_Hearing(story, situation, matches, rulebook).ruling(), heard, situation, rulebook)
    # "We agreed that..." changes the rules for this question. A rule that cannot be followed leaves it unsettled.
    for setting, pattern in story.reader.english.agreed.items():
        found = story.reader.patterns.search(pattern, story.words)
        if found and matches[0].best.topic != "variants":
            with suppress(Refusal):
                agreed = replace(situation, rules=with_switches(situation.rules, change := parse_switches([setting])))
                rest = [
                    Word(",", at=word.at) if found.start() <= word.at < found.end() else word for word in story.words
                ]
                ruling = _Hearing(read_story(rest, story.reader), agreed, matches, rulebook).ruling()
                told = [f"As agreed: {SWITCHES[key].question} {SWITCHES[key].answer(agreed.rules)}." for key in change]
                return ruling and replace(ruling, kind=Kind.HOUSE, notes=tuple(told))
    return None


def _on_a_switch(match: Match, situation: Situation) -> Ruling | None:
    """The question is whether the rule can be changed, and not what it is."""
    if match.best.switch is None or match.chance < CLOSE:
        return None
    ruling = put_into_words(match.best, situation, None)
    says = f"A table can set that as a house rule. As things stand: {ruling.says}"
    return replace(ruling, question=match.best.title, says=says, reply=True, families_differ=True)


@dataclass(frozen=True)
class _Hearing:
    story: Story
    situation: Situation
    matches: Sequence[Match]
    rulebook: Rulebook

    def ruling(self) -> Ruling | None:
        found = [self._on(ask) for ask in self.story.asks]
        if ruling := next(filter(None, found), None):
            # Two questions in one get a Yes or No only if it suits both.
            return ruling if all(one and one.reply == ruling.reply for one in found) else replace(ruling, reply=None)
        topic, unsettled = self.matches[0].best.topic, any(ask.spoken for ask in self.story.asks)
        finding = None if unsettled and not self.story.tells("TIME-UP") else self._on_sizes(None)
        if not finding and topic in OF_A_TURN | OF_A_WIN and not self.story.tells("ASIDE"):
            finding = rule_on_story(self.story, self.situation, winning=topic in OF_A_WIN)
            if finding and finding.answer.startswith(f"{topic}."):
                finding = replace(finding, answer=self.matches[0].best.name)
        return self._in_words(finding)

    def _on(self, ask: Ask) -> Ruling | None:
        if not (ruling := self._in_words(self._on_sizes(ask))):
            finding = None if self.story.tells("ASIDE") else rule_on_ask(self.story, ask, self.situation)
            # A question that tells of no position is better served by the rule in general.
            if self.story.tells("EXCEPTION") or (finding and self.story.tells("PARTICULAR")):
                ruling = self._in_words(finding)
            else:
                ruling = self._claimed(ask) or self._in_words(finding)
        if ruling is None or ruling.reply is None:
            return ruling
        question = self.rulebook.topics[ruling.topic] if ask.turned else ruling.question
        return replace(ruling, question=question, reply=ruling.reply != ask.turned if ask.spoken else None)

    def _on_sizes(self, ask: Ask | None) -> Finding | None:
        close = [match.best.name for match in self.matches if match.chance >= CLOSE * self.matches[0].chance]
        return rule_on_sizes(self.story, ask, self.situation, close)

    def _claimed(self, ask: Ask) -> Ruling | None:
        claims, best = self.rulebook.claims, self.matches[0]
        for reading in self.story.readings(ask):
            for match in self.matches:
                enough = 0 if match is best else _MAY_BE_CLAIMED * best.chance
                likely = {answer.name: answer for answer, chance in match.answers if chance >= enough}
                for name in filter(likely.__contains__, claims):
                    if ruling := by_claim(self.story, reading, likely[name], claims[name], self.situation):
                        return ruling
        return None

    def _in_words(self, finding: Finding | None) -> Ruling | None:
        answer = self.rulebook.named.get(finding.answer) if finding else None
        return as_found(finding, answer, self.situation) if finding and answer else None
