"""People coming, going and changing places. Each change gives the new standings and a line for the history."""

from dataclasses import replace
from typing import Any

from companion.game.cards import MAX_SIZE
from companion.game.events import (
    Joined,
    Left,
    LookChosen,
    Moved,
    Renamed,
    Returned,
    RosterChange,
    SatOut,
    SizeSet,
    Started,
)
from companion.game.looks import Look, free_look, swapped
from companion.game.players import LONGEST_IN_A_SENTENCE, Player, Presence, Seat, clean_name, distinct_names
from companion.game.refusal import Refusal
from companion.game.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from companion.game.standings import Standings
from companion.game.switches import with_switches
from companion.game.text import counted, join_words, plain_text, quoted

Step = tuple[Standings, str]


def start(event: Started) -> Step:
    rules = with_switches(Rules.of(event.preset), event.switches)
    standings = Standings(rules, rules, everyone=(), deck=event.deck and plain_text(event.deck))
    for player in event.players:
        size = event.starts.get(player.id, rules.start)
        standings, _ = _join(standings, Joined(player.id, player.name, size, event.looks.get(player.id)))
        standings = _with(standings, standings.everyone[-1], own_start=player.id in event.starts)
    if len(standings.seats) < MIN_PLAYERS:
        raise Refusal(f"A game needs at least {MIN_PLAYERS} players.", "Add another name.")
    return standings, f"{join_words(seat.called for seat in standings.seats)} started a game."


def arrival(
    standings: Standings, player: Player, size: int | None = None, look: Look | None = None
) -> Joined | Returned:
    """Somebody who walks up to the table is new, or else comes back to the progress that they had."""
    seat = standings.find(player.name)
    if seat is None or seat.presence is Presence.PLAYING:
        return Joined(player.id, player.name, size, look)
    if size not in (None, seat.size):
        raise Refusal(f"{seat.called} has a place in this game already.", "Bring them back, then set their size.")
    return Returned(seat.id)


def change_roster(standings: Standings, event: RosterChange) -> Step:
    if isinstance(event, Joined):
        return _join(standings, event)
    seat = standings.seat(event.player)
    if isinstance(event, Returned):
        return _return(standings, seat)
    if seat.presence is Presence.LEFT:
        raise Refusal(f"{seat.called} has left this game.", "Bring them back first.")
    match event:
        case SatOut():
            return _sit_out(standings, seat)
        case Left():
            return _leave(standings, seat)
        case Moved():
            return _move(standings, seat, event.seat)
        case SizeSet():
            return _set_size(standings, seat, event.size)


def rename(standings: Standings, event: Renamed) -> Step:
    seat, name = standings.seat(event.player), clean_name(event.name)
    if name == seat.name:
        raise Refusal(f"{name} already has that name.", "Type a different one.")
    if standings.find(name) not in (None, seat):
        raise name_taken(name)
    return _with_short_names(_with(standings, seat, name=name, short_name="")), f"{seat.called} is now called {name}."


def choose_look(standings: Standings, event: LookChosen) -> Step:
    seat, look = standings.seat(event.player), event.look
    if look == seat.look:
        raise Refusal(f"{seat.called} is already the {look}.", "Choose another colour or animal.")
    after = _with(standings, seat, look=look)
    told = [f"{seat.called} is now the {look}."]
    for other in standings.seats if seat in standings.seats else ():
        if other != seat and (theirs := swapped(other.look, seat.look, look)) != other.look:
            after = _with(after, other, look=theirs)
            told.append(f"{other.called} swapped, and is the {theirs}.")
    return after, " ".join(told)


def _place(standings: Standings, key: int | None, look: Look | None) -> dict[str, Any]:
    """A key and a look that nobody at the table has. Those of somebody who left are the last to be given away."""
    seated, used = {seat.key for seat in standings.seats}, {seat.key for seat in standings.everyone}
    if key is None or key in seated:
        key = min(range(1, MAX_PLAYERS + 1), key=lambda free: (free in seated, free in used))
    looks = [seat.look for seat in standings.seats], [seat.look for seat in standings.everyone]
    return {"key": key, "look": free_look(look, *looks)}


def _join(standings: Standings, event: Joined) -> Step:
    name = clean_name(event.name)
    if standings.find(name):
        raise name_taken(name)
    for seat in standings.everyone:
        if seat.id == event.player:
            raise Refusal(f"{name} is already in this game, as {seat.called}.", f"Rename {seat.called} instead.")
    if standings.play_off:
        raise Refusal("Nobody can join during a play-off.", "They can play in the next game.")
    _require_free_seat(standings)
    size = max(seat.size for seat in standings.playing) if event.size is None else event.size
    _require_playable(standings, size)
    everyone = (*standings.everyone, Seat(event.player, name, size, size, **_place(standings, None, event.look)))
    return _with_short_names(replace(standings, everyone=everyone)), f"{name} joined on {counted(size, 'card')}."


