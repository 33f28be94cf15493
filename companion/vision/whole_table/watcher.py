"""Each player's tableau from frame to frame: where it lies, and whether what it shows can be relied on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from companion.game import Face, Rules, Verdict
from companion.vision.seen import Deck, Outline, Picture
from companion.vision.whole_table.overhead import Overhead, Points, mapped
from companion.vision.whole_table.seating import SMALL, Seated, Wanted
from companion.vision.whole_table.sight import Obstacle, Point, Spread, TableauSight, as_points, unseen
from companion.vision.whole_table.tracker import Backoff, Tracked, Tracker
from companion.vision.whole_table.tuning import Tuning


@dataclass(frozen=True)
class Party:
    """Whom to look for."""

    sizes: Mapping[str, int]
    """By player, clockwise."""
    rules: Rules
    marks: Mapping[str, Point] | None = None
    """Where players have just been said to sit. It replaces all that was known of that."""
    guess: bool = False
    """Whether to guess who sits where. A guess is shown, and never built on."""
    may_have_swapped: tuple[str, ...] = ()
    """Two players. If a fresh deal gives each the other's size, that is no misdeal."""


@dataclass(frozen=True)
class SeatSight:
    tableau: TableauSight
    """A card that something has moved over is given as it was last seen."""
    sure: bool = False
    """Whether these cards can only be this player's."""
    still_for: float = 0
    borne_out: bool = False
    """It has lain still, and a second frame has read the same: all its cards if it is complete, else the wrong ones."""


@dataclass(frozen=True)
class TableSight:
    seats: Mapping[str, SeatSight]
    unseated: bool = False
    """Tableaux are in view, and nothing says whose they are."""
    reseated: bool = False
    """The sizes of a fresh deal have just shown that players sit elsewhere."""
    blocked: bool = False


@dataclass
class _Place:
    """Where a player's cards lie, in pixels."""

    mark: Outline
    rows: list[Outline] = field(default_factory=list)
    outline: Outline | None = None
    """Of one of its cards, for the way that they are turned."""
    held_at: float = 0
    cards: Sequence[Tracked] = ()


