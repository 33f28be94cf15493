"""One tableau under a live camera: the frames' readings, people's corrections, and the verdict that they add up to."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.game import Face, Judgement, Rules, SlotVerdict, Verdict, judge
from companion.vision.flatten import card_width
from companion.vision.live.changes import Stillness
from companion.vision.live.slot import Correction, Sighting, SlotWatch
from companion.vision.live.tuning import Tuning
from companion.vision.seen import Picture, SeenCard, Verification


@dataclass(frozen=True, eq=False)
class Outlook:
    """How a check stands."""

    verdict: Verdict | None
    """None while frames have yet to agree."""
    judgement: Judgement
    """A slot that has no agreed reading yet is in doubt."""
    unread: frozenset[int]
    corrected: frozenset[int]
    advice: str | None
    newest: Verification | None
    """The newest frame's own reading, which says where the cards are."""
    picture: Picture | None
    """That frame."""
    kept: bool = False
    """Whether this rests on earlier frames, in which the tableau was complete."""
    rivals: tuple[Verification, ...] = ()
    """From the top left, when several tableaux in view would fit."""
    picked: int | None = None
    """Which of those a person has chosen."""

    @property
    def needs_pick(self) -> bool:
        return bool(self.rivals) and self.picked is None and not self.kept

    @property
    def judged_cards(self) -> dict[SeenCard, SlotVerdict]:
        """The cards of the newest frame that the judgement is about."""
        pairs = zip(self.newest.slot_cards, self.judgement.slots, strict=True) if self.newest else ()
        return {
            card: slot
            for card, slot in pairs
            if card and slot.slot not in self.unread and not (self.kept and card.face is not slot.face)
        }


