"""Commands that settle a dispute. The rulebook is imported late, so that other commands start without it."""

import shutil
from dataclasses import replace
from pathlib import Path
from textwrap import fill, indent
from typing import TYPE_CHECKING, Annotated

import typer

from companion.app import views
from companion.app.terms import Terms
from companion.cli.options import (
    TAKES_CARDS,
    GameOption,
    JsonOption,
    RulesOption,
    SetOption,
    terms_of,
)
from companion.cli.output import print_answer, print_json
from companion.game import Refusal, Rules, parse_cards
from companion.game.cards import parse_card
from companion.game.refusal import suggest
from companion.game.switches import rules_label
from companion.game.text import plain_text, quoted, text_key
from companion.game.turn import rule_on
from companion.store import write_export

if TYPE_CHECKING:
    from companion.referee import Picture, Ruling

commands = typer.Typer()
_PANEL = "Referee"
_WIDEST = 100
_NEXT_STEPS = {
    "undo": "Press u on the board, or run `garbage undo`.",
    "history": "Press h on the board, or see `garbage history` and `garbage change-deal`.",
    "size": "Press p on the board, or run `garbage size NAME SIZE`.",
    "head-start": "Press p on the board, or run `garbage size NAME SIZE`.",
    "join": "Press p on the board, or run `garbage join NAME`.",
    "players": "Press p on the board, or see the commands for people in `garbage --help`.",
    "stop": "Press e on the board, or run `garbage stop`.",
    "decide": 'To write down what the table decides, run `garbage decisions add "QUESTION" "ANSWER"`.',
}


@commands.command(rich_help_panel=_PANEL)
def rules(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[QUESTION]", help="The question or complaint, as it was said.")
    ] = None,
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="Show every answer of one topic.")] = None,
    topics: Annotated[bool, typer.Option("--topics", help="List the topics.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the guide for printing: .html, or .txt for plain text.")
    ] = None,
    preset: RulesOption = None,
    settings: SetOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Answer a question about the rules. With none, show how to play under the rules in force."""
    question = " ".join(words or ()).strip()
    if sum(map(bool, (question, topic is not None, topics, save))) > 1:
        raise Refusal("That asks for two things at once.", "Give a question, --topic, --topics or --save.")
    terms = terms_of(game, preset, settings)
    if topics:
        _list_topics(as_json)
    elif topic is not None:
        _show_topic(topic, terms, as_json)
    elif question:
        _answer(question, terms, as_json)
    else:
        _show_guide(terms, save, as_json)


@commands.command(rich_help_panel=_PANEL, context_settings=TAKES_CARDS)
def move(
    card: Annotated[list[str], typer.Argument(metavar="CARD", help="The card in hand, or on top of the discards.")],
    tableau: Annotated[
        str, typer.Option(metavar="CARDS", help="Slot by slot: 1 to 10, A, J, Q, K, W, G, ? (face down), - (empty).")
    ],
    preset: RulesOption = None,
    settings: SetOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say where the card in hand may go, or why the turn ends."""
    # The cards of a tableau that was typed without quotes arrive behind the card in hand.
    held, spilled = (
        (" ".join(card), []) if card[1:2] == ["of"] or len(parse_cards(tableau)) > 1 else (card[0], card[1:])
    )
    in_hand, slots = parse_card(held), parse_cards(" ".join([tableau, *spilled]))
    terms = terms_of(game, preset, settings)
    move = rule_on(in_hand, slots, terms.rules)

    def for_people() -> None:
        from companion.referee import Picture

        _say(move.why)
        _print_picture(Picture(move.tableau, frozenset(move.slots)))
        _say(move.from_discards)

    def outcome(rules: Rules) -> object:
        other = rule_on(in_hand, slots, rules)
        return other.slots, other.finishes

    print_answer(views.move(move), for_people, as_json, terms.finished_game_differs(outcome))


