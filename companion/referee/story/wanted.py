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
from companion.referee.story.position import NEXT, Position, Source, card_of, read_position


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
    LOST = "lost"
    TOO_HIGH = "too-high"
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
OF_A_PLACED_WILD = (Action.REPLAY, Action.MOVE, Action.LOST)
_WITH_A_CARD = (Action.PLAY, Action.KEEP, Action.DISCARD)
_ANOTHER = ("second", "another", "other", "new")
_THE_NEXT = ("next-player", "others", "anyone")
_TAKING = (Action.TAKE, Action.MUST_TAKE)


@dataclass(frozen=True)
class Wanted:
    action: Action
    must: bool = False
    target: int | None = None
    elsewhere: bool = False
    at_once: bool = False
    """Whether it is asked if play is over, and not just who has won."""


def readings(story: Story, ask: Ask, rules: Rules) -> Iterator[tuple[Position, Wanted]]:
    """Each way of taking the ask for which enough of the story was read."""
    for action in Action:
        for line in lines(story.reader.english.actions[action]):
            if (asked := story.asking(ask, line)) and (read := _read(story, ask, action, *asked, rules)):
                yield read


def told_position(story: Story, rules: Rules) -> Position | None:
    """Of a story that asks "what now?", or nothing at all."""
    asking = frozenset(word.at for ask in story.asks for word in ask.words)
    position, used = read_position(story, "", asking, rules)
    position.settle(None)
    return position if _is_enough(story, position, used | asking, rules, winning=position.others_up) else None


def _read(
    story: Story, ask: Ask, action: Action, found: Match[str], rest: Sequence[Word], rules: Rules
) -> tuple[Position, Wanted] | None:
    head, target = ask.words[: found.end()], caught(found, "target", ask.words)
    # The card that is asked about may be told of too, as in "can I take the 5 that he threw?"
    telling = {word.at for word in head if (names_a_card(word) or word.plain in ("with", "own")) and word not in target}
    owners = [word.person for word in head if word.plain in ("own", "their")]
    asking = frozenset(word.at for word in head)
    person = NEXT if action is not Action.MUST_REPLACE and ask.words[1].plain in _THE_NEXT else ask.person
    position, used = read_position(story, person, asking - telling, rules, next(iter(owners), ME))
    used |= asking
    if action not in (Action.TAKE, Action.ANYHOW) and set(owners) - {position.person, WE}:
        if action is not Action.GO_ON or ask.person:
            return None
        action = Action.STOP  # "Is it my sister's turn?"
    unread = [word for word in story.words if word.at not in used and word.plain in COURT_WORDS]
    if position.hand is None and len(unread) == 1 and "it" in _plain(head):
        position.hand, used = card_of(unread, rules), used | {unread[0].at}
    elif position.hand is None and len(position.showing) == 1 and action in _WITH_A_CARD and "it" in _plain(head):
        position.hand = position.showing.pop()  # "I have a jack. Can I put it in slot 4?"
    if not _only_tells(story, rest, used):
        return None
    offered = position.source is Source.DISCARDS or story.reader.patterns.search("pile|discard", ask.words)
    if person == NEXT and action is not Action.TAKE:
        return None
    if position.won_on and action in WINNING and position.hand is None:
        position.size, position.others_up = position.won_on, True
    said = caught(found, "card", ask.words)
    if _is_the_placed_wild(position, said, rules):
        # It is in hand only once its number has pushed it out.
        if action not in (Action.PLAY, Action.DISCARD) or not (
            position.hand and position.hand.number in position.slots
        ):
            return None
        action = Action.REPLAY if action is Action.PLAY else Action.LOST
    if action not in (*WINNING, *OF_A_PLACED_WILD):
        _take_up(position, said, rules)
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
    if not _is_enough(story, position, used, rules, winning=action in (*WINNING, *OF_A_PLACED_WILD)):
        return None
    return position, Wanted(
        action,
        ask.words[0].plain == "must",
        slot,
        bool(caught(found, "else", ask.words)),
        bool(_plain(head) & {"over", "end"}),
    )


def _plain(words: Sequence[Word]) -> set[str]:
    return {word.plain for word in words}


def _is_the_placed_wild(position: Position, said: Sequence[Word], rules: Rules) -> bool:
    lies = any(card in rules.wild for card in position.slots.values())
    return lies and position.hand not in rules.wild and "wild" in _plain(said) and _plain(said).isdisjoint(_ANOTHER)


def _take_up(position: Position, said: Sequence[Word], rules: Rules) -> None:
    """Put the card that the ask names in hand, unless it is there already: "the wild" is the jack that was drawn."""
    card, hand, filled = card_of(said, rules), position.hand, position.that_slot
    if card and card is not hand and not (hand and _is_called(hand, said, card, rules)):
        position.hold(card, Source.DRAWN, again=not _plain(said).isdisjoint(_ANOTHER))
        position.that_slot, position.held_at = filled, said[0].at


def _is_called(hand: Face, said: Sequence[Word], card: Face, rules: Rules) -> bool:
    alike = not hand.number and not card.number and (hand in rules.wild) == (card in rules.wild)
    return alike and not any(word.face for word in said)


def _is_enough(story: Story, position: Position, used: frozenset[int], rules: Rules, *, winning: bool) -> bool:
    """Whether what was read will do. Where the rest may bear on the number in hand, the position becomes doubtful."""
    patterns, hand = story.reader.patterns, position.hand
    named = {word.plain for word in story.words if word.at in used}
    unread = [Word("read") if word.at in used else word for word in story.words]
    cards = [word for word in unread if names_a_card(word)]
    strays = [word for word in cards if word.plain not in named]
    unsaid = bool(patterns.search("STATE", unread))
    if position.two_sizes or (patterns.search("N cards", unread) and position.size and hand and hand.number):
        return False
    position.hedged = bool(patterns.search("HEDGE", unread))
    if winning or hand is None or not (hand.number or rules.is_garbage(hand)):
        return not (strays or unsaid)
    if any(word.at > position.held_at for word in strays):
        return False  # It may be the card that is in hand by now.
    if slot := hand.number:
        # A smaller number may be the size, and a wild may lie in the slot.
        placed = slot in position.slots or position.size is not None
        bearing = [word for word in strays if not word.plain.isdigit() or (int(word.plain) < slot and not placed)]
        hinted = patterns.search("HINT", unread) or any(
            word.plain == hand for word in cards if word.at < position.held_at
        )
        position.doubtful |= bool(
            bearing or unsaid or (hinted and slot not in position.slots and not position.others_up)
        )
    return True


def _only_tells(story: Story, rest: Sequence[Word], used: frozenset[int]) -> bool:
    """Whether the rest of the ask's sentence holds facts, and no further part of the question."""
    if rest and (names_a_card(rest[0]) or [word.plain for word in rest[:2]] == ["and", "then"]):
        return False
    left = [Word(",") if word.at in used else word for word in rest]
    clause = story.reader.patterns.search("SIDE-CLAUSE|STOP", left)
    harmless = not story.reader.patterns.search("OTHERWISE", left[: clause.start() if clause else None])
    left = left[1:] if left and left[0].plain in ("with", "somebody", "someone") else left
    return story.adds_nothing(left) or (harmless and not story.reader.patterns.search("A-CHOICE", left))
