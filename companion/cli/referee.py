"""Commands that settle a dispute. The rulebook is imported late, so that other commands start without it."""

import shutil
from pathlib import Path
from textwrap import fill
from typing import Annotated, Any

import typer

from companion.cli.decisions import decisions
from companion.cli.options import TAKES_CARDS, JsonOption, RulesOption, SetOption, open_standings, rules_in_force
from companion.cli.output import print_json
from companion.game import Refusal, parse_cards
from companion.game.cards import parse_card
from companion.game.refusal import suggest
from companion.game.switches import rules_label, switch_values
from companion.game.text import plain_text, quoted, text_key
from companion.game.turn import rule_on
from companion.referee.ruling import Picture, Ruling
from companion.store.store import Store

commands = typer.Typer()
_PANEL = "Referee"
_WIDEST = 100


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
    as_json: JsonOption = False,
) -> None:
    """Answer a question about the rules. With none, show how to play under the rules in force."""
    from companion.referee.referee import NOT_ABOUT_THIS_GAME, the_referee

    question = " ".join(words or ()).strip()
    if sum(map(bool, (question, topic is not None, topics, save))) > 1:
        raise Refusal("That asks for two things at once.", "Give a question, --topic, --topics or --save.")
    if topics:
        _list_topics(as_json)
    elif topic is not None:
        _show_topic(topic, preset, settings, as_json)
    elif not question:
        _show_guide(preset, settings, save, as_json)
    else:
        in_force = rules_in_force(preset, settings)
        rulings = the_referee().ask(question, in_force, open_standings(), Store().decisions())
        if as_json:
            print_json({"rulings": [_ruling_json(ruling) for ruling in rulings]})
        elif rulings:
            _print_rulings(rulings)
            typer.secho(f"Rules in force: {rules_label(in_force)}.", dim=True)
        else:
            _say(f"{NOT_ABOUT_THIS_GAME} Try other words, or see `garbage rules --topics`.")


@commands.command(rich_help_panel=_PANEL, context_settings=TAKES_CARDS)
def move(
    card: Annotated[list[str], typer.Argument(metavar="CARD", help="The card in hand, or on top of the discards.")],
    tableau: Annotated[
        str, typer.Option(metavar="CARDS", help="Slot by slot: 1 to 10, A, J, Q, K, W, G, ? (face down), - (empty).")
    ],
    preset: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say where the card in hand may go, or why the turn ends."""
    # The cards of a tableau that was typed without quotes arrive behind the card in hand.
    held, spilled = (
        (" ".join(card), []) if card[1:2] == ["of"] or len(parse_cards(tableau)) > 1 else (card[0], card[1:])
    )
    move = rule_on(parse_card(held), parse_cards(" ".join([tableau, *spilled])), rules_in_force(preset, settings))
    if as_json:
        more = {name: getattr(move, name) for name in ("reason", "displaces_wild", "may_take", "finishes")}
        print_json({"slots": move.slots, "ends_turn": move.ends_turn, "why": move.why, **more})
    else:
        _say(move.why)
        _print_picture(Picture(move.tableau, frozenset(move.slots)))
        _say(move.from_discards)


def _list_topics(as_json: bool) -> None:
    from companion.referee.rulebook import Rulebook

    topics = Rulebook().topics
    if as_json:
        print_json({"topics": [{"topic": topic, "title": title} for topic, title in topics.items()]})
    else:
        print("\n".join(f"{topic:<19}{title}" for topic, title in topics.items()))


def _show_topic(typed: str, preset: str | None, settings: list[str] | None, as_json: bool) -> None:
    from companion.referee.rulebook import Rulebook
    from companion.referee.situation import Situation
    from companion.referee.wording import as_listed

    rulebook = Rulebook()
    if not (answers := rulebook.on(text_key(typed).replace(" ", "-").replace("_", "-"))):
        raise Refusal(f"There is no topic called {quoted(typed)}.", suggest(typed, rulebook.topics))
    situation = Situation(rules_in_force(preset, settings), open_standings())
    rulings = [as_listed(answer, situation) for answer in answers]
    if as_json:
        print_json({"rulings": [_ruling_json(ruling) for ruling in rulings]})
        return
    for ruling in rulings:
        typer.secho(ruling.question, bold=True)
        _say(f"{ruling.answer} ({ruling.source})\n")


def _show_guide(preset: str | None, settings: list[str] | None, path: Path | None, as_json: bool) -> None:
    from companion.referee.guide import TEXT_WIDTH, as_text, for_file
    from companion.referee.guide import how_to_play as guide
    from companion.referee.situation import Situation
    from companion.store.export import write_export

    in_force = rules_in_force(preset, settings)
    page = guide(Situation(in_force, open_standings()))
    if path:
        write_export(for_file(page, path), path)
    if as_json:
        parts = [{"heading": part.heading, "text": part.text} for part in page.parts]
        print_json({"rulings": [], "preset": in_force.preset, "switches": switch_values(in_force), "guide": parts})
    elif path:
        print(f"Saved {plain_text(str(path))}. Open it to print it.")
    else:
        print(as_text(page, min(_width(), TEXT_WIDTH)), end="")


def _ruling_json(ruling: Ruling) -> dict[str, Any]:
    picture = ruling.picture and {"cards": ruling.picture.cards, "marked": sorted(ruling.picture.marked)}
    names = ("topic", "answer", "kind", "key", "question", "switch", "close")
    return {**{name: getattr(ruling, name) for name in names}, "picture": picture}


def _print_rulings(rulings: list[Ruling]) -> None:
    for at, ruling in enumerate(rulings):
        if at and not ruling.close:
            continue
        if at:
            typer.secho(f"\n{'The rulebook says' if rulings[at - 1].decision else 'Or did you mean'}:", bold=True)
        _say(ruling.answer)
        if ruling.picture:
            _print_picture(ruling.picture)
        switch = f", switch {ruling.switch}" if ruling.switch else ""
        typer.secho(fill(f"{ruling.source}{switch}: {ruling.question}", _width()), dim=True)


def _print_picture(picture: Picture) -> None:
    print("\n".join(f"  {line}" for line in picture.lines()))


def _width() -> int:
    return max(min(shutil.get_terminal_size((_WIDEST, 24)).columns - 1, _WIDEST), 20)


def _say(text: str) -> None:
    print(fill(text, _width(), break_on_hyphens=False) + "\n" * text.endswith("\n"))


commands.add_typer(decisions, name="decisions", rich_help_panel=_PANEL)