def _sit_out(standings: Standings, seat: Seat) -> Step:
    if seat.presence is Presence.SITTING_OUT:
        raise Refusal(f"{seat.called} is already sitting out.", "Bring them back when they are ready.")
    if seat.id in standings.play_off:
        raise Refusal(f"{seat.called} is in the play-off.", "Wait for them, or stop the game to share the win.")
    after = _with(standings, seat, presence=Presence.SITTING_OUT)
    _require_company(after, seat)
    return after, f"{seat.called} sat out."


def _leave(standings: Standings, seat: Seat) -> Step:
    play_off = tuple(player for player in standings.play_off if player != seat.id)
    after = replace(_with(standings, seat, presence=Presence.LEFT), play_off=play_off)
    if len(play_off) == 1:
        return replace(after, winner_ids=play_off), f"{seat.called} left the play-off."
    _require_company(after, seat)
    return after, f"{seat.called} left."


def _return(standings: Standings, seat: Seat) -> Step:
    if seat.presence is Presence.PLAYING:
        raise Refusal(f"{seat.called} is already playing.", "Choose someone who is away.")
    if seat.presence is Presence.LEFT:
        _require_free_seat(standings)
    place = _place(standings, seat.key, seat.look) if seat.presence is Presence.LEFT else {}
    after = _with(standings, seat, presence=Presence.PLAYING, **place)
    return after, f"{seat.called} came back on {counted(seat.size, 'card')}."


def _move(standings: Standings, seat: Seat, number: int) -> Step:
    seats = standings.seats
    if not 1 <= number <= len(seats):
        raise Refusal(f"There is no seat {number}.", f"Choose a seat from 1 to {len(seats)}.")
    if seats[number - 1] == seat:
        raise Refusal(f"{seat.called} is already in seat {number}.", "Choose another seat.")
    everyone = [other for other in standings.everyone if other != seat]
    everyone.insert(standings.everyone.index(seats[number - 1]), seat)
    keys = (other.key for other in seats)  # They stay with the chairs.
    moved = (other if other.presence is Presence.LEFT else replace(other, key=next(keys)) for other in everyone)
    return replace(standings, everyone=tuple(moved)), f"{seat.called} moved to seat {number}."


def _set_size(standings: Standings, seat: Seat, size: int) -> Step:
    _require_playable(standings, size)
    if seat.id in standings.play_off:
        raise Refusal(f"{seat.called} is in the play-off.", "Undo or change the deal that tied instead.")
    if not seat.deals_played:
        after = _with(standings, seat, start=size, size=size, own_start=size != standings.rules.start)
        return after, f"{seat.called} starts on {counted(size, 'card')}."
    after = _with(standings, seat, start=max(seat.start, size), size=size)
    return after, f"{seat.called} was set to {counted(size, 'card')} by hand."


def _with(standings: Standings, seat: Seat, **changes: Any) -> Standings:
    changed = replace(seat, **changes)
    return replace(standings, everyone=tuple(changed if other == seat else other for other in standings.everyone))


def _with_short_names(standings: Standings) -> Standings:
    names = [seat.name for seat in standings.everyone]
    if max(map(len, names)) <= LONGEST_IN_A_SENTENCE:
        return standings
    seats = zip(standings.everyone, distinct_names(names, LONGEST_IN_A_SENTENCE), strict=True)
    return replace(standings, everyone=tuple(replace(seat, short_name=short) for seat, short in seats))


def name_taken(name: str) -> Refusal:
    return Refusal(f"This game already has a player called {quoted(name)}.", "Add an initial or use a nickname.")


def too_many_players(rules: Rules) -> Refusal:
    way_out = "Use standard cards for up to 8, or play at two tables." if rules.regal_deck else "Play at two tables."
    return Refusal(f"Too many players: these rules seat at most {rules.max_players}.", way_out)


def _require_free_seat(standings: Standings) -> None:
    if len(standings.seats) >= standings.rules.max_players:
        raise too_many_players(standings.rules)


def _require_company(after: Standings, leaving: Seat) -> None:
    if len(after.playing) < MIN_PLAYERS:
        raise Refusal(
            f"Without {leaving.called} only one player is left.",
            "Add another player first, or end the game. For a break, just leave the game as it is.",
        )


def _require_playable(standings: Standings, size: int) -> None:
    finish = standings.rules.finish
    if not finish <= size <= MAX_SIZE:
        raise Refusal(f"Nobody can be on {counted(size, 'card')} in this game.", f"Choose from {finish} to {MAX_SIZE}.")
