"""`garbage odds`. It has half a second, so its usual forms do without Typer, and so does this module."""

import json
from collections.abc import Sequence

from companion.app import views
from companion.app.table import Table
from companion.game import Refusal
from companion.game.text import counted, quoted
from companion.store import Store


def run_if_usual(words: Sequence[str]) -> bool:
    """Anything but --json and --start is left to Typer, with its help and its messages."""
    rest = [word for word in words if word != "--json"]
    flags, starts = rest[::2], rest[1::2]
    usual = flags == ["--start"] * len(starts) and all(start.isprintable() and "=" in start for start in starts)
    if usual:
        print_odds(starts, None, "--json" in words)
    return usual


def print_odds(starts: Sequence[str], number: int | None, as_json: bool) -> None:
    from companion.game.odds import in_percent, odds

    standings = Table(Store(), shown=False).open(number).require_game().standings
    sizes = {standings.named(name).id: size for name, size in map(own_start, starts)}
    found = odds(standings, sizes)
    if as_json:
        print(json.dumps(views.odds(standings, found), ensure_ascii=False))
    elif standings.over and not sizes:
        print(f"The game is over. {standings.headline}")
    else:
        print("Chances of winning a rematch:" if standings.over else "Chances of winning:")
        for seat in standings.seats if standings.over else standings.playing:
            print(f"{in_percent(found.chances[seat.id]):>5}  {seat.called}")
        print(f"About {counted(round(found.deals_left), 'deal')} to play.")


def own_start(typed: str) -> tuple[str, int]:
    name, _, size = typed.rpartition("=")
    if not name or not size.strip().isdecimal() or len(size) > 10:
        raise Refusal(f"{quoted(typed)} is not a start.", "Write NAME=SIZE, such as --start Mia=5.")
    return name, int(size)
