"""An answer of the rulebook, put into words for one table."""

from dataclasses import replace

from companion.game.rules import Rules
from companion.game.switches import SWITCHES
from companion.referee.blanks import draw, fill
from companion.referee.numbers import ASKING
from companion.referee.rulebook import Answer
from companion.referee.ruling import Finding, Kind, Ruling
from companion.referee.situation import Situation
from companion.referee.spelling import split_words


def as_listed(answer: Answer, situation: Situation) -> Ruling:
    """The ruling on the answer's own question, for browsing."""
    return put_into_words(answer, situation, True if ASKING.intersection(split_words(answer.question)[:1]) else None)


def put_into_words(answer: Answer, situation: Situation, fits: bool | None) -> Ruling:
    """`fits` is True if the reply suits the question, False if the opposite reply does, and None if neither."""
    case, rules, courts = answer.case(situation), situation.rules, situation.question.courts
    says = fill(case.say, situation)
    reply = None if case.reply is None or fits is None else (case.reply == "yes") == fits
    if answer.about and courts and answer.about not in situation.roles:
        # Somebody takes a king for a wild, or a jack for garbage. That is the real dispute.
        says, reply = f"{fill('{card-rule} {wild-rule}' if rules.wild else '{card-rule}', situation)} {says}", None
    elif courts and answer.about == "garbage" and situation.roles == {"garbage"}:
        says = f"{fill('{Cards} are garbage.', situation)} {says}"
    notes = (case.differ, _pending(answer.switch, situation), rules.regal_deck and answer.note)
    switches = (answer.switch, *(condition.partition("=")[0] for condition in case.conditions))
    return Ruling(
        answer.topic,
        answer.key,
        # A Yes under the opposite question would mislead.
        answer.title if fits is False else answer.question,
        says,
        Kind.HOUSE if any(_is_changed(switch, rules) for switch in switches) else answer.kind,
        reply,
        tuple(note for note in notes if note),
        answer.switch,
        draw(case.picture, situation),
        courts=courts,
        setting=answer.setting,
        families_differ=bool(case.differ) or answer.topic == "variants",
        mend=answer.mend,
        players=tuple(seat.id for seat in situation.question.players),
        size=situation.question.spoken_size,
        head_start=situation.question.head_start,
    )


def as_found(finding: Finding, answer: Answer, situation: Situation) -> Ruling:
    """The finding's own words, with the kind, the switch and the remarks of the rule behind it."""
    general = put_into_words(answer, situation, None)
    told = {name: getattr(finding, name) for name in ("says", "reply", "understood", "picture", "hand", "depends")}
    return replace(general, **told, question=answer.title, notes=(*finding.notes, *general.notes))


def _is_changed(switch: str | None, rules: Rules) -> bool:
    return switch in SWITCHES and SWITCHES[switch].value(rules) != SWITCHES[switch].value(Rules.of(rules.preset))


def _pending(key: str | None, situation: Situation) -> str:
    if key is None or situation.standings is None:
        return ""
    switch, now, coming = SWITCHES[key], situation.standings.rules, situation.standings.next_rules
    if switch.value(now) == switch.value(coming) or switch.value(now) != switch.value(situation.rules):
        return ""
    return f"This changes from the next deal on: {switch.question} {switch.answer(coming)}."
