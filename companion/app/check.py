"""Checking one player's tableau by camera, from the first frame to the recorded win."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

from companion.app.apart import apart
from companion.app.decks import use_deck
from companion.app.reading import BackgroundReading, Read, frame_reader
from companion.app.table import Table
from companion.camera import Feed, Picture, Source
from companion.game import Face, Refusal, Rules, Verdict
from companion.game.events import Checked
from companion.game.players import Seat
from companion.referee import repair
from companion.vision.live import LiveCheck, Outlook
from companion.vision.seen import Outline, Verification
from companion.vision.teaching.lesson import Lesson, add_card, unlearn


class Against(NamedTuple):
    rules: Rules
    size: int
    deck: str


@dataclass(frozen=True, eq=False)
class Example:
    """A corrected card, which could be added to the deck."""

    slot: int
    picture: Picture
    outline: Outline
    face: Face


class Guess(NamedTuple):
    """What the camera thinks that a doubtful card is."""

    slot: int
    face: Face

    @property
    def question(self) -> str:
        return f"Is slot {self.slot} {'face down' if self.face is Face.BACK else self.face.spoken}?"


class Check:
    def __init__(self, table: Table, seat: Seat, *, remote: bool = False) -> None:
        self.seat, self._remote = seat, remote
        self.recorded = False
        self._game = table.require_game().id
        self.deal = table.require_game().standings.deal
        """The deal that the win is meant for, whatever is recorded elsewhere meanwhile."""
        self._table = table
        self.against = self._against()
        self._live = LiveCheck(self.against.rules, seat.size)
        self._examples: dict[int, Example] = {}
        self._lessons: list[Lesson] = []
        self._feed: Feed | None = None
        self._source: Source | None = None
        self._reading: BackgroundReading | None = None

    @property
    def outlook(self) -> Outlook:
        return self._live.outlook

    @property
    def failure(self) -> Refusal | None:
        """Why the cards cannot be read although there may be a picture."""
        return self._reading.failure if self._reading else None

    @property
    def example(self) -> Example | None:
        """The latest correction that still stands, and has a card to learn from."""
        return next((one for one in reversed(self._examples.values()) if one.slot in self.outlook.corrected), None)

    @property
    def repair(self) -> str | None:
        """What the referee suggests for the first fault."""
        return repair(self.outlook.judgement) if self.outlook.verdict is Verdict.INCOMPLETE else None

    @property
    def guess(self) -> Guess | None:
        """The first card whose face is in doubt and could be confirmed."""
        outlook = self.outlook
        if outlook.verdict is None or outlook.newest is None or self.other_deck:
            return None
        for slot, card in zip(outlook.judgement.slots, outlook.newest.slot_cards, strict=True):
            # Doubt about a card that was surely read is about where it lies, which no face would settle.
            if slot.ok is None and slot.face and card and not card.sure:
                return Guess(slot.slot, slot.face)
        return None

    @property
    def other_deck(self) -> str | None:
        """The built-in deck that suits the cards in view, if the game's does not."""
        outlook = self.outlook
        return outlook.newest.other_deck if outlook.newest and outlook.verdict is not Verdict.COMPLETE else None

    @property
    def can_take_back(self) -> bool:
        return bool(self.outlook.corrected or self._lessons)

    def _against(self) -> Against:
        standings = self._table.standings
        return Against(standings.rules, self.seat.size, standings.deck_name) if standings else self.against

    def stands_at(self, table: Table) -> bool:
        """Whether that table is still at the deal, size, rules and deck that the cards were judged by."""
        standings = table.under_way
        if table is not self._table or standings is None or table.require_game().id != self._game:
            return False
        sizes = {seat.id: seat.size for seat in standings.playing}
        return standings.deal == self.deal and (sizes.get(self.seat.id), self._against()) == (
            self.seat.size,
            self.against,
        )

    def follow_game(self) -> bool:
        """Take up a change of the player's size, the rules or the deck. Returns whether the check began again."""
        seats = self._table.standings.everyone if self._table.standings else ()
        self.seat = next((seat for seat in seats if seat.id == self.seat.id), self.seat)
        before, self.against = self.against, self._against()
        if self.against != before:
            self._live = LiveCheck(self.against.rules, self.seat.size)
            self._read_afresh()
        return self.against != before

    def follow(self, feed: Feed | None) -> None:
        """Read this feed from now on. Corrections last for as long as the source is the same."""
        if feed is not self._feed:
            self._feed = feed
            self.stop()
            if feed and self._source not in (None, feed.source):
                self._live = LiveCheck(self.against.rules, self.seat.size)
            self._live.lose_sight()
            self._source = feed.source if feed else self._source
            self._read_afresh()
        self._note_reading()

    def see(self, picture: Picture, reading: Verification | None = None) -> Outlook:
        """Judge one photo, in place of whatever was seen before. Without a `reading`, it blocks to make one."""
        self.follow(None)
        if reading is None:
            with self._reader() as read:
                reading = read(picture)
        self._live = LiveCheck(self.against.rules, self.seat.size)
        self._live.see(picture, reading, 0, last=True)
        self._note_reading()
        return self.outlook

    def _note_reading(self) -> None:
        faces = tuple(None if slot.ok is None else slot.face for slot in self.outlook.judgement.slots)
        if any(faces):
            self._table.last_reading = faces

    def stop(self) -> None:
        if self._reading:
            self._reading.stop()
        self._reading = None
        if self._table.reader is self:
            self._table.reader = None

    def _read_afresh(self) -> None:
        """Start reading, with the deck as it is on disk now."""
        self.stop()
        if self._feed:
            self._reading = BackgroundReading(self._feed, self._reader(), self._live)
            if not self._remote:
                self._table.reader = self

    def _reader(self) -> AbstractContextManager[Read]:
        rules, size, deck = self.against
        return apart(frame_reader, deck, self._table.store.decks_folder, rules, size)

    def pick(self, index: int) -> None:
        """Say which of the outlook's `rivals` is this player's."""
        self._live.pick(index)
        self._note_reading()

    def correct(self, slot: int, face: Face | None) -> None:
        if not 1 <= slot <= self.seat.size:
            raise Refusal(f"This tableau has no slot {slot}.", f"Choose one from 1 to {self.seat.size}.")
        seen = self._live.correct(slot, face)
        self._examples.pop(slot, None)
        if face and seen and seen.card and seen.face is not face:
            self._examples[slot] = Example(slot, seen.picture, seen.card.outline, face)

    def learn(self) -> Lesson | None:
        """Add `example` to the deck. It takes a moment, so a screen calls it on another thread."""
        if (card := self.example) is None or self._examples.pop(card.slot, None) is None:
            return None
        lesson = add_card(self.against.deck, self._table.store.decks_folder, card.picture, card.outline, card.face)
        self._lessons.append(lesson)
        if self._reading:
            self._read_afresh()
        return lesson

    def confirm(self, guess: Guess) -> str:
        """Take a guess that was shown as right, and teach the deck that card. Returns what to tell. Slow as `learn`."""
        self.correct(*guess)
        try:
            lesson = self.learn() if guess.slot in self._examples else None
        except Refusal as refusal:
            return f"Slot {guess.slot} is confirmed, but was not learned. {refusal.problem}"
        return " ".join((lesson.summary, *lesson.warnings)) if lesson else f"Slot {guess.slot} is confirmed."

    def switch_deck(self, name: str) -> str:
        """Read the game's cards with this deck from now on. Returns what to tell."""
        photo = None if self._feed else self.outlook.picture
        told = use_deck(self._table, name)
        if self.follow_game() and photo is not None:
            self.see(photo)
        return told

    def take_back(self) -> list[str]:
        """Undo the corrections and what they taught. Returns a sentence for each card that is forgotten."""
        for slot in self.outlook.corrected:
            self._live.take_back(slot)
        told = []
        while self._lessons:
            unlearn(self._lessons[-1], self._table.store.decks_folder)
            told.append(f"The {self._lessons.pop().learned[0].noun} that was just learned is forgotten.")
            if self._source:
                # A reading or a "Complete" that rested on the lesson would be held until the card changes.
                self._live = LiveCheck(self.against.rules, self.seat.size)
            self._read_afresh()
        return told

    def record(self) -> bool:
        """Record the win if the tableau is complete. Returns whether it is."""
        outlook = self.outlook
        if outlook.verdict is Verdict.COMPLETE:
            self._win(Checked.CORRECTED if outlook.corrected else Checked.CAMERA)
        return outlook.verdict is Verdict.COMPLETE

    def accept(self) -> None:
        """Record the win, whatever the camera says."""
        judgement = self.outlook.judgement
        self._win(Checked.UNCHECKED if len(judgement.doubts) == len(judgement.slots) else Checked.CORRECTED)

    def _win(self, checked: Checked) -> None:
        self._table.finish(self.seat.id, checked, deal=self.deal, remote=self._remote)
        self.recorded = True
