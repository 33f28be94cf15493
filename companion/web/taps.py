"""Each button of the page, as one call to the application layer."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct

from companion.app.remote import Remote, referee
from companion.app.views import View
from companion.game import Face, Refusal
from companion.game.cards import MAX_SIZE
from companion.game.game import State
from companion.game.rules import MAX_PLAYERS

if TYPE_CHECKING:
    from companion.app.check import Check


class Tap(Struct):
    seen: State = State("no game", 0)
    """What the page showed when it was tapped. An action on any other state of the game is refused."""
    player: str = ""
    players: Annotated[tuple[str, ...], Meta(max_length=MAX_PLAYERS)] = ()
    check: str = ""
    slot: Annotated[int, Meta(ge=1, le=MAX_SIZE)] = 1
    rival: int = 0
    face: Face | None = None
    question: str = ""
    mend: str = ""
    yes: bool = False
    page: str = ""


Act = Callable[[Remote, Tap], View | None]


def _silent(act: Callable[[Remote, Tap], Any]) -> Act:
    """The new state says it all."""

    def run(remote: Remote, tap: Tap) -> None:
        act(remote, tap)

    return run


def _win(remote: Remote, tap: Tap) -> View:
    return {"counted": remote.table.win((tap.player,), seen=tap.seen, remote=True)}


def _check(remote: Remote, tap: Tap) -> "Check":
    return remote.lens.check_called(tap.check)


def _record(remote: Remote, tap: Tap) -> None:
    if not _check(remote, tap).record():
        raise Refusal("The tableau is no longer complete.", "Look again, or accept the win anyway.")


def _confirm(remote: Remote, tap: Tap) -> View:
    check = _check(remote, tap)
    if (guess := check.guess) is None or guess != (tap.slot, tap.face):
        raise Refusal("The camera has changed its mind about that card.", "Look again.")
    return {"told": check.confirm(guess)}


def _learn(remote: Remote, tap: Tap) -> View:
    lesson = _check(remote, tap).learn()
    return {"told": lesson and " ".join((lesson.summary, *lesson.warnings))}


def _switch_deck(remote: Remote, tap: Tap) -> View:
    check = _check(remote, tap)
    return {"told": check.other_deck and check.switch_deck(check.other_deck)}


TAPS: dict[str, Act] = {
    "win": _win,
    "last-turns": lambda remote, tap: remote.table.end_last_turns(tap.players, seen=tap.seen),
    "undo": _silent(lambda remote, tap: remote.table.undo(seen=tap.seen)),
    "redo": _silent(lambda remote, tap: remote.table.redo(seen=tap.seen)),
    "rematch": _silent(lambda remote, tap: remote.table.rematch(seen=tap.seen)),
    "head-start": lambda remote, tap: remote.take_head_start(tap.seen),
    "watch/start": lambda remote, _: remote.lens.start_watch(),
    "watch/turn": lambda remote, _: remote.watch.turn(),
    "watch/reverse": lambda remote, _: remote.watch.reverse(),
    "watch/confirm": lambda remote, _: remote.watch.confirm(),
    "watch/answer": lambda remote, tap: remote.answer_watch(tap.question, tap.yes),
    "watch/stop": lambda remote, _: remote.watch.stop(),
    "table/record": lambda remote, tap: remote.lens.overview_called(tap.check).record(tap.player),
    "prepare-referee": lambda *_: referee.prepare(),
    "ask": lambda remote, tap: referee.rulings(remote.table, tap.question),
    "mend": lambda remote, tap: referee.mend(remote.table, tap.question, tap.mend, tap.seen),
    "guide": lambda remote, _: referee.guide(remote.table),
    "camera/stop": lambda remote, tap: remote.lens.stop_sending(tap.page),
    "check/live": lambda remote, tap: remote.lens.check_live(tap.player),
    "check/correct": lambda remote, tap: _check(remote, tap).correct(tap.slot, tap.face),
    "check/pick": lambda remote, tap: _check(remote, tap).pick(tap.rival - 1),
    "check/record": _record,
    "check/accept": lambda remote, tap: _check(remote, tap).accept(),
    "check/end": lambda remote, tap: remote.lens.end_check(tap.check),
}
SLOW_TAPS: dict[str, Act] = {
    "prepare": lambda remote, _: remote.lens.prepare(),
    "table/look": lambda remote, tap: remote.lens.look_closer(tap.check, tap.player),
    "table/turn": lambda remote, tap: remote.lens.overview_called(tap.check).seen.turn(),
    "table/reverse": lambda remote, tap: remote.lens.overview_called(tap.check).seen.reverse(),
    "check/confirm": _confirm,
    "check/learn": _learn,
    "check/take-back": lambda remote, tap: {"told": " ".join(_check(remote, tap).take_back())},
    "check/switch-deck": _switch_deck,
    "teaching/start": lambda remote, _: remote.lens.start_teaching(),
    "teaching/keep": lambda remote, _: remote.lens.lesson().keep(),
    "teaching/reorder": lambda remote, _: remote.lens.lesson().reorder(),
    "teaching/skip": lambda remote, _: remote.lens.lesson().skip(),
    "teaching/back": lambda remote, _: remote.lens.lesson().step_back(),
    "teaching/save": lambda remote, _: {"told": remote.lens.finish_teaching()},
    "teaching/end": lambda remote, _: remote.lens.end_teaching(),
}
"""These work on a picture, and take turns with the uploads."""