class TableWatcher:
    def __init__(self, deck: Deck) -> None:
        self._tracker = Tracker(deck)
        self._places: dict[str, _Place] = {}
        self._adrift = False
        """The camera has moved by an unknown amount, so the marks are only a hint."""
        self._seen: dict[str, tuple[Seated, TableauSight]] = {}
        self._seen_for: object = None
        self._unseated = False
        self._gaps = 0
        self._begun = False
        """Whether a tableau has been found since the seats were given. Until then, one face up is taken on trust."""
        self._searches, self._surveys = Backoff(Tuning.retry_seconds), Backoff(Tuning.survey_seconds)

    def see(self, picture: Picture, time: float, party: Party) -> TableSight:
        tracker, self._time = self._tracker, time
        self._size = np.array(picture.shape[1::-1], np.float32)
        tracker.see(picture, time)
        self._follow_the_camera()
        if party.marks is not None:
            self._places = {player: _Place(self._size * mark) for player, mark in party.marks.items()}
            self._adrift, self._begun, self._seen_for = False, False, None
        self._search_for_the_missing()
        reseated = False
        if (now := (tracker.version, tuple(party.sizes.items()), party.rules, party.guess)) != self._seen_for:
            self._seen_for = now
            reseated = self._share_out(Spread(picture, tracker.overhead, [one.card for one in tracker.cards]), party)
        cards = list(tracker.cards)
        seats = {player: self._seat_sight(player, cards, party) for player in party.sizes}
        return TableSight(seats, self._unseated, reseated, tracker.blocked)

    def _follow_the_camera(self) -> None:
        moved = self._tracker.moved
        # Over a bare, plain table, a hand that moves looks just like a camera that does.
        unproven = moved is not None and not self._tracker.cards
        if moved is not None and not unproven:
            for place in self._places.values():
                place.mark, place.rows = mapped(place.mark, moved), [mapped(row, moved) for row in place.rows]
                place.outline = None if place.outline is None else mapped(place.outline, moved)
            for player, (seated, sight) in self._seen.items():
                outlines = mapped(self._in_pixels(sight), moved) / self._size
                self._seen[player] = seated, replace(sight, outlines=as_points(outlines))
        if self._tracker.lost or unproven:
            self._adrift = bool(self._places)
            for place in self._places.values():
                place.rows = []

    def _search_for_the_missing(self) -> None:
        gaps = [
            outline
            for _, sight in self._seen.values()
            for face, outline in zip(sight.faces, self._in_pixels(sight), strict=False)
            if face is None and sight.obstacle not in (Obstacle.WHOSE, Obstacle.MISCOUNTED)
        ]
        if (count := len(gaps)) > self._gaps:
            self._searches.reset()
        self._gaps = count
        if 0 < count <= Tuning.most_missing and self._searches.due(self._time):
            self._tracker.search(gaps)
        if all(seated.sure and _is_whole(seated) for seated, _ in self._seen.values()):
            self._surveys.reset()
        elif self._surveys.due(self._time):
            self._tracker.survey()

    def _share_out(self, spread: Spread, party: Party) -> bool:
        """Returns whether players have been found in other seats."""
        self._places = {player: place for player, place in self._places.items() if player in party.sizes}
        sizes, overhead, reseated = list(party.sizes.values()), spread.overhead, False
        if overhead is None:
            self._seen = {
                player: (Seated(None, None), unseen(size, party.rules)) for player, size in party.sizes.items()
            }
            return False
        self._forget(spread, overhead, party)
        wanted = [self._wanted(player, size, overhead) for player, size in party.sizes.items()]
        guessing = party.guess and not self._places
        if guessing:
            wanted[0] = Wanted(sizes[0], spread.on_table(spread.guess(sizes)))
        seats = spread.seat(wanted)
        if self._adrift and _all_dealt(seats) and all(map(_lies_at_its_mark, seats, wanted)):
            self._adrift = False
        elif not (self._adrift or _all_dealt(seats)) and (swapped := self._swapped(spread, wanted, party)):
            seats, reseated, self._places = swapped, True, {}
        elif self._adrift or (self._places and not _all_dealt(seats) and _is_fresh(spread)):
            by_size = spread.seat([Wanted(size) for size in sizes], in_order=False)
            if not _all_dealt(by_size) and self._adrift:
                by_size = spread.seat([Wanted(size) for size in sizes])
            if _all_dealt(by_size) and all(any(_lies_at_its_mark(one, any_) for any_ in wanted) for one in by_size):
                self._adrift = False
            dealt = {spread.cards[card].face for one in by_size if one.fit for card in one.fit.cards} == {Face.BACK}
            moved = dealt and _is_no_misdeal(by_size, wanted) and _leaves_the_stock(spread, by_size, wanted)
            if _all_dealt(by_size) and (self._adrift or moved):
                reseated = not self._adrift and not all(map(_lies_at_its_mark, by_size, wanted))
                seats, self._adrift, self._places = by_size, False, {}
        if self._adrift:
            seats = [replace(seated, sure=False) for seated in seats]
        found = [seated for seated in seats if _is_whole(seated)]
        self._unseated = len(found) == len(seats) and (self._adrift or not (self._places or any(s.sure for s in seats)))
        self._seen = {
            player: (seated, spread.sight(seated, size, party.rules))
            for (player, size), seated in zip(party.sizes.items(), seats, strict=True)
        }
        if not guessing:
            self._remember(spread, overhead)
        return reseated

    def _swapped(self, spread: Spread, wanted: Sequence[Wanted], party: Party) -> list[Seated] | None:
        """The seats with those two players in each other's places, if a fresh deal lies just so."""
        pair = [at for at, player in enumerate(party.sizes) if player in party.may_have_swapped]
        if len(pair) != 2 or not _is_fresh(spread) or any(wanted[at].mark is None for at in pair):
            return None
        others = dict(zip(pair, reversed(pair), strict=True))
        wanted = [Wanted(one.size, wanted[others.get(at, at)].mark) for at, one in enumerate(wanted)]
        seats = spread.seat(wanted, in_order=False)
        return seats if _all_dealt(seats) and all(map(_lies_at_its_mark, seats, wanted)) else None

    def _wanted(self, player: str, size: int, overhead: Overhead) -> Wanted:
        if (place := self._places.get(player)) is None:
            return Wanted(size)
        mark = complex(overhead.on_table([place.mark])[0])
        if not place.rows or place.outline is None:
            return Wanted(size, mark)
        first, second = overhead.on_table(place.outline[:2]).tolist()
        rows = tuple(tuple(overhead.on_table(row).tolist()) for row in place.rows)
        return Wanted(size, mark, rows, (second - first) / abs(second - first))

    def _forget(self, spread: Spread, overhead: Overhead, party: Party) -> None:
        """Places are kept while hands cover them, but not past a sweep."""
        centres = np.array([card.centre for card in spread.lying], np.complex128)
        were = [card for place in self._places.values() for card in place.cards]
        swept = 3 * len(set(were) & set(self._tracker.cards)) < len(were)
        for player, place in self._places.items():
            if swept and party.sizes[player] <= SMALL:
                place.rows = []
            if place.rows:
                points = overhead.on_table(np.concatenate(place.rows))
                if np.abs(points[:, None] - centres).min(initial=9) < 0.85:
                    place.held_at = self._time
                lost = len(points) != party.sizes[player] or self._time - place.held_at > Tuning.forget_seconds
                if lost or any(_is_bent(overhead.on_table(row)) for row in place.rows):
                    place.rows = []

    def _remember(self, spread: Spread, overhead: Overhead) -> None:
        seats = [seated for seated, _ in self._seen.values()]
        tidy = len(spread.cards) - sum(len(seated.fit.cards) for seated in seats if seated.fit) <= Tuning.most_spare
        for player, (seated, sight) in self._seen.items():
            if not (seated.fit and seated.numbering and seated.sure and _is_whole(seated) and not seated.extra):
                continue
            place, small = self._places.get(player), len(seated.fit.cards) <= SMALL
            if not seated.fit.remembered:
                if (small or place is None) and not (tidy and sum(map(_is_whole, seats)) > 1):
                    continue
                # A card or two that were never seen face down there may be the discards.
                if small and self._begun and Face.BACK not in sight.faces:
                    continue
            rows = [overhead.in_picture(row.places) for row in seated.numbering.rows]
            outline = spread.cards[min(seated.fit.cards)].outline
            cards = [self._tracker.cards[card] for card in seated.fit.cards]
            mark = overhead.in_picture([seated.fit.centre])[0]
            self._places[player] = _Place(mark, rows, outline, self._time, cards)
            self._seen[player] = replace(seated, fit=replace(seated.fit, remembered=True)), sight
        self._begun |= any(place.rows for place in self._places.values())

    def _seat_sight(self, player: str, cards: Sequence[Tracked], party: Party) -> SeatSight:
        seated, sight = self._seen[player]
        if seated.fit is None or seated.numbering is None or self._tracker.blocked:
            return SeatSight(sight)
        size = party.sizes[player]
        # Two piles do not lie in a row of three, and a tableau with extra cards is never complete.
        is_no_pile = seated.fit.remembered or size > SMALL or (size > 1 and seated.extra > 0)
        sure = seated.sure and is_no_pile and self._is_its_own(player)
        still_for = self._time - self._tracker.moved_at(list(self._in_pixels(sight)))
        complete = sight.judgement.verdict is Verdict.COMPLETE
        telling = [
            cards[card]
            for card, slot in zip(seated.numbering.cards, sight.judgement.slots, strict=True)
            if card is not None and (complete or (slot.ok is False and slot.face is not Face.BACK))
        ]
        held = complete and self._tracker.is_touched(list(self._in_pixels(sight)))
        at_rest = still_for >= (Tuning.held_seconds if held else Tuning.still_seconds)
        borne_out = sure and bool(telling) and at_rest and self._tracker.confirm(telling)
        return SeatSight(sight, sure, still_for, borne_out)

    def _is_its_own(self, player: str) -> bool:
        """A tableau that has never been settled, and lies about as near to somebody else's mark, may be theirs."""
        seated, overhead = self._seen[player][0], self._tracker.overhead
        if seated.fit is None or overhead is None or seated.fit.remembered or player not in self._places:
            return True
        away = {
            other: abs(overhead.on_table([place.mark])[0] - seated.fit.centre) for other, place in self._places.items()
        }
        return bool(away.pop(player) < 0.6 * min(away.values(), default=np.inf))

    def _in_pixels(self, sight: TableauSight) -> Outline:
        return np.array(sight.outlines, np.float32).reshape(-1, 4, 2) * self._size


