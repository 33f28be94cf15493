"""What the rulebook leaves open for the table at hand: the {blanks} in its sentences, and its pictures."""

import re
from collections.abc import Callable, Iterable

from companion.game.cards import NUMBERS, ROW_LENGTH, Face, parse_cards
from companion.game.players import Seat
from companion.game.rules import Opener, Rules, Tie, WildFinish
from companion.game.text import counted, join_words
from companion.game.turn import rule_on
from companion.game.verdict import require_size
from companion.referee.ruling import Picture
from companion.referee.situation import Situation

BLANK = re.compile(r"\{([^{}]*)\}")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_FINISH_RULES = {
    WildFinish.ALWAYS: "A wild may stand in for a number.",
    WildFinish.EXCEPT_LAST: "A wild may stand in for a number, except in your last round.",
    WildFinish.NEVER: "Every wild must be replaced first.",
}
_TIE_RULES = {
    Tie.SHARED: "Players who finish the game in the same deal share the win.",
    Tie.PLAY_OFF: "Players who finish the game in the same deal replay their last round, until one wins alone.",
}


def fill(text: str, situation: Situation) -> str:
    """The text with its blanks filled. {Cards} is {cards} with a capital letter."""

    def filled(blank: re.Match[str]) -> str:
        words = BLANKS[blank[1].lower()](situation)
        return _capital(str(words)) if blank[1][0].isupper() else str(words)

    return " ".join(BLANK.sub(filled, text).split())


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _plural(faces: Iterable[Face]) -> str:
    return join_words("aces" if face is Face.ONE else f"{face.noun}s" for face in faces)


def _wild_rule(s: Situation) -> str:
    if s.wilds == [Face.WILD]:
        return "Only the Wild cards are wild."
    return f"{_capital(_plural(s.wilds))} are wild." if s.wilds else "There are no wilds."


def _garbage_rule(s: Situation) -> str:
    if s.garbage == [Face.GARBAGE]:
        return "Garbage cards end your turn."
    return f"{_capital(_plural(s.garbage))} are garbage." if s.garbage else "The pack has no garbage."


def _card_rule(s: Situation) -> str:
    told = {
        "wild": "are wild: one goes in any face-down slot.",
        "garbage": "are garbage under these rules: discard one, and your turn ends.",
        "number": "are plain numbers, with a slot of their own.",
    }
    by_role = {role: [face for face in s.question.cards if s.role(face) == role] for role in told}
    return " ".join(f"{_capital(_plural(faces))} {told[role]}" for role, faces in by_role.items() if faces)


def _rows(s: Situation) -> str:
    if s.size <= ROW_LENGTH:
        return f"slots 1 to {s.size} lie in one row" if s.size > 1 else "there is only slot 1"
    below = "slot 6" if s.size == ROW_LENGTH + 1 else f"6 to {s.size}"
    return f"slots 1 to 5 lie in the top row, and {below} in the row below"


def _place(s: Situation) -> str:
    row, column = divmod((s.number or 1) - 1, ROW_LENGTH)
    return f"the {_ORDINALS[column]} from the left in the {'bottom' if row else 'top'} row"


def _playing(s: Situation) -> tuple[Seat, ...]:
    return s.standings.playing if s.standings else ()


def _neighbour(s: Situation, step: int) -> str:
    seats = [seat for seat in (s.standings.everyone if s.standings else ()) if seat in _playing(s) or seat == s.player]
    return seats[(seats.index(s.player) + step) % len(seats)].name if s.player in seats else "the next player"


def _sizes_of(seats: Iterable[Seat]) -> str:
    return join_words(f"{counted(seat.size, 'card')} for {seat.name}" for seat in seats)


def _wins_needed(s: Situation) -> str:
    seats = s.question.players or _playing(s)
    return join_words(f"{counted(seat.size - s.rules.finish + 1, 'more win')} for {seat.name}" for seat in seats)


def _deals_won(s: Situation) -> str:
    seats = s.question.players or _playing(s)
    return join_words(f"{counted(seat.deals_won, 'deal')} won by {seat.name}" for seat in seats)


def _packs(s: Situation) -> str:
    count = s.rules.packs(min(s.headcount, s.rules.max_players))
    return "1 box of Regal's cards" if s.rules.regal_deck else counted(count, "standard pack")


def _stock(s: Situation) -> str:
    here = s.standings and not s.question.party
    dealt = sum(seat.size for seat in _playing(s)) if here else s.headcount * s.rules.start
    return counted(len(s.pack) - dealt - s.rules.first_discard, "card")


def _sizes(s: Situation) -> str:
    if s.standings and not s.standings.common_size:
        return _sizes_of(_playing(s))
    return f"{counted(s.largest, 'card')} each"


def _deal_range(s: Situation) -> str:
    rounds = s.rules.start - s.rules.finish + 1
    return f"{rounds} to {(rounds - 1) * s.headcount + 1} deals" if rounds > 1 else "one deal"


