"""What an answer may depend on: the rules in force, the open game, and whatever the question names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from companion.game.cards import Face
from companion.game.deal import all_cards
from companion.game.players import Seat
from companion.game.rules import MIN_PLAYERS, Rules
from companion.game.standings import Standings
from companion.game.switches import CAN_BE_WILD, SWITCHES
from companion.game.turn import rule_on
from companion.referee.numbers import FIRST_PERSON, Counts
from companion.referee.question import Question

Tableaux = Mapping[str, tuple[Face | None, ...]]
"""What the camera sees in each slot, by the player's id. None is a slot that it cannot read."""


@dataclass(frozen=True)
class Situation:
    rules: Rules
    standings: Standings | None = None
    """Of a game that is under way."""
    question: Question = Question((), ())  # noqa: RUF009 (it is frozen)
    tableaux: Tableaux = field(default_factory=dict)

    @property
    def player(self) -> Seat | None:
        return next(iter(self.question.players), None)

    @property
    def size(self) -> int:
        """The size in question, or else the largest in play."""
        return self.question.size or self.largest

    @property
    def largest(self) -> int:
        return max(seat.size for seat in self.standings.playing) if self.standings else self.rules.start

    @property
    def number(self) -> int | None:
        return max(self.question.counting(Counts.CARD), default=None)

    @property
    def headcount(self) -> int:
        party, playing = self.question.party, len(self.standings.playing) if self.standings else MIN_PLAYERS
        return party.headcount + party.joining * playing if party else playing

    @property
    def size_in_round(self) -> int | None:
        """In the round that is named, if the game has such a round."""
        start = self.player.start if self.player else self.rules.start
        sizes = [start + 1 - number for number in self.question.counting(Counts.ROUND)]
        return next((size for size in sizes if size >= self.rules.finish), None)

    @property
    def pack(self) -> list[Face]:
        return all_cards(self.rules, min(self.headcount, self.rules.max_players))

    @property
    def wilds(self) -> list[Face]:
        return [face for face in CAN_BE_WILD if face in self.rules.wild]

    @property
    def garbage(self) -> list[Face]:
        """The garbage faces that this pack has."""
        return [face for face in dict.fromkeys(all_cards(self.rules, MIN_PLAYERS)) if self.rules.is_garbage(face)]

    def role(self, face: Face) -> str:
        return "wild" if face in self.rules.wild else "garbage" if self.rules.is_garbage(face) else "number"

    @property
    def roles(self) -> set[str]:
        return {self.role(face) for face in self.question.cards}

    def holds(self, condition: str) -> bool:
        """A fact, "not" and a fact, or SWITCH=VALUE."""
        if condition.startswith("not "):
            return not self.holds(condition.removeprefix("not "))
        key, _, value = condition.partition("=")
        return SWITCHES[key].value(self.rules) == value if value else bool(FACTS[key](self))

    def _is_about_one_win(self) -> bool:
        """Whether one win by the person asked about is meant: not a loss, two wins, or somebody else's win."""
        question = self.question
        others = max(len(question.players), "someone" in question.meanings)
        people = others + (not FIRST_PERSON.isdisjoint(question.words))
        unusual = question.meanings & {"not", "lose", "several", "more", "again"} or "twice" in question.words
        return people <= 1 and "win" in question.meanings and not unusual

    def _has_no_room(self) -> bool:
        party = self.question.party
        newcomers = party.headcount if party and party.joining else 1 + ("both" in self.question.words)
        return bool(self.standings and len(self.standings.seats) + newcomers > self.rules.max_players)

    def _number_fits(self) -> bool:
        return bool(self.number and rule_on(Face(str(self.number)), [Face.BACK] * self.size, self.rules).slots)


FACTS: dict[str, Callable[[Situation], object]] = {
    "regal": lambda s: s.rules.regal_deck,
    "jokers-in": lambda s: s.rules.uses_jokers,
    "joker-wild": lambda s: Face.JOKER in s.rules.wild,
    "game-open": lambda s: s.standings,
    "under-way": lambda s: s.standings and s.standings.common_size != s.rules.start,
    "table-full": Situation._has_no_room,
    "player-named": lambda s: s.player,
    "last-size": lambda s: s.size <= s.rules.finish,
    "one-win": Situation._is_about_one_win,
    "size-spoken": lambda s: s.question.spoken_size,
    "round-named": lambda s: s.size_in_round,
    "size-named": lambda s: s.question.size,
    "wild-may-stay": lambda s: s.rules.wild_may_stay(s.size),
    "number-named": lambda s: s.number,
    "number-fits": Situation._number_fits,
    "headcount-named": lambda s: (party := s.question.party) and (s.standings or not party.joining),
    "headcount-fits": lambda s: MIN_PLAYERS <= s.headcount <= s.rules.max_players,
    "picture-card-named": lambda s: s.question.courts,
    "joker-named": lambda s: Face.JOKER in s.question.courts,
    "card-named": lambda s: len(s.roles) == 1,
    "card-wild": lambda s: s.roles == {"wild"},
    "garbage-named": lambda s: "garbage" in s.roles,
    "card-garbage": lambda s: s.roles == {"garbage"},
}
