"""The work behind the check screen: reading whichever feed the viewfinder has, with the game's deck."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from companion.app.reading import Watcher
from companion.camera import Feed, Source
from companion.game import Face, Refusal, Rules
from companion.vision import open_deck
from companion.vision.live import FrameReader, LiveCheck
from companion.vision.seen import Outline, Picture


@dataclass(frozen=True)
class Terms:
    """What a tableau is checked against."""

    rules: Rules
    size: int
    deck: str
    decks_folder: Path


@dataclass(frozen=True, eq=False)
class Example:
    """A corrected card, which could be added to the deck."""

    slot: int
    picture: Picture
    outline: Outline
    face: Face


class Session:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.check = LiveCheck(terms.rules, terms.size)
        self._examples: dict[int, Example] = {}
        self._feed: Feed | None = None
        self._source: Source | None = None
        self._watcher: Watcher | None = None

    @property
    def failure(self) -> str | None:
        """Why the cards cannot be read although there may be a picture."""
        failure = self._watcher.failure if self._watcher else None
        if failure is None:
            return None
        if isinstance(failure, Refusal):
            return str(failure)
        return f"Reading the cards failed ({type(failure).__name__}: {failure}). Press r to try again."

    @property
    def example(self) -> Example | None:
        """The latest correction that still stands, and has a card to learn from."""
        corrected = self.check.outlook.corrected
        return next((one for one in reversed(self._examples.values()) if one.slot in corrected), None)

    def follow(self, feed: Feed | None) -> None:
        """Read this feed from now on. Corrections last for as long as the source is the same."""
        if feed is self._feed:
            return
        self._feed = feed
        self.stop()
        if feed and self._source not in (None, feed.source):
            self.check = LiveCheck(self.terms.rules, self.terms.size)
        self.check.lose_sight()
        self._source = feed.source if feed else self._source
        self.read_afresh()

    def read_afresh(self) -> None:
        """Start reading, with the deck as it is on disk now."""
        self.stop()
        if self._feed:
            terms = self.terms
            # Opened by the first reading, so not on the screen's thread.
            reader = cache(lambda: FrameReader(open_deck(terms.deck, terms.decks_folder), terms.rules, terms.size))
            self._watcher = Watcher(self._feed, lambda picture: reader()(picture), self.check)

    def stop(self) -> None:
        if self._watcher:
            self._watcher.stop()
        self._watcher = None

    def correct(self, slot: int, face: Face | None) -> None:
        seen = self.check.correct(slot, face)
        self.forget_example(slot)
        if face and seen and seen.card and seen.face is not face:
            self._examples[slot] = Example(slot, seen.picture, seen.card.outline, face)

    def forget_example(self, slot: int) -> None:
        self._examples.pop(slot, None)
