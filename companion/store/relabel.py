"""The same game with other ids and names in some of its seats."""

from collections.abc import Mapping
from dataclasses import replace

from companion.game.events import DealChanged, DealWon, Entry, Event, Joined, Renamed, RosterChange, Started
from companion.game.game import Game
from companion.game.players import Player


def relabel(game: Game, stand_ins: Mapping[Player, Player]) -> Game:
    """A player who was renamed needs a stand-in for each of their names."""
    ids = {player.id: stand_in.id for player, stand_in in stand_ins.items()}

    def other_id(player: str) -> str:
        return ids.get(player, player)

    def other(player: Player) -> Player:
        return stand_ins.get(player, Player(other_id(player.id), player.name))

    def relabelled(event: Event) -> Event:
        if isinstance(event, Started):
            starts = {other_id(player): size for player, size in event.starts.items()}
            return replace(event, players=tuple(map(other, event.players)), starts=starts)
        if isinstance(event, DealWon | DealChanged):
            return replace(event, winners=tuple(map(other_id, event.winners)))
        if isinstance(event, Joined | Renamed):
            player = other(Player(event.player, event.name))
            return replace(event, player=player.id, name=player.name)
        if isinstance(event, RosterChange):
            return replace(event, player=other_id(event.player))
        return event

    return replace(game, entries=tuple(Entry(entry.at, relabelled(entry.event)) for entry in game.entries))
