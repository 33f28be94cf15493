"""The rules in force: one record that the board, the judge and the referee all obey."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import MAX_SIZE, Face
from companion.game.refusal import Refusal, Why, suggest
from companion.game.text import counted, quoted, text_key

MIN_PLAYERS = 2
MAX_PLAYERS = 8


class Preset(StrEnum):
    REGAL = "regal"
    STANDARD = "standard"
    KINGS = "kings"
    NUMBERS = "numbers"

    @property
    def label(self) -> str:
        return _PRESET_LABELS[self]


class WildFinish(StrEnum):
    """When a wild may stay in a finished tableau."""

    NEVER = "never"
    EXCEPT_LAST = "except-last"
    ALWAYS = "always"


class Opener(StrEnum):
    WINNER = "winner"
    ROTATE = "rotate"


class Tie(StrEnum):
    SHARED = "shared"
    PLAY_OFF = "play-off"


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A preset's deck, and the setting of every house switch. The defaults are the standard game."""

    preset: Preset = Preset.STANDARD
    wild: frozenset[Face] = frozenset({Face.JACK})
    wild_finish: WildFinish = WildFinish.ALWAYS
    wild_move: bool = True
    last_turn: bool = False
    first_discard: bool = False
    opener: Opener = Opener.WINNER
    tie: Tie = Tie.SHARED
    start: int = MAX_SIZE
    finish: int = 1

    def __post_init__(self) -> None:
        if not self.wild_move and self.wild_finish is not WildFinish.ALWAYS:
            raise Refusal(
                "If a wild can neither move nor stay, a tableau can never be finished.",
                "Let wilds move, or let them always stay.",
                reason=Why.STUCK_WILD,
            )
        if not 1 <= self.finish <= self.start <= MAX_SIZE:
            raise Refusal(
                f"A game cannot start on {counted(self.start, 'card')} and finish on {self.finish}.",
                f"Keep both between 1 and {MAX_SIZE}, with finish no larger than start.",
            )

    @staticmethod
    def of(preset: str) -> "Rules":
        """A preset's rules, by its name in any letter case."""
        if (key := text_key(preset)) not in _PRESETS:
            raise Refusal(f"There are no rules called {quoted(preset)}.", suggest(key, Preset))
        return _PRESETS[key]

    @property
    def regal_deck(self) -> bool:
        return self.preset is Preset.REGAL

    @property
    def max_players(self) -> int:
        return 4 if self.regal_deck else MAX_PLAYERS

    @property
    def uses_jokers(self) -> bool:
        return not self.regal_deck and (self.preset is Preset.KINGS or Face.JOKER in self.wild)

    def packs(self, players: int) -> int:
        return 1 if self.regal_deck else max((players + 1) // 2, 1)

    def packs_in_words(self, players: int) -> str:
        if self.regal_deck:
            return "1 box of Regal's cards"
        return f"{counted(self.packs(players), 'standard pack')}, jokers {'in' if self.uses_jokers else 'out'}"

    def is_garbage(self, face: Face) -> bool:
        return face.number is None and face is not Face.BACK and face not in self.wild

    def is_last_round(self, size: int) -> bool:
        return size <= self.finish

    def wild_may_stay(self, size: int) -> bool:
        """Whether a tableau of this size is complete with a wild in it."""
        if self.wild_finish is WildFinish.EXCEPT_LAST:
            return not self.is_last_round(size)
        return self.wild_finish is WildFinish.ALWAYS


_PRESETS: dict[str, Rules] = {
    Preset.REGAL: Rules(preset=Preset.REGAL, wild=frozenset({Face.WILD}), wild_finish=WildFinish.NEVER),
    Preset.STANDARD: Rules(),
    Preset.KINGS: Rules(
        preset=Preset.KINGS, wild=frozenset({Face.KING, Face.JOKER}), last_turn=True, first_discard=True
    ),
    Preset.NUMBERS: Rules(preset=Preset.NUMBERS, wild=frozenset()),
}
_PRESET_LABELS = {
    Preset.REGAL: "Regal's deck",
    Preset.STANDARD: "Standard cards, jacks wild",
    Preset.KINGS: "Standard cards, kings and jokers wild",
    Preset.NUMBERS: "Standard cards, numbers only",
}