BLANKS: dict[str, Callable[[Situation], object]] = {
    "start": lambda s: counted(s.rules.start, "card"),
    "finish": lambda s: counted(s.rules.finish, "card"),
    "rounds": lambda s: counted(s.rules.start - s.rules.finish + 1, "round"),
    "deal-range": _deal_range,
    "wilds": lambda s: _plural(s.wilds),
    "wild-rule": _wild_rule,
    "garbage-rule": _garbage_rule,
    "finish-rule": lambda s: _FINISH_RULES[s.rules.wild_finish] if s.wilds else "",
    "opening-rule": lambda s: (
        "the last winner opens" if s.rules.opener is Opener.WINNER else "the first turn moves one seat to the left"
    ),
    "first-discard-rule": lambda s: "Turn its top card up to start the discards." if s.rules.first_discard else "",
    "joker-rule": lambda s: "" if s.rules.uses_jokers else "Take the jokers out.",
    "tie-rule": lambda s: _TIE_RULES[s.rules.tie] if s.rules.last_turn else "",
    "example-turn": lambda s: example_turn(s.rules)[0],
    "most-players": lambda s: s.rules.max_players,
    "players": lambda s: counted(s.headcount, "player"),
    "packs": _packs,
    "pack-rule": lambda s: "One box serves up to 4." if s.rules.regal_deck else "Use one pack for every two players.",
    "total-cards": lambda s: counted(len(s.pack), "card"),
    "number-count": lambda s: s.pack.count(Face.ONE),
    "wild-count": lambda s: sum(face in s.rules.wild for face in s.pack),
    "garbage-count": lambda s: sum(map(s.rules.is_garbage, s.pack)),
    "card-count": lambda s: sum(face in s.question.cards for face in s.pack),
    "cards": lambda s: _plural(s.question.cards),
    "card-rule": _card_rule,
    "number": lambda s: s.number or 1,
    "place": _place,
    "size": lambda s: counted(s.size, "card"),
    "rows": _rows,
    "player": lambda s: s.player.name if s.player else "that player",
    "player-size": lambda s: counted(s.player.size if s.player else s.size, "card"),
    "named-sizes": lambda s: _sizes_of(s.question.players),
    "size-after-win": lambda s: counted(s.size - 1, "card"),
    "size-in-round": lambda s: counted(s.size_in_round or s.size, "card"),
    "deals-won": _deals_won,
    "stock": _stock,
    "wins-needed": _wins_needed,
    "round": lambda s: s.player.round if s.player else 1,
    "next-player": lambda s: _neighbour(s, 1),
    "previous-player": lambda s: _neighbour(s, -1),
    "deal": lambda s: s.standings.deal if s.standings else 1,
    "sizes": _sizes,
    "largest": lambda s: counted(s.largest, "card"),
    "player-rounds": lambda s: join_words(f"{seat.name} is on round {seat.round}" for seat in _playing(s)),
    "opener": lambda s: s.standings.opener.name if s.standings else "seat 1",
    "opener-now": lambda s: f"{s.standings.opener.name} opens this deal." if s.standings else "",
    "lead-now": lambda s: s.standings.headline if s.standings else "",
    "joining-now": lambda s: f"Just now that is {counted(s.largest, 'card')}." if s.standings else "",
}


def example_turn(rules: Rules) -> tuple[str, Picture]:
    """The guide's example and the tableau that it leaves, played through the turn logic to suit any rules."""
    first, second = (Face.THREE, Face.FIVE) if rules.start >= 5 else (Face.ONE, NUMBERS[rules.start - 1])
    tableau: tuple[Face | None, ...] = (Face.BACK,) * rules.start
    told: list[str] = []
    placed = set()
    for card in (first, second, first):
        move = rule_on(card, tableau, rules)
        got = f"You {'lift' if told else 'draw'} {f'another {card}' if card in tableau else card.spoken}"
        if move.ends_turn:
            told.append(f"{got}. {move.why}")
            break
        tableau = move.after(move.slots[0])
        placed.add(move.slots[0])
        told.append(f"{got}, and put it in slot {move.slots[0]}.")
        if move.finishes:
            told.append("That completes your tableau!")
            break
    return " ".join(told), Picture(tableau, frozenset(placed))


_NAMED_PICTURES: dict[str, Callable[[Situation], Picture]] = {
    "layout": lambda s: Picture(NUMBERS[: s.size], frozenset({s.number} if s.number and s.number <= s.size else ())),
    "face-down": lambda s: Picture((Face.BACK,) * (s.player.size if s.player else s.size)),
    "first-deal": lambda s: Picture((Face.BACK,) * s.rules.start),
    "first-layout": lambda s: Picture(NUMBERS[: s.rules.start]),
    "example-turn": lambda s: example_turn(s.rules)[1],
}


def draw(notation: str | None, situation: Situation) -> Picture | None:
    """A named picture, or cards as in "1 ? [W] 4", where brackets pick a slot out."""
    if notation in _NAMED_PICTURES:
        return _NAMED_PICTURES[notation](situation)
    if not notation:
        return None
    cards = parse_cards(notation)
    require_size(len(cards))
    if Face.WILD in cards and not situation.wilds:
        return None
    marked = frozenset(slot for slot, word in enumerate(notation.split(), 1) if word.startswith("["))
    return Picture(tuple(situation.wilds[0] if card is Face.WILD else card for card in cards), marked)
