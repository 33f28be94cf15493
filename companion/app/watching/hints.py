"""What is worth pointing out in one player's tableau. Each thing is said once in a deal, and only when it lasts."""

from collections.abc import Hashable, Iterator

from companion.app.watching.news import News, Topic
from companion.app.watching.photo import advice
from companion.game import Face
from companion.game.players import Seat
from companion.game.text import counted
from companion.game.verdict import Finding, SlotVerdict
from companion.vision.whole_table import SeatSight

SLIP_SECONDS = 1.5
"""After a wrong card has been read. A child who notices by themselves is quicker."""
MISDEAL_SECONDS = 3.0
DOUBT_SECONDS = 4.0
"""A hand is mostly gone by then."""
RECOUNT_SECONDS = 8.0
"""For which a card too many must be gone, since it may only have been lifted."""

_SLIPS = (Finding.WRONG_NUMBER, Finding.GARBAGE)


class SeatNotes:
    """One player, in one deal."""

    def __init__(self, size: int) -> None:
        self.faces: list[Face | None] = [None] * size
        """Each slot as it was last read, so that a hand does not wipe it."""
        self.trouble: str | None = None
        self.dealt: int | None = None
        """The number of cards, where that is not the player's size."""
        self.replaced = False
        """Whether cards have turned down as others turned up, so that this may be somebody else's tableau."""
        self._counted_right = False
        self._since: dict[Hashable, float] = {}
        self._said: set[Hashable] = set()

    def see(self, seat: Seat, sight: SeatSight, time: float, others_dealt: bool) -> Iterator[News]:
        tableau, size, before = sight.tableau, len(self.faces), self._since
        self._since = {}

        def lasted(thing: Hashable) -> float:
            return time - self._since.setdefault(thing, before.get(thing, time))

        def is_new(thing: Hashable) -> bool:
            said = thing in self._said
            self._said.add(thing)
            return not said

        if sight.sure:
            pairs = list(zip(self.faces, tableau.faces, strict=True))
            turned_down = sum(old not in (None, Face.BACK) and new is Face.BACK for old, new in pairs)
            self.replaced |= turned_down > 1 and any(old is Face.BACK and new not in (None, old) for old, new in pairs)
            self.faces = [new or old for new, old in zip(tableau.faces, self.faces, strict=True)]
        count = tableau.count if sight.sure else None
        held = lasted(("count", count))
        # The gap between an arm and the cards can pass for one more card, until all has lain still.
        too_many = count and count > size and held >= 1 and (sight.still_for >= 1 or not self._counted_right)
        if count == size:
            self._counted_right = True
            if self.dealt and (self.dealt < size or held >= RECOUNT_SECONDS or set(tableau.faces) == {Face.BACK}):
                self.dealt = None
        elif too_many or (count and not self._counted_right and others_dealt and held >= MISDEAL_SECONDS):
            self.dealt = count
        settled = held >= MISDEAL_SECONDS and 2 * tableau.faces.count(Face.BACK) >= min(size, count or size)
        if self.dealt and count == self.dealt and settled and is_new(Topic.MISDEAL):
            text = f"{seat.called}, you have {counted(self.dealt, 'card')}, and should have {size}."
            yield News(Topic.MISDEAL, time, text, (seat.name,))

        self.trouble = None
        if self.dealt:
            self.trouble = f"{seat.called} has {counted(self.dealt, 'card')}, not {size}. Check the deal and the seats."
        elif self.replaced:
            self.trouble = f"These are not the cards that {seat.called} had a moment ago. Check the seats."
            if is_new("replaced"):
                yield News(Topic.DOUBT, time, self.trouble, (seat.name,))
        elif (tableau.obstacle or not sight.sure) and lasted(Topic.DOUBT) >= DOUBT_SECONDS:
            self.trouble = advice(seat, tableau) or f"I can't tell which cards are {seat.called}'s."
            if is_new(tableau.obstacle):
                yield News(Topic.DOUBT, time, self.trouble, (seat.name,))

        faults = tableau.judgement.faults
        slips = [slot for slot in faults if slot.reason in _SLIPS]
        # So many wrong cards mean that the rows were misunderstood.
        if self.dealt or self.replaced or len(slips) > max(2, sum(slot.ok is True for slot in tableau.judgement.slots)):
            return
        for slip in slips:
            if lasted((slip.slot, slip.face)) >= SLIP_SECONDS and sight.borne_out and is_new((slip.slot, slip.face)):
                yield News(Topic.MISPLACED, time, _slip_in_words(seat, slip), (seat.name,), slip.slot)
        only_wilds = faults and all(slot.reason is Finding.WILD_MUST_GO for slot in faults) and not tableau.obstacle
        if only_wilds and lasted(Topic.WILD) >= SLIP_SECONDS and sight.borne_out and is_new(Topic.WILD):
            slot = faults[0].slot
            needs = f"The wild in slot {slot} needs the real {slot}." if len(faults) == 1 else "Only the wilds must go."
            yield News(Topic.WILD, time, f"Nearly, {seat.called}! {needs}", (seat.name,), slot)


def _slip_in_words(seat: Seat, slip: SlotVerdict) -> str:
    card = f"{seat.called}, that {slip.face.noun if slip.face else 'card'} is in slot {slip.slot}."
    return card if slip.reason is Finding.WRONG_NUMBER else f"{card} It goes on the discards."
