"""The one error that users are shown."""

from collections.abc import Iterable
from difflib import get_close_matches

from companion.game._text import join_words


class Refusal(Exception):
    """Something was not done, and nothing changed. Both parts are plain sentences, never markup."""

    def __init__(self, problem: str, next_step: str) -> None:
        super().__init__(problem, next_step)
        self.problem = problem
        self.next_step = next_step

    def __str__(self) -> str:
        return f"{self.problem} {self.next_step}"


def suggest(typed: str, choices: Iterable[str]) -> str:
    """A next step for a word that is none of the choices."""
    by_key = {choice.casefold(): choice for choice in choices}
    listing = f"Choose from {join_words(by_key.values(), 'or')}."
    close = get_close_matches(typed.casefold()[:60], by_key, n=1)
    return f"Did you mean {by_key[close[0]]}? {listing}" if close else listing
