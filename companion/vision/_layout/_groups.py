"""The cards on the table, sorted into tableaux and piles with no regard to the size that is asked for."""

from collections.abc import Collection, Sequence

from companion.game import Face, Rules
from companion.vision._layout._fits import Fit, like_piles
from companion.vision._layout._table import Lying


def find_groups(fits: Sequence[Fit], rules: Rules) -> list[Fit]:
    """The best fit, then the best among the other cards, and so on."""
    groups = []
    while fits:
        groups.append(group := _grown(fits[0], fits, rules))
        fits = [fit for fit in fits if fit.found.isdisjoint(group.found)]
    return groups


def is_piles(group: Fit, rules: Rules) -> bool:
    """The stock and a discard, read from either end."""
    return like_piles(group.cards, 1, rules) and like_piles(group.cards[::-1], 1, rules)


def looks_played(fit: Fit, rules: Rules, among: Collection[Lying] | None = None) -> bool:
    """Whether most of the cards are what play leaves in a slot: its number, a wild, or a card face down."""
    cards = [(slot, card.card) for slot, card in enumerate(fit.cards, 1) if card and card in (among or fit.found)]
    played = sum(
        card.face is None or card.face is Face.BACK or card.face in rules.wild or card.face.number == slot
        for slot, card in cards
    )
    return 2 * played > len(cards)


def _grown(fit: Fit, fits: Sequence[Fit], rules: Rules) -> Fit:
    """Take in the cards that carry the pattern on. Otherwise "2 1 3" would be a perfect pair and a spare card."""
    larger = [
        other
        for other in fits
        if other.shape > fit.shape
        and other.found > fit.found
        # Cards beyond a gap might be a neighbour's, so their faces have to agree.
        and (_gaps(other) <= _gaps(fit) or looks_played(other, rules, other.found - fit.found))
    ]
    if not larger:
        return fit
    whole = max(larger, key=lambda other: other.shape).found
    return next(other for other in fits if other.found == whole)


def _gaps(fit: Fit) -> int:
    return fit.size - len(fit.found)
