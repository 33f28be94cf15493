"""One tableau under a live camera: the frames' readings, people's corrections, and the verdict that they add up to."""

import threading
from dataclasses import dataclass

from companion.game import Face, Judgement, Rules, SlotVerdict, Verdict, judge
from companion.vision.live.changes import Stillness
from companion.vision.live.slot import Correction, Sighting, SlotWatch
from companion.vision.live.tuning import Tuning
from companion.vision.seen import Picture, Verification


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


class LiveCheck:
    """One thread may show it frames while another corrects it. `outlook` is replaced whole at each change."""

    def __init__(self, rules: Rules, size: int | None) -> None:
        self._rules = rules
        self._lock = threading.Lock()
        self._slots = [SlotWatch() for _ in range(size or 0)]
        self._corrections: dict[int, Correction] = {}
        self._stillness = Stillness()
        self._advice: str | None = None
        self._advised_at = 0.0
        self.outlook = self._sum_up(None, None, None)

    def see(self, picture: Picture, reading: Verification, time: float, *, last: bool = False) -> Outlook:
        """Take in one frame. `last` says that no other will follow, as with a photo, so it must do by itself."""
        with self._lock:
            if len(reading.slot_cards) != len(self._slots):
                self._slots, self._corrections = [SlotWatch() for _ in reading.slot_cards], {}
            known = [watch.held.card.outline for watch in self._slots if watch.held and watch.held.card]
            still_for = self._stillness.seconds(picture, known if len(known) == len(self._slots) else [], time)
            for watch, verdict, card in zip(self._slots, reading.judgement.slots, reading.slot_cards, strict=True):
                seen = Sighting(verdict, card, picture, time)
                watch.see(seen, still_for)
                if last and not watch.confirmed:
                    watch.hold(seen)
                correction = self._corrections.get(verdict.slot)
                if correction and correction.outlived(watch.held, seen, still_for):
                    del self._corrections[verdict.slot]
            if reading.advice != self._advice and (
                last or self._advice is None or time - self._advised_at >= Tuning.advice_seconds
            ):
                self._advice, self._advised_at = reading.advice, time
            self.outlook = self._sum_up(self.outlook.verdict, reading, picture)
            return self.outlook

    def lose_sight(self) -> Outlook:
        """There is no picture any more, so what the camera read no longer counts. What people said does."""
        with self._lock:
            self._slots, self._advice = [SlotWatch() for _ in self._slots], None
            self.outlook = self._sum_up(None, None, None)
            return self.outlook

    def correct(self, slot: int, face: Face | None) -> Sighting | None:
        """Take a person's word for a slot, None meaning empty. Returns what the camera had seen there."""
        with self._lock:
            held = self._slots[slot - 1].held
            self._corrections[slot] = Correction(face, held)
            self._sum_up_again()
            return held

    def take_back(self, slot: int) -> None:
        """Leave a corrected slot to the camera again."""
        with self._lock:
            self._corrections.pop(slot, None)
            self._sum_up_again()

    def _sum_up_again(self) -> None:
        self.outlook = self._sum_up(self.outlook.verdict, self.outlook.newest, self.outlook.picture)

    def _sum_up(self, before: Verdict | None, newest: Verification | None, picture: Picture | None) -> Outlook:
        by_camera = {slot: watch for slot, watch in enumerate(self._slots, 1) if slot not in self._corrections}
        unread = frozenset(slot for slot, watch in by_camera.items() if watch.held is None)
        if before is not Verdict.COMPLETE and self._judgement(unread).verdict is Verdict.COMPLETE:
            # Readings from different moments must not add up to a win that no frame ever showed.
            unread = frozenset(slot for slot, watch in by_camera.items() if not watch.confirmed)
        judgement = self._judgement(unread)
        agreed = bool(self._slots) and (not unread or before is judgement.verdict is Verdict.INCOMPLETE)
        verdict = judgement.verdict if agreed else None
        advice = self._advice if len(judgement.doubts) > len(unread) else None
        return Outlook(verdict, judgement, unread, frozenset(self._corrections), advice, newest, picture)

    def _judgement(self, unread: frozenset[int]) -> Judgement:
        slots = []
        for slot, watch in enumerate(self._slots, 1):
            if correction := self._corrections.get(slot):
                slots.append(judge([correction.face] * len(self._slots), self._rules).slots[slot - 1])
            elif watch.held and slot not in unread:
                slots.append(watch.held.verdict)
            else:
                slots.append(SlotVerdict(slot, None, None, f"Slot {slot} has not been read yet."))
        return Judgement(tuple(slots))
