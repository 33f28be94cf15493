"""Looking back: lists of games and players' records. Only unfinished games are replayed."""

import sqlite3
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, takewhile
from operator import itemgetter

from companion.game.records import Record, Result, records
from companion.game.standings import Standings
from companion.game.text import counted, join_words
from companion.store import log, people
from companion.store.people import KnownPlayer
from companion.store.store import Store

# The JSON key and the heading of each column of `record_row` and `head_to_head`.
RECORD = {
    "number": "No.",
    "name": "Player",
    "games": "Games",
    "wins": "Wins",
    "deals_won": "Deals won",
    "deal_streak": "Deal streak",
    "win_streak": "Win streak",
}
HEAD_TO_HEAD = {"name": "Against", "ahead": "Ahead", "level": "Level", "behind": "Behind"}


@dataclass(frozen=True)
class GameSummary:
    number: int
    played: datetime
    deals: int
    over: bool
    players: tuple[str, ...]
    winners: tuple[str, ...]
    abandoned: bool
    standings: Standings | None = None
    """Of an unfinished game."""

    @property
    def who(self) -> str:
        """The players, with their sizes while the game is unfinished."""
        sized = self.standings and [f"{seat.called} {seat.size}" for seat in self.standings.seats]
        return ", ".join(sized or self.players)

    @property
    def outcome_in_short(self) -> str:
        """For a narrow column."""
        if (standings := self.standings) is None:
            return self.outcome
        level = len(standings.leaders) == len(standings.seats)
        return f"deal {standings.deal}: {'all level' if level else standings.headline.removesuffix('.')}"

    @property
    def outcome(self) -> str:
        if self.standings:
            return f"unfinished, at deal {self.standings.deal}. {self.standings.headline}"
        if self.abandoned:
            return f"abandoned after {counted(self.deals, 'deal')}"
        if self.winners:
            return f"{join_words(self.winners)} won after {counted(self.deals, 'deal')}"
        return "stopped before any deal"


def past_games(store: Store, limit: int, offset: int = 0) -> list[GameSummary]:
    """Unfinished games first, and the most recently played first among each kind."""
    with store.database.reading() as connection:
        games = connection.execute(
            """SELECT number, played, deals, over, abandoned FROM games
            ORDER BY over, played DESC, number DESC LIMIT ? OFFSET ?""",
            (limit, offset),
        ).fetchall()
        found = []
        for number, played, deals, over, abandoned in games:
            seats = connection.execute(
                "SELECT name, won FROM results WHERE game = ? ORDER BY seat", (number,)
            ).fetchall()
            players, winners = tuple(name for name, _ in seats), tuple(name for name, won in seats if won)
            game = None if over else log.load_if_sound(connection, number)
            at, standings = datetime.fromisoformat(played), game.standings if game else None
            found.append(GameSummary(number, at, deals, bool(over), players, winners, bool(abandoned), standings))
    return found


def count_games(store: Store) -> int:
    with store.database.reading() as connection:
        return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])


def player_records(store: Store) -> dict[KnownPlayer, Record]:
    """Every known player, most wins first."""
    with store.database.reading() as connection:
        players = [player for player in people.everyone(connection) if not player.merged_into]
        final = people.identities(connection)
        rows = connection.execute(
            """SELECT game, player, won, place, deals_won, deal_streak
            FROM games CROSS JOIN results ON game = number ORDER BY played, number"""
        )
        found = records(
            [Result(final.get(row[1], row[1]), *row[2:]) for row in seats] for _, seats in groupby(rows, itemgetter(0))
        )
    listed = [(player, found.get(player.id, Record())) for player in players]
    return dict(sorted(listed, key=lambda pair: (-pair[1].wins, -pair[1].deals_won, pair[0].name)))


def record_row(player: KnownPlayer, record: Record) -> tuple[int | str, ...]:
    return (
        player.number,
        player.name,
        record.games,
        record.wins,
        record.deals_won,
        record.deal_streak,
        record.win_streak,
    )


def head_to_head(records: dict[KnownPlayer, Record], player: KnownPlayer) -> list[tuple[int | str, ...]]:
    scores = ((rival.name, records[player].against.get(rival.id)) for rival in records if rival != player)
    return [(name, score.ahead, score.level, score.behind) for name, score in scores if score]


def games_without_a_win(store: Store, player: str) -> int:
    """How many of their latest finished games they have lost running."""
    with store.database.reading() as connection:
        entries = _same_person(connection, player)
        rows = connection.execute(
            f"""SELECT won FROM results JOIN games ON number = game
            WHERE player IN ({", ".join("?" * len(entries))}) AND over AND deals AND NOT abandoned
            ORDER BY played DESC, number DESC""",
            entries,
        )
        return sum(1 for _ in takewhile(lambda row: not row[0], rows))


def unfinished_games(store: Store, player: str) -> list[int]:
    """The numbers of those in which they have a seat, the latest first."""
    with store.database.reading() as connection:
        entries = _same_person(connection, player)
        rows = connection.execute(
            f"""SELECT number FROM results JOIN games ON number = game
            WHERE player IN ({", ".join("?" * len(entries))}) AND NOT over ORDER BY played DESC""",
            entries,
        )
        return [number for (number,) in rows]


def _same_person(connection: sqlite3.Connection, player: str) -> list[str]:
    final = people.identities(connection)
    return [entry for entry in final if final[entry] == final.get(player)]
