"""Something for everybody to take home from a finished game. Every award is true of its history."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from companion.game.players import Seat
from companion.game.records import deal_streak
from companion.game.standings import Standings
from companion.game.text import counted, join_words


class Feat(StrEnum):
    """The proudest first."""

    COMEBACK = "best-comeback"
    LONGEST_STREAK = "longest-streak"
    MOST_DEALS = "most-deals"
    FIRST_DEAL = "first-deal"
    LONGEST_LEAD = "longest-lead"
    RUN_STOPPER = "run-stopper"
    LAST_DEAL = "last-deal"
    STREAK = "streak"
    DEALS = "deals"
    STAYED = "stayed"
    OPENED = "opened"
    JOINED = "joined"
    PLAYED = "played"


_SIGNS = dict(zip(Feat, "🚀🔥🏅🥇👑🛑🏁✨⭐💪🎬👋🎈", strict=True))


@dataclass(frozen=True)
class Award:
    feat: Feat
    text: str

    @property
    def emoji(self) -> str:
        return _SIGNS[self.feat]


def awards(standings: Standings) -> dict[str, Award]:
    """One for each player who is still at the table, and a different one wherever the history allows."""
    if not standings.winner_ids:
        return {}
    earned = {seat.id: list(_earned(standings, seat)) for seat in standings.seats}
    given = {
        seat.id: next(award for award in earned[seat.id] if award.feat is Feat.MOST_DEALS)
        for seat in outplayed_the_winners(standings)
    }
    # Those with least to choose from choose first. The winners have their win already.
    for player in sorted(earned, key=lambda player: (player in standings.winner_ids, len(earned[player]))):
        taken = [award.feat for award in given.values()]
        choices = earned[player]
        if standings.seat(player).deals_won:  # A feat that two share beats an award for taking part.
            choices = [award for award in choices if award.feat not in _TAKING_PART]
        given.setdefault(player, min(choices, key=lambda award: taken.count(award.feat)))
    return {player: given[player] for player in earned}


def outplayed_the_winners(standings: Standings) -> list[Seat]:
    """In a game that was stopped early, those who won the most deals, if that is more than a winner did."""
    if not (standings.stopped and standings.winners):
        return []
    most = max(seat.deals_won for seat in standings.seats)
    fewest = min(seat.deals_won for seat in standings.winners)
    return [seat for seat in standings.seats if seat.deals_won == most > fewest and seat not in standings.winners]


def why_stopped_so(standings: Standings) -> str:
    """Empty unless the result would look unfair to somebody who has counted the deals."""
    if not (others := outplayed_the_winners(standings)):
        return ""
    most = others[0].deals_won
    reasons = [_how_they_got_there(standings, seat, others[0]) for seat in standings.winners if seat.deals_won < most]
    return (
        f"The fewest cards win, and {join_words(reasons)}. "
        f"{join_words(seat.called for seat in others)} won the most deals: {most}. "
        f"Well played, {'both' if len(others) + len(standings.winners) == 2 else 'all'}!"
    )


def _how_they_got_there(standings: Standings, seat: Seat, rival: Seat) -> str:
    if standings.play_off:
        return f"{seat.called} was in the play-off"
    if seat.start - seat.deals_won != seat.size:
        return f"{seat.called} was set to fewer by hand"
    if seat.start < rival.start:
        late = standings.deals and seat.id not in standings.deals[0].sizes
        return f"{seat.called} {'joined' if late else 'started'} on {seat.start}"
    return f"{rival.called} was given more by hand"


_TAKING_PART = (Feat.STAYED, Feat.OPENED, Feat.JOINED, Feat.PLAYED)


def _earned(standings: Standings, seat: Seat) -> Iterator[Award]:
    deals, everyone = standings.deals, standings.everyone

    def if_best(feat: Feat, text: str, scores: Mapping[str, int], at_least: int = 2) -> Iterator[Award]:
        """A child who did as well would dispute an award that did not say so."""
        if at_least <= (score := scores[seat.id]) == max(scores.values()):
            yield Award(feat, text.format(score) + " (joint)" * (list(scores.values()).count(score) > 1))

    comebacks = {other.id: _comeback(standings, other) for other in everyone}
    yield from if_best(Feat.COMEBACK, "Best comeback: caught up {} cards", comebacks)
    streaks = {other.id: deal_streak(standings, other) for other in everyone}
    yield from if_best(Feat.LONGEST_STREAK, "Longest streak: {} deals in a row", streaks)
    among = " by those who stayed" * any(other.deals_won > seat.deals_won for other in everyone)
    yield from if_best(Feat.MOST_DEALS, f"Most deals won{among}: {{}}", {s.id: s.deals_won for s in standings.seats}, 1)
    if deals and seat.id in deals[0].winners:
        yield Award(Feat.FIRST_DEAL, "Won the very first deal")
    leads = {other.id: _deals_in_front(standings, other) for other in everyone}
    yield from if_best(Feat.LONGEST_LEAD, "Longest in front: {} deals", leads)
    length, stopped = max(_runs_stopped(standings, seat), default=(0, ""))
    if length >= 2:
        yield Award(Feat.RUN_STOPPER, f"Ended {stopped}'s run of {length} deals")
    if deals and seat.id in deals[-1].winners:
        yield Award(Feat.LAST_DEAL, "Won the last deal")
    if (streak := streaks[seat.id]) >= 2:
        yield Award(Feat.STREAK, f"Won {streak} deals in a row")
    if won := [deal.number for deal in deals if seat.id in deal.winners]:
        yield Award(Feat.DEALS, f"Won {len(won)} deals" if won[1:] else f"Champion of deal {won[0]}")
    if seat.deals_played == len(deals) > 1:
        yield Award(Feat.STAYED, f"Never gave up: played all {len(deals)} deals")
    if deals and seat.id == next(iter(deals[0].sizes)):
        yield Award(Feat.OPENED, "Opened the game")
    if seat.deals_played and seat.id not in deals[0].sizes:
        yield Award(Feat.JOINED, f"Jumped in, and played {counted(seat.deals_played, 'deal')}")
    if not seat.deals_played == len(deals) > 1:
        played = f"Played {counted(seat.deals_played, 'deal')}" if seat.deals_played else "Was ready to play"
        yield Award(Feat.PLAYED, played)


def _comeback(standings: Standings, seat: Seat) -> int:
    """The most cards that they made up on the leader by winning deals."""
    worst = best = behind = 0
    for deal in standings.deals:
        if seat.id in deal.sizes:
            after = {player: size - (player in deal.winners) for player, size in deal.sizes.items()}
            before = deal.sizes[seat.id] - min(deal.sizes.values())
            # A gap that closed between two deals was closed by hand, or by somebody leaving.
            worst = max(worst - max(behind - before, 0), before)
            behind = after[seat.id] - min(after.values())
            best = max(best, worst - behind)
    return best


def _deals_in_front(standings: Standings, seat: Seat) -> int:
    dealt = (deal.sizes for deal in standings.deals if seat.id in deal.sizes)
    return sum(sum(size <= sizes[seat.id] for size in sizes.values()) == 1 for sizes in dealt)


def _runs_stopped(standings: Standings, seat: Seat) -> Iterator[tuple[int, str]]:
    for rival in standings.everyone:
        run = 0
        for deal in standings.deals:
            if rival.id in deal.winners:
                run += 1
            elif rival.id in deal.sizes:
                if seat.id in deal.winners:
                    yield run, rival.called
                run = 0
