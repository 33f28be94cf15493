"""The cards on a table from frame to frame. Only what has changed and come to rest is read again."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game import Face
from companion.vision.faces import CROP
from companion.vision.flatten import card_width, flatten
from companion.vision.seen import Deck, Outline, Picture, SeenCard
from companion.vision.whole_table.backs import Backs, Print
from companion.vision.whole_table.motion import Motion
from companion.vision.whole_table.overhead import Lying, Matrix, Overhead, Points, mapped, overlap
from companion.vision.whole_table.survey import Survey
from companion.vision.whole_table.tuning import Tuning

_SHADES = (30, 42)
_MARGIN = 12
_IN_THE_STACK = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * CROP + _MARGIN - 0.5).astype(np.float32)
_NEAR = np.ones((3, 3), np.uint8)


@dataclass(eq=False)
class Tracked:
    card: SeenCard
    print: Print
    shades: NDArray[np.float32]
    read_at: float
    checked_at: float
    moved_at: float
    """When something last moved over it."""
    confirmed: bool = False
    """A later frame has read the same."""
    stack: NDArray[np.float32] | None = field(default=None, repr=False)
    stacked: int = 0


class Backoff:
    """Says when to try again what has failed, and waits longer each time."""

    def __init__(self, seconds: tuple[float, float]) -> None:
        self._first, self._longest = seconds
        self.reset()

    def reset(self) -> None:
        self._wait, self._since = self._first, float("inf")

    def due(self, time: float) -> bool:
        self._since = min(self._since, time)
        if time - self._since < self._wait:
            return False
        self._wait, self._since = min(max(2 * self._wait, 1), self._longest), time
        return True


class Tracker:
    def __init__(self, deck: Deck) -> None:
        self.cards: list[Tracked] = []
        self.overhead: Overhead | None = None
        self.version = 0
        """It counts the changes to the cards."""
        self.moved: Matrix | None = None
        """How the camera has moved since the last frame."""
        self.lost = False
        """Whether this frame shows the table from a place that could not be related to the last one."""
        self.blocked = False
        """Whether something else than the table fills the picture."""
        self._deck, self._backs = deck, Backs()
        self._motion: Motion | None = None
        self._waiting: list[Outline] = []
        """Places that something moved over when they were to be read."""
        self._surveys = Backoff((0, 6.0))
        self._unsurveyed = True
        """Whether anything has changed since the whole table was last searched."""
        self._view_rests_on = 0
        self._turn = 0

    def see(self, picture: Picture, time: float) -> None:
        self._picture, self._time, self._survey = picture, time, Survey(picture, self._deck, self._backs)
        self.moved, self.lost = None, False
        if self._motion is None or self._motion.shape != picture.shape:
            self.lost = self._motion is not None
            self._motion, self.overhead, self._unsurveyed = Motion(picture, time), None, True
            self._replace([])
            return
        motion = self._motion
        faces = [one.card.outline for one in self.cards if one.card.sure and one.card.face is not Face.BACK]
        if (moved := motion.see(picture, time, np.array(faces))) is not None:
            self._follow(moved)
        self.blocked = self.overhead is not None and motion.upheaval
        if self.overhead is None or self.blocked or motion.far_moved:
            self._unsurveyed |= self.overhead is not None or bool(motion.take_changes(picture.shape[1] / 30))
            if self._unsurveyed and motion.calm and self._surveys.due(time):
                self._survey_all(motion)
            if self.overhead is None or self.blocked:
                return
        self._read_changes(motion, self.overhead)
        self._read_stacks()

    def survey(self) -> None:
        """Search the whole table again, if that could find anything new."""
        if self._motion and self._unsurveyed and not self.blocked:
            self._survey_all(self._motion)

    def search(self, places: Sequence[Outline]) -> None:
        """Look again where a card ought to be, or where one could not be read: its outline may be poor."""
        if self.overhead is None or self.blocked:
            return
        for place in places:
            if self.moved_at([place]) > self._time - Tuning.settle_seconds:
                continue
            unread = [one for one in self.cards if not one.card.sure and overlap(one.card.outline, place) > 0.1]
            others = [one for one in self.cards if one not in unread]
            middle = self.overhead.on_table([place.mean(axis=0)])
            found = self._survey.near(self.overhead, middle, 0.6, [one.card for one in others], self._is_still)
            if any(card.sure or not unread for card in found):
                self._replace(others + [self._tracked(card) for card in found])

    def moved_at(self, outlines: Sequence[Outline]) -> float:
        return float(self._motion.moved_at(np.array(outlines)).max()) if self._motion else self._time

    def is_touched(self, outlines: Sequence[Outline]) -> bool:
        return self._motion is not None and self._motion.is_touched(np.array(outlines))

    def in_sight(self, tracked: Tracked) -> bool:
        """Whether it has been seen since anything moved over it."""
        return not self.blocked and tracked.checked_at >= tracked.moved_at + Tuning.settle_seconds

    def confirm(self, cards: Sequence[Tracked]) -> bool:
        """Whether all of them lie there in this very frame, and two frames have read each alike."""
        if not all(self.in_sight(one) and self._untouched(one) for one in cards):
            return False
        due = [one for one in cards if not one.confirmed and one.read_at < self._time]
        for one, again in zip(due, self._survey.read([one.card.outline for one in due]), strict=True):
            one.confirmed = again.face is one.card.face
            if not one.confirmed and (again.sure or self._time - one.read_at > 2):
                one.card, one.stack, one.stacked = replace(one.card, sure=False), None, 0
                self.version += 1
        return all(one.confirmed for one in cards)

    def _follow(self, moved: Matrix) -> None:
        self.moved = moved
        self.overhead = self.overhead and self.overhead.after(moved)
        self._waiting = [mapped(place, moved) for place in self._waiting]
        for one in self.cards:
            one.card = replace(one.card, outline=mapped(one.card.outline, moved))

    def _survey_all(self, motion: Motion) -> None:
        overhead, cards = self._survey.everything(self.overhead)
        if self.blocked and sum(card.sure for card in cards) < 3:
            return  # Somebody may be leaning over, so what was known is kept.
        first = self.overhead is None
        if first and not (len(cards) > 2 or any(card.sure for card in cards)):
            overhead, cards = None, []
        self.lost, self.blocked, self._unsurveyed = self.blocked, False, False
        if overhead:
            self._surveys.reset()
        self.overhead, self._view_rests_on, self._waiting = overhead, _weight(cards), []
        motion.restart(self._picture)
        self._replace([self._same_as(card) or self._tracked(card) for card in cards])

    def _same_as(self, card: SeenCard) -> Tracked | None:
        """A card that was known stays the one that it was, so that it shows that there has been no sweep."""
        known = (one for one in self.cards if one.card.sure and card.face in (None, one.card.face))
        return next(
            (one for one in known if overlap(one.card.outline, card.outline) > 0.8 and self._untouched(one)), None
        )

    def _read_changes(self, motion: Motion, overhead: Overhead) -> None:
        settled = self._time - Tuning.settle_seconds
        times = motion.moved_at(np.array([one.card.outline for one in self.cards])).tolist() if self.cards else []
        self._turn += Tuning.checked_in_turn
        gone = []
        for index, (one, moved_at) in enumerate(zip(self.cards, times, strict=True)):
            one.moved_at = moved_at
            its_turn = (index - self._turn) % len(self.cards) < Tuning.checked_in_turn
            if moved_at <= settled and (its_turn or not self.in_sight(one)):
                # What could not be read may have been part of the hand that has just gone.
                passed = not self.in_sight(one) and not one.card.sure and one.card.face is None
                one.checked_at = self._time
                if passed or not (self._untouched(one) or self._is_in_other_light(one)):
                    gone.append(one)
        height, width = self._picture.shape[:2]
        middle = complex(overhead.on_table([self.cards[0].card.centre if self.cards else (width / 2, height / 2)])[0])
        changes = motion.take_changes(card_width(overhead.outline(middle, 1)))
        ready = [self.moved_at([place]) <= settled for place in self._waiting]
        places = [one.card.outline for one in gone] + [
            p for p, is_ready in zip(self._waiting, ready, strict=True) if is_ready
        ]
        self._waiting = [place for place, is_ready in zip(self._waiting, ready, strict=True) if not is_ready]
        if gone:
            self._replace([one for one in self.cards if one not in gone])
        if changes or places:
            self._unsurveyed = True
            boxes = [
                points
                for box in changes
                if np.abs((points := overhead.on_table(box)) - middle).max() < 2 * Tuning.reach
            ]
            spots = [overhead.on_table([place.mean(axis=0)]) for place in places]
            self._read_near(overhead, boxes + spots, 0.45, [overhead.lying(one.card) for one in gone])

    def _read_near(
        self, overhead: Overhead, regions: Sequence[Points], reach: float, gone: Sequence[Lying] = ()
    ) -> None:
        found: list[SeenCard] = []
        for points in _joined(regions):
            known = [*(one.card for one in self.cards), *found]
            were_here = [card for card in gone if _gap(points, np.array([card.centre])) <= 0]
            # Mostly a card takes another's place, and lies much as that one did.
            if were_here and np.ptp(points.real) * np.ptp(points.imag) < 6 * len(were_here):
                swapped = self._survey.near(
                    overhead, points, reach, known, self._is_still, [c.across for c in were_here]
                )
                if sum(card.sure for card in swapped) >= len(were_here):
                    found += swapped
                    continue
            found += self._survey.near(overhead, points, reach, known, self._is_still)
        if not found:
            return
        self._replace(self.cards + [self._tracked(card) for card in found])
        if len(found) > 3 or not all(card.sure for card in found):
            self._learn_backs()
        cards = [one.card for one in self.cards]
        if _weight(cards) > max(1.5 * self._view_rests_on, 6):
            self.overhead, self._view_rests_on = Overhead.of(cards) or self.overhead, _weight(cards)

    def _is_still(self, outline: Outline) -> bool:
        if self.moved_at([outline]) <= self._time - Tuning.settle_seconds:
            return True
        if all(overlap(outline, place) < 0.7 for place in self._waiting):
            self._waiting.append(outline)
        return False

    def _is_in_other_light(self, one: Tracked) -> bool:
        """A shadow changes a card's pixels, but neither its print nor how it reads."""
        seen = Print.of(self._picture, one.card.outline)
        if not one.card.sure or seen.difference(one.print) > Tuning.same_back / 2:
            return False
        [again] = self._survey.read([one.card.outline])
        if again.face is not one.card.face or (again.face is Face.BACK and seen.strength < Tuning.printed_back):
            return False
        one.shades = self._shades(one.card.outline)
        return True

    def _learn_backs(self) -> None:
        self._backs.learn([one.card for one in self.cards], [one.print for one in self.cards])
        for one in self.cards:
            if one.card.face is not Face.BACK or not one.card.sure:
                one.card = self._backs.read(one.card, one.print)

    def _read_stacks(self) -> None:
        """The mean of several frames has less noise than one, and so shows a small card's index."""
        for one in self.cards:
            if one.card.sure or one.stacked >= Tuning.stacked_frames[-1] or not self.in_sight(one):
                continue
            flat = flatten(self._picture, one.card.outline, CROP, _MARGIN).astype(np.float32)
            one.stack, one.stacked = flat if one.stack is None else one.stack + flat, one.stacked + 1
            if one.stacked in Tuning.stacked_frames and (one.card.face or one.stacked == Tuning.stacked_frames[1]):
                mean = one.stack / one.stacked
                sharper = cv2.addWeighted(mean, 1.6, cv2.GaussianBlur(mean, (0, 0), 3), -0.6, 0, dtype=cv2.CV_8U)
                [reading] = self._deck.read(np.asarray(sharper, np.uint8), [_IN_THE_STACK])
                # Of many readings one may be sure by chance, so the one before must have had the same guess.
                sure = reading.sure and reading.face is one.card.face and reading.face is not Face.BACK
                one.card, one.confirmed = replace(one.card, face=reading.face, sure=sure), sure
                self.version += sure
            if one.card.sure or one.stacked >= Tuning.stacked_frames[-1]:
                one.stack = None

    def _tracked(self, card: SeenCard) -> Tracked:
        seen, shades = Print.of(self._picture, card.outline), self._shades(card.outline)
        return Tracked(card, seen, shades, self._time, self._time, self.moved_at([card.outline]))

    def _shades(self, outline: Outline) -> NDArray[np.float32]:
        grey = np.log(cv2.cvtColor(flatten(self._picture, outline, _SHADES, 3), cv2.COLOR_BGR2GRAY) + np.float32(50))
        return np.asarray(cv2.blur(grey, (2, 2)) - cv2.blur(grey, (21, 21)), np.float32)[1:-1, 1:-1]

    def _untouched(self, one: Tracked) -> bool:
        now = self._shades(one.card.outline)
        beyond = [
            np.maximum(a - cv2.dilate(b, _NEAR), cv2.erode(b, _NEAR) - a)
            for a, b in ((now, one.shades), (one.shades, now))
        ]
        return bool((np.maximum(*beyond) > Tuning.fine_change).sum() <= 2)

    def _replace(self, cards: list[Tracked]) -> None:
        self.cards = cards
        self.version += 1


def _weight(cards: Sequence[SeenCard]) -> int:
    """How much these cards say about the view. Faces have the truest outlines."""
    return sum(1 if card.face is Face.BACK else 3 for card in cards if card.sure)


def _joined(regions: Sequence[Points]) -> list[Points]:
    """Regions that lie close together are searched as one."""
    joined: list[Points] = []
    for points in regions:
        near = [_gap(points, other) < 1.5 for other in joined]
        merged = np.concatenate([points, *(other for other, close in zip(joined, near, strict=True) if close)])
        joined = [other for other, close in zip(joined, near, strict=True) if not close] + [merged]
    return joined


def _gap(one: Points, other: Points) -> float:
    return float(
        max(max(a.min() - b.max(), b.min() - a.max()) for a, b in ((one.real, other.real), (one.imag, other.imag)))
    )
