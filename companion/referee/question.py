"""A question taken apart: its meanings in order, and the cards, numbers and players that it names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.game.cards import MAX_SIZE, NUMBERS, Face
from companion.game.players import Seat
from companion.game.rules import Rules
from companion.referee.numbers import ASKING, Counts, Number, Party, find_numbers, find_party, head_start, spoken_size
from companion.referee.spelling import split_words, stem
from companion.referee.vocabulary import FILLER, Phrase, Vocabulary, Words

# Ranks are parsed and never guessed at: to a fuzzy match, jacks are close to kings.
COURTS = {
    **dict.fromkeys(("jack", "j", "knave"), Face.JACK),
    **dict.fromkeys(("queen", "q"), Face.QUEEN),
    **dict.fromkeys(("king", "k"), Face.KING),
    **dict.fromkeys(("joker", "jester", "clown"), Face.JOKER),
}
BEFORE_A_CARD = frozenset({"a", "an", "the", "my", "his", "her", "your", "their", "that", "this", "another"})
OWNED = frozenset({"turn", "discard", "cards", "row", "tableau", "last"})
"""Before one of these, "jacks" is Jack's."""
_STANDARD = Rules()
_COURT_MEANINGS = {
    "jack": ("picture-card", "wild"),
    "joker": ("picture-card", "wild", "joker"),
    "queen": ("picture-card", "garbage"),
    "king": ("picture-card", "garbage"),
}
# "Priya has", "Theo says": a strange word before one of these is a name.
_AFTER_A_NAME = frozenset(
    split_words("has had says said won drew got gets get wants took just keeps thinks went goes only")
)


class Term(NamedTuple):
    words: Words
    meanings: Words
    known: bool
    """A word that the vocabulary lacks means itself."""
    inner: Words
    """What a phrase's words would mean on their own."""


@dataclass(frozen=True)
class Question:
    words: Words
    terms: tuple[Term, ...]
    """Without fillers."""
    numbers: tuple[Number, ...] = ()
    courts: tuple[Face, ...] = ()
    players: tuple[Seat, ...] = ()
    party: Party | None = None
    spoken_size: int | None = None
    """Of whoever is asked about, if the question itself says it."""

    head_start: int | None = None
    """By how many cards."""

    def counting(self, counts: Counts) -> list[int]:
        return [number.value for number in self.numbers if number.counts is counts]

    @cached_property
    def meanings(self) -> frozenset[str]:
        return frozenset(meaning for term in self.terms for meaning in term.meanings)

    @property
    def cards(self) -> tuple[Face, ...]:
        """The picture cards that are named, or else the numbers."""
        return tuple(dict.fromkeys(self.courts or (NUMBERS[value - 1] for value in self.counting(Counts.CARD))))

    @property
    def size(self) -> int | None:
        """The size that is spoken of, or that of the player who is."""
        return self.spoken_size or next((seat.size for seat in self.players), None)

    @cached_property
    def marks(self) -> Words:
        """How the question's numbers relate to each other, as clues to its topic."""
        cards, sizes = self.counting(Counts.CARD), self.counting(Counts.SIZE)
        holds = {
            "same-number": len(set(cards)) < len(cards),
            "different-numbers": len(set(cards)) > 1,
            "different-sizes": len(set(sizes)) > 1,
            "over-ten": any(size > MAX_SIZE for size in sizes),
            "above-size": bool(cards) and max(cards) > (self.size or MAX_SIZE),
        }
        return tuple(mark for mark, true in holds.items() if true)


def take_apart(
    words: Sequence[str], vocabulary: Vocabulary, rules: Rules = _STANDARD, seats: Iterable[Seat] = ()
) -> Question:
    words, players = _without_names(words, seats, vocabulary)
    numbers = find_numbers(words)
    courts = {at: COURTS[stem(word)] for at, word in enumerate(words) if stem(word) in COURTS}
    words = tuple(_in_its_role(courts[at], rules) if at in courts else word for at, word in enumerate(words))
    terms = []
    for phrase in vocabulary.phrases(words):
        said, meanings = words[phrase.start : phrase.end], _meanings(phrase, words, numbers)
        if meanings != (FILLER,):
            inner = (meaning for word in said for meaning in vocabulary.meanings(word) if meaning != FILLER)
            terms.append(Term(said, meanings or (stem(said[0]),), bool(meanings), tuple(inner) if said[1:] else ()))
    party, size = find_party(words, numbers), spoken_size(words, numbers, len(players))
    ahead = head_start(words, numbers)
    return Question(words, tuple(terms), tuple(numbers.values()), tuple(courts.values()), players, party, size, ahead)


def _in_its_role(court: Face, rules: Rules) -> str:
    """The phrasings are written for the standard game, so any wild picture card is read as a jack."""
    if court is Face.JOKER or (rules.regal_deck and court not in rules.wild):
        return court.noun
    return "jack" if court in rules.wild else "king" if court is Face.JACK else court.noun


def _meanings(phrase: Phrase, words: Words, numbers: dict[int, Number]) -> Words:
    word, number = words[phrase.start], numbers.get(phrase.start)
    if phrase.meanings:
        headcount = number and number.counts is Counts.PLAYERS
        return (*phrase.meanings, Counts.PLAYERS.value) if headcount else phrase.meanings
    if number:
        return (number.counts.value, "ace") if stem(word) == stem("ace") else (number.counts.value,)
    if word not in _COURT_MEANINGS and word != "one" and _AFTER_A_NAME.intersection(words[phrase.end : phrase.end + 1]):
        return ("someone",)
    return _COURT_MEANINGS.get(word, ())


def _without_names(
    words: Sequence[str], seats: Iterable[Seat], vocabulary: Vocabulary
) -> tuple[Words, tuple[Seat, ...]]:
    """The words with "someone" for each player's name, and those players, the one who is asked about first."""
    names = _names(seats)
    kept: list[str] = []
    players: list[Seat] = []
    at = 0
    while at < len(words):
        for name, seat in names:
            if _names_a_player(name, words, at, vocabulary):
                # "Leo threw a 9, can Mia use it?" is about Mia.
                players.insert(0 if ASKING.intersection(kept[-1:]) else len(players), seat)
                kept.append("someone")
                at += len(name)
                break
        else:
            kept.append(words[at])
            at += 1
    return tuple(kept), tuple(dict.fromkeys(players))


def _names(seats: Iterable[Seat]) -> list[tuple[Words, Seat]]:
    """Whole names, longest first, then each first name that only one player has."""
    whole = [(name, seat) for seat in seats if (name := tuple(split_words(seat.name)))]
    firsts = [name[0] for name, _ in whole]
    short = [(name[:1], seat) for name, seat in whole if len(name) > 1 and firsts.count(name[0]) == 1]
    return sorted(whole, key=lambda named: -len(named[0])) + short


def _names_a_player(name: Words, words: Sequence[str], at: int, vocabulary: Vocabulary) -> bool:
    typed = tuple(words[at : at + len(name)])
    if typed not in (name, (*name[:-1], f"{name[-1]}s")):
        return False
    meanings = vocabulary.meanings(name[0])
    if len(name) > 1 or not (name[0] in COURTS or find_numbers(name) or meanings not in ((), ("someone",))):
        return True
    # A player may be called Jack, Will or Ace. "A jack", "jacks" and "will I" are not about them.
    before, after = words[at - 1] if at else "", words[at + 1] if at + 1 < len(words) else ""
    is_name = after not in ("i", "we", "you", "wild", "card", "cards") if typed == name else after in OWNED
    return is_name and before not in BEFORE_A_CARD
