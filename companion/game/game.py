"""A game is an append-only log, and its standings are a replay of it."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from companion.game.events import (
    Checked,
    Correction,
    DealChanged,
    DealWon,
    DeckChosen,
    Ending,
    Entry,
    Event,
    LookChosen,
    Redone,
    Renamed,
    RulesChanged,
    Started,
    Undone,
    players_named,
)
from companion.game.players import Player
from companion.game.refusal import Refusal, Why
from companion.game.roster import Step, change_roster, choose_look, rename, start
from companion.game.scoring import change_rules, stop, win_deal
from companion.game.standings import Deal, Happening, Standings
from companion.game.text import plain_text

MAX_EVENTS = 10_000


class ImpossibleEvent(Refusal):
    """A refusal that knows which event of the log it is about."""

    def __init__(self, position: int, refusal: Refusal) -> None:
        super().__init__(refusal.problem, refusal.next_step, reason=refusal.reason)
        self.position = position


class State(NamedTuple):
    """A game as somebody saw it. The log only grows, so its length says which moment that was."""

    game: str
    length: int


@dataclass(frozen=True)
class Game:
    id: str
    entries: tuple[Entry, ...]
    number: int = 0
    """What people call it on this machine: "game 12"."""

    def then(self, event: Event, at: datetime) -> "Game":
        """The game after one more event. It is refused unless the whole game still makes sense."""
        game = replace(self, entries=(*self.entries, Entry(at, event)))
        try:
            game.standings  # noqa: B018
        except ImpossibleEvent as impossible:
            if impossible.position < len(self.entries) and isinstance(event, Correction):
                raise self._explain(impossible) from None
            raise
        return game

    @cached_property
    def standings(self) -> Standings:
        return _Replay(self.entries, self._stacks[0]).run()

    @property
    def players_named(self) -> list[Player]:
        """Every naming in the log, in order, undone or not."""
        return [player for entry in self.entries for player in players_named(entry.event)]

    @property
    def state(self) -> State:
        return State(self.id, len(self.entries))

    @property
    def follows(self) -> str | None:
        """The id of the game that this is a rematch of."""
        first = self.entries[0].event
        return first.follows if isinstance(first, Started) else None

    @property
    def last_done(self) -> int:
        """The position of the event that undo would take back."""
        return self._stacks[0][-1]

    @property
    def events_that_count(self) -> list[Event]:
        """Those that have not been undone."""
        return [self.entries[position].event for position in self._stacks[0]]

    @property
    def can_undo(self) -> bool:
        return len(self._stacks[0]) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._stacks[1])

    @property
    def news(self) -> str:
        """What the last event did."""
        last = self.entries[-1].event
        if isinstance(last, Undone):
            return f"Undone: {Game(self.id, self.entries[:-1]).standings.history[-1].text}"
        told = self.standings.history[-1].text
        return f"Redone: {told}" if isinstance(last, Redone) else told

    @cached_property
    def _stacks(self) -> tuple[list[int], list[int]]:
        """The positions of the events that count, and of those that redo would bring back."""
        done: list[int] = []
        undone: list[int] = []
        for position, entry in enumerate(self.entries):
            if position == MAX_EVENTS:
                raise ImpossibleEvent(position, Refusal(f"A game holds {MAX_EVENTS:,} actions.", "Start a new one."))
            if isinstance(entry.event, Undone):
                if len(done) <= 1:
                    raise ImpossibleEvent(position, Refusal("There is nothing to undo.", "The game is at its start."))
                undone.append(done.pop())
            elif isinstance(entry.event, Redone):
                if not undone:
                    raise ImpossibleEvent(position, Refusal("There is nothing to redo.", "Redo only follows an undo."))
                done.append(undone.pop())
            else:
                done.append(position)
                undone.clear()
        return done, undone

    def _explain(self, impossible: ImpossibleEvent) -> Refusal:
        counting = self._stacks[0]
        later = self.standings.history[counting.index(impossible.position)].text
        why = "The game would already have ended." if impossible.reason is Why.GAME_OVER else impossible.problem
        return Refusal(
            f'With that correction, this could not have happened later: "{later}" {why}',
            "Correct the later deals first, or set a size by hand.",
        )


class _Replay:
    def __init__(self, entries: tuple[Entry, ...], counting: list[int]) -> None:
        self._entries = entries
        self._counting = counting
        events = (entries[position].event for position in counting)
        self._corrections = {event.position: event for event in events if isinstance(event, Correction)}
        self._recorded: dict[int, tuple[int, str]] = {}
        """By position, each corrected deal's number and who was first said to have won it."""

    def run(self) -> Standings:
        history = []
        position = 0
        try:
            if not self._entries or not isinstance(first := self._entries[0].event, Started):
                raise Refusal("The game has no start.", "Its first event must name the players.")
            standings, told = start(first)
            history.append(Happening(self._entries[0].at, told))
            for position in self._counting[1:]:
                deals = len(standings.deals)
                standings, told = self._step(standings, position)
                deal = standings.deals[-1] if len(standings.deals) > deals else None
                history.append(Happening(self._entries[position].at, told, deal))
        except Refusal as refusal:
            raise ImpossibleEvent(position, refusal) from None
        return replace(standings, history=tuple(history))

    def _step(self, standings: Standings, position: int) -> Step:
        match event := self._entries[position].event:
            case Started() | Undone() | Redone():
                raise Refusal("The game has already started.", "Start a new game instead.")
            case DealWon():
                return self._deal(standings, position, event)
            case Renamed():
                return rename(standings, event)
            case LookChosen():
                return choose_look(standings, event)
            case RulesChanged():
                return change_rules(standings, event)
            case DeckChosen():
                chosen = replace(standings, deck=event.deck and plain_text(event.deck))
                return chosen, f"The camera now reads the deck {chosen.deck_name}."
        if isinstance(event, Correction):
            return standings, self._tell_correction(standings, event)
        _require_under_way(standings)
        return stop(standings, event) if isinstance(event, Ending) else change_roster(standings, event)

    def _deal(self, standings: Standings, position: int, event: DealWon) -> Step:
        number = len(standings.deals) + 1
        correction = self._corrections.get(position)
        if correction:
            self._recorded[position] = number, standings.names(event.winners)
        if isinstance(correction, DealChanged):
            event = DealWon(correction.winners, Checked.UNCHECKED)
        elif correction:
            return standings, f"A win for {standings.names(event.winners)} was recorded, and later removed."
        _require_under_way(standings)
        sizes = {seat.id: seat.size for seat in standings.playing}
        at = self._entries[position].at
        deal = Deal(
            number, position, at, event.winners, event.checked, bool(correction), standings.rules.last_turn, sizes
        )
        return win_deal(standings, deal)

    def _tell_correction(self, standings: Standings, event: Correction) -> str:
        if event.position not in self._recorded:
            raise Refusal("That deal is not in this game.", "Choose one from the history.")
        number, first_said = self._recorded[event.position]
        if isinstance(event, DealChanged):
            return f"Deal {number} was changed from {first_said} to {standings.names(event.winners)}."
        return f"The win for {first_said} in deal {number} was removed."


def _require_under_way(standings: Standings) -> None:
    if standings.over:
        raise Refusal(
            f"This game is over. {standings.headline}", "Start a new game, or undo the last step.", reason=Why.GAME_OVER
        )
