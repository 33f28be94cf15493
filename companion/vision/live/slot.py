"""What one slot holds: agreed over several frames, or corrected by a person."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from companion.game import Face, SlotVerdict
from companion.vision.flatten import card_width
from companion.vision.live.changes import alike, untouched
from companion.vision.live.tuning import Tuning
from companion.vision.seen import Picture, SeenCard


@dataclass(frozen=True, eq=False)
class Sighting:
    """One slot in one frame."""

    verdict: SlotVerdict
    card: SeenCard | None
    picture: Picture
    time: float

    @property
    def sure(self) -> bool:
        return self.verdict.ok is not None

    @property
    def face(self) -> Face | None:
        """The face, if a card was surely read."""
        return self.verdict.face if self.sure else None

    def agrees_with(self, other: "Sighting") -> bool:
        return (self.sure, self.face) == (other.sure, other.face)

    def same_place_as(self, other: "Sighting") -> bool:
        if self.card is None or other.card is None:
            return True
        return float(np.linalg.norm(self.card.centre - other.card.centre)) < card_width(self.card.outline) / 2

    def still_lies_in(self, picture: Picture) -> bool:
        return self.card is not None and untouched(self.card.outline, self.picture, picture)

    def looks_like(self, other: "Sighting") -> bool:
        if self.card is None or other.card is None:
            return False
        return alike(self.picture, self.card.outline, other.picture, other.card.outline)


class SlotWatch:
    def __init__(self) -> None:
        self.held: Sighting | None = None
        """The agreed reading. There is none at first, nor just after the card has been swapped."""
        self._recent: deque[Sighting] = deque(maxlen=Tuning.recent_frames)
        self._challenged_at = 0.0
        self._challenges = 0
        """The frames in a row that did not bear out what is held."""

    @property
    def confirmed(self) -> bool:
        """Whether the newest frame bears out what is held."""
        return self.held is not None and not self._challenges

    def see(self, seen: Sighting, still_for: float) -> None:
        self._recent.append(seen)
        held = self.held
        if held and seen.agrees_with(held):
            reworded_lately = not seen.sure and seen.time - held.time < Tuning.reword_seconds
            self.hold(held if reworded_lately else seen)
        elif held and held.face and not seen.face and held.still_lies_in(seen.picture):
            self.hold(held)
        else:
            self._challenge(seen, still_for)

    def hold(self, sighting: Sighting) -> None:
        self.held, self._challenges = sighting, 0

    def _challenge(self, seen: Sighting, still_for: float) -> None:
        if not self._challenges:
            self._challenged_at = seen.time
        self._challenges += 1
        agreeing = self._agreeing_with(seen)
        held = self.held
        if (
            held
            and held.sure
            and seen.face
            and len(agreeing) >= Tuning.contradicting_frames
            and seen.same_place_as(held)
        ):
            self.held = held = None
        agreed = len(agreeing) >= Tuning.agreeing_frames
        lasted = seen.time - self._challenged_at
        if held and held.sure:
            waited = min(lasted, still_for) >= Tuning.still_seconds
        elif agreed and seen.face:
            waited = bool(seen.verdict.ok) or max(lasted, still_for) >= Tuning.blame_seconds
        else:
            # An empty slot fails the tableau, so nothing may be moving. Doubt fails nothing, and need not wait.
            waited = (min(lasted, still_for) if seen.sure else lasted) >= Tuning.still_seconds
        enough_frames = self._challenges >= Tuning.agreeing_frames or (agreed and seen.face is not None)
        if enough_frames and (waited or lasted >= Tuning.passing_seconds):
            self.hold(seen if agreed or not seen.sure else _wavering(seen))

    def _agreeing_with(self, seen: Sighting) -> list[Sighting]:
        """The recent sightings that agree, newest first. Doubt does not break their run; another sure reading does."""
        agreeing = []
        for earlier in reversed(self._recent):
            if earlier.agrees_with(seen):
                agreeing.append(earlier)
            elif earlier.sure:
                break
        return agreeing


def _wavering(seen: Sighting) -> Sighting:
    why = f"Slot {seen.verdict.slot} does not read the same each time."
    return replace(seen, verdict=replace(seen.verdict, ok=None, why=why))


@dataclass
class Correction:
    """It outranks the camera for as long as the card that it is about lies in the slot."""

    face: Face | None
    about: Sighting | None
    """What the camera had made of the slot."""
    _different_since: float | None = None

    def outlived(self, held: Sighting | None, seen: Sighting, still_for: float) -> bool:
        """Whether the slot now holds something else than what the person looked at."""
        about = self.about
        if about is None or not (about.card or about.sure) or (held and held.sure and held.face is self.face):
            # The camera had no view of the slot, or has come round: what it sees now is what was meant.
            self.about = held
            return False
        if held and held.sure and not held.agrees_with(about):
            return not held.looks_like(about)
        if about.card is None or seen.card is None or seen.looks_like(about):
            self._different_since = None
            return False
        if self._different_since is None:
            self._different_since = seen.time
        lasted = seen.time - self._different_since
        return min(lasted, still_for) >= Tuning.still_seconds or lasted >= Tuning.passing_seconds
