"""A person's word on one slot."""

from dataclasses import dataclass

from companion.game import Face
from companion.vision.live.slot import PASSING_SECONDS, STILL_SECONDS, Sighting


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
        return min(lasted, still_for) >= STILL_SECONDS or lasted >= PASSING_SECONDS
