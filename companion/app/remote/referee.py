"""The referee and the rules, as a phone shows them. The rulebook loads with the first question."""

from typing import TYPE_CHECKING

from companion.app.table import Table
from companion.app.views import View

if TYPE_CHECKING:
    from companion.referee import Picture, Ruling


def rulings(table: Table, question: str) -> View:
    from companion.app.disputes import ask, no_ruling

    given = ask(table, question)
    return {
        "no_ruling": no_ruling(question, given) or None,
        "rulings": list(map(_ruling, given)),
    }


def _ruling(ruling: "Ruling") -> View:
    return {
        "question": ruling.question,
        "reply": ruling.reply,
        "says": [ruling.says, *ruling.notes],
        "say": ruling.answer,
        "source": ruling.source,
        "understood": ruling.understood,
        "picture": _picture(ruling.picture),
    }


def guide(table: Table) -> View:
    from companion.app.disputes import situation
    from companion.referee import how_to_play

    page = how_to_play(situation(table))
    parts = [{"heading": part.heading, "text": part.text, "picture": _picture(part.picture)} for part in page.parts]
    return {"parts": parts}


def _picture(picture: "Picture | None") -> View | None:
    return {"cards": picture.cards, "marked": sorted(picture.marked)} if picture else None
