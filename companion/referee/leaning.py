"""Which way a yes-or-no question leans, in words that no pattern has.

"Do I keep going?" and "Is my turn over?" pull opposite ways, and which of them is Yes depends on the rule that applies.
So a question's words give one vector, the rule and the position another, and their product is the log odds of Yes.
"""

import json
import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from companion.game.rules import Preset, Rules
from companion.game.switches import SWITCHES
from companion.game.turn import Reason
from companion.referee.gist import Gist
from companion.referee.rulebook import Answer
from companion.referee.situation import Situation

OF_A_TURN = frozenset(
    {"chain", "duplicate", "garbage-card", "too-high", "wild-place", "wild-move", "discard-wild", "card-values"}
)
OF_A_WIN = frozenset({"wild-finish", "round-end"})
_OF_THE_STANDINGS = frozenset({"first-player", "turn-order", "next-deal", "game-end", "tie", "layout", "misdeal"})
_OF_SIZES = frozenset({"deal", "layout", "next-deal", "game-end", "late-join", "head-start", "variants"})
_GOVERNS = {
    "wild-move": {*OF_A_TURN, *OF_A_WIN, "draw-choice", "variants"},
    "wild-finish": {*OF_A_WIN, "game-end"},
    "opener": {"first-player", "variants"},
    "tie": {"tie", "game-end"},
    "start": _OF_SIZES,
    "finish": _OF_SIZES,
}
_SUMS = frozenset({
    "deck-contents.all-cards", "deck-contents.wilds", "deck-contents.garbage", "deck-contents.numbers",
    "players-and-decks.packs", "deal.stock-size", "layout.which-slot", "next-deal.how-many", "next-deal.after-win",
    "next-deal.in-round", "next-deal.which-round", "next-deal.deals-won", "game-end.wins-needed",
    "late-join.joining-size",
})  # fmt: skip
_OF_FINISHERS = frozenset({"last-turn.finish-too", "round-end.last-lifted"})
_OF_A_WIN_WITH_A_WILD = frozenset({"wild-finish.win-with-wild", "wild-finish.last-round"})
_HAS_A_PLACE = frozenset({
    "chain.own-slot", "chain.lifted-card", "wild-place.any-slot", "wild-place.lifted-wild", "wild-place.lifts",
})  # fmt: skip
_HAS_NO_PLACE = frozenset({
    "duplicate.already-placed", "duplicate.ends-turn", "garbage-card.what-it-does", "garbage-card.lifted",
    "discard-wild.no-room",
})  # fmt: skip
# How much each sort of the gist's clues counts. The question's first words (h) count only here.
PULLS = {"s": 0.4, "b": 0.4, "o": 1.5, "a": 1.0, "m": 0.7, "c": 0.7, "h": 0.7}
THOUSANDTHS = 1000

Grounds = Mapping[str, float]
"""What bears on a reply besides the words, and how strongly."""
YES_OR_NO: Grounds = {"yes-or-no": 1}
"""With these, the odds are that the question wants a Yes or No at all."""


def has_precedent(answer: Answer, gist: Gist, situation: Situation) -> bool:
    """Precedents are all under the presets, with no game open, and teach no arithmetic."""
    rules, question = situation.rules, situation.question
    if answer.reply and not answer.case(situation).reply:
        return False  # The rulebook itself has no Yes or No here.
    if answer.topic in _OF_THE_STANDINGS and question.players:
        return False
    if (answer.name in _SUMS and question.numbers) or _is_belied(answer, gist, situation):
        return False
    return all(
        SWITCHES[key].value(rules) in _values_in_presets(key)
        for key, topics in _GOVERNS.items()
        if answer.topic in topics
    )


def _is_belied(answer: Answer, gist: Gist, situation: Situation) -> bool:
    """Whether the turn logic or the judge finds otherwise than the answer takes for granted."""
    if answer.name in _OF_A_WIN_WITH_A_WILD:
        return "no-wild" in gist.facts or gist.complete not in (None, answer.case(situation).reply == "yes")
    if answer.name == "wild-move.displace":
        elsewhere = gist.reason is Reason.OWN_SLOT and "wild" in gist.facts
        return elsewhere or gist.reason in (Reason.DUPLICATE, Reason.TOO_HIGH, Reason.GARBAGE)
    if answer.name == "too-high.no-slot":
        return gist.assumed
    if answer.name in _OF_FINISHERS:
        return gist.complete is False
    return gist.fits is not None and answer.name in (_HAS_NO_PLACE if gist.fits else _HAS_A_PLACE)


@cache
def _values_in_presets(key: str) -> set[str]:
    return {SWITCHES[key].value(Rules.of(preset)) for preset in Preset}


def grounds(answer: Answer, gist: Gist, situation: Situation) -> Grounds:
    case, topic = answer.case(situation), answer.topic
    family = "turn" if topic in {*OF_A_TURN, "draw-choice"} else "win" if topic in {*OF_A_WIN, "game-end"} else topic
    # Where this table's rule is the opposite of the usual one, so is every reply.
    way = -1 if answer.reply and case.reply not in (None, answer.reply) else 1
    found = {answer.name: way, topic: way, f"{answer.name} when {case.when}": 0.7, "any": 0.5}
    if case.reply and not answer.reply:
        found[f"{answer.name} reply"] = _signed(case.reply == "yes")
    if gist.fits is not None:
        found |= {f"{family} fits": _signed(gist.fits), f"{answer.name} fits": _signed(gist.fits) / 2}
    if gist.complete is not None:
        found[f"{family} complete"] = _signed(gist.complete)
    rules = situation.rules
    switches = (f"wild-finish={rules.wild_finish}", f"last-turn={rules.last_turn}", f"wilds={bool(rules.wild)}")
    return found | {f"{family} {fact}": 0.5 for fact in gist.facts} | {f"{topic} {one}": 0.3 for one in switches}


@dataclass(frozen=True)
class Leaning:
    """Of one question."""

    pull: list[float]
    rules: Mapping[str, str]

    @classmethod
    def of(cls, gist: Gist, words: Mapping[str, str], rules: Mapping[str, str]) -> "Leaning":
        """The index's vectors are in thousandths, as text."""
        known = {clue: PULLS[clue[0]] for clue in gist.clues if clue in words}
        scale = math.hypot(*known.values()) or 1
        return cls([math.tanh(total / scale) for total in _summed(known, words)], rules)

    def chance_of_yes(self, given: Grounds) -> float:
        bias, *weights = _summed(given, self.rules) or [0]
        return (1 + math.tanh((bias + sum(map(operator.mul, self.pull, weights))) / 2)) / 2


def _summed(amounts: Mapping[str, float], vectors: Mapping[str, str]) -> list[float]:
    known = {key: amount for key, amount in amounts.items() if key in vectors}
    rows = (json.loads(f"[{vectors[key]}]") for key in known)
    return [sum(map(operator.mul, known.values(), column)) / THOUSANDTHS for column in zip(*rows, strict=True)]


def _signed(true: bool) -> float:
    return 1 if true else -1
