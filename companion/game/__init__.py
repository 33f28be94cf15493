"""The game itself: cards, rules, the judge, and the events that standings are derived from."""

from companion.game._cards import Face, parse_cards
from companion.game._judge import Doubt, Judgement, SlotVerdict, Verdict, judge
from companion.game._refusal import Refusal
from companion.game._rules import Opener, Preset, Rules, Tie, WildFinish
from companion.game._switches import with_switches
from companion.game._turn import Move, rule_on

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
