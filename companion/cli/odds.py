"""`garbage odds`. It has half a second, so its usual forms do not wait for all the commands to be built."""

from collections.abc import Sequence

from companion.app import views
from companion.cli.options import own_start, table_at
from companion.cli.output import print_answer, print_table
from companion.game.odds import in_percent, odds
from companion.game.text import counted


def run_if_usual(words: Sequence[str]) -> bool:
    """Anything but --json and --start is left to Typer, with its help and its messages."""
    rest = [word for word in words if word != "--json"]
    flags, starts = rest[::2], rest[1::2]
    usual = flags == ["--start"] * len(starts) and all(start.isprintable() and "=" in start for start in starts)
    if usual:
        print_odds(starts, None, "--json" in words)
    return usual


def print_odds(starts: Sequence[str], number: int | None, as_json: bool) -> None:
    standings = table_at(number).require_game().standings
    sizes = {standings.named(name).id: size for name, size in map(own_start, starts)}
    found = odds(standings, sizes)

    def for_people() -> None:
        if standings.over and not sizes:
            print(f"The game is over. {standings.headline}")
            return
        rows = (
            (seat.name, in_percent(found.chances[seat.id]))
            if standings.over or seat in standings.playing
            else (seat.name, standings.badge(seat))
            for seat in standings.seats
        )
        print_table(("Player", "Chance in a rematch" if standings.over else "Chance"), rows)
        print(f"About {counted(round(found.deals_left), 'deal')} to play.")

    print_answer(views.odds(standings, found), for_people, as_json)
