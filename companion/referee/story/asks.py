"""What a story asks, put in one way: "He wants to swap it. Is that allowed?" becomes "can somebody replace it"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from re import Match

from companion.referee.story.english import ME, WE, Reader
from companion.referee.story.patterns import BREAKS, Word, caught, lines, names_a_card

_AUXILIARIES = frozenset({"can", "do", "is", "have", "will", "should", "must"})
_WH = frozenset({"what", "where", "who", "whose", "how", "why", "which"})
_NEW_CLAUSE = frozenset({*BREAKS, "and", "but", "so", "then", "because"})
_LONGEST_SUBJECT = 5


@dataclass(frozen=True)
class Ask:
    words: tuple[Word, ...]
    """From "can", "must", "do" or "is" to the end of the sentence."""
    turned: bool = False
    """Whether it needs the opposite reply, as "is it cheating to?" does."""
    spoken: bool = True
    """Otherwise it is only somebody's wish, and gets no Yes or No."""

    @property
    def person(self) -> str:
        return self.words[1].person if self.words[1:] and self.words[1].plain != "own" else ""


@dataclass(frozen=True)
class Story:
    reader: Reader
    words: tuple[Word, ...]
    asks: tuple[Ask, ...]

    def tells(self, pattern: str) -> bool:
        return bool(self.reader.patterns.search(pattern, self.words))

    def asking(self, ask: Ask, line: str, *, anywhere: bool = False) -> tuple[Match[str], Sequence[Word]] | None:
        """A match of `pattern & told & !untold` with the start of an ask, and the words that are left over."""
        pattern, *conditions = (part.strip() for part in line.split(" & "))
        found = (self.reader.patterns.search if anywhere else self.reader.patterns.longest)(pattern, ask.words)
        if found and all(self.tells(told.removeprefix("!")) != told.startswith("!") for told in conditions):
            return found, ask.words[found.end() :]
        return None

    def readings(self, ask: Ask) -> list[Ask]:
        """The ask as it stands, and then with the last picture card that was spoken of in place of "it"."""
        at = next((at for at, word in enumerate(ask.words[:4]) if word.plain == "it"), None)
        cards = [word for word in self.words if at and word.at < ask.words[at].at and names_a_card(word)]
        if not (at and cards) or cards[-1].plain.isdigit():
            return [ask]
        return [ask, replace(ask, words=(*ask.words[:at], cards[-1], *ask.words[at + 1 :]))]

    def adds_nothing(self, words: Sequence[Word]) -> bool:
        """Whether these words, after a question's own, leave it the same question."""
        return bool(self.reader.patterns.match("NOTHING-MORE", words)) and not self.reader.patterns.search(
            "A-CHOICE", words
        )


def read_story(words: list[Word], reader: Reader) -> Story:
    finder = _Finder(words, reader)
    asks = finder.asks()
    person = next((ask.person for ask in asks if ask.person), "")
    winners = finder.owners("WON")
    losers = finder.owners("LOST")
    role = "loser" if person in losers or (winners and person not in winners) else "winner" if winners else "somebody"

    def seen(word: Word) -> Word:
        """From where the person who is asked about sits."""
        if person in ("", WE) or word.person in ("", person, WE):
            return word
        return word._replace(plain="their" if word.plain == "own" else "someone")

    def placed(ask: Ask) -> Ask:
        mood, *rest = map(seen, ask.words)
        if rest and rest[0].plain == "somebody" and person not in ("", WE):
            rest[0] = rest[0]._replace(plain=role)
        return replace(ask, words=(mood, *rest))

    return Story(reader, tuple(map(seen, words)), tuple(map(placed, asks)))


