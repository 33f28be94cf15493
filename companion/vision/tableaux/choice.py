"""Which of the cards in view are the tableau, and what else they might be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.game import Face, Rules
from companion.vision.tableaux.fits import Fit, all_fits, like_piles
from companion.vision.tableaux.groups import find_groups, is_piles, looks_played, played
from companion.vision.tableaux.rows import find_rows
from companion.vision.tableaux.strays import stray_slots
from companion.vision.tableaux.table import Place, Table
from companion.vision.tableaux.tuning import Tuning


@dataclass(frozen=True)
class Choice:
    fit: Fit
    rivals: tuple[Fit, ...]
    """Other readings of much the same cards that are nearly as good."""
    group: Fit
    """These cards at the size that they seem to have."""
    strays: frozenset[int]
    """The slots whose card lies so far out of line that it might be a pile."""
    goes_on: bool
    """Whether the pattern has more cards than the size that was asked for."""


def choose(table: Table, rules: Rules, size: int | None, is_bare: Callable[[Place], bool]) -> list[Choice]:
    """Every tableau in view that could be the one that is meant, the likeliest first."""
    # Of two fits that are equally good, the one that reads from the left of the picture then comes first.
    rows = [row if table.runs_rightwards(row.direction) else row.reversed() for row in find_rows(table.cards)]
    fits = all_fits(rows, rules)
    groups = find_groups(fits, rules)
    groups = [group for group in groups if not is_piles(group, rules, size)] or groups
    if size is None:
        candidates = [(group, group) for group in groups if group is groups[0] or _competes(group, groups[0], rules)]
    else:
        candidates = _of_size(size, fits, groups, rules, is_bare)
    if not candidates:
        return []
    fit, group = candidates[0]
    if _scattered(fit, stray_slots(fit, table), table, rules, size_assumed=size is None):
        return []
    twin = next((other for other in fits if _twin(other, fit, group, rules)), None)
    if twin and all(twin.found.isdisjoint(other.found) for other, _ in candidates):
        candidates = [(fit, fit), (twin, twin), *candidates[1:]]
    return [_choice(fit, group, fits, table, rules, size) for fit, group in candidates]


def _choice(fit: Fit, group: Fit, fits: Sequence[Fit], table: Table, rules: Rules, size: int | None) -> Choice:
    strays = stray_slots(fit, table)
    if size is None and fit.size > 2 and like_piles(fit.cards[-2:], fit.size - 1, rules):
        strays |= {fit.size - 1, fit.size}
    rivals = tuple(other for other in fits if other is not fit and _rivals(other, fit))
    return Choice(fit, rivals, group, strays, _goes_on(fit, group, rules))


def _of_size(
    size: int, fits: Sequence[Fit], groups: Sequence[Fit], rules: Rules, is_bare: Callable[[Place], bool]
) -> list[tuple[Fit, Fit]]:
    """The groups that could be a tableau of this size, each after its best fit at that size."""
    sized = [fit for fit in fits if fit.size == size]
    group_of: dict[Fit, Fit] = {}
    for group in groups:
        shared = min(len(group.found), (size + 1) // 2)
        if fit := next((fit for fit in sized if len(fit.found & group.found) >= shared), None):
            group_of.setdefault(fit, group)
    pairs: list[tuple[Fit, Fit]] = []
    for fit in sorted(group_of, key=lambda fit: -fit.score):
        if all(fit.found.isdisjoint(better.found) for better, _ in pairs):
            pairs.append((fit, group_of[fit]))

    def exact(fit: Fit, group: Fit) -> bool:
        if size == 1:
            return len(group.found) < Tuning.surely_a_tableau or not looks_played(group, rules)
        if group.size >= size:
            return not _goes_on(fit, group, rules)
        if fit.gaps > 1 or len(fit.found) < min(size, Tuning.surely_a_tableau):
            return False
        # Bare table in the last slot most likely means a neighbour's tableau, which is one size smaller.
        return fit.cards[-1] is not None or not is_bare(fit.places[-1])

    fitting = [pair for pair in pairs if exact(*pair)]
    # Spare cards of the right number do not outweigh a real tableau of another size.
    if any(looks_played(fit, rules) for fit, _ in fitting):
        best = max(len(fit.found) for fit, _ in fitting)
        return [(fit, group) for fit, group in fitting if len(fit.found) >= Tuning.nearly_as_whole * best]
    return [pair for pair in pairs if len(pair[0].found) >= len(pairs[0][0].found)]


def _competes(group: Fit, best: Fit, rules: Rules) -> bool:
    """With no size to go by, whether this might as well be the tableau that is meant."""
    if len(group.found) >= Tuning.surely_a_tableau:
        return looks_played(group, rules) or len(group.found) >= len(best.found)
    return len(best.found) < Tuning.surely_a_tableau and (
        looks_played(group, rules) or len(best.found) <= len(group.found)
    )


def _twin(other: Fit, fit: Fit, group: Fit, rules: Rules) -> bool:
    """Whether this is a second tableau, lying so close that both were taken for one."""
    if other.size != fit.size or other.gaps or not other.found <= group.found - fit.found:
        return False
    return looks_played(other, rules) and any(c and c.card.face == str(slot) for slot, c in enumerate(other.cards, 1))


def _goes_on(fit: Fit, group: Fit, rules: Rules) -> bool:
    extra = [(slot, card.card) for slot, card in enumerate(group.cards, 1) if card and card not in fit.found]
    if group.size <= fit.size or not extra:
        return False
    misplaced = [card.face for slot, card in extra if card.sure and not played(card, slot, rules)]
    backs = [card for _, card in extra if card.face is Face.BACK]
    return not (len(extra) == 2 and len(misplaced) == len(backs) == 1)


def _scattered(fit: Fit, strays: frozenset[int], table: Table, rules: Rules, *, size_assumed: bool) -> bool:
    """Among enough cards, some always happen to lie in rows."""
    untidy = len(strays) + fit.gaps
    others = [card for card in table.cards if card not in fit.found and card.card.face]
    if untidy > 1 and 4 * untidy > fit.size:
        among = sum(any(abs(card.centre - place.centre) < Tuning.among for place in fit.places) for card in others)
        return among > 1 or not looks_played(fit, rules)
    return size_assumed and len(others) >= Tuning.surely_a_tableau and not looks_played(fit, rules)


def _rivals(other: Fit, fit: Fit) -> bool:
    if other.size != fit.size or 2 * len(other.found & fit.found) < len(fit.found) + (fit.size > 2):
        return False
    # A gap at the end of the top row may as well be one at the start of the second.
    if other.score > fit.score - Tuning.rival_within - Tuning.other_rows * (other.cards == fit.cards):
        return True
    # A discard must not win a slot from the card that lies there just by showing the right number.
    changed = sum(ours is not theirs for ours, theirs in zip(fit.cards, other.cards, strict=True))
    return other.found != fit.found and changed <= 2 and other.shape > fit.shape - Tuning.rival_shape_within
