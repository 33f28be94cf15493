"""The pages that the board opens. Each is imported when it is opened, so that the first paint waits for none."""

from typing import Any

from companion.tui.screens import Page

NEED_A_GAME = ("players", "history", "house rules")


def page(name: str) -> Page[Any]:
    match name:
        case "referee":
            from companion.tui.referee.screen import RefereeScreen

            return RefereeScreen()
        case "decks":
            from companion.tui.teach.screen import DecksScreen

            return DecksScreen()
        case "players":
            from companion.tui.pages.players import Players

            return Players()
        case "history":
            from companion.tui.pages.history import History

            return History()
        case "house rules":
            from companion.tui.pages.house_rules import GameRules

            return GameRules()
        case "games":
            from companion.tui.pages.games import Games

            return Games()
        case "records":
            from companion.tui.pages.records import Records

            return Records()
    raise ValueError(name)
