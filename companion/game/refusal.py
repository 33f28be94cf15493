"""The one error that users are shown."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import StrEnum

from companion.game.text import join_words


class Why(StrEnum):
    """The reasons that logic acts on, or that a front end has a command or a key for."""

    GAME_OVER = "game-over"
    GAME_MOVED_ON = "game-moved-on"
    NO_OPEN_GAME = "no-open-game"
    NO_SUCH_GAME = "no-such-game"
    ONE_WINNER = "one-winner"
    STUCK_WILD = "stuck-wild"
    NOBODY_TO_CHECK = "nobody-to-check"
    WRONG_SIZE = "wrong-size"
    WHOSE_TABLEAU = "whose-tableau"
    WHO_SITS_WHERE = "who-sits-where"
    DAMAGED = "damaged"
    DAMAGED_WITHOUT_BACKUP = "damaged-without-backup"
    PARTLY_DAMAGED = "partly-damaged"
    NO_BACKUP = "no-backup"
    BACKUP_FAILED = "backup-failed"
    STORE_PYTHON = "store-python"
    NOT_AN_EXPORT = "not-an-export"
    NO_SUCH_CAMERA = "no-such-camera"
    DECK_FULL = "deck-full"
    DAMAGED_DECK = "damaged-deck"
    ANNOTATION_NAME_TAKEN = "annotation-name-taken"


class Refusal(Exception):
    """Something was not done, and nothing changed. Both parts are plain sentences, never markup.

    The next step names no command or key. A front end that has one goes by `reason`, and may quote `subject`.
    """

    def __init__(self, problem: str, next_step: str, *, reason: Why | None = None, subject: str = "") -> None:
        super().__init__(problem, next_step)
        self.problem = problem
        self.next_step = next_step
        self.reason = reason
        self.subject = subject

    def __str__(self) -> str:
        return f"{self.problem} {self.next_step}"


def suggest(typed: str, choices: Iterable[str]) -> str:
    """A next step for a word that is none of the choices."""
    by_key = {choice.casefold(): choice for choice in choices}
    listing = f"Choose from {join_words(by_key.values(), 'or')}."
    close = get_close_matches(typed.casefold()[:60], by_key, n=1)
    return f"Did you mean {by_key[close[0]]}? {listing}" if close else listing
