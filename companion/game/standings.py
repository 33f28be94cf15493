"""Where a game stands. All of it is derived from the events."""

from dataclasses import dataclass
from datetime import datetime

from companion.game.events import Checked
from companion.game.players import Presence, Seat
from companion.game.refusal import Refusal, suggest
from companion.game.rules import Rules
from companion.game.text import counted, join_words, quoted, text_key, visible


@dataclass(frozen=True)
class Deal:
    number: int
    position: int
    """Of its event in the log."""
    at: datetime
    winners: tuple[str, ...]
    checked: Checked
    changed: bool
    last_turn: bool
    """Whether it could have several winners."""
    sizes: dict[str, int]
    """What each player who took part was dealt."""

    @property
    def how(self) -> str:
        """Nothing for the usual win, which nobody checked."""
        if self.changed:
            return "changed later"
        return "" if self.checked is Checked.UNCHECKED else self.checked.label


@dataclass(frozen=True)
class Happening:
    """One line of the history."""

    at: datetime
    text: str
    deal: Deal | None = None


@dataclass(frozen=True)
class Standings:
    rules: Rules
    next_rules: Rules
    """The rules from the next deal on."""
    everyone: tuple[Seat, ...]
    """In seat order, those who left included."""
    deck: str | None = None
    deals: tuple[Deal, ...] = ()
    history: tuple[Happening, ...] = ()
    due_to_open: str | None = None
    play_off: tuple[str, ...] = ()
    winner_ids: tuple[str, ...] = ()
    stopped: bool = False
    abandoned: bool = False

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those who have not left, in the order of play."""
        return tuple(seat for seat in self.everyone if seat.presence is not Presence.LEFT)

    @property
    def playing(self) -> tuple[Seat, ...]:
        """Those who are dealt cards now."""
        seats = (seat for seat in self.everyone if seat.presence is Presence.PLAYING)
        return tuple(seat for seat in seats if not self.play_off or seat.id in self.play_off)

    @property
    def over(self) -> bool:
        return bool(self.winner_ids) or self.abandoned

    @property
    def winners(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.everyone if seat.id in self.winner_ids)

    @property
    def deal(self) -> int:
        """The deal now played, or the last one of a finished game."""
        return max(len(self.deals), 1) if self.over else len(self.deals) + 1

    @property
    def opener(self) -> Seat:
        """Whoever is due to open, or the next player to their left if they are away."""
        ids = [seat.id for seat in self.everyone]
        due = ids.index(self.due_to_open) if self.due_to_open else 0
        return min(self.playing, key=lambda seat: (ids.index(seat.id) - due) % len(ids))

    @property
    def leaders(self) -> tuple[Seat, ...]:
        """Everybody on the smallest size. Seat order never breaks a tie."""
        if self.over:
            return self.winners
        if self.play_off:
            return self.playing
        smallest = min(seat.size for seat in self.seats)
        return tuple(seat for seat in self.seats if seat.size == smallest)

    @property
    def common_size(self) -> int | None:
        """The size, if all who are playing have the same."""
        sizes = {seat.size for seat in self.playing}
        return sizes.pop() if len(sizes) == 1 else None

    @property
    def deck_name(self) -> str:
        """The deck that the camera reads."""
        return self.deck or built_in_deck(self.rules)

    def deck_for(self, rules: Rules) -> str | None:
        """The taught deck to carry into a new game, if that is played with the same kind of cards."""
        return self.deck if rules.regal_deck == self.rules.regal_deck else None

    def rounds(self, seat: Seat) -> int:
        return max(seat.start - self.rules.finish + 1, seat.round)

    def went_out(self, seat: Seat) -> bool:
        """Whether they won by finishing their last round, and not because the game was stopped."""
        return seat.id in self.winner_ids and not self.stopped

    def rematch_start(self, seat: Seat) -> int:
        return max(seat.start, self.next_rules.finish) if seat.own_start else self.next_rules.start

    def just_won(self, seat: Seat) -> bool:
        """Whether the last deal took a card off their tableau."""
        return any(seat.id in deal.winners and deal.sizes[seat.id] == seat.size + 1 for deal in self.deals[-1:])

    def place(self, seat: Seat) -> int:
        """1 for the leaders. Equal players share a place."""
        return 1 + sum(self._rank(other) < self._rank(seat) for other in self.seats)

    def seat(self, player: str) -> Seat:
        for seat in self.everyone:
            if seat.id == player:
                return seat
        raise Refusal("That player is not in this game.", "Choose one of its players.")

    def with_key(self, key: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.key == key), None)

    def find(self, name: str) -> Seat | None:
        key = text_key(name)
        return next((seat for seat in self.everyone if text_key(seat.name) == key), None)

    def named(self, name: str) -> Seat:
        """A player, by name in any letter case or Unicode form."""
        # Keyboards differ on whether an emoji has a variation selector.
        alike = (seat for seat in self.everyone if text_key(visible(seat.name)) == text_key(visible(name)) != "")
        if seat := self.find(name) or next(alike, None):
            return seat
        raise Refusal(f"Nobody in this game is called {quoted(name)}.", suggest(name, (s.called for s in self.seats)))

    def deal_numbered(self, number: int) -> Deal:
        played = len(self.deals)
        if not 1 <= number <= played:
            next_step = f"Choose a deal from 1 to {played}." if played else "No deal has been recorded yet."
            raise Refusal(f"There is no deal {number} to correct.", next_step)
        return self.deals[number - 1]

    def names(self, players: tuple[str, ...]) -> str:
        return join_words(self.seat(player).called for player in players)

    @property
    def headline(self) -> str:
        """Who leads or has won, as a sentence."""
        names, alone = join_words(seat.called for seat in self.leaders), len(self.leaders) == 1
        if self.abandoned:
            return "Nobody wins, and the game does not count."
        if self.over:
            return f"{names} wins the game!" if alone else f"{names} share the win!"
        if self.play_off:
            return f"Play-off between {names}."
        if len(self.leaders) == len(self.seats):
            return "Everyone is level."
        return f"{names} leads." if alone else f"{names} lead."

    def badge(self, seat: Seat) -> str:
        """A word or two on a player's part in the game just now."""
        if seat in self.winners:
            return "winner"
        if seat.presence is not Presence.PLAYING:
            return "left" if seat.presence is Presence.LEFT else "sitting out"
        if self.over:
            return ""
        if self.play_off:
            return "play-off" if seat.id in self.play_off else "watching"
        return "leads" if seat in self.leaders and len(self.leaders) < len(self.seats) else ""

    def _rank(self, seat: Seat) -> tuple[bool, int]:
        return seat not in self.leaders, seat.size


def built_in_deck(rules: Rules) -> str:
    return "regal" if rules.regal_deck else "standard"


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