class LiveCheck:
    """One thread may show it frames while another corrects it. `outlook` is replaced whole at each change."""

    def __init__(self, rules: Rules, size: int | None) -> None:
        self._rules = rules
        self._lock = threading.RLock()
        self._slots = [SlotWatch() for _ in range(size or 0)]
        self._corrections: dict[int, Correction] = {}
        self._won: list[Sighting | None] | None = None
        """The readings that were complete. They stand until a card visibly changes, so the camera can be put down."""
        self._rivals: tuple[Verification, ...] = ()
        self._picked: Verification | None = None
        self._last = False
        self._stillness = Stillness()
        self._advice: str | None = None
        self._advised_at = 0.0
        self.outlook = self._sum_up(None, None, None)

    def see(self, picture: Picture, reading: Verification, time: float, *, last: bool = False) -> Outlook:
        """Take in one frame. `last` says that no other will follow, as with a photo, so it must do by itself."""
        with self._lock:
            reading, self._last = self._as_picked(reading), last
            if len(reading.slot_cards) != len(self._slots):
                self._slots, self._corrections, self._won = [SlotWatch() for _ in reading.slot_cards], {}, None
            known = [watch.held.card.outline for watch in self._slots if watch.held and watch.held.card]
            still_for = self._stillness.seconds(picture, known if len(known) == len(self._slots) else [], time)
            sightings = [
                Sighting(verdict, card, picture, time)
                for verdict, card in zip(reading.judgement.slots, reading.slot_cards, strict=True)
            ]
            for watch, seen in zip(self._slots, sightings, strict=True):
                watch.see(seen, still_for)
                if last and not watch.confirmed:
                    watch.hold(seen)
            for seen in sightings:
                self._notice_change(seen, still_for)
            if reading.advice != self._advice and (
                last or self._advice is None or time - self._advised_at >= Tuning.advice_seconds
            ):
                self._advice, self._advised_at = reading.advice, time
            self.outlook = self._sum_up(self.outlook.verdict, reading, picture)
            return self.outlook

    def _as_picked(self, reading: Verification) -> Verification:
        """The tableau that lies where the picked one did, if there is still a choice."""
        # On a slant, so that neither a row nor a column of tableaux changes its order when the camera trembles.
        self._rivals = tuple(sorted(reading.rivals, key=lambda rival: float(np.dot(_middle(rival), (1, 2)))))
        if (picked := self._picked) is None or not self._rivals:
            return reading
        nearest = min(self._rivals, key=lambda rival: math.dist(_middle(rival), _middle(picked)))
        reach = Tuning.picked_reach * max(card_width(card.outline) for card in picked.slot_cards if card)
        if math.dist(_middle(nearest), _middle(picked)) > reach:
            return reading
        self._picked = nearest
        return nearest

    def pick(self, index: int) -> None:
        """Check this one of the `rivals`. Nothing that was read or corrected in another carries over."""
        with self._lock:
            newest, picture = self.outlook.newest, self.outlook.picture
            if 0 <= index < len(self._rivals) and newest and picture is not None:
                self._picked, self._corrections, self._won = self._rivals[index], {}, None
                self._slots = [SlotWatch() for _ in self._slots]
                self.outlook = self._sum_up(None, self._picked, picture)
                if self._last:
                    self.see(picture, replace(newest, rivals=self._rivals), 0, last=True)

    def lose_sight(self) -> Outlook:
        """There is no picture any more, so only what people said still counts, and a tableau that was complete."""
        with self._lock:
            self._slots, self._advice, self._rivals = [SlotWatch() for _ in self._slots], None, ()
            self.outlook = self._sum_up(None, None, None)
            return self.outlook

    def correct(self, slot: int, face: Face | None) -> Sighting | None:
        """Take a person's word for a slot, None meaning empty. Returns what the camera had seen there."""
        with self._lock:
            held = self._won[slot - 1] if self._won else self._slots[slot - 1].held
            self._corrections[slot] = Correction(face, held)
            self._sum_up_again()
            return held

    def take_back(self, slot: int) -> None:
        """Leave a corrected slot to the camera again."""
        with self._lock:
            self._corrections.pop(slot, None)
            self._sum_up_again()

    def _notice_change(self, seen: Sighting, still_for: float) -> None:
        """End a correction, or a "Complete", that the card in this slot has outlived."""
        slot = seen.verdict.slot
        held, was = self._slots[slot - 1].held, self._won[slot - 1] if self._won else None
        in_place = bool(was and was.card and seen.card and seen.same_place_as(was))
        right = sum(bool(watch.confirmed and watch.held and watch.held.verdict.ok) for watch in self._slots)
        if self._won and not in_place and 2 * right < len(self._slots):
            return  # The camera looks elsewhere, perhaps at somebody else's cards.
        if correction := self._corrections.get(slot):
            if correction.outlived(held, seen, still_for):
                del self._corrections[slot]
                self._won = None
        elif held is None:
            if in_place and seen.verdict.ok is False:
                self._won = None
        elif held.verdict.ok is False or (
            was and not held.sure and in_place and right == len(self._slots) - 1 and not seen.looks_like(was)
        ):
            self._won = None

    def _sum_up_again(self) -> None:
        self.outlook = self._sum_up(self.outlook.verdict, self.outlook.newest, self.outlook.picture)

    def _sum_up(self, before: Verdict | None, newest: Verification | None, picture: Picture | None) -> Outlook:
        held, corrected = [watch.held for watch in self._slots], frozenset(self._corrections)
        confirmed = [watch.held if watch.confirmed else None for watch in self._slots]
        # Readings from different moments must not add up to a win that no frame ever showed.
        if held and self._judgement(confirmed).verdict is Verdict.COMPLETE:
            self._won = confirmed
        elif self._won is None and self._judgement(held).verdict is Verdict.COMPLETE:
            held = confirmed
        held = self._won or held
        unread = frozenset(slot for slot, seen in enumerate(held, 1) if seen is None) - corrected
        judgement = self._judgement(held)
        agreed = bool(held) and (not unread or before is judgement.verdict is Verdict.INCOMPLETE)
        advice = self._advice if len(judgement.doubts) > len(unread) else None
        kept = self._won not in (None, confirmed)
        picked = next((index for index, rival in enumerate(self._rivals) if rival is self._picked), None)
        verdict = judgement.verdict if agreed else None
        return Outlook(verdict, judgement, unread, corrected, advice, newest, picture, kept, self._rivals, picked)

    def _judgement(self, held: Sequence[Sighting | None]) -> Judgement:
        slots = []
        for slot, seen in enumerate(held, 1):
            if correction := self._corrections.get(slot):
                slots.append(judge([correction.face] * len(held), self._rules).slots[slot - 1])
            else:
                slots.append(
                    seen.verdict if seen else SlotVerdict(slot, None, None, f"Slot {slot} has not been read yet.")
                )
        return Judgement(tuple(slots))


def _middle(tableau: Verification) -> list[float]:
    return list(np.mean([card.centre for card in tableau.slot_cards if card], axis=0))
