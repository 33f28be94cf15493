"""The position that a story tells of: whose tableau, what lies where, and the card in hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from re import Match
from typing import NamedTuple

from companion.game.cards import MAX_SIZE, NUMBERS, ROW_LENGTH, Face
from companion.game.rules import Rules
from companion.game.switches import CAN_BE_WILD
from companion.referee.story.asks import Story
from companion.referee.story.english import ME, WE
from companion.referee.story.patterns import COURT_WORDS, TAKEN, Word, caught, lines, numbers_in

NEXT = "the next player"
ITS_NUMBER = Face.ONE
"""Stands for the slot's own number, whichever that turns out to be."""
_HOLDING = ("drawn", "lifted", "one-more")
_DENIALS = frozenset({"not", "never", "nobody", "without", "before", "until", "unless"})
_WISHES = frozenset({"want", "refuse", "can", "must", "should", "will", "may", "might", "scared", "afraid", "hope"})


class Source(Enum):
    DRAWN = auto()
    LIFTED = auto()
    PUSHED_OUT = auto()
    DISCARDS = auto()


@dataclass
class Position:
    """Only what is known of it."""

    person: str = ME
    size: int | None = None
    largest: int | None = None
    """What the size is at most, after "I have no 8 slot" or "I won twice"."""
    slots: dict[int, Face] = field(default_factory=dict)
    others_up: bool = False
    """Whether every slot that was not spoken of has its number."""
    bottom_up: bool = False
    """Whether the bottom row has its numbers, however long it is."""
    room: int | None = None
    """How many slots are face down."""
    showing: list[Face] = field(default_factory=list)
    """Wilds and garbage that lie in slots that were not named."""
    hand: Face | None = None
    spoken_of: Face | None = None
    """The last card that was named, which "another" means."""
    won_on: int | None = None
    """The size of a tableau that was completed."""
    has: list[Face] = field(default_factory=list)
    """From a bare "I have a 7", which may be in hand, in its slot, or even a size."""
    hedged: bool = False
    """Whether words such as "nearly" were left unread."""
    two_sizes: bool = False
    held_at: int = -1
    """Where the story tells of the card in hand."""
    doubtful: bool = False
    """Whether the story hints at more than was read."""
    source: Source = Source.DRAWN
    highest: Face | None = None
    """What lies in the last slot, whichever that is."""
    that_slot: Face | None = None
    """What lies in the slot in question, where the story does not name it, as in "I already have it"."""

    def hold(self, card: Face, source: Source, *, again: bool = False) -> None:
        # The card that was held before has been placed, or the chain would have ended.
        if self.hand and self.hand.number and self.source is not Source.DISCARDS:
            self.slots[self.hand.number] = self.hand
        if again and card.number:
            self.slots.setdefault(card.number, card)
        self.that_slot = None if self.hand else self.that_slot
        self.hand, self.source = card, source

    def lay(self, card: Face, slot: int, *, placing: bool = True) -> None:
        self.slots[slot] = card
        if placing and self.hand is card and card.number == slot:
            self.hand = None

    def lay_out(self, cards: Sequence[Face], *, whole: bool) -> None:
        """A list is slot by slot if it is the whole tableau or fits that way, and otherwise names what is face up."""
        if whole or all(card.number in (None, slot) for slot, card in enumerate(cards, 1)):
            self.slots |= dict(enumerate(cards[:MAX_SIZE], 1))
            self.size = min(len(cards), MAX_SIZE) if whole else self.size
        else:
            self.slots |= {card.number: card for card in cards if card.number}
            self.showing += [card for card in cards if not card.number]

    def settle(self, target: int | None) -> None:
        """Name the slot that was only called "it": the one that is aimed at, or that of the card in hand."""
        slot = target or (self.hand.number if self.hand else None)
        if slot and self.that_slot:
            self.slots.setdefault(slot, NUMBERS[slot - 1] if self.that_slot is ITS_NUMBER else self.that_slot)


class Fact(NamedTuple):
    name: str
    found: Match[str]
    person: str


class Reading(NamedTuple):
    position: Position
    used: frozenset[int]
    """The places of the words that went into it, or into somebody else's position."""


def _went_in_the_last_slot(story: Story, facts: Sequence[Fact]) -> Fact | None:
    """The jack of "I put a jack in my last slot and lifted a king", after which nothing is face down."""
    for card, room, then in zip(facts, facts[1:], facts[2:], strict=False):
        if (room.name, then.name) == ("room", "lifted") and "last" in _plain(story, room.found):
            told = {word.plain for word in story.words[card.found.start() : room.found.end()]}
            if card.name == "placed" or (card.name == "drawn" and told & {"put", "play", "filled"}):
                return card
    return None


