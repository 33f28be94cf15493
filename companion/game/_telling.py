"""The standings in words that the board and the commands share."""

from companion.game._players import Presence, Seat
from companion.game._standings import Standings
from companion.game._text import counted


def differences(before: Standings, after: Standings) -> list[str]:
    """What a correction changes, a sentence each."""
    told = [
        f"{now.name} goes from {was.size} to {counted(now.size, 'card')}."
        for was, now in zip(before.everyone, after.everyone, strict=True)
        if was.size != now.size
    ]
    if before.over and not after.over:
        told.append("The game is no longer over.")
    elif before.deal != after.deal and not after.over:
        told.append(f"The deal on the table becomes deal {after.deal}.")
    if before.headline != after.headline:
        told.append(after.headline)
    if not after.over and before.opener.id != after.opener.id:
        told.append(f"{after.opener.name} opens.")
    return told or ["Nobody's size changes."]


def badge(standings: Standings, seat: Seat) -> str:
    """A word or two on a player's part in the game just now."""
    if seat in standings.winners:
        return "winner"
    if seat.presence is not Presence.PLAYING:
        return "left" if seat.presence is Presence.LEFT else "sitting out"
    if standings.over:
        return ""
    if standings.play_off:
        return "play-off" if seat.id in standings.play_off else "watching"
    return "leads" if seat in standings.leaders and len(standings.leaders) < len(standings.seats) else ""
