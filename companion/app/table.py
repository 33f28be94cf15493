"""The live game. Every change is saved first, and only then told to the listeners."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from threading import RLock
from typing import TYPE_CHECKING, NamedTuple, Self

from companion.app.preferences import Preferences
from companion.game import Face, Refusal, Rules
from companion.game.clock import now
from companion.game.events import Checked, Correction, DealWon, Event, Redone, Renamed, Undone
from companion.game.game import Game, State
from companion.game.players import typed_name
from companion.game.refusal import Why
from companion.game.roster import arrival
from companion.game.standings import Deal, Standings, differences
from companion.store import Store, moved_on, require_state

if TYPE_CHECKING:
    from companion.app.camera import TableCamera

POLL_SECONDS = 0.5
_ECHO_SECONDS = 1.0
"""A finger that is already on its way lands up to this long after somebody else's has recorded the same win."""


@dataclass(frozen=True)
class Preview:
    """What an event would do to the game as it was seen."""

    event: Event
    seen: State
    after: Standings
    changes: list[str]


class _Echo(NamedTuple):
    """A deal has just ended, and a win that arrives now may still be meant for it."""

    before: State
    until: float
    own: bool = False
    """Whether it was keyed at this table, where the front end knows a second press from a second win."""


class Table:
    """One table's game, and the rematches that follow it. Any thread may act on it.

    An action is meant for a state of the game: `seen`, or else the one that the listeners were last told of. If the
    game has moved on since, the action is refused. A table that is not `shown` to anybody acts on the latest state.
    """

    def __init__(self, store: Store, *, shown: bool = True, camera: str | None = None) -> None:
        self.store = store
        self.game: Game | None = None
        self.last_turns: Deal | None = None
        """The deal just won, for as long as the others' last turns may add to its winners."""
        self.last_reading: tuple[Face | None, ...] | None = None
        """What the camera last saw in each slot, for the referee."""
        self.tableaux: dict[str, tuple[Face | None, ...]] = {}
        """While the table is watched, each player's slots by their id, for the referee. None is an unread slot."""
        self.preferences = Preferences()
        self.reader: object = None
        """Whatever is reading the table's camera, so that a phone which is that camera can show what it finds."""
        self._shown, self._named_camera = shown, camera
        self._listeners: list[Callable[[], None]] = []
        self._lock = RLock()
        self._stamp: object = None
        self._opened: str | None = None
        self._echo: _Echo | None = None

    def open(self, number: int | None = None) -> Self:
        """Take up the game with this number, or else the open one, if there is any."""
        if self._shown:
            self._stamp = self.store.database.stamp()
            self.preferences = Preferences.kept_in(self.store)
        opened = self.store.open_game() if self._shown or number is None else None
        self._opened = opened.id if opened else None
        self.show(opened if number is None else self.store.game(number))
        return self

    @property
    def standings(self) -> Standings | None:
        return self.game.standings if self.game else None

    @property
    def under_way(self) -> Standings | None:
        return self.standings if self.standings and not self.standings.over else None

    @property
    def rules(self) -> Rules:
        return self.game.standings.rules if self.game else Rules()

    @cached_property
    def camera(self) -> "TableCamera":
        from companion.app.camera import TableCamera

        return TableCamera(self.store, self._named_camera)

    @property
    def is_looking(self) -> bool:
        """Whether some screen wants the camera's picture. Asking does not load OpenCV."""
        return "camera" in vars(self) and self.camera.is_wanted

    def require_game(self) -> Game:
        if self.game is None:
            raise Refusal("No game is open.", "Start one first.", reason=Why.NO_OPEN_GAME)
        return self.game

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """It is called after every change, on the thread that noticed it. Returns what ends that."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def show(self, game: Game | None) -> None:
        """Put a saved game on the table."""
        with self._lock:
            self.game = game
            if self.last_turns and not (game and game.standings.deals[-1:] == (self.last_turns,)):
                self.last_turns = None
        for listener in tuple(self._listeners):
            listener()

    def poll(self) -> Game | None:
        """`reload`, if anybody has written to the store. Call it every `POLL_SECONDS`."""
        stamp = self.store.database.stamp()
        with self._lock:  # Another thread may be halfway through the same reload.
            if stamp == self._stamp:
                return None
            self._stamp = stamp
            return self.reload()

    def reload(self) -> Game | None:
        """Read the store again. Returns a game that was opened elsewhere, if this table stays with its own.

        A game under way is never left, so that a key cannot land in another one.
        """
        with self._lock:
            before, opened = self.game, self.store.open_game()
            self.preferences = Preferences.kept_in(self.store)
            newly_opened = opened if opened and opened.id != self._opened else None
            self._opened = opened.id if opened else None
            game = before and (self.store.find(before.id) or self.store.find(before.follows or ""))
            stays = game is not None and not (newly_opened and game.standings.over)
            self._catch_up(game if stays else opened)
        return newly_opened if stays and game and newly_opened and newly_opened.id != game.id else None

    def _catch_up(self, game: Game | None) -> None:
        """Show the game as others have left it."""
        before = self.game
        if before and game and game.id == before.id and len(game.standings.deals) > len(before.standings.deals):
            self._echo = _Echo(before.state, time.monotonic() + _ECHO_SECONDS)
        self.show(game)

    def prefer(self, name: str, on: bool) -> None:
        """Change one of the `preferences`, and tell the listeners."""
        with self._lock:
            self.store.set_preference(name, "on" if on else "off")
            self.preferences = Preferences.kept_in(self.store)
            self.show(self.game)

    def resume(self, number: int) -> Game:
        return self._go_on_with(self.store.resume(number))

    def record(self, *events: Event, seen: State | None = None) -> Game:
        def if_unchanged(game: Game) -> Sequence[Event]:
            require_state(game, meant)
            return events

        with self._acting(seen) as (game, meant):
            self._echo = None
            return self._go_on_with(self.store.change(game.id, if_unchanged))

    def win(
        self,
        winners: tuple[str, ...],
        checked: Checked = Checked.UNCHECKED,
        *,
        seen: State | None = None,
        deal: int | None = None,
        remote: bool = False,
    ) -> bool:
        """Record the deal that was on the table in the state `seen`, or the one with that number.

        Returns False if somebody has already recorded the same win, which then counts once. A `remote` win comes from
        one of several devices, none of which knows what the others have just pressed.
        """
        recorded = False

        def once(game: Game) -> Sequence[Event]:
            nonlocal recorded
            recorded = not _is_recorded(game, winners, meant, deal) and not self._echoes(game, winners, remote)
            return [DealWon(winners, checked)] * recorded

        with self._acting(seen) as (game, meant):
            game = self.store.change(game.id, once)
            if recorded:
                last = game.standings.deals[-1]
                self._echo = _Echo(State(game.id, last.position), time.monotonic() + _ECHO_SECONDS, not remote)
                self.last_turns = last if last.last_turn and len(winners) < len(last.sizes) else None
            self.show(game)
        return recorded

    def has_a_last_turn(self, player: str) -> bool:
        last = self.last_turns
        return last is not None and player in last.sizes and player not in last.winners

    def finish(
        self, player: str, checked: Checked, *, seen: State | None = None, deal: int | None = None, remote: bool = False
    ) -> None:
        """`win` for a tableau that has been checked. In its owner's last turn, it belongs to the deal just recorded."""
        with self._lock:
            if self.has_a_last_turn(player) and deal in (None, self.require_game().standings.deal):
                self.end_last_turns((player,), seen=seen, more_may_finish=True)
            else:
                self.win((player,), checked, seen=seen, deal=deal, remote=remote)

    def expect_echo(self, seconds: float) -> None:
        """For this long, the last deal's win counts once if it comes again: people may key what the camera has seen."""
        with self._lock:
            if self.game and (deals := self.game.standings.deals) and (seconds or self._echo):
                self._echo = _Echo(State(self.game.id, deals[-1].position), time.monotonic() + seconds)

    def _echoes(self, game: Game, winners: tuple[str, ...], remote: bool) -> bool:
        if self._echo is None or not game.standings.deals or (self._echo.own and not remote):
            return False
        state, until, _ = self._echo
        last = game.standings.deals[-1]
        fresh = state.game == game.id and last.position >= state.length and time.monotonic() < until
        return fresh and set(winners) <= set(last.winners)

    def end_last_turns(
        self, finishers: Sequence[str] = (), *, seen: State | None = None, more_may_finish: bool = False
    ) -> None:
        """Add those who finished in their last turn to the winners of the deal just recorded."""
        with self._acting(seen) as (game, meant):
            self.last_turns = None
            last = game.standings.deals[-1] if game.standings.deals else None
            winners = tuple(dict.fromkeys((*last.winners, *finishers))) if last else ()
            if not finishers or (last and winners == last.winners):
                self.show(game)
            elif last is None or last.position != game.last_done:
                raise moved_on()
            else:
                # The deal is replaced rather than corrected, so that one undo takes all of it back.
                game = self.record(Undone(), DealWon(winners, last.checked), seen=meant)
                if more_may_finish and len(winners) < len(last.sizes):
                    self.last_turns = game.standings.deals[-1]
                    self.show(game)

    @property
    def can_undo(self) -> bool:
        with suppress(Refusal):
            return bool(self.game and (self.game.can_undo or self._game_before(self.game)))
        return False

    @property
    def can_redo(self) -> bool:
        with suppress(Refusal):
            return bool(self.game and (self.game.can_redo or self._undone_rematch(self.game)))
        return False

    def undo(self, *, seen: State | None = None) -> str:
        """Returns the news. At the start of a rematch, it goes back to the game before, and leaves no empty game."""
        with self._acting(seen) as (game, meant):
            require_state(game, meant)
            if not game.can_undo and game.follows and (before := self.store.undo_rematch(game)):
                self._go_on_with(before)
                return "Undone: the rematch."
            return self.record(Undone(), seen=meant).news

    def redo(self, *, seen: State | None = None) -> str:
        with self._acting(seen) as (game, meant):
            require_state(game, meant)
            if self.store.undone_rematch(game):
                self._go_on_with(self.store.redo_rematch(game))
                return "Redone: the rematch."
            return self.record(Redone(), seen=meant).news

    def rematch(self, *, seen: State | None = None) -> Game:
        with self._acting(seen) as (game, meant):
            require_state(self.store.find(game.id), meant)
            return self._go_on_with(self.store.rematch(game))

    def join(self, name: str, size: int | None = None) -> Game:
        standings, player = self.require_game().standings, self.store.identify(name)
        (look,) = self.store.looks_for([player], beside=[seat.look for seat in standings.everyone])
        return self.record(arrival(standings, player, size, look))

    def rename(self, player: str, name: str) -> Game:
        return self.record(Renamed(player, typed_name(name)))

    def preview(self, event: Event) -> Preview:
        game = self.require_game()
        after = game.then(event, now()).standings
        return Preview(event, game.state, after, differences(game.standings, after))

    def apply(self, preview: Preview) -> Game:
        return self.record(preview.event, seen=preview.seen)

    # Front ends ask these at every redraw, so the store is read only where a rematch is possible.
    def _game_before(self, game: Game) -> Game | None:
        return self.store.find(game.follows) if game.follows else None

    def _undone_rematch(self, game: Game) -> Game | None:
        return self.store.undone_rematch(game) if game.standings.over else None

    def _go_on_with(self, game: Game) -> Game:
        self.show(game)
        return game

    @contextmanager
    def _acting(self, seen: State | None) -> Iterator[tuple[Game, State | None]]:
        """The game, and the state that an action is meant for. One that comes too late brings the table up to date."""
        with self._lock:
            game = self.require_game()
            try:
                if seen and seen.game != game.id:
                    raise moved_on()
                yield game, seen or (game.state if self._shown else None)
            except Refusal as refusal:
                if refusal.reason is Why.GAME_MOVED_ON and self._shown:
                    self.reload()
                raise


def _is_recorded(game: Game, winners: tuple[str, ...], seen: State | None, number: int | None) -> bool:
    """Whether the deal that was meant already has these winners. It is refused if it has others, or is no more."""
    standings, named = game.standings, number is not None
    if number is None:
        if seen is None or seen == game.state:
            return False
        number = len(Game(game.id, game.entries[: max(seen.length, 1)]).standings.deals) + 1
    if 1 <= number <= len(standings.deals):
        recorded = standings.deals[number - 1].winners
        if set(winners) <= set(recorded):
            return True
        raise Refusal(
            f"Deal {number} has already been recorded for {standings.names(recorded)}.",
            "If that is wrong, undo it or change it in the history.",
            reason=Why.GAME_MOVED_ON,
        )
    if number != len(standings.deals) + 1:
        problem = f"Deal {number} is not on the table."
        raise Refusal(problem, f"The game is at deal {standings.deal}.", reason=Why.GAME_MOVED_ON)
    # A win that was taken back must not return because its twin arrives late.
    since = game.entries[seen.length :] if seen and not named else ()
    if any(isinstance(entry.event, DealWon | Undone | Redone | Correction) for entry in since):
        raise moved_on()
    return False