class _Finder:
    def __init__(self, words: list[Word], reader: Reader) -> None:
        self._words, self._reader = words, reader
        self._code = reader.patterns.encode(words)
        self._starts = sorted({caught(found, "start", words)[0].at for found in self._all("ask")})

    def asks(self) -> list[Ask]:
        """None if the story offers a choice, since Yes would not say which."""
        words, found = self._words, []
        for start, limit in pairwise([*self._starts, len(words)]):
            if start and words[start - 1].plain == "or":
                return []
            if not self._follows_wh(start):
                end = next((word.at for word in words[start:limit] if word.plain in ".?"), limit)
                found.append((start, self._in_one_mood(words[start:end])))
        tagged = None if any(word.plain in _WH - {"which"} for word in self._last_sentence()) else self._tagged()
        own = [ask for _, ask in found if not self._leans(ask)]
        leaning = [whole for start, ask in found if not own and (whole := self._made_whole(ask, start))]
        if tagged and not leaning and (not own or self._reader.patterns.match("MEANING", own[-1].words)):
            return [tagged]
        wish = None if found else self._wish(len(words), "can")
        return own or leaning[:1] or ([replace(wish, spoken=False)] if wish else [])

    def owners(self, pattern: str) -> set[str]:
        matches = self._reader.patterns.compiled(pattern).finditer(self._code)
        return {self._words[one.start()].person for one in matches if one.start() - 1 not in self._starts}

    def _all(self, step: str, end: int | None = None) -> Iterator[Match[str]]:
        for line in lines(self._reader.english.steps[step]):
            yield from self._reader.patterns.compiled(line).finditer(self._code[:end])

    def _follows_wh(self, start: int) -> bool:
        before = [word.plain for word in self._words[max(start - _LONGEST_SUBJECT, 0) : start]]
        clause = before[max((at + 1 for at, word in enumerate(before) if word in _NEW_CLAUSE), default=0) :]
        return clause[-1:] == ["when"] or (not _WH.isdisjoint(clause) and "somebody" not in clause)

    def _last_sentence(self) -> Sequence[Word]:
        return self._words[max((word.at for word in self._words[:-1] if word.plain in ".?"), default=0) :]

    def _in_one_mood(self, words: Sequence[Word], turned: bool = False) -> Ask:
        words = self._reader.rewritten(list(words), "moods")
        return Ask(tuple(words[1:]), not turned) if words[0].plain == "not" else Ask(tuple(words), turned)

    def _echo(self, ask: Ask, step: str) -> Match[str] | None:
        matches = (self._reader.patterns.match(line, ask.words) for line in lines(self._reader.english.steps[step]))
        return next(filter(None, matches), None)

    def _leans(self, ask: Ask) -> bool:
        return bool(self._echo(ask, "echo") or self._echo(ask, "echo-of-saying"))

    def _made_whole(self, ask: Ask, start: int) -> Ask | None:
        if self._echo(ask, "echo"):
            mood = "must" if ask.words[0].plain == "must" else "can"
            whole = self._wish(start, mood) or self._said(start, "") or self._last_deed(start, mood)
            if whole and ask.person and whole.person:
                whole = replace(whole, words=(whole.words[0], ask.words[1], *whole.words[2:]))
            fits = whole and whole.words[0].plain in (mood, "must")
            return replace(whole, turned=whole.turned != ask.turned) if whole and fits else None
        echo = self._echo(ask, "echo-of-saying")
        sayer = caught(echo, "right", ask.words) if echo else ()
        return self._said(start, sayer[0].person, as_said=True) if sayer else self._said(start, "")

    def _wish(self, end: int, mood: str) -> Ask | None:
        if not (found := next(reversed(list(self._all("wish", end))), None)):
            return None
        wish = caught(found, "wish", self._words)
        wish = wish[: next((at for at, word in enumerate(wish) if word.plain in ("so", "because", "but")), None)]
        # Somebody may refuse just what they need not do.
        refuses = bool(caught(found, "refuse", self._words))
        opening = [Word("must" if refuses else mood), self._subject(found.start() + 1)]
        return Ask((*opening, *wish), refuses and mood == "can") if wish else None

    def _said(self, end: int, sayer: str, *, as_said: bool = False) -> Ask | None:
        """What somebody says, as a question. `as_said` asks whether they are right, so that a "not" in it counts."""
        sayings = [one for one in self._all("saying", end) if sayer in ("", self._subject(one.start() + 1).person)]
        if not sayings or (len(sayings) > 1 and as_said):
            return None
        ask = self._as_question(caught(sayings[-1], "said", self._words))
        return replace(ask, turned=False) if ask and not as_said else ask

    def _last_deed(self, end: int, mood: str) -> Ask | None:
        deeds = self._all("deed", end)
        if not (found := next(reversed(list(deeds)), None)):
            return None
        first = caught(found, "deed", self._words)[0].at
        deed = self._words[first:end]
        return None if any(word.plain == "but" for word in deed) else Ask((Word(mood), self._subject(first), *deed))

    def _tagged(self) -> Ask | None:
        for found in self._all("tag"):
            said = caught(found, "said", self._words)
            said = said[max((at + 1 for at, word in enumerate(said) if word.plain in ("so", "then")), default=0) :]
            # To "I can't, right?" a bare Yes could mean either.
            if (ask := self._as_question(said)) and caught(found, "true", self._words):
                return ask
            if ask and (not ask.turned or caught(found, "echo", self._words)):
                return replace(ask, turned=False)
        return None

    def _as_question(self, said: Sequence[Word]) -> Ask | None:
        said = said[max((at + 1 for at, word in enumerate(said[:-2]) if word.plain == "mean"), default=0) :]
        if len(said) < 2:
            return None
        at = next((at for at, word in enumerate(said[:_LONGEST_SUBJECT]) if at and word.plain in _AUXILIARIES), None)
        if at is None or (said[0].plain == "somebody" and at > 1):
            return self._in_one_mood([Word("do"), *said])
        denied = [word.plain for word in said[at + 1 : at + 2]] == ["not"]
        if denied and said[at].plain in ("must", "should"):
            return None
        return self._in_one_mood([said[at], *said[:at], *said[at + 1 + denied :]], denied)

    def _subject(self, before: int) -> Word:
        return next((word for word in self._words[:before][::-1] if word.plain == "somebody"), Word("somebody", ME))
