"""What lies in each slot, as far as that is certain."""

from dataclasses import dataclass

from companion.game import Doubt, Face, Rules, judge
from companion.game.cards import MAX_SIZE, NUMBERS, ROW_LENGTH
from companion.vision.seen import Picture
from companion.vision.tableaux.advice import Cause, has_glare, poor_view, why_unread
from companion.vision.tableaux.choice import Choice
from companion.vision.tableaux.fits import Fit
from companion.vision.tableaux.gaps import Shows, what_shows
from companion.vision.tableaux.groups import looks_played
from companion.vision.tableaux.table import CARD_HEIGHT, Lying, Place, Table
from companion.vision.tableaux.tuning import Tuning

Content = Face | Cause | None
"""A face that is sure, a cause for doubt, or None for an empty slot."""


@dataclass(frozen=True)
class Slots:
    picture: Picture
    table: Table
    rules: Rules

    def settled(self, choice: Choice, size_assumed: bool) -> list[Content]:
        """The chosen fit's contents, with doubt wherever another reading of the layout would judge otherwise."""
        fit = choice.fit
        contents = [Cause.STRAY if slot in choice.strays else held for slot, held in enumerate(self._in(fit), 1)]
        goes_on = choice.goes_on or (size_assumed and self._may_go_on(fit))
        if faults := self._faults(contents):
            doubts = (
                self._unproven(choice, faults) | self._of_another_size(choice, faults) | self._elsewhere(fit, faults)
            )
            if goes_on and not looks_played(fit, self.rules):
                doubts = dict.fromkeys(faults, Cause.AMBIGUOUS)
        else:
            doubts = self._contested(choice)
        for slot, cause in doubts.items():
            if not isinstance(contents[slot - 1], Cause):
                contents[slot - 1] = cause
        if goes_on and not self._faults(contents):
            contents[-1] = Cause.GOES_ON if choice.goes_on else Cause.MAY_GO_ON
        return contents

    def _in(self, fit: Fit) -> list[Content]:
        gaps = [place for card, place in zip(fit.cards, fit.places, strict=True) if not card]
        return [
            self._face(card) if card else self._gap(place, gaps)
            for card, place in zip(fit.cards, fit.places, strict=True)
        ]

    def _face(self, lying: Lying) -> Content:
        card = lying.card
        return card.face if card.sure and card.face else why_unread(self.picture, card, self.table.seen)

    def _gap(self, place: Place, gaps: list[Place]) -> Cause | None:
        shows = what_shows(self.picture, self.table, place, gaps)
        if shows in (Shows.SOMETHING, Shows.UNCLEAR):
            if has_glare(self.picture, self.table.plane.in_picture(place.corners()), self.table.seen):
                return Cause.GLARE
            return poor_view(self.picture, self.table.seen) or Cause.NOT_FOUND
        return {Shows.TABLE: None, Shows.EDGE: Cause.CUT_OFF, Shows.CARD: Cause.STRAY}[shows]

    def _faults(self, contents: list[Content]) -> set[int]:
        tableau = [Doubt("") if isinstance(content, Cause) else content for content in contents]
        return {slot.slot for slot in judge(tableau, self.rules).faults}

    def _unproven(self, choice: Choice, faults: set[int]) -> dict[int, Cause]:
        """The faults that some rival does not share. A card is blamed only if it is wrong in every reading."""
        fit = choice.fit
        disputed, unseen = set(), {}
        wrong_from_every_side = True
        for rival in choice.rivals[: Tuning.most_rivals]:
            contents = self._in(rival)
            blamed = {rival.cards[slot - 1] or slot for slot in self._faults(contents)}
            wrong_from_every_side &= bool(blamed) and rival.found == fit.found
            for slot in faults:
                theirs = contents[slot - 1]
                if not fit.cards[slot - 1] and isinstance(theirs, Cause):
                    unseen[slot] = theirs
                elif (fit.cards[slot - 1] or slot) not in blamed:
                    disputed.add(slot)
        if wrong_from_every_side and disputed == faults:
            return {}  # The verdict is certain, so the likeliest side names the slots.
        return dict.fromkeys(disputed, Cause.AMBIGUOUS) | unseen

    def _of_another_size(self, choice: Choice, faults: set[int]) -> dict[int, Cause]:
        """The faults that come only from forcing the size asked for on a tableau of another."""
        fit, group = choice.fit, choice.group
        if group.size == fit.size:
            return {}
        at_home = {card for slot, card in enumerate(group.cards, 1) if card and card.card.face == str(slot)}
        return {slot: Cause.AMBIGUOUS for slot in faults if fit.cards[slot - 1] in at_home}

    def _elsewhere(self, fit: Fit, faults: set[int]) -> dict[int, Cause]:
        """The faults that come from rows of another length, as when nine cards are laid in three rows."""
        faces = [card.card.face for card in fit.cards if card]
        if fit.bottom and fit.bottom.found and not fit.top.cards[-1] and faces == list(NUMBERS[: len(faces)]):
            return dict.fromkeys(faults, Cause.ELSEWHERE)
        beside = self._beside(fit)
        return {slot: Cause.ELSEWHERE for slot in faults if not fit.cards[slot - 1] and NUMBERS[slot - 1] in beside}

    def _beside(self, fit: Fit) -> set[Face | None]:
        """The faces that lie right next to the tableau without being part of it."""
        others = (other for other in self.table.cards if other not in fit.found)
        return {
            other.card.face for other in others if any(abs(other.centre - c.centre) < Tuning.beside for c in fit.found)
        }

    def _contested(self, choice: Choice) -> dict[int, Cause]:
        """The slots that a rival would fill with other cards, and then not pass."""
        contested: dict[int, Cause] = {}
        for rival in choice.rivals[: Tuning.most_rivals]:
            faces = [card.card.face if card and card.card.sure else None for card in rival.cards]
            if rival.found != choice.fit.found and judge(faces, self.rules).faults:
                left_out = choice.fit.found - rival.found
                contested |= {s: Cause.AMBIGUOUS for s, card in enumerate(choice.fit.cards, 1) if card in left_out}
        return contested

    def _may_go_on(self, fit: Fit) -> bool:
        """Whether something lies where one more slot would be, so that the size seen may be too small."""
        if fit.size == MAX_SIZE:
            return False
        if NUMBERS[fit.size] in self._beside(fit):
            return True
        last = fit.runs[-1]
        centres = [last.places[-1].centre + last.pitch * last.direction]
        if fit.size == 1 or not looks_played(fit, self.rules):
            centres.append(last.places[0].centre - last.pitch * last.direction)
        if fit.size == ROW_LENGTH and not fit.bottom:
            below = 1j * Tuning.usual_row_spacing * CARD_HEIGHT * last.direction
            centres += [centre + side for centre in (last.places[0].centre, last.middle) for side in (below, -below)]
        if fit.other_rows:
            centres.append(last.places[0].centre + last.middle - fit.top.middle)
        places = [Place(centre, last.direction) for centre in centres]
        shown = (what_shows(self.picture, self.table, place, places) for place in places)
        return any(shows in (Shows.SOMETHING, Shows.CARD) for shows in shown)
