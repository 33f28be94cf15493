"""How to go on from a tableau that is not complete, in one sentence about its very cards."""

from companion.game import Judgement
from companion.game.verdict import Finding


def repair(judgement: Judgement) -> str | None:
    """For the first fault. It follows the rulebook's answers on misplaced cards, misdeals and wilds."""
    if not (faults := judgement.faults):
        return None
    first, numbers = faults[0], {fault.face.number if fault.face else None for fault in faults}
    if numbers == {fault.slot for fault in faults} and not judgement.doubts:
        return "Only the order is wrong. Put the cards right, and the win stands."
    match first.reason:
        case Finding.FACE_DOWN:
            return "A hidden card counts only once it has been lifted and placed, so play on."
        case Finding.WILD_MUST_GO:
            return f"Keep taking turns until the real {first.slot} replaces the wild."
        case Finding.EMPTY:
            return f"Fill slot {first.slot} face down from the draw pile, and play on."
    number = first.face.number if first.face else None
    if number and number <= len(judgement.slots) and judgement.slots[number - 1].reason is not Finding.RIGHT:
        return f"Move the {number} to slot {number}, and the card from there to slot {first.slot}. No penalty."
    return f"Discard it, fill slot {first.slot} face down from the draw pile, and play on."
