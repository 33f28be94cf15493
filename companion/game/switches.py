"""House switches as people type and read them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from companion.game.cards import MAX_SIZE, Face, parse_cards
from companion.game.refusal import Refusal, suggest
from companion.game.rules import Opener, Rules, Tie, WildFinish
from companion.game.text import ascii_digits, counted, join_words, quoted, text_key, visible

CAN_BE_WILD = (Face.JACK, Face.QUEEN, Face.KING, Face.JOKER, Face.WILD)

_YES_NO = {**dict.fromkeys(("y", "true", "on", "1"), "yes"), **dict.fromkeys(("n", "false", "off", "0"), "no")}


@dataclass(frozen=True)
class Switch:
    key: str
    question: str
    choices: Mapping[str, str]
    """Each value with its answer in plain words. `wild` lists only the usual ones."""
    _convert: Callable[[str], object]

    def value(self, rules: Rules) -> str:
        """The setting as it is typed."""
        match getattr(rules, self._field):
            case bool(on):
                return "yes" if on else "no"
            case frozenset() as faces:
                return ",".join(face for face in CAN_BE_WILD if face in faces) or "none"
            case other:
                return str(other)

    def answer(self, rules: Rules) -> str:
        """The setting in plain words."""
        return self.choices.get(self.value(rules)) or _wild_in_words(rules.wild)

    @property
    def _field(self) -> str:
        return self.key.replace("-", "_")

    def _parse(self, typed: str) -> object:
        if self.key == "wild":
            return self._convert(typed)
        word = _YES_NO.get(text_key(typed), typed) if "yes" in self.choices else typed
        for value in self.choices:
            if _squashed(value) == _squashed(word):
                return self._convert(value)
        raise Refusal(f"{self.key} cannot be {quoted(typed)}.", suggest(typed, self.choices))


@lru_cache(maxsize=256)
def _squashed(word: str) -> str:
    return re.sub(r"(?<=[a-z])[-_ –](?=[a-z])", "", ascii_digits(text_key(visible(word))))


def _parse_wild(typed: str) -> frozenset[Face]:
    if text_key(typed) in ("none", "no"):
        return frozenset()
    refusal = Refusal(f"wild cannot be {quoted(typed)}.", "List any of J, Q, K, JOKER and WILD, or say none.")
    try:
        faces = parse_cards(typed)
    except Refusal:
        raise refusal from None
    if not faces or not set(faces) <= set(CAN_BE_WILD):
        raise refusal
    return frozenset(face for face in faces if face)


def _wild_in_words(wild: frozenset[Face]) -> str:
    words = join_words(f"{face.noun}s" for face in CAN_BE_WILD if face in wild) or "none"
    return words[0].upper() + words[1:]


def _yes_or_no(key: str, question: str, yes: str, no: str) -> Switch:
    return Switch(key, question, {"yes": yes, "no": no}, lambda value: value == "yes")


_USUAL_WILDS = ("WILD", "J", "K", "Q", "JOKER", "J,JOKER", "K,JOKER", "J,K", "none")
_SIZES = {str(size): counted(size, "card") for size in range(1, MAX_SIZE + 1)}

SWITCHES = {
    switch.key: switch
    for switch in (
        Switch("wild", "Which cards are wild?", {w: _wild_in_words(_parse_wild(w)) for w in _USUAL_WILDS}, _parse_wild),
        Switch(
            "wild-finish",
            "May you finish with a wild showing?",
            {"never": "Never", "except-last": "Not in your last round", "always": "Always"},
            WildFinish,
        ),
        _yes_or_no("wild-move", "Does the real number push a wild out?", "Yes, play the wild again", "No, it stays"),
        _yes_or_no("last-turn", "Do the others get a last turn?", "Yes, one each", "No"),
        _yes_or_no("first-discard", "Is a first discard turned up?", "Yes", "No"),
        Switch("opener", "Who opens the next deal?", {"winner": "The last winner", "rotate": "The next seat"}, Opener),
        Switch("tie", "What if the game ends in a tie?", {"shared": "The win is shared", "play-off": "Play-off"}, Tie),
        Switch("start", "How big is the first tableau?", _SIZES, int),
        Switch("finish", "How big is the last tableau?", _SIZES, int),
    )
}


def parse_switches(settings: Iterable[str]) -> dict[str, str]:
    """Typed KEY=VALUE settings, by key."""
    switches = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise Refusal(f"{quoted(setting)} is not a setting.", "Write KEY=VALUE, such as wild-finish=never.")
        switches[_switch(key).key] = value
    return switches


def with_switches(rules: Rules, switches: Mapping[str, str]) -> Rules:
    """The rules with these switches set, all at once, so that their order does not matter."""
    changes: dict[str, Any] = {_switch(key)._field: _switch(key)._parse(value) for key, value in switches.items()}
    return replace(rules, **changes)


def switch_values(rules: Rules) -> dict[str, str]:
    """Every switch as it is typed. `with_switches` reads this back."""
    return {key: switch.value(rules) for key, switch in SWITCHES.items()}


def house_switches(rules: Rules, base: Rules | None = None) -> dict[str, str]:
    """The switches that differ from `base`, by default from the preset."""
    usual = switch_values(base or Rules.of(rules.preset))
    return {key: value for key, value in switch_values(rules).items() if value != usual[key]}


def _switch(key: str) -> Switch:
    for switch in SWITCHES.values():
        if _squashed(switch.key) == _squashed(key):
            return switch
    raise Refusal(f"There is no switch called {quoted(key)}.", suggest(key, SWITCHES))


def rules_label(rules: Rules) -> str:
    """A preset's label names its wilds, which a house rule may have changed."""
    deck = "Regal's deck" if rules.regal_deck else "Standard cards"
    return f"{deck}, with house rules" if house_switches(rules) else rules.preset.label