def _is_bent(row: Points) -> bool:
    """Places follow their cards, and so can creep from a heap onto the stock."""
    return bool(np.abs(row - np.linspace(row[0], row[-1], len(row))).max() > Tuning.most_bent)


def _is_whole(seated: Seated) -> bool:
    return seated.numbering is not None and None not in seated.numbering.cards


def _all_dealt(seats: Sequence[Seated]) -> bool:
    return all(seated.sure and _is_whole(seated) and not seated.extra for seated in seats)


def _is_fresh(spread: Spread) -> bool:
    return sum(card.face is not Face.BACK for card in spread.cards) <= len(spread.cards) // 4


def _lies_at_its_mark(seated: Seated, wanted: Wanted) -> bool:
    return seated.fit is not None and (wanted.mark is None or abs(seated.fit.centre - wanted.mark) < Tuning.same_seat)


def _leaves_the_stock(spread: Spread, seats: Sequence[Seated], wanted: Sequence[Wanted]) -> bool:
    """While somebody's last card has yet to be dealt or found, the stock looks like that card in another place."""
    small = [seated for seated, one in zip(seats, wanted, strict=True) if one.size <= SMALL]
    at_seats = all(any(_lies_at_its_mark(seated, one) for one in wanted) for seated in small)
    return at_seats or len(spread.cards) > sum(one.size for one in wanted)


def _is_no_misdeal(seats: Sequence[Seated], wanted: Sequence[Wanted]) -> bool:
    """Two players whose sizes are one apart look just the same after changing seats as after a misdeal."""
    marked = [(one.mark, one.size) for one in wanted if one.mark is not None]
    changes = [
        abs(one.size - min(marked, key=lambda mark: abs(mark[0] - fit.centre))[1])
        for one, seated in zip(wanted, seats, strict=True)
        if (fit := seated.fit) and one.mark is not None
    ]
    return max(changes, default=0) != 1
