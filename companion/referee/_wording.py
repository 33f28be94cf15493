"""An answer of the rulebook, put into words for one table."""

from companion.game._rules import Rules
from companion.game._switches import SWITCHES
from companion.referee._blanks import fill
from companion.referee._pictures import draw
from companion.referee._rulebook import Answer
from companion.referee._ruling import Kind, Ruling
from companion.referee._situation import Situation


def word(answer: Answer, situation: Situation, fits: bool | None = True) -> Ruling:
    """`fits` is whether the reply suits the question as it is, turned round (False) or not at all (None)."""
    case = answer.case(situation)
    says = fill(case.say, situation)
    reply = None if case.reply is None or fits is None else case.reply == fits
    if answer.about and situation.question.courts and answer.about not in situation.roles:
        # Somebody takes a king for a wild, or a jack for garbage. That is the real dispute.
        says, reply = f"{fill('{card-rule} {wild-rule}', situation)} {says}", None
    notes = (
        _differ(case.differ, answer.switch),
        _pending(answer.switch, situation),
        situation.rules.regal_deck and answer.note,
    )
    return Ruling(
        answer.topic,
        answer.key,
        answer.question,
        says,
        Kind.HOUSE
        if _is_changed(answer.switch, situation.rules) or _rests_on_house_rule(case.when, situation)
        else answer.kind,
        reply,
        tuple(note for note in notes if note),
        answer.switch,
        draw(case.picture, situation),
        courts=situation.question.courts,
    )


def _is_changed(switch: str | None, rules: Rules) -> bool:
    return switch in SWITCHES and SWITCHES[switch].value(rules) != SWITCHES[switch].value(Rules.of(rules.preset))


def _rests_on_house_rule(conditions: tuple[str, ...], situation: Situation) -> bool:
    return any(_is_changed(condition.partition("=")[0], situation.rules) for condition in conditions)


def _differ(remark: str, switch: str | None) -> str:
    return f"{remark} The switch is {switch}." if remark and switch else remark


def _pending(key: str | None, situation: Situation) -> str:
    if key is None or situation.standings is None:
        return ""
    switch, now, coming = SWITCHES[key], situation.standings.rules, situation.standings.next_rules
    if switch.value(now) == switch.value(coming) or switch.value(now) != switch.value(situation.rules):
        return ""
    return f"This changes from the next deal on: {switch.question} {switch.answer(coming)}."
