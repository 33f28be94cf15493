"""The change of rules that a ruling leads to, for a table that would rather play the other way."""

from companion.game.cards import Face
from companion.game.rules import Rules, WildFinish
from companion.game.switches import CAN_BE_WILD, SWITCHES

# A switch with more settings than this is chosen from a list, and not stepped through.
_MOST_TO_STEP_THROUGH = 3


def other_way(key: str, rules: Rules, cards: tuple[Face, ...] = ()) -> dict[str, str] | None:
    """The switch's next setting, with any other that it needs. None if there is no obvious next one."""
    switch = SWITCHES[key]
    if key == "wild" and cards and not rules.regal_deck:
        return {key: ",".join(face for face in CAN_BE_WILD if (face in rules.wild) != (face in cards)) or "none"}
    values = list(switch.choices)
    if len(values) > _MOST_TO_STEP_THROUGH:
        return None
    value = values[(values.index(switch.value(rules)) + 1) % len(values)]
    # A wild that can neither move nor stay would make a tableau impossible.
    if key == "wild-move" and value == "no" and rules.wild_finish is not WildFinish.ALWAYS:
        return {key: value, "wild-finish": WildFinish.ALWAYS.value}
    if key == "wild-finish" and not rules.wild_move:
        return {key: value, "wild-move": "yes"}
    return {key: value}
