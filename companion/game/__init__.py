"""The game itself: cards, rules, the judge, and the events that standings are derived from."""

from companion.game.cards import Face, parse_cards
from companion.game.refusal import Refusal
from companion.game.rules import Opener, Preset, Rules, Tie, WildFinish
from companion.game.switches import with_switches
from companion.game.turn import Move, rule_on
from companion.game.verdict import Doubt, Judgement, SlotVerdict, Verdict, judge

__all__ = [
    "Doubt",
    "Face",
    "Judgement",
    "Move",
    "Opener",
    "Preset",
    "Refusal",
    "Rules",
    "SlotVerdict",
    "Tie",
    "Verdict",
    "WildFinish",
    "judge",
    "parse_cards",
    "rule_on",
    "with_switches",
]
