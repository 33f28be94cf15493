"""The pages that the board opens. Each is imported when it is opened, so that the first paint waits for none."""

from typing import Any

from companion.tui._screens import Page

NEED_A_GAME = ("players", "history", "house rules")


def page(name: str) -> Page[Any]:
    match name:
        case "referee":
            from companion.tui._referee._screen import RefereeScreen

            return RefereeScreen()
        case "decks":
            from companion.tui._teach._screen import DecksScreen

            return DecksScreen()
        case "players":
            from companion.tui._pages._players import Players

            return Players()
        case "history":
            from companion.tui._pages._history import History

            return History()
        case "house rules":
            from companion.tui._pages._house_rules import GameRules

            return GameRules()
        case "games":
            from companion.tui._pages._games import Games

            return Games()
        case "records":
            from companion.tui._pages._records import Records

            return Records()
    raise ValueError(name)
