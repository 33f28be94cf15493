"""The game as a phone shows and speaks it. Unlike `app.views`, this changes with the page and is promised to nobody."""

from dataclasses import asdict

from companion.app import views
from companion.app.sounds import NOTES
from companion.app.table import Table
from companion.app.views import View
from companion.game.events import DealWon
from companion.game.game import Game
from companion.game.players import Seat
from companion.game.standings import Standings
from companion.game.switches import rules_label
from companion.game.text import join_words

_CARDS = ("one card", *(f"{n} cards" for n in "two three four five six seven eight nine ten".split()))  # noqa: SIM905


def scoreboard(table: Table) -> View:
    if (game := table.game) is None:
        return {"erased": True}
    standings, last_turns = game.standings, table.last_turns
    return {
        "seen": game.state,
        "game": game.number,
        "deal": standings.deal,
        "rules": rules_label(standings.rules),
        # The cheering waits until it is known for whom.
        "over": standings.over and not last_turns,
        "headline": standings.headline,
        "news": _news(game),
        "seats": [_seat(standings, seat) for seat in standings.seats],
        "can_undo": table.can_undo,
        "can_redo": table.can_redo,
        "last_turns": last_turns and {"winners": last_turns.winners, "dealt": list(last_turns.sizes)},
        "cheer": None if last_turns else _cheer(game),
        "preferences": asdict(table.preferences),
        "tunes": NOTES,
    }


def _seat(standings: Standings, seat: Seat) -> View:
    playing = seat in standings.playing and not standings.over
    return {
        "id": seat.id,
        "name": seat.name,
        **views.look(seat.look),
        "shades": [seat.look.colour.shade(dark=dark) for dark in (True, False)],
        "size": seat.size,
        "round": seat.round,
        "rounds": standings.rounds(seat),
        "deals_won": seat.deals_won,
        "badge": standings.badge(seat),
        "playing": playing,
        "opens": playing and seat == standings.opener,
        "winner": seat in standings.winners,
    }


def _news(game: Game) -> str:
    standings = game.standings
    if len(game.entries) == 1:
        return f"Deal from {standings.rules.packs_in_words(len(standings.seats))}."
    return game.news


def _cheer(game: Game) -> View | None:
    """For a deal that has only just been won."""
    if not isinstance(won := game.entries[-1].event, DealWon):
        return None
    standings = game.standings
    winners = [standings.seat(player) for player in won.winners]
    if standings.over or standings.play_off:
        say = standings.headline
    else:
        deal = " ".join(f"{seat.called}, deal {_CARDS[seat.size - 1]}." for seat in winners)
        say = f"{join_words(seat.called for seat in winners)} {'win' if len(winners) > 1 else 'wins'}! {deal}"
    return {"winners": won.winners, "say": say}
