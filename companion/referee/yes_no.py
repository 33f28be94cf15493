"""Whether an answer's yes or no fits a question as it was put.

"Can I win with a wild?" and "Must I replace my wild to win?" get the same ruling and opposite replies, and
"Can't I?" has no safe reply at all. So a reply is given only to a plain question that says all that one of the
rulebook's marked phrasings says, in the same order and mood, and nothing that could turn it round.
"""

import re
from collections.abc import Callable, Sequence

from companion.referee.numbers import ASKING, FIRST_PERSON
from companion.referee.question import Question, Term
from companion.referee.rulebook import Answer

_CLAUSE_END = re.compile(r"[,.;:!?…—–？]+|\s-+\s")
_LEAD_IN = frozenset({"so", "ok", "okay", "but", "and", "hey", "wait", "um", "then", "please", "well", "mom", "dad"})
_UNSAFE = frozenset({"not", "or", "what", "who", "where", "how", "why", "how-many"})
_MOODS = {"may": "may", "must": "must", "need": "must"}
_HARMLESS = frozenset({"someone", "card", "still", "now", "tableau", "if", "also"})
_HARMLESS_BEFOREHAND = _HARMLESS | {"draw", "get", "flip", "number", "slot"}

Reader = Callable[[str], Question]


def fits(text: str, answer: Answer, read: Reader, read_phrasing: Reader) -> bool | None:
    """True if the reply fits as it is, False if it fits turned round, None if it could be misread."""
    clauses = [read(clause) for clause in _CLAUSE_END.split(text) if clause.strip()]
    asking = [clause for clause in clauses if _asks(clause)]
    whole = read(text)
    if len(asking) != 1 or whole.meanings & _UNSAFE:
        return None
    told = [term for clause in clauses if clause is not asking[0] for term in clause.terms]
    same, opposite = (
        _is_among(asking[0], told, set(whole.marks), list(map(read_phrasing, phrasings)))
        for phrasings in ((answer.question, *answer.marked("+")), answer.marked("-"))
    )
    return same if same != opposite else None


def _asks(clause: Question) -> bool:
    return next((word for word in clause.words if word not in _LEAD_IN), "") in ASKING


def _mood(question: Question) -> str | None:
    return next((_MOODS[meaning] for term in question.terms for meaning in term.meanings if meaning in _MOODS), None)


def _is_among(asked: Question, told: Sequence[Term], marks: set[str], phrasings: Sequence[Question]) -> bool:
    phrasings = [phrasing for phrasing in phrasings if _asks(phrasing) and _mood(phrasing) == _mood(asked)]
    usual = {meaning for phrasing in phrasings for meaning in (*phrasing.meanings, *phrasing.marks)}
    return (
        marks <= usual
        and all(_within(term, usual | _HARMLESS | {*_MOODS}) for term in _without_lead_in(asked))
        and all(_within(term, (usual | _HARMLESS_BEFOREHAND) - {*_MOODS}) for term in told)
        and any(marks.issuperset(phrasing.marks) and _says(asked, told, phrasing) for phrasing in phrasings)
    )


def _without_lead_in(asked: Question) -> list[Term]:
    return [term for term in asked.terms if not _LEAD_IN.issuperset(term.words)]


def _within(term: Term, meanings: set[str]) -> bool:
    # A named card counts by what it does: a queen is no stand-in for a jack.
    return not meanings.isdisjoint(set(term.meanings) - {"picture-card"} or term.meanings)


def _says(asked: Question, told: Sequence[Term], phrasing: Question) -> bool:
    """Whether the phrasing's terms come in order, leaving out those that were told beforehand."""
    needed = [term for term in phrasing.terms if not _is_slight(term)]
    needed = [term for term in needed if _has(asked.terms, term) or not _has(told, term)]
    if not needed or (_has_two_parties(asked) and not _has_two_parties(phrasing)):
        return False
    # "In my row" is not "in his row".
    if _has_two_parties(phrasing) and not any("someone" in term.meanings for term in (*asked.terms, *told)):
        return False
    found = 0
    for term in _without_lead_in(asked):
        if found < len(needed) and _has([term], needed[found]):
            found += 1
        elif not _is_slight(term):
            # Another subject or another card makes another question: "does the winner get a last turn?",
            # "can I replace a number with a wild?"
            other_card = {"wild", "garbage"} | ({"number"} if found < len(needed) else set())
            if not found or other_card.intersection(term.meanings):
                return False
    return found == len(needed)


def _is_slight(term: Term) -> bool:
    return set(term.meanings) <= _HARMLESS | {*_MOODS}


def _has_two_parties(question: Question) -> bool:
    """As in "can she win if I have a wild?", where it matters who has what."""
    return "someone" in question.meanings and not FIRST_PERSON.isdisjoint(question.words)


def _has(terms: Sequence[Term], wanted: Term) -> bool:
    return any(set(term.meanings) & set(wanted.meanings) for term in terms)
