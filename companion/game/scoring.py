"""What a won deal, a change of rules or an early stop does to the standings."""

from dataclasses import replace

from companion.game.events import Abandoned, Ending, RulesChanged
from companion.game.players import Presence, Seat
from companion.game.refusal import Refusal, Why
from companion.game.roster import Step
from companion.game.rules import Opener, Tie
from companion.game.standings import Deal, Standings
from companion.game.switches import SWITCHES, house_switches, with_switches
from companion.game.text import counted


def win_deal(standings: Standings, deal: Deal) -> Step:
    _require_winners(standings, deal.winners)
    rules = standings.rules
    went_out = tuple(player for player in deal.winners if rules.is_last_round(deal.sizes[player]))
    tied = len(went_out) > 1 and rules.tie is Tie.PLAY_OFF

    def after(seat: Seat) -> Seat:
        if seat.id not in deal.sizes:
            return seat
        won = seat.id in deal.winners
        size = seat.size - (won and seat.id not in went_out)
        return replace(seat, size=size, deals_played=seat.deals_played + 1, deals_won=seat.deals_won + won)

    won = replace(
        standings,
        rules=standings.next_rules,
        everyone=tuple(map(after, standings.everyone)),
        deals=(*standings.deals, deal),
        due_to_open=_next_opener(standings, went_out or deal.winners),
        play_off=went_out if tied else (),
        winner_ids=() if tied else went_out,
    )
    return won, f"{standings.names(deal.winners)} won deal {deal.number}."


def change_rules(standings: Standings, event: RulesChanged) -> Step:
    next_rules = with_switches(standings.next_rules, event.switches)
    restart = next_rules.start != standings.next_rules.start and not standings.deals
    if standings.over:  # A finished game keeps the rules that it was played under.
        after, when = standings, "New rule for the next game"
    elif restart:
        seats = (
            s if s.own_start else replace(s, start=next_rules.start, size=next_rules.start) for s in standings.everyone
        )
        after, when = replace(standings, rules=next_rules, everyone=tuple(seats)), "New rule"
    elif event.at_once:
        after, when = replace(standings, rules=with_switches(standings.rules, event.switches)), "New rule"
    else:
        after, when = standings, f"New rule from deal {standings.deal + 1}"

    changed = house_switches(next_rules, standings.next_rules) | house_switches(after.rules, standings.rules)
    if not changed:
        raise Refusal("Those are already the rules.", "Choose another setting to change them.")
    smallest = min(after.seats, key=lambda seat: seat.size)
    if "finish" in changed and smallest.size < next_rules.finish and not standings.over:
        raise Refusal(
            f"{smallest.called} is already down to {counted(smallest.size, 'card')}.",
            f"Finish on {smallest.size} or fewer, or stop the game now.",
        )
    told = {key: f"{SWITCHES[key].question} {SWITCHES[key].answer(next_rules)}." for key in changed}
    later = f"For the next game: {told.pop('start')}" if "start" in told and not restart else ""
    now = f"{when}: {' '.join(told.values())}" if told else ""
    return replace(after, next_rules=next_rules), f"{now} {later}".strip()


def stop(standings: Standings, event: Ending) -> Step:
    if isinstance(event, Abandoned):
        return replace(standings, stopped=True, abandoned=True), "The game was abandoned."
    stopped = replace(standings, winner_ids=tuple(seat.id for seat in standings.leaders), stopped=True)
    return stopped, "The game was stopped early."


def _next_opener(standings: Standings, winners: tuple[str, ...]) -> str:
    if standings.next_rules.opener is Opener.WINNER:
        return winners[0]
    everyone = standings.everyone
    return everyone[(everyone.index(standings.opener) + 1) % len(everyone)].id


def _require_winners(standings: Standings, winners: tuple[str, ...]) -> None:
    if not winners:
        raise Refusal("A deal needs a winner.", "Name the player who finished it.")
    playing = {seat.id for seat in standings.playing}
    for seat in map(standings.seat, winners):
        if winners.count(seat.id) > 1:
            raise Refusal(f"{seat.called} is named twice.", "Name each finisher once.")
        if seat.presence is not Presence.PLAYING:
            away = f"{seat.called} has left." if seat.presence is Presence.LEFT else f"{seat.called} is sitting out."
            raise Refusal(away, "Bring them back first.")
        if seat.id not in playing:
            raise Refusal(f"{seat.called} is not in the play-off.", f"Only {standings.names(standings.play_off)} are.")
    if len(winners) > 1 and not standings.rules.last_turn:
        raise Refusal(
            "Under these rules a deal has one winner.",
            "Name the player who finished first, or give the others a last turn.",
            reason=Why.ONE_WINNER,
        )
