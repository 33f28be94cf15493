"""Making the index: the rulebook's phrasings and precedents, read just as a question would be.

A wheel is built with its index. After an edit to the rulebook, a new one is made and kept in the user's cache.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.game.rules import Preset, Rules
from companion.referee.clues import clues
from companion.referee.gist import gist_of
from companion.referee.index import HUNDREDTHS, INDEX_NAME, Index, fingerprint, read_index, save_index
from companion.referee.leaning import THOUSANDTHS, YES_OR_NO, Grounds, grounds
from companion.referee.numbers import NUMBER_WORDS
from companion.referee.precedents import NO_RULE, OFF_TOPIC, Precedent, read_precedents
from companion.referee.question import COURTS, take_apart
from companion.referee.rulebook import Answer, Rulebook
from companion.referee.situation import Situation
from companion.referee.spelling import Speller, split_words
from companion.referee.story.asks import read_story
from companion.referee.story.english import Reader
from companion.referee.story.patterns import Patterns

# A word that precedents have less often may be a typo.
_SPELT_RIGHT = 3
_MOST_CACHED = 8
_REPLIES = {"yes": True, "no": False}
_RULES = {preset: Rules.of(preset) for preset in Preset}


class _Lesson(NamedTuple):
    answer: str
    rules: Rules
    text: str
    reply: str = ""
    """As in a precedent, or the sign of a phrasing. It is empty where nothing is known."""


def open_index(rulebook: Rulebook) -> Index:
    wanted = fingerprint(rulebook)
    if (built_in := read_index(rulebook.folder / INDEX_NAME)) and built_in.fingerprint == wanted:
        return built_in
    cached = cache_folder() / f"{wanted[:16]}-{INDEX_NAME}"
    if (index := read_index(cached)) is None:
        index = make_index(rulebook)
        # Where the cache cannot be written to, the index is made again each time.
        with suppress(OSError):
            cached.parent.mkdir(parents=True, exist_ok=True)
            save_index(index, cached)
            for old in sorted(cached.parent.glob(f"*-{INDEX_NAME}"), key=os.path.getmtime)[:-_MOST_CACHED]:
                old.unlink()
    return index


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("GARBAGE_CACHE") or user_cache_path("garbage-companion", appauthor=False))


def make_index(rulebook: Rulebook) -> Index:
    from companion.referee.learning import learn_answers, learn_leanings

    precedents = list(read_precedents(rulebook))
    counts = _word_counts(rulebook, precedents)
    reader = Reader(rulebook.english, Patterns(rulebook.english.shapes, rulebook.patterns), Speller(counts))
    place_of = {name: at for at, name in enumerate([*rulebook.named, NO_RULE, OFF_TOPIC])}
    topics = [*rulebook.topics, NO_RULE, OFF_TOPIC]
    topic_of = [topics.index(name.partition(".")[0]) for name in place_of]

    wanted: list[tuple[list[str], int]] = []
    leanings: list[tuple[list[str], Grounds, bool]] = []
    for count, (name, rules, text, reply) in enumerate(_lessons(rulebook, precedents)):
        situation = Situation(rules, question=take_apart(reader.as_meant(text, ()), rulebook.vocabulary, rules))
        gist = gist_of(read_story(reader.plain(text, rules, ()), reader), situation)
        # The yes-or-no precedents are so many that the other lessons are given twice.
        wanted += [([*clues(situation.question), *gist.clues], place_of[name])] * (1 if reply in _REPLIES else 2)
        if reply and (answer := rulebook.named.get(name)):
            if reply == "-" or count % 3 == 0:  # Otherwise Yes and No would swamp the other questions.
                leanings.append((gist.clues, YES_OR_NO, reply != "-"))
            if (yes := _is_yes(reply, answer, situation)) is not None:
                leanings.append((gist.clues, grounds(answer, gist, situation), yes))

    weights = {
        clue: ",".join(f"{column},{round(weight * HUNDREDTHS)}" for column, weight in row.items())
        for clue, row in learn_answers(wanted, topic_of).items()
    }
    pulls, given = ({key: _as_text(vector) for key, vector in part.items()} for part in learn_leanings(leanings))
    return Index(fingerprint(rulebook), topic_of, dict(sorted(counts.items())), weights, pulls, given)


def _lessons(rulebook: Rulebook, precedents: Sequence[Precedent]) -> Iterator[_Lesson]:
    usual = _RULES[Preset.STANDARD]
    for answer in rulebook.answers:
        signs = {text.strip(): word for sign, word in (("+", "fits"), ("-", "turned")) for text in answer.marked(sign)}
        yield from (_Lesson(answer.name, usual, text, signs.get(text, "")) for text in (answer.question, *answer.asked))
    yield from (_Lesson(OFF_TOPIC, usual, text) for text in rulebook.off_topic)
    yield from (_Lesson(one.answer, _RULES[one.preset], one.text, one.reply) for one in precedents)


def _is_yes(reply: str, answer: Answer, situation: Situation) -> bool | None:
    if reply in ("fits", "turned") and (usual := answer.case(situation).reply):
        return (usual == "yes") == (reply == "fits")
    return _REPLIES.get(reply)


def _word_counts(rulebook: Rulebook, precedents: Sequence[Precedent]) -> Counter[str]:
    """Typos are corrected towards the game's words. Those of other subjects, and of precedents, are only known."""
    phrasings = (text for answer in rulebook.answers for text in (answer.question, *answer.asked))
    counts = Counter(word for text in phrasings for word in split_words(text))
    others = split_words(" ".join(rulebook.off_topic))
    typed = [word for one in precedents for word in one.text.split()]
    small = Counter(split_words(" ".join(word for word in typed if word.islower())))
    capitals = Counter(split_words(" ".join(word for word in typed if not word.islower())))
    names = {*split_words(" ".join(rulebook.english.names.values()))}
    ordinary = {word for word, count in small.items() if count >= max(_SPELT_RIGHT, 2 * capitals[word])} - names
    counts.update({*rulebook.vocabulary.words, *NUMBER_WORDS, *COURTS, *others})
    counts.update(ordinary - counts.keys())
    return counts


def _as_text(vector: Iterable[float]) -> str:
    return ",".join(str(round(float(part) * THOUSANDTHS)) for part in vector)
