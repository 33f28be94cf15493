"""Rulings that are sums: who has won on those sizes, how many cards come next, and whether the packs are enough."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from re import Match

from companion.game.cards import MAX_SIZE, NUMBERS, ROW_LENGTH
from companion.game.rules import MIN_PLAYERS
from companion.game.text import counted, join_words
from companion.referee.ruling import Finding, Picture
from companion.referee.situation import Situation
from companion.referee.story.asks import Ask, Story
from companion.referee.story.english import ME, WE, first_name
from companion.referee.story.patterns import Word, caught, lines, numbers_in

_RACE = frozenset({"game-end.stop-early", "game-end.who-leads", "tie.stopped"})
_PACKS = {"one": 1, "single": 1, "second": 2, "another": 2, "more": 2, "third": 3}


@dataclass(frozen=True)
class _Sizes:
    """The sizes in a story. One that is nobody's in particular has no name."""

    story: Story
    situation: Situation
    sizes: list[tuple[str, int]]
    winners: set[str]

    def called(self, person: str) -> str:
        seats = self.situation.standings.seats if self.situation.standings else ()
        plain = {ME: "you", WE: "you", "he": "him", "she": "her", "they": "them"}.get(person, person.capitalize())
        return next((seat.called for seat in seats if first_name(seat) == person), plain)

    @property
    def understood(self) -> str:
        if any(not person for person, _ in self.sizes):
            return f"Sizes of {join_words(size for _, size in self.sizes)}."
        told = (
            f"{counted(size, 'card')} for {self.called(who)}{', who won' * (who in self.winners)}"
            for who, size in self.sizes
        )
        return f"{'; '.join(told)}."

    def size_of(self, person: str) -> int | None:
        return next((size for who, size in self.sizes if who == person), None)


def rule_on_sizes(story: Story, ask: Ask | None, situation: Situation, answers: Sequence[str]) -> Finding | None:
    """`answers` are the rulebook's close matches, best first. They tell a stopped race from a deal that is won."""
    asked = [
        (name, found[0])
        for name, text in story.reader.english.sums.items()
        for line in lines(text)
        if ask and (found := story.asking(ask, line)) and (name == "gets" or story.adds_nothing(found[1]))
    ]
    for name, match in asked:
        if ask and name in _COUNTS and (finding := _COUNTS[name](ask, match, situation)):
            return finding
    if story.tells("NOT-A-SIZE"):
        return None
    names, topics = dict(asked), {answer.partition(".")[0] for answer in answers}
    claims = _claims(names["gets"], ask) if ask and "gets" in names else []
    claimed = [size for _, size in claims]
    told = _read(story, situation, {word.at for word in claimed})
    if not told.sizes:
        return None
    if "late-join" in topics and (
        story.tells("JOINS") or (topics == {"late-join"} and "late-join.joining-size" in answers)
    ):
        return _joining(told, numbers_in(claimed))
    if len(told.sizes) > 1 and (story.tells("TIME-UP") or answers[0] in _RACE):
        return _stopping(told, ask if ask and "wins" in names else None, "ties" in names)
    if "next-deal" in topics or (claimed and (told.winners or story.tells("LOST"))):
        return _next_deal(told, ask.person if ask else "", claims) if claims or not (ask and ask.spoken) else None
    return None


def _claims(found: Match[str], ask: Ask) -> list[tuple[str, Word]]:
    """Who is said to get how many cards."""
    pairs = (
        (caught(found, f"other{which}", ask.words), caught(found, f"size{which}", ask.words)) for which in ("", "2")
    )
    return [(other[0].person if other else ask.person, size[0]) for other, size in pairs if size]


def _read(story: Story, situation: Situation, skipped: set[int]) -> _Sizes:
    sizes: list[tuple[str, int]] = []
    person, words, patterns = "", story.words, story.reader.patterns
    code = patterns.encode(words)
    skipped = skipped | {at for found in patterns.compiled("COUNTED").finditer(code) for at in range(*found.span())}
    for word in words:
        person = word.person if word.plain in ("somebody", "someone") else person
        if word.at not in skipped and (number := numbers_in([word])) and 1 <= number[0] <= MAX_SIZE and not word.face:
            own = person not in ("", WE) and all(who != person for who, _ in sizes)
            both = "both" in (before.plain for before in words[max(word.at - 3, 0) : word.at])
            sizes += [(person if own and not both else "", number[0])] * (1 + both)
    asked = {ask.words[1].at for ask in story.asks if ask.words[1:]}
    winners = (words[won.start()] for won in patterns.compiled("WON").finditer(code) if won.start() not in asked)
    return _Sizes(story, situation, sizes, {winner.person or ME for winner in winners})


