"""A check as a phone shows and speaks it."""

from companion.app.check import Check
from companion.app.views import View, fractions
from companion.game import Face, Rules, Verdict
from companion.game.cards import NUMBERS
from companion.vision.live import Outlook

_MOST_REASONS = 3
_COURTS = (Face.JACK, Face.QUEEN, Face.KING, Face.JOKER)


def verdict(check: Check) -> View:
    outlook, guess = check.outlook, check.guess
    headline = outlook.verdict.headline if outlook.verdict else "Looking"
    reasons, hint = _reasons(outlook, check.seat.called), check.repair or outlook.advice
    if outlook.needs_pick:
        headline, reasons, hint = "Which one?", [f"Several tableaux would fit. Tap {check.seat.called}'s."], None
    slots = [
        {
            "slot": slot.slot,
            "face": None if slot.ok is None else slot.face,
            "ok": slot.ok,
            "why": slot.why,
            "corrected": slot.slot in outlook.corrected,
        }
        for slot in outlook.judgement.slots
    ]
    return {
        "player": check.seat.id,
        "verdict": outlook.verdict,
        "headline": headline,
        "reasons": reasons,
        "hint": str(check.failure) if check.failure else hint,
        "say": " ".join((headline if outlook.needs_pick else f"{headline}.", *(reasons[:1] or [hint or ""]))),
        "slots": slots,
        "rivals": len(outlook.rivals),
        "picked": outlook.picked,
        "needs_pick": outlook.needs_pick,
        "faces": _faces(check.against.rules),
        "guess": guess and {"slot": guess.slot, "face": guess.face, "question": guess.question},
        "other_deck": check.other_deck,
        "can_learn": check.example is not None,
        "can_take_back": check.can_take_back,
    }


def _reasons(outlook: Outlook, name: str) -> list[str]:
    judgement = outlook.judgement
    if outlook.verdict is None:
        return ["Hold still, with every card in the picture."]
    if outlook.verdict is Verdict.COMPLETE:
        return [f"Every slot is right. Well done, {name}!"]
    if len(judgement.doubts) == len(judgement.slots) and outlook.advice:
        return []
    slots = (*judgement.faults, *(slot for slot in judgement.doubts if slot.slot not in outlook.unread))
    return [slot.why for slot in slots[:_MOST_REASONS]]


def _faces(rules: Rules) -> list[Face]:
    """What a slot can be corrected to."""
    return [*NUMBERS, *((Face.WILD, Face.GARBAGE) if rules.regal_deck else _COURTS), Face.BACK]


def marks(outlook: Outlook) -> list[View]:
    """Every card in view. Those of the tableau carry their slot and its verdict."""
    if outlook.newest is None or outlook.picture is None:
        return []
    if outlook.needs_pick:
        numbered = ((card, n) for n, rival in enumerate(outlook.rivals, 1) for card in rival.slot_cards if card)
        return [{"corners": fractions(card.outline, outlook.picture), "rival": number} for card, number in numbered]
    judged = outlook.judged_cards
    return [
        {"corners": fractions(card.outline, outlook.picture)}
        | ({"slot": slot.slot, "ok": slot.ok} if (slot := judged.get(card)) else {})
        for card in outlook.newest.cards
    ]
