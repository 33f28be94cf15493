"""What there is to show, as plain data. `--json` prints these, so no key may ever go or change its meaning."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from companion.game import Judgement, Move, Rules
from companion.game.awards import awards, outplayed_the_winners, why_stopped_so
from companion.game.decision import Decision
from companion.game.game import Game
from companion.game.looks import Look
from companion.game.records import Record
from companion.game.standings import Standings
from companion.game.switches import switch_values
from companion.store import HEAD_TO_HEAD, RECORD, GameSummary, KnownPlayer, head_to_head, record_row

if TYPE_CHECKING:
    from companion.app.evening import Series
    from companion.app.head_starts import Suggestion
    from companion.camera import Picture
    from companion.game.odds import Odds
    from companion.referee import Guide, Ruling
    from companion.vision import SeenCard, Verification
    from companion.vision.teaching.lesson import Lesson
    from companion.vision.teaching.shelf import ShelvedDeck

View = dict[str, Any]


def status(game: Game) -> View:
    standings = game.standings
    return {
        "deal": standings.deal,
        "over": standings.over,
        "abandoned": standings.abandoned,
        "winners": [seat.name for seat in standings.winners],
        "opener": standings.opener.name,
        "players": [
            {**_named(seat, "name", "round", "size", "key"), "playing": seat in standings.playing, **look(seat.look)}
            for seat in standings.seats
        ],
        "leaders": [seat.name for seat in standings.leaders],
        "game": game.number,
        "rules": standings.rules.preset,
        "switches": switch_values(standings.rules),
        **finale(standings),
    }


def look(worn: Look) -> View:
    return {**_named(worn, "colour", "animal"), "emoji": worn.animal.emoji}


def finale(standings: Standings) -> View:
    """What everybody takes home from a finished game."""
    given = [
        {"name": standings.seat(player).name, **_named(award, "feat", "emoji", "text")}
        for player, award in awards(standings).items()
    ]
    honoured = [seat.name for seat in outplayed_the_winners(standings)]
    return {"awards": given, "why": why_stopped_so(standings), "also_honoured": honoured}


def odds(standings: Standings, found: "Odds") -> View:
    players = [{"name": seat.name, "chance": round(found.chances[seat.id], 3)} for seat in standings.seats]
    return {"deals_left": round(found.deals_left, 1), "players": players}


def series(evening: "Series") -> View:
    return {"text": str(evening), "players": [{"name": seat.name, "wins": wins} for seat, wins in evening.wins]}


def suggestion(suggested: "Suggestion") -> View:
    start = suggested.head_start
    return {**_named(start, "name", "size"), "chance": round(start.chance, 3), "why": suggested.why, "text": str(start)}


def history(standings: Standings) -> View:
    deals = [
        {
            "deal": deal.number,
            "at": deal.at.isoformat(),
            "winners": [standings.seat(player).name for player in deal.winners],
            "checked": deal.checked,
            "changed": deal.changed,
        }
        for deal in standings.deals
    ]
    return {"deals": deals, "history": [{"at": line.at.isoformat(), "text": line.text} for line in standings.history]}


def past_game(game: GameSummary, *, is_open: bool) -> View:
    told = _named(game, "deals", "over", "abandoned", "players", "winners")
    if standings := game.standings:
        told["sizes"] = {seat.name: seat.size for seat in standings.seats}
        told["leaders"] = [seat.name for seat in standings.leaders]
    return {"game": game.number, "played": game.played.isoformat(), **told, "open": is_open}


def player_record(records: dict[KnownPlayer, Record], player: KnownPlayer) -> View:
    against = [dict(zip(HEAD_TO_HEAD, row, strict=True)) for row in head_to_head(records, player)]
    form = [{"won": bool(game.won), "deals_won": game.deals_won} for game in records[player].form]
    more = {**_named(records[player], "win_rate", "most_deals"), "form": form, "against": against}
    return {**dict(zip(RECORD, record_row(player, records[player]), strict=True)), **more}


def judgement(judged: Judgement) -> View:
    slots = [_named(slot, "slot", "face", "ok", "why") for slot in judged.slots]
    return {"verdict": judged.verdict, "slots": slots}


def verification(verified: "Verification") -> View:
    size = len(verified.judgement.slots)
    return {**judgement(verified.judgement), "size": size, **_named(verified, "size_assumed", "advice", "other_deck")}


def fractions(points: Iterable[Iterable[float]], picture: "Picture") -> list[list[float]]:
    """Points as fractions of the picture's width and height."""
    height, width = picture.shape[:2]
    return [[round(float(x) / width, 4), round(float(y) / height, 4)] for x, y in points]


def seen_card(card: "SeenCard", picture: "Picture") -> View:
    centre, *corners = fractions((card.centre, *card.outline), picture)
    return {"face": card.face, "sure": bool(card.sure), "centre": centre, "corners": corners}


def deck(shelved: "ShelvedDeck", in_use: str | None) -> View:
    return {**_named(shelved, "name", "built_in"), "in_use": shelved.name == in_use, "faces": shelved.taught}


def lesson(learned: "Lesson") -> View:
    return {**_named(learned, "deck", "learned"), "faces": learned.known, "warnings": learned.warnings}


def move(ruled: Move) -> View:
    return _named(ruled, "slots", "ends_turn", "why", "reason", "displaces_wild", "may_take", "finishes")


def rulings(given: Sequence["Ruling"], no_ruling: str = "") -> View:
    return {"rulings": list(map(_ruling, given)), **({"no_ruling": no_ruling} if no_ruling else {})}


def _ruling(ruling: "Ruling") -> View:
    picture = ruling.picture and {"cards": ruling.picture.cards, "marked": sorted(ruling.picture.marked)}
    named = _named(
        ruling, "topic", "answer", "kind", "key", "question", "switch", "close", "sure", "understood", "mend"
    )
    return {**named, "picture": picture}


def guide(page: "Guide", rules: Rules) -> View:
    parts = [_named(part, "heading", "text") for part in page.parts]
    return {"rulings": [], "preset": rules.preset, "switches": switch_values(rules), "guide": parts}


def decision(decided: Decision) -> View:
    return {**_named(decided, "question", "answer"), "at": decided.at.isoformat()}


def _named(thing: object, *names: str) -> View:
    return {name: getattr(thing, name) for name in names}
