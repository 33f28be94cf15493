"""A question in plain words: "Nora's flipped a queen" becomes "somebody have lift garbage", with who and which kept."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec

from companion.game.cards import Face
from companion.game.players import Seat
from companion.game.rules import Rules
from companion.game.text import visible
from companion.referee.question import BEFORE_A_CARD, COURTS, OWNED
from companion.referee.spelling import Speller, split_words
from companion.referee.story.patterns import BREAKS, Patterns, Word, caught, lines

ME, WE = "i", "we"
_PRONOUNS = {ME: ME, "you": ME, WE: WE, "he": "he", "she": "she", "they": "they"}
_POSSESSIVES = {"my": ME, "your": ME, "our": WE, "his": "he", "her": "she", "theirs": "they"}
_BEFORE_KIN = frozenset({*_POSSESSIVES, "the", "little", "big", "older", "younger", "baby", "other"})
# A strange word before one of these is a name: "zoe has", "kim says".
_AFTER_A_NAME = frozenset(
    split_words(
        "has had says said won drew got gets wants took just keeps thinks went put threw flipped finished does picked "
        "completed turned only already lifted pulled placed played needs discarded"
    )
)
_AFTER_A_POSSESSIVE = frozenset(split_words("turn go cards card row last wild slot spot on got"))
# "Tim's on 8" is not about something of Tim's.
_AFTER_IS = frozenset(split_words("on got at down in already just still won finished drawn only put not a an the"))
# A long story ends in its question, and this many words are read of it.
_MOST_WORDS = 60
_MOST_TYPOS = 15
_FEW_WORDS = 4
_NUMBER = re.compile(r"([0-9]+)(?:th|s)?")
_PIECE = re.compile(r"[,.?!;:…—–？]|\s-+\s|[^\s,.?!;:…—–？]+")
_WE_ARE = re.compile(r"\bwe['’]re\b|(?:^|(?<=[.,!] )|(?<=and ))were(?= (?:on|at|down|playing|stopping|both)\b)", re.I)
# "Is it fine for her to look?" is not about something of hers.
_AFTER_AN_OBJECT = frozenset({*BREAKS, "to", "a", "the", "it", "in", "and", "because", "if", "that"})
_MARKS = {",": ",", ":": ",", "?": "?", "？": "?"}


class English(msgspec.Struct, forbid_unknown_fields=True):
    """english.toml."""

    kin: dict[str, str]
    names: dict[str, str]
    spellings: dict[str, str]
    words: dict[str, str]
    shapes: dict[str, str]
    steps: dict[str, str]
    facts: dict[str, str]
    actions: dict[str, str]
    sums: dict[str, str]
    agreed: dict[str, str]
    languages: dict[str, str]

    @property
    def patterns(self) -> list[str]:
        parts = (self.steps, self.facts, self.actions, self.sums, self.agreed)
        return [line.partition("=>")[0].strip() for part in parts for text in part.values() for line in lines(text)]


class Reader:
    def __init__(self, english: English, patterns: Patterns, speller: Speller) -> None:
        self.english, self.patterns, self._speller = english, patterns, speller
        people = [*english.kin.items(), *english.names.items()]
        self._gender = {word: gender for gender, words in people for word in split_words(words)}
        self._kin = frozenset(split_words(" ".join(english.kin.values())))
        self._plain = {
            tuple(split_words(said)): plain.split()
            for plain, sayings in english.words.items()
            for said in sayings.split(",")
        }
        self._meant = {typed: word for word, spellings in english.spellings.items() for typed in split_words(spellings)}
        self._longest = max(map(len, self._plain))
        self._foreign = frozenset(split_words(english.languages["others"]))
        self._own = {*patterns.words, *self._gender, *self._meant, *(word for said in self._plain for word in said)}
        self._pieces = lru_cache(maxsize=64)(self._correct)

    def knows(self, word: str) -> bool:
        return word in self._own or self._speller.knows(word)

    def is_english(self, text: str) -> bool:
        words = [word for word in split_words(text) if word.isalpha()]
        foreign = sum(word in self._foreign or not word.isascii() for word in words)
        familiar = sum(word not in self._foreign and self.knows(word) for word in words)
        if foreign and len(words) > _FEW_WORDS and 3 * familiar < len(words):
            return False
        return foreign <= familiar or (foreign < 2 and all(word.isascii() for word in words))

    def as_meant(self, text: str, seats: tuple[Seat, ...]) -> list[str]:
        """The words with typos put right, and with "someone" for a stranger's name."""
        seated = {first_name(seat) for seat in seats}
        strangers = {word.person for word in self._pieces(text, seats)} - {"", *seated, *self._kin}
        words = (word for word in self._pieces(text, seats) if word.plain not in BREAKS)
        return ["someone" if word.person in strangers else word.plain for word in words]

    def plain(self, text: str, rules: Rules, seats: tuple[Seat, ...]) -> list[Word]:
        words = list(self._with_people(list(self._in_plain_words(self._pieces(text, seats), rules))))
        return [word._replace(at=at) for at, word in enumerate(self.rewritten(words, "rewrites"))]

    def _correct(self, text: str, seats: tuple[Seat, ...]) -> list[Word]:
        names = {part + ending for seat in seats for part in split_words(seat.name) for ending in ("", "s")}
        typed = self._split(text, seats)
        starts = [at for at, word in enumerate(typed) if word.plain not in BREAKS]
        typed = typed[starts[-_MOST_WORDS:][0] :][: 2 * _MOST_WORDS] if starts else []
        strange = [word.plain for word in typed if not (word.person or word.plain in names or self.knows(word.plain))]
        corrected = {
            word: [Word(meant, meant * (meant in self._kin)) for meant in self._speller.correct(word)]
            for word in strange[:_MOST_TYPOS]
        }
        return [meant for word in typed for meant in corrected.get(word.plain, [word])]

    def _split(self, text: str, seats: Sequence[Seat]) -> list[Word]:
        """The words as typed, with punctuation, and with names picked out."""
        typed = [
            (word, piece[0].isupper() and not piece.isupper())
            for piece in _PIECE.findall(
                _WE_ARE.sub("we are", unicodedata.normalize("NFKC", visible(text))).replace("/", " ")
            )
            for word in split_words(piece) or ([_MARKS.get(piece, ".")] if piece.strip(" -") in ",.?!;:…—–？" else [])
        ]
        # Where Every Word Has A Capital, none marks a name.
        marking = sum(capital for _, capital in typed) * 3 < len(typed) * 2
        words = [self._meant.get(word, word) for word, _ in typed]
        seated = {first_name(seat) for seat in seats}
        names = [self._name(words, at, capital and marking, seated) for at, (_, capital) in enumerate(typed)]
        # A strange word that is a name once is a name throughout.
        known = {word: name for word, name in zip(words, names, strict=True) if name and not self.knows(word)}
        return [Word(word, name or known.get(word, "")) for word, name in zip(words, names, strict=True)]

    def _name(self, words: Sequence[str], at: int, capital: bool, seated: set[str]) -> str:
        word, before, after = words[at], words[at - 1] if at else ".", "".join(words[at + 1 : at + 2])
        name = word if word in seated or word in self._gender else word.removesuffix("s")
        if name in COURTS or name in ("will", "may", "ace"):
            # A player may be called Jack or Will. "A jack", "jacks" and "will I" are not about them.
            is_plural = name != word and after not in OWNED
            is_card = before in BEFORE_A_CARD or is_plural or after in ("i", "we", "you", "wild", "card", "is")
            named = name in seated or (capital and name in ("jack", "will", "may") and after in _AFTER_A_NAME)
            return name if named and not is_card else ""
        if name in seated and (capital or name in self._gender or not self.knows(name) or after in _AFTER_A_NAME):
            return name
        if name in self._gender and word not in ("kids", "friends", "boys", "girls", "cousins", "students", "twins"):
            return name
        if self.knows(word) or not word.isalpha() or before in BEFORE_A_CARD:
            return ""
        # Apostrophes are gone by now, so "Kims turn" is told from "Silas drew" by what follows.
        if word != name and (after in _AFTER_A_POSSESSIVE or after.isdigit() or name in words):
            return name if capital or name in words else ""
        return word if after in _AFTER_A_NAME or (capital and (before not in ".?" or after in ("is", "and"))) else ""

    def rewritten(self, words: list[Word], step: str) -> list[Word]:
        code = self.patterns.encode(words)
        for line in lines(self.english.steps[step]):
            pattern, _, instead = line.partition("=>")
            if matches := list(self.patterns.compiled(pattern.strip()).finditer(code)):
                words = list(words)
                for found in reversed(matches):
                    words[found.start() : found.end()] = [
                        word
                        for part in instead.split()
                        for word in (caught(found, part[1:], words) if part[0] == "$" else [_made(part)])
                    ]
                code = self.patterns.encode(words)
        return words

    def _in_plain_words(self, pieces: Sequence[Word], rules: Rules) -> Iterator[Word]:
        said = ["" if piece.person else piece.plain for piece in pieces]
        at = 0
        while at < len(pieces):
            lengths = range(min(self._longest, len(said) - at), 0, -1)
            length = next((length for length in lengths if tuple(said[at : at + length]) in self._plain), 0)
            if pieces[at].person:
                yield pieces[at]
            elif said[at] in ("ace", "aces"):
                yield Word("1", face=Face.ONE)
            else:
                yield from (_card(word, rules) for word in self._plain.get(tuple(said[at : at + length]), [said[at]]))
            at += length or 1

    def _with_people(self, words: list[Word]) -> Iterator[Word]:
        """Names and pronouns become "somebody" and "own". He or she is the last one named who could be."""
        named: dict[str, str] = {}
        for at, word in enumerate(words):
            following = words[at + 1 : at + 3]
            after = following[0].plain if following else ""
            kin = next((other for other in following if other.person or other.plain not in _BEFORE_KIN), None)
            if word.plain in _BEFORE_KIN and kin and kin.person and self._is_kin(kin):
                continue
            if word.person:
                if following and following[0].person and self._is_kin(word) and not self._is_kin(following[0]):
                    continue  # "my son Max", "Uncle Rob"
                gender = named.pop(word.person, "") or self._gender.get(word.person, "either")
                # In "Tomas threw it so that his friend could have it. May he?" he is still Tomas.
                aside = gender == "either" and at > 0 and words[at - 1].plain in ("his", "her")
                named = {word.person: gender} | named if aside else named | {word.person: gender}
                has_s = word.plain.endswith("s") and word.plain != word.person
                yield Word("own" if has_s and after not in _AFTER_IS else "somebody", word.person)
                yield from [Word("is")] * (has_s and after in _AFTER_IS)
            elif person := _PRONOUNS.get(word.plain) or _POSSESSIVES.get(word.plain):
                if person in ("he", "she"):
                    fitting = [name for name, gender in named.items() if gender in (person, "either")]
                    named[name := fitting[-1] if fitting else person] = person
                    person = name
                whole = word.plain in _PRONOUNS or (word.plain == "her" and after in _AFTER_AN_OBJECT)
                yield Word("somebody" if whole else "own", person)
            else:
                yield word

    def _is_kin(self, word: Word) -> bool:
        return word.plain in self._kin or word.plain.removesuffix("s") in self._kin


def first_name(seat: Seat) -> str:
    """What stands for the player in a story."""
    return "".join(split_words(seat.name)[:1])


def _card(word: str, rules: Rules) -> Word:
    """A picture card goes by what it does under these rules."""
    if face := COURTS.get(word) or COURTS.get(word.removesuffix("s")):
        return Word("garbage" if face not in rules.wild else "wilds" if word not in COURTS else "wild", face=face)
    number = _NUMBER.fullmatch(word)
    return Word(number[1] if number else word)


def _made(word: str) -> Word:
    return Word("somebody", word) if word in ("child", WE) else Word(word)