def read_position(story: Story, person: str, skipped: frozenset[int], rules: Rules, otherwise: str = ME) -> Reading:
    """`skipped` are the places of the words that ask, which tell nothing."""
    facts = sorted(_facts(story, skipped), key=lambda fact: fact.found.start())
    holders = [fact.person for fact in facts if fact.name in _HOLDING] or [fact.person for fact in facts]
    person = person or next(reversed(holders), "") or otherwise
    offered = next((fact for fact in facts if fact.name == "offered"), None)
    if offered and offered.person == person and person != ME and "discard" in _plain(story, offered.found):
        # In "Mia is on 8 and Kim threw a 9, can she take it?" she is not the one who threw it.
        person = next((fact.person for fact in facts if fact.person not in ("", person, WE, ME)), person)
    position = Position(person)
    # After "he has 10 cards", the 7 in "I have 7" is a size too.
    sizes_told = any(fact.name == "size" and fact.person not in ("", person) for fact in facts)
    for fact in facts:
        if fact.name == "has" and sizes_told and fact.person == person and not position.size:
            position.size = numbers_in(caught(fact.found, "card", story.words))[0]
            continue
        if fact.name == "offered" or fact.person in (person, WE) or (not fact.person and person != NEXT):
            hand = position.hand, position.source
            _learn(position, fact, story.words, rules)
            if fact.name in _HOLDING or hand != (position.hand, position.source):
                position.held_at = fact.found.start()
    if position.room == 1 and (went_in := _went_in_the_last_slot(story, facts)):
        position.room, position.others_up = None, True
        last = card_of(caught(went_in.found, "card", story.words), rules) if went_in.name == "drawn" else None
        position.showing += [last] if last and not last.number else []
    if position.highest and position.size:
        position.slots.setdefault(position.size, position.highest)
    elif position.highest:
        position.showing.append(position.highest)
    if position.others_up and rules.wild:
        # With nothing face down, a slot that needs its real number has a wild.
        for needed in (caught(fact.found, "slots", story.words) for fact in facts if fact.name == "needs-real"):
            position.slots[numbers_in(needed)[0]] = min(rules.wild)
    if position.has and position.hand is None:
        position.hand, position.held_at = position.has.pop(), max(f.found.start() for f in facts if f.name == "has")
    for card in position.has:
        position.slots.setdefault(int(card), card)
    held = position.hand.number if position.hand else None
    if held and held not in position.slots and not position.size:
        position.doubtful = any(int(card) < held for card in position.has)
    if held and held not in position.slots and position.room in range(1, 4):
        position.doubtful = True  # "One card left" may be the size, and need not be this card's slot.
    return Reading(position, frozenset(at for fact in facts for at in range(*fact.found.span())))


def card_of(words: Sequence[Word], rules: Rules) -> Face | None:
    """The last card among these words. A wild that is not named is the first that the rules have."""
    for word in reversed(words):
        if word.face or word.plain in COURT_WORDS:
            if word.plain == "garbage":
                return word.face or Face.GARBAGE
            return word.face or next((face for face in CAN_BE_WILD if face in rules.wild), Face.WILD)
        if (number := numbers_in([word])) and 1 <= number[0] <= MAX_SIZE:
            return NUMBERS[number[0] - 1]
    return None


def _listed(words: Sequence[Word], rules: Rules) -> list[Face]:
    cards = (Face.BACK if word.plain in ("?", "hidden") else card_of([word], rules) for word in words)
    return [card for card in cards if card]


def _plain(story: Story, found: Match[str]) -> list[str]:
    return [word.plain for word in story.words[found.start() : found.end()]]


def _facts(story: Story, skipped: frozenset[int]) -> Iterator[Fact]:
    words, patterns = story.words, story.reader.patterns
    code = [TAKEN if at in skipped else letter for at, letter in enumerate(patterns.encode(words))]
    left = "".join(code)
    for name, text in story.reader.english.facts.items():
        for line in lines(text):
            for found in patterns.compiled(line).finditer(left):
                start, end = found.span()
                before = {word.plain for word in words[max(start - 2, 0) : start] if word.at not in skipped}
                last = words[start - 1].plain if start and start - 1 not in skipped else ""
                if last in _DENIALS | _WISHES or (last in ("have", "to") and before & (_DENIALS | _WISHES)):
                    continue
                for word in words[start:end]:
                    code[word.at] = code[word.at] if word.plain in ("somebody", "someone", ",", ".") else TAKEN
                left = "".join(code)
                yield Fact(name, found, _owner(words, start, end))


def _owner(words: Sequence[Word], start: int, end: int) -> str:
    """Whoever the fact itself names, or else the last one before it who does more than talk."""
    if named := [word.person for word in words[start:end] if word.person]:
        return named[0]
    for word in reversed(words[:start]):
        if word.person and words[word.at + 1].plain != "say":
            return word.person
    return ""


