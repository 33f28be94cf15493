"""The game as a phone shows and speaks it. Unlike `app.views`, this changes with the page and is promised to nobody."""

from dataclasses import asdict

from companion.app import views
from companion.app.sounds import NOTES
from companion.app.table import Table
from companion.app.views import View
from companion.app.watching.live import watch_of
from companion.app.watching.outlook import Outlook, SeatOutlook, Stage
from companion.game.awards import awards, outplayed_the_winners, why_stopped_so
from companion.game.events import DealWon
from companion.game.game import Game
from companion.game.players import Seat
from companion.game.standings import Standings
from companion.game.switches import rules_label
from companion.game.text import join_words

_CARDS = ("one card", *(f"{n} cards" for n in "two three four five six seven eight nine ten".split()))  # noqa: SIM905


def scoreboard(table: Table, game: Game) -> View:
    standings, last_turns, watch = game.standings, table.last_turns, watch_of(table).outlook
    prizes, watched = awards(standings), {one.seat.id: _watched(one) for one in watch.seats}
    seats = [
        _seat(standings, seat)
        | {"watched": watched.get(seat.id) if watch.stage is Stage.WATCHING else None}
        | ({"award": prize.text, "prize": prize.emoji} if (prize := prizes.get(seat.id)) else {})
        for seat in standings.seats
    ]
    return {
        "seen": game.state,
        "game": game.number,
        "deal": standings.deal,
        "rules": rules_label(standings.rules),
        # The cheering waits until it is known for whom.
        "over": standings.over and not last_turns,
        "headline": standings.headline,
        "news": _news(game),
        "seats": seats,
        "why": why_stopped_so(standings),
        "watch": _watch(watch),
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
        "honoured": seat in outplayed_the_winners(standings),
    }


def _watch(outlook: Outlook) -> View | None:
    if outlook.stage is Stage.OFF:
        return None
    told = ("stage", "status", "in_doubt", "question", "unseated", "can_confirm")
    troubles = [seat.trouble for seat in outlook.seats if seat.trouble and outlook.stage is Stage.SEATING]
    return {name: getattr(outlook, name) for name in told} | {
        "hint": outlook.hint and outlook.hint.text,
        "troubles": troubles,
    }


def _watched(seat: SeatOutlook) -> View | None:
    wrong = [slot for slot, ok in enumerate(seat.ok, 1) if ok is False]
    return {"slots": seat.faces, "wrong": wrong, "says": seat.progress} if seat.progress else None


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
