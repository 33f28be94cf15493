"""What somebody wants to do in a position, or to know about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from re import Match

from companion.game.cards import NUMBERS, Face
from companion.game.rules import Rules
from companion.referee.story.asks import Ask, Story
from companion.referee.story.english import ME, WE
from companion.referee.story.patterns import COURT_WORDS, Word, caught, lines, names_a_card, numbers_in
from companion.referee.story.position import Position, Source, card_of, read_position


class Action(StrEnum):
    """english.toml has the ways of asking for each, and they are tried in this order."""

    TAKE = "take"
    MUST_TAKE = "must-take"
    MUST_REPLACE = "must-replace"
    WIN_GAME = "win-game"
    WIN = "win"
    REPLACE = "replace"
    REPLAY = "replay"
    MOVE = "move"
    DUPLICATE = "duplicate"
    USELESS = "useless"
    KEEP = "keep"
    REDRAW = "redraw"
    GO_ON = "go-on"
    STOP = "stop"
    DISCARD = "discard"
    AS_WILD = "as-wild"
    HOLD = "hold"
    PLAY = "play"
    ANYHOW = "anyhow"


WINNING = (Action.WIN, Action.WIN_GAME, Action.MUST_REPLACE)
_TAKING = (Action.TAKE, Action.MUST_TAKE)


@dataclass(frozen=True)
class Wanted:
    action: Action
    must: bool = False
    target: int | None = None
    elsewhere: bool = False


def readings(story: Story, ask: Ask, rules: Rules) -> Iterator[tuple[Position, Wanted]]:
    """Each way of taking the ask in which every card and number of the story is accounted for."""
    for action in Action:
        for line in lines(story.reader.english.actions[action]):
            if (asked := story.asking(ask, line)) and (read := _read(story, ask, action, *asked, rules)):
                yield read


def told_position(story: Story, rules: Rules) -> Position | None:
    """Of a story that asks "what now?", or nothing at all."""
    position, used = read_position(story, "", frozenset(), rules)
    position.settle(None)
    return position if _all_read(story, used) else None


def _read(
    story: Story, ask: Ask, action: Action, found: Match[str], rest: Sequence[Word], rules: Rules
) -> tuple[Position, Wanted] | None:
    head, target = ask.words[: found.end()], caught(found, "target", ask.words)
    # The card that is asked about may be told of too, as in "can I take the 5 that he threw?"
    telling = {word.at for word in head if (names_a_card(word) or word.plain in ("with", "own")) and word not in target}
    owners = [word.person for word in head if word.plain in ("own", "their")]
    asking = frozenset(word.at for word in head)
    position, used = read_position(story, ask.person, asking - telling, rules, next(iter(owners), ME))
    used |= asking
    if action not in (Action.TAKE, Action.ANYHOW) and set(owners) - {position.person, WE}:
        if action is not Action.GO_ON or ask.person:
            return None
        action = Action.STOP  # "Is it my sister's turn?"
    unread = [word for word in story.words if word.at not in used and word.plain in COURT_WORDS]
    if position.hand is None and len(unread) == 1 and any(word.plain == "it" for word in head):
        position.hand, used = card_of(unread, rules), used | {unread[0].at}
    if not (_all_read(story, used) and _only_tells(story, rest, used)):
        return None
    offered = position.source is Source.DISCARDS or story.reader.patterns.search("pile|discard", ask.words)
    if action not in (*WINNING, Action.REPLAY, Action.MOVE):
        _take_up(position, caught(found, "card", ask.words), rules)
    if action in _TAKING:
        if not offered:
            return None
        position.source = Source.DISCARDS
    slot = next(iter(numbers_in(target)), None)
    if slot and any(word.plain in ("real", "up") for word in target):
        position.slots.setdefault(slot, NUMBERS[slot - 1])
    if caught(found, "there", ask.words) and len(position.slots) == 1:
        (slot,) = position.slots
    position.settle(slot)
    return position, Wanted(action, ask.words[0].plain == "must", slot, bool(caught(found, "else", ask.words)))


def _take_up(position: Position, said: Sequence[Word], rules: Rules) -> None:
    """Put the card that the ask names in hand, unless it is there already: "the wild" is the jack that was drawn."""
    card, hand, filled = card_of(said, rules), position.hand, position.that_slot_filled
    if card and card is not hand and not (hand and _is_called(hand, said, card, rules)):
        position.hold(card, Source.DRAWN, again=any(word.plain in ("second", "another") for word in said))
        position.that_slot_filled = filled


def _is_called(hand: Face, said: Sequence[Word], card: Face, rules: Rules) -> bool:
    alike = not hand.number and not card.number and (hand in rules.wild) == (card in rules.wild)
    return alike and not any(word.face for word in said)


def _all_read(story: Story, used: frozenset[int]) -> bool:
    """Whether every card and number was read, and all that is said about a slot's state."""
    named = {word.plain for word in story.words if word.at in used}
    unread = [Word("read") if word.at in used else word for word in story.words]
    stray = any(names_a_card(word) and word.plain not in named for word in story.words)
    return not stray and not story.reader.patterns.search("STATE", unread)


def _only_tells(story: Story, rest: Sequence[Word], used: frozenset[int]) -> bool:
    """Whether the rest of the ask's sentence holds facts, and no further part of the question."""
    if rest and names_a_card(rest[0]):
        return False
    left = [Word(",") if word.at in used else word for word in rest]
    return story.adds_nothing(left[1:] if left and left[0].plain in ("with", "somebody", "someone") else left)
