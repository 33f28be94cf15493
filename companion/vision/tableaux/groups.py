"""The cards on the table, sorted into tableaux and piles with no regard to the size that is asked for."""

from collections.abc import Sequence

from companion.game import Face, Rules
from companion.vision.seen import SeenCard
from companion.vision.tableaux.fits import Fit, like_piles, row_spacing
from companion.vision.tableaux.tuning import Tuning


def find_groups(fits: Sequence[Fit], rules: Rules) -> list[Fit]:
    """The best fit, then the best among the other cards, and so on."""
    groups = []
    while best := next((fit for fit in fits if not _bridges(fit, rules)), None):
        groups.append(group := _grown(best, fits, rules))
        fits = [fit for fit in fits if fit.found.isdisjoint(group.found)]
    return groups


def is_piles(group: Fit, rules: Rules, size: int | None) -> bool:
    """Whether this is the stock and a discard, read from either end."""
    if size == 1:
        # A back beside a 2 could be a tableau of two. With a size of one, it can only be the piles.
        faces = [card.card.face for card in group.found if card.card.sure and not played(card.card, 1, rules)]
        return len(group.found) == 2 and len(faces) == 1 and any(card.card.face is Face.BACK for card in group.found)
    return like_piles(group.cards, 1, rules) and like_piles(group.cards[::-1], 1, rules)


def played(card: SeenCard, slot: int, rules: Rules) -> bool:
    """Whether play could have left this card in this slot: its number, a wild, or a card face down."""
    return card.face is None or card.face is Face.BACK or card.face in rules.wild or card.face.number == slot


def looks_played(fit: Fit, rules: Rules) -> bool:
    return 2 * sum(played(card.card, slot, rules) for slot, card in enumerate(fit.cards, 1) if card) > len(fit.found)


def _grown(fit: Fit, fits: Sequence[Fit], rules: Rules) -> Fit:
    """Take in the cards that carry the pattern on. Otherwise "2 1 3" would be a perfect pair and a spare card."""
    larger = [
        other
        for other in fits
        if other.shape > fit.shape and other.found > fit.found and other.gaps <= fit.gaps and not _bridges(other, rules)
    ]
    if not larger:
        return fit
    whole = max(larger, key=lambda other: other.shape).found
    return next(other for other in fits if other.found == whole)


def _bridges(fit: Fit, rules: Rules) -> bool:
    """Whether the fit reaches over a wide gap to cards that do not show their slots' numbers, such as a neighbour's."""
    slots = [(slot, card.card) for slot, card in enumerate(fit.cards, 1) if card]
    top, bottom = slots[: len(fit.top.found)], slots[len(fit.top.found) :]
    if fit.bottom:
        far = abs(row_spacing(fit.top, fit.bottom)) > Tuning.usual_rows_up_to
        if far and _support(bottom, rules) < (1 if fit.bottom.beside else 0):
            return True
    if len(bottom) > 2 or _support(bottom, rules) > 1:
        return False  # The second row holds the first together.
    wide = min(Tuning.set_apart * fit.top.pitch, max(Tuning.room_for_a_card, Tuning.clearly_wider * fit.top.pitch))
    return any(
        (right - left) * pitch > wide and min(_support(top[:count], rules), _support(top[count:], rules)) < 1
        for count, ((left, right), pitch) in enumerate(fit.top.pitches().items(), 1)
    )


def _support(slots: Sequence[tuple[int, SeenCard]], rules: Rules) -> int:
    """The cards that show their own number, less those that surely do not belong."""
    own = sum(card.face == str(slot) for slot, card in slots)
    return own - sum(card.sure and not played(card, slot, rules) for slot, card in slots)