def _learn(position: Position, fact: Fact, words: Sequence[Word], rules: Rules) -> None:
    def part(name: str) -> Sequence[Word]:
        return caught(fact.found, name, words)

    card, slots = card_of([*part("card"), *part("wild")], rules), numbers_in([*part("slots"), *part("slot")])
    count, again = next(iter(numbers_in(part("count"))), None), bool(part("again"))
    first, last = numbers_in([*part("first"), *part("last")]) or (1, 0)
    run = range(first, last + 1)
    if named := card or card_of(part("cards"), rules) or (NUMBERS[slots[0] - 1] if len(slots) == 1 else None):
        position.spoken_of = named
    match fact.name, card:
        case "size", _:
            position.two_sizes = position.size not in (None, size := numbers_in(part("size"))[0])
            position.size = size
        case "wins", _:
            wins = count or (2 if any(word.plain == "twice" for word in part("count")) else 1)
            position.largest = max(rules.start - wins, rules.finish)
        case "in-that-slot", Face():
            position.that_slot = card
        case "won-on", _:
            position.won_on = numbers_in(part("size"))[0]
            position.size = max(position.won_on - 1, rules.finish)
        case "one-more", _ if position.spoken_of:
            position.hold(position.spoken_of, Source.DRAWN, again=again)
        case "listed", _:
            position.lay_out(_listed(part("cards"), rules), whole=bool(part("whole")))
        case "no-slot", _:
            position.largest = slots[0] - 1
        case "round", _:
            position.size = max(rules.start + 1 - numbers_in(part("round"))[0], rules.finish)
        case "last-round", _:
            position.size = rules.finish
        case "offered", Face():
            position.hand, position.source = card, Source.DISCARDS
        case "drawn", Face():
            position.hold(card, Source.DRAWN, again=again)
        case "lifted", Face():
            position.hold(card, Source.LIFTED, again=again)
            for slot in set(slots) - {card.number}:
                position.slots.setdefault(slot, NUMBERS[slot - 1])
        case "needed-drawn", Face():
            position.slots.setdefault(int(card), Face.BACK)
            position.others_up |= bool(part("only"))
            position.hold(card, Source.DRAWN)
        case "replaced", Face():
            position.slots[int(card)] = card
            position.hand = card_of([word for word in words[slice(*fact.found.span())] if word.plain == "wild"], rules)
            position.source = Source.PUSHED_OUT
        case "lying", Face():
            for slot in slots:
                position.lay(card, slot, placing=words[fact.found.start()].plain in ("put", "play", "use"))
        case "highest", Face():
            position.highest = card
        case "some-up" | "some-down", _ if count:
            position.size = numbers_in(part("size"))[0]
            position.room = (count if fact.name == "some-down" else position.size - count) or None
            position.others_up = position.room is None
        case "all-but-one", _:
            position.room = 1
        case "for-its-slot", Face():
            position.slots.setdefault(slots[0], Face.BACK)
            position.hold(card, Source.DRAWN)
        case "for-the-wild", Face():
            position.slots[int(card)] = min(rules.wild, default=Face.WILD)
            position.hold(card, Source.DRAWN)
        case "put-it", _ if position.hand:
            position.slots[slots[0]], position.hand = position.hand, None
        case "covered", Face():
            down = [slot for slot, lying in position.slots.items() if lying is Face.BACK]
            for slot in slots or down[-1:]:
                position.lay(card, slot)
            position.showing += [card] * (not slots and not down)
        case "placed", _:
            for one in filter(None, (card_of([word], rules) for word in part("cards"))):
                down = [slot for slot, lying in position.slots.items() if lying is Face.BACK]
                if place := one.number or (down[0] if len(down) == 1 and position.others_up else None):
                    position.lay(one, place)
                else:
                    position.showing.append(one)
        case "has", Face():
            position.has.append(card)
        case "face-down" | "needs" | "needs-real" | "last-needed", _:
            position.slots = dict.fromkeys((*slots, *run), Face.BACK) | position.slots
            position.others_up |= fact.name == "last-needed"
        case "row-up", _ if part("row")[0].plain == "bottom":
            position.bottom_up = True
        case "row-up", _:
            position.slots = dict(enumerate(NUMBERS[:ROW_LENGTH], 1)) | position.slots
        case "only-up", _:
            rest = dict.fromkeys(range(1, MAX_SIZE + 1), Face.BACK)
            position.slots = rest | {slot: NUMBERS[slot - 1] for slot in slots} | position.slots
        case "face-up" | "has-placed", _:
            position.slots = {slot: NUMBERS[slot - 1] for slot in (*slots, *run)} | position.slots
        case "held-filled" | "held-open", _:
            position.that_slot = ITS_NUMBER if fact.name == "held-filled" else Face.BACK
        case "all-up" | "no-room", _:
            position.others_up = True
            position.size = position.size or next(iter(numbers_in(part("size"))), None)
        case "room", _:
            said = {word.plain for word in part("count")}
            position.room = count or (1 if said & {"one", "last"} else MAX_SIZE)
        case "some-wilds", Face():
            position.showing += [card] * (count or 1)
