"""The standings, for people and for scripts."""

from typing import Any

from companion.cli.output import print_table
from companion.game.game import Game
from companion.game.pace import pace
from companion.game.switches import house_switches, switch_values
from companion.game.wording import badge
from companion.store.codec import now


def status_json(game: Game) -> dict[str, Any]:
    standings = game.standings
    return {
        "deal": standings.deal,
        "over": standings.over,
        "winners": [seat.name for seat in standings.winners],
        "opener": standings.opener.name,
        "players": [
            {"name": seat.name, "round": seat.round, "size": seat.size, "playing": seat in standings.playing}
            for seat in standings.seats
        ],
        "leaders": [seat.name for seat in standings.leaders],
        "game": game.number,
        "rules": standings.rules.preset,
        "switches": switch_values(standings.rules),
    }


def print_status(game: Game) -> None:
    standings = game.standings
    house = "".join(f", {key}={value}" for key, value in house_switches(standings.rules).items())
    print(f"Game {game.number}, deal {standings.deal} ({standings.rules.preset} rules{house}): {pace(game, now())}")
    print_table(
        ("Seat", "Player", "Cards", "Round", ""),
        (
            (number, seat.name, seat.size, f"{seat.round} of {standings.rounds(seat)}", badge(standings, seat))
            for number, seat in enumerate(standings.seats, 1)
        ),
    )
    print(standings.headline if standings.over else f"{standings.headline} {standings.opener.called} opens.")