def _answer(question: str, terms: Terms, as_json: bool) -> None:
    from companion.app.disputes import ask, no_ruling
    from companion.referee import NOT_ABOUT_THIS_GAME

    def for_people() -> None:
        if not instead:
            _print_rulings(rulings)
            typer.secho(f"Rules in force: {rules_label(terms.rules)}.", dim=True)
        elif rulings:
            _say(f"{instead} Did you mean one of these?")
            for ruling in rulings:
                print(indent(fill(f"{ruling.question} (--topic {ruling.topic})", _width() - 2), "  "))
            _say(_NEXT_STEPS["decide"])
        else:
            _say(f"{instead} Try other words, or see `garbage rules --topics`.")

    rulings = list(map(_for_commands, ask(terms, question)))
    instead = no_ruling(question, rulings)
    differing = terms.finished_game_differs(lambda rules: [best.answer for best in ask(terms, question, rules)[:1]])
    print_answer(
        views.rulings(rulings, "" if instead == NOT_ABOUT_THIS_GAME else instead), for_people, as_json, differing
    )


def _for_commands(ruling: "Ruling") -> "Ruling":
    """With the name of its switch, and the command that mends it."""
    setting = f"={ruling.setting}" if ruling.setting else ""
    switch = [f"The switch is {ruling.switch}{setting}."] if ruling.switch and ruling.families_differ else []
    return replace(ruling, notes=(*ruling.notes, *switch, *([_NEXT_STEPS[ruling.mend]] if ruling.mend else [])))


def _list_topics(as_json: bool) -> None:
    from companion.referee import Rulebook

    topics = Rulebook().topics
    if as_json:
        print_json({"topics": [{"topic": topic, "title": title} for topic, title in topics.items()]})
    else:
        print("\n".join(f"{topic:<19}{title}" for topic, title in topics.items()))


def _show_topic(typed: str, terms: Terms, as_json: bool) -> None:
    from companion.referee import Rulebook, Situation, as_listed

    def listed(rules: Rules) -> list["Ruling"]:
        return [_for_commands(as_listed(answer, Situation(rules, terms.under_way))) for answer in answers]

    def for_people() -> None:
        for ruling in listed(terms.rules):
            typer.secho(ruling.question, bold=True)
            _say(f"{ruling.answer} ({ruling.source})\n")

    rulebook = Rulebook()
    if not (answers := rulebook.on(text_key(typed).replace(" ", "-").replace("_", "-"))):
        raise Refusal(f"There is no topic called {quoted(typed)}.", suggest(typed, rulebook.topics))
    print_answer(views.rulings(listed(terms.rules)), for_people, as_json, terms.finished_game_differs(listed))


def _show_guide(terms: Terms, path: Path | None, as_json: bool) -> None:
    from companion.app.disputes import situation
    from companion.referee import TEXT_WIDTH, as_text, for_file, how_to_play

    def for_people() -> None:
        if path:
            print(f"Saved {plain_text(str(path))}. Open it to print it.")
        else:
            print(as_text(page, min(_width(), TEXT_WIDTH)), end="")

    page = how_to_play(situation(terms))
    if path:
        write_export(for_file(page, path), path)
    print_answer(views.guide(page, terms.rules), for_people, as_json, terms.finished_game_differs(lambda rules: rules))


def _print_rulings(rulings: list["Ruling"]) -> None:
    for at, ruling in enumerate(rulings):
        if at and not (ruling.close and ruling.sure):
            continue
        if at:
            typer.secho(f"\n{'The rulebook says' if rulings[at - 1].decision else 'Or did you mean'}:", bold=True)
        _say(ruling.answer)
        if ruling.picture:
            _print_picture(ruling.picture)
        if ruling.understood:
            _say(f"Understood: {ruling.understood}")
        switch = f", switch {ruling.switch}" if ruling.switch else ""
        typer.secho(fill(f"{ruling.source}{switch}: {ruling.question}", _width()), dim=True)


def _print_picture(picture: "Picture") -> None:
    print("\n".join(f"  {line}" for line in picture.lines()))


def _width() -> int:
    return max(min(shutil.get_terminal_size((_WIDEST, 24)).columns - 1, _WIDEST), 20)


def _say(text: str) -> None:
    print(fill(text, _width(), break_on_hyphens=False) + "\n" * text.endswith("\n"))
