"""The words and signs that the board and the commands share."""

from datetime import datetime

from companion.game.cards import Face
from companion.game.players import Presence, Seat
from companion.game.standings import Standings
from companion.game.text import counted

MARKS = {True: "✓", False: "✗", None: "?"}
"""For a slot that is right, wrong or in doubt, so that nothing rests on colour."""

_SHORT = {None: "", Face.BACK: "▒▒▒▒▒", Face.GARBAGE: "GARB"}


def short_face(face: Face | None) -> str:
    """A face in at most five columns."""
    return _SHORT.get(face, str(face))


def clock(at: datetime) -> str:
    """Local time, with as much of the date as it takes."""
    local, today = at.astimezone(), datetime.now().date()
    if local.date() == today:
        return f"{local:%H:%M}"
    return f"{local.day} {local:%b %H:%M}" if local.year == today.year else f"{local.day} {local:%b %Y}"


def differences(before: Standings, after: Standings) -> list[str]:
    """What a correction changes, a sentence each."""
    told = [
        f"{now.called} goes from {was.size} to {counted(now.size, 'card')}."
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
        told.append(f"{after.opener.called} opens.")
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
