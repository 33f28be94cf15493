"""Whether an answer settles a yes-or-no question, and which way.

"Can I win with a wild?" and "Must I replace my wild to win?" get the same ruling and opposite replies. So a reply is
given here only to a question that is among the answer's claims.
"""

from collections.abc import Sequence
from dataclasses import replace

from companion.referee.rulebook import Answer
from companion.referee.ruling import Ruling
from companion.referee.situation import Situation
from companion.referee.story.asks import Ask, Story
from companion.referee.wording import put_into_words

_ALWAYS = {"Y": True, "N": False}


def by_claim(story: Story, ask: Ask, answer: Answer, claims: Sequence[str], situation: Situation) -> Ruling | None:
    """The ruling, if the question is one of these from beginning to end."""
    for sign, line in _in_force(claims, situation):
        if (asked := story.asking(ask, line)) and story.adds_nothing(asked[1]) and not _about_others(ask, line):
            return _ruling(sign, answer, situation)
    return None


def _about_others(ask: Ask, line: str) -> bool:
    """Replacing his wild is not replacing mine. A line that is about other people's cards says so."""
    words = {word.plain for word in ask.words}
    return "their" in words and words.isdisjoint(("pile", "discard", "if", "when", "after")) and "their" not in line


def _in_force(lines: Sequence[str], situation: Situation) -> list[tuple[str, str]]:
    """The sign and the rest of each line whose `& when` conditions hold."""
    split = ((line[0], line[1:].split(" & ")) for line in lines)
    return [
        (sign, " & ".join(part for part in parts if not part.startswith("when ")))
        for sign, parts in split
        if all(situation.holds(part.removeprefix("when ")) for part in parts if part.startswith("when "))
    ]


def _ruling(sign: str, answer: Answer, situation: Situation) -> Ruling:
    ruling = put_into_words(answer, situation, sign == "+")
    return replace(ruling, reply=_ALWAYS.get(sign, ruling.reply))