def _stopping(told: _Sizes, ask: Ask | None, asks_for_a_tie: bool) -> Finding:
    smallest = min(size for _, size in told.sizes)
    leaders, cards = [who for who, size in told.sizes if size == smallest], counted(smallest, "card")
    if len(leaders) > 1:
        says = f"The players on {cards} share the win, since nobody has a smaller tableau."
    elif leaders[0] in ("", "he", "she", "they"):
        says = f"Whoever is on {cards} wins, since that is the smallest tableau."
    else:
        says = f"The win goes to {told.called(leaders[0])}: {cards} is the smallest tableau."
    own = told.size_of(ask.person) if ask else None
    reply = len(leaders) > 1 if asks_for_a_tie else None
    if own and (own > smallest or len(leaders) == 1):
        reply = own == smallest
    return Finding("game-end.stop-early", says, reply, understood=told.understood)


def _joining(told: _Sizes, claimed: list[int]) -> Finding:
    largest = max(size for _, size in told.sizes)
    says = f"{counted(largest, 'card')}, the largest size in play. They start level with whoever is furthest behind."
    return Finding(
        "late-join.joining-size", says, claimed == [largest] if claimed else None, understood=told.understood
    )


def _next_deal(told: _Sizes, person: str, claims: list[tuple[str, Word]]) -> Finding | None:
    rules = told.situation.rules
    shared = {size for who, size in told.sizes if not who}
    if not (told.winners or told.story.tells("LOST")) or len(shared) > 1:
        return None
    if told.story.tells("WON-AGAIN") or (len(told.winners) > 1 and not rules.last_turn):
        return None
    asked = [who or next(iter(told.winners), "") for who, _ in claims] or [person]
    now = {who: size for size in shared for who in (*sorted(told.winners), *asked) if who}
    now |= {who: size for who, size in told.sizes if who}
    if not now or any(who in told.winners and size <= rules.finish for who, size in now.items()):
        return None
    coming = {who: size - (who in told.winners) for who, size in now.items()}
    if claims and not all(who in coming and who not in (WE, "they") for who in asked):
        return None
    sizes = join_words(f"{counted(size, 'card')} for {told.called(who)}" for who, size in coming.items())
    says = f"{sizes}. A deal's winner gets one card fewer, and everyone else as many as before."
    reply = [coming[who] for who in asked] == numbers_in(size for _, size in claims) if claims else None
    return Finding("next-deal.how-many", says, reply, understood=told.understood)


def _packs(ask: Ask, found: Match[str], situation: Situation, *, enough: bool) -> Finding | None:
    said, rules, players = caught(found, "packs", ask.words), situation.rules, situation.headcount
    if not (situation.question.party or situation.standings) or not MIN_PLAYERS <= players <= rules.max_players:
        return None
    packs = next(iter(numbers_in(said)), _PACKS.get(said[0].plain, 1) if said else 1)
    needed = rules.packs(players)
    says = f"{counted(players, 'player')} need {rules.packs_in_words(players)}."
    return Finding("players-and-decks.packs", says, packs >= needed if enough else packs <= needed)


def _start(ask: Ask, found: Match[str], situation: Situation) -> Finding | None:
    start = situation.rules.start
    if situation.standings and situation.standings.common_size != start:
        return None
    says = f"Everybody starts with {counted(start, 'card')}, all face down."
    return Finding("deal.cards-each", says, numbers_in(caught(found, "size", ask.words)) == [start])


def _row(ask: Ask, found: Match[str], situation: Situation) -> Finding | None:
    (slot,), (row,) = numbers_in(caught(found, "slot", ask.words)), caught(found, "row", ask.words)
    on_top = slot <= ROW_LENGTH
    says = f"Slot {slot} is in the {'top' if on_top else 'bottom'} row. Slots 1 to 5 lie on top, and the rest below."
    picture = Picture(NUMBERS[: max(situation.size, slot)], frozenset({slot}))
    in_place = slot % ROW_LENGTH == 1 or not caught(found, "first", ask.words)
    return Finding("layout.which-slot", says, in_place and on_top == (row.plain in ("top", "first")), picture=picture)


_COUNTS: dict[str, Callable[[Ask, Match[str], Situation], Finding | None]] = {
    "enough": lambda *given: _packs(*given, enough=True),
    "needs": lambda *given: _packs(*given, enough=False),
    "starts": _start,
    "rows": _row,
}
