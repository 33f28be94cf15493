"""What there is in a story to go by: its plain words, those of its question, and what the turn logic makes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.game.cards import Face
from companion.game.turn import Reason
from companion.game.verdict import Verdict, judge
from companion.referee.scene import Scene
from companion.referee.situation import Situation
from companion.referee.spelling import stem
from companion.referee.story.asks import Story
from companion.referee.story.patterns import BREAKS, Word, caught, numbers_in
from companion.referee.story.position import Position, Source, card_of, read_position

_OPENING = 2
"""The words that make a sentence a question, which tell nothing of the position."""
_NEAR = 8


@dataclass(frozen=True)
class Gist:
    clues: list[str]
    """Each starts with the character that `STRENGTHS` knows its sort by."""
    facts: list[str]
    scene: Scene | None
    reason: Reason | None
    """For the card in hand."""
    fits: bool | None
    complete: bool | None
    assumed: bool
    """Whether a number fits only because nothing was read about its slot or the size."""


def gist_of(story: Story, situation: Situation) -> Gist:
    ask, rules = story.asks[-1] if story.asks else None, situation.rules
    asked = ask.words if ask else _last_question(story.words)
    telling = story.reader.patterns.search("TELLING", asked[_OPENING:])
    asking = asked[: _OPENING + telling.start()] if telling else asked
    told, _ = read_position(story, ask.person if ask else "", frozenset(word.at for word in asking), rules)
    named = story.reader.patterns.match("CARD-ASKED-ABOUT", asked)
    if named and told.hand is None and (card := card_of(caught(named, "card", asked), rules)):
        told.hold(card, Source.DRAWN, again=bool(caught(named, "again", asked)))
    told.settle(None)
    scene = Scene.of(told, situation)
    move = scene.move if scene else None
    complete = False if story.tells("UNFINISHED") else _is_complete(scene) if scene else None
    facts = [*(_of_the_position(scene) if scene else ["impossible"]), *_of_the_numbers(story.words, asked)]
    facts += ["no-wild"] * (not story.tells("WILD") or story.tells("NO-WILD"))

    words = _without_values(story.words, told)
    question = _without_values([word for word in asked if word.plain not in BREAKS], told)
    manner = "none " if ask is None else "not " * ask.turned + "wish " * (not ask.spoken)
    mood = manner + "".join(question[:1])
    clues = [f"s{word}" for word in words] + [f"b{word} {following}" for word, following in pairwise(words)]
    clues += [f"o{mood}", *(f"a{word}" for word in question), *(f"m{mood} {word}" for word in question[1 : _NEAR + 1])]
    clues += [f"c{word} {following}" for word, following in pairwise([*question, "$"])]
    clues += [f"h{' '.join(question[:length])}" for length in (2, 3, 4)]
    clues += [f"f{fact}" for fact in (*facts, f"complete {complete}")]
    reason, fits = (move.reason, bool(move.slots)) if move else (None, None)
    assumed = reason is Reason.OWN_SLOT and not told.size and (told.hand and told.hand.number) not in told.slots
    return Gist(list(dict.fromkeys(clues)), facts, scene, reason, fits, complete, assumed)


def _is_complete(scene: Scene) -> bool | None:
    if scene.whole:
        return judge(scene.played, scene.rules).verdict is Verdict.COMPLETE
    return (
        False if any(scene.played[slot - 1] is Face.BACK for slot in scene.told.slots if slot <= scene.size) else None
    )


def _last_question(words: Sequence[Word]) -> Sequence[Word]:
    end = max((word.at for word in words if word.plain == "?"), default=len(words))
    return words[max((word.at + 1 for word in words[: end - 1] if word.plain in ".?"), default=0) : end]


def _without_values(words: Sequence[Word], told: Position) -> list[str]:
    """What matters of a number is whether it is the one in hand."""
    return [
        ("held" if word.plain == told.hand else "1" if word.plain == "1" else "#")
        if word.plain.isdigit()
        else stem(word.plain)
        for word in words
    ]


def _of_the_position(scene: Scene) -> Iterator[str]:
    told, rules = scene.told, scene.rules
    if move := scene.move:
        yield from (move.reason.name, f"{move.reason.name} {told.source.name}")
        if move.card.number:
            yield f"{move.reason.name} slot {move.card.number in told.slots} size {scene.size_known}"
    lying = [*told.slots.values(), *told.showing]
    holds = {
        "doubtful": told.doubtful,
        "face-down": Face.BACK in lying or told.room,
        "wild": any(card in rules.wild for card in lying),
        "garbage": any(map(rules.is_garbage, lying)),
        "misplaced": any(card.number not in (None, slot) for slot, card in told.slots.items()),
        "rest-up": told.others_up,
        "last-round": told.size == rules.finish,
        "earlier-round": told.size not in (None, rules.finish),
        "won": told.won_on,
        "won-last": told.won_on == rules.finish,
    }
    yield from (fact for fact, true in holds.items() if true)


def _of_the_numbers(words: Sequence[Word], asked: Sequence[Word]) -> Iterator[str]:
    """How those in the question stand to those before it, and to the asker's own."""
    asking, person, told, own = {word.at for word in asked}, "", [], []
    for word in words:
        person = word.plain if word.plain in ("somebody", "someone") else person
        if word.at not in asking:
            told += numbers_in([word])
            own += numbers_in([word]) * (person == "somebody")
    if own and len(set(told)) > 1:
        yield f"own least {own[0] == min(told)}"
    for number in numbers_in(asked) if told else ():
        for whose, numbers in (("told", told), ("own", own)):
            yield from (f"{whose} {step:+}" for step in (-1, 0, 1) if number - step in numbers)
        holds = {"most": number == max(told), "least": number == min(told), "above": number > max(told)}
        yield from (fact for fact, true in holds.items() if true)
