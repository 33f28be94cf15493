"""The referee and the rules, as a phone shows them. The rulebook loads with the first question."""

from threading import Lock
from typing import TYPE_CHECKING

from companion.app.table import Table
from companion.app.views import View
from companion.game.game import State
from companion.store import moved_on

if TYPE_CHECKING:
    from companion.referee import Picture, Ruling

_MOST_MENDS = 8
_loading = Lock()


def prepare() -> None:
    """Load the rulebook and its patterns once, however many phones ask at the same moment."""
    from companion.referee import the_referee

    with _loading:
        the_referee().prepare()


def rulings(table: Table, question: str) -> View:
    from companion.app.disputes import ask, no_ruling

    prepare()
    given = ask(table, question)
    return {
        "no_ruling": no_ruling(question, given) or None,
        "rulings": [_ruling(table, ruling) for ruling in given],
    }


def mend(table: Table, question: str, label: str, seen: State) -> View:
    """The question is asked again, so a phone can make only a change that a ruling offers."""
    from companion.app import disputes

    offered = (one for ruling in disputes.ask(table, question) for one in disputes.mendings(table, ruling))
    if (mending := next((one for one in offered if one.label == label), None)) is None:
        raise moved_on()
    return {"told": disputes.mend(table, mending, seen)}


def _ruling(table: Table, ruling: "Ruling") -> View:
    from companion.app.disputes import mendings

    mends = [mending.label for mending in mendings(table, ruling)]
    return {
        "mends": mends[:_MOST_MENDS],
        "mend_on_laptop": bool(ruling.mend and not mends),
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
