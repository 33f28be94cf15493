"""What the patterns found, held against precedents. They may add a reply, hold one back, or know a better rule."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.referee.gist import Gist, gist_of
from companion.referee.leaning import OF_A_WIN, YES_OR_NO, Leaning, grounds, has_precedent
from companion.referee.on_cards import rule_on_scene
from companion.referee.question import Question
from companion.referee.rulebook import Answer, Rulebook
from companion.referee.ruling import Ruling
from companion.referee.situation import Situation
from companion.referee.story.asks import Story
from companion.referee.wording import as_found, put_into_words

LEANS = 0.93
"""With this chance of Yes, or of No, a question that no pattern has gets that reply."""
# In a bare question, one small word that precedents lack turns the reply round more often than in a story.
_LEANS_WITH_NO_STORY = 0.96
# With this chance of the opposite, a pattern has probably misread the story, and its reply is held back.
_CONTRADICTS = 0.7
# A position's rule with less than this share of the best topic's chance is not the one that was asked about.
_AT_ODDS = 0.1
_YES_OR_NO = 0.7
# An answer with less chance than this is not asked which way a question leans.
_UNLIKELY = 0.002
# The words on a position say all that these would.
_SAID_BY_THE_CARDS = frozenset({
    "chain.own-slot", "chain.lifted-card", "chain.ends", "duplicate.already-placed", "duplicate.ends-turn",
    "garbage-card.what-it-does", "garbage-card.lifted", "too-high.no-slot", "wild-place.any-slot",
    "wild-place.lifted-wild", "wild-move.displace", "wild-move.replay", "discard-wild.no-room",
    "wild-finish.win-with-wild", "wild-finish.last-round", "round-end.complete", "draw-choice.either-pile",
    "discard-wild.take", "garbage-card.no-use",
})  # fmt: skip


class Match(NamedTuple):
    """A topic that a question may be about."""

    answers: list[tuple[Answer, float]]
    """With the chance of each, the likeliest first."""
    chance: float

    @property
    def best(self) -> Answer:
        return self.answers[0][0]


@dataclass(frozen=True)
class Heard:
    """All that is made of a question's own words."""

    question: Question
    story: Story
    gist: Gist
    matches: list[Match]
    leaning: Leaning
    about_this_game: bool
    is_changed: bool = False
    """Whether the open game or the camera makes another position of it than its words do."""


def weigh(ruling: Ruling | None, heard: Heard, situation: Situation, rulebook: Rulebook) -> Ruling | None:
    if situation.standings:
        seen, said = gist_of(heard.story, situation), heard.gist
        changed = (seen.reason, seen.complete) != (said.reason, said.complete)
        heard = replace(heard, gist=replace(said, scene=seen.scene), is_changed=changed)
    yes, best = _chance_of_yes(heard, situation), heard.matches[0]
    likely = {match.best.topic for match in heard.matches if match.chance >= _AT_ODDS * best.chance}
    if ruling and ruling.depends and heard.gist.assumed and (ruling.topic in likely or situation.standings):
        return ruling
    general = replace(put_into_words(best.best, situation, None), question=best.best.title)
    if ruling is None or ruling.reply is None:
        if max(yes, 1 - yes) >= (LEANS if heard.story.tells("A-STORY") else _LEANS_WITH_NO_STORY):
            found = ruling if ruling and ruling.understood else _of_the_gist(heard, situation, rulebook)
            return replace(_on_the_very_cards(general, found), reply=yes > 0.5)
    elif (1 - yes if ruling.reply else yes) >= _CONTRADICTS:
        ruling = replace(ruling, reply=None)
    if ruling is None or not ruling.understood or heard.is_changed:
        return ruling
    if ruling.reply is None and heard.gist.assumed and ruling.topic != general.topic:
        return None  # What was not read about its slot is probably the point.
    if ruling.topic in likely:
        return ruling
    if ruling.reply is None:
        return None  # The story was probably misread.
    return replace(ruling, topic=general.topic, key=general.key, question=general.question)


def _of_the_gist(heard: Heard, situation: Situation, rulebook: Rulebook) -> Ruling | None:
    """Too little of the story was read to rule on, but it may be enough to name the cards and show them."""
    gist, answer = heard.gist, heard.matches[0].best
    winning = answer.topic in OF_A_WIN
    if gist.scene is None or answer.name not in _SAID_BY_THE_CARDS or (gist.complete is None and winning):
        return None
    finding = None if gist.assumed else rule_on_scene(gist.scene, winning=winning)
    if finding is None or (answer.name == "round-end.complete" and gist.scene.told.hand):
        return None  # Such a card may have been placed already.
    return as_found(finding, rulebook.named[finding.answer], situation) if finding.answer in rulebook.named else None


def _on_the_very_cards(general: Ruling, found: Ruling | None) -> Ruling:
    """The words on the position, if they are about the same rule. The general ones come first where they say more."""
    if found is None or not found.understood or found.depends or found.topic != general.topic:
        return general
    is_all = not found.picture or f"{general.topic}.{general.key}" in _SAID_BY_THE_CARDS
    return found if is_all else replace(found, says=f"{general.says} {found.says}")


def _chance_of_yes(heard: Heard, situation: Situation) -> float:
    """Over all the answers that may be meant. Whatever is unknown counts as even."""
    gist, leaning = heard.gist, heard.leaning
    if heard.is_changed or len(heard.story.asks) > 1 or heard.story.tells("ASKS-FOR-WORDS"):
        return 0.5
    if leaning.chance_of_yes(YES_OR_NO) < _YES_OR_NO:
        return 0.5
    return 0.5 + sum(
        chance * (leaning.chance_of_yes(grounds(answer, gist, situation)) - 0.5)
        for match in heard.matches
        for answer, chance in match.answers
        if chance >= _UNLIKELY and has_precedent(answer, gist, situation)
    ) / max(sum(match.chance for match in heard.matches), 1)
