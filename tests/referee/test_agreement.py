"""The referee's answers against the judge, the turn logic and the board, for every valid combination of switches."""

from collections import Counter
from dataclasses import fields
from datetime import UTC, datetime
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from companion.game import Face, Opener, Preset, Refusal, Rules, Tie, Verdict, WildFinish, judge
from companion.game.cards import NUMBERS
from companion.game.deal import PlayedDeal, all_cards
from companion.game.events import DealWon, Entry, Started
from companion.game.game import Game
from companion.game.players import Player
from companion.game.switches import CAN_BE_WILD, switch_values
from companion.game.turn import rule_on
from companion.referee.guide import how_to_play
from companion.referee.question import take_apart
from companion.referee.rulebook import Rulebook
from companion.referee.situation import Situation
from companion.referee.spelling import split_words
from companion.referee.wording import put_into_words

BOOK = Rulebook()
DOWN = Face.BACK
SETTINGS = {
    "preset": list(Preset),
    "wild": [frozenset(faces) for count in range(6) for faces in combinations(CAN_BE_WILD, count)],
    "wild_finish": list(WildFinish),
    "wild_move": [True, False],
    "last_turn": [True, False],
    "first_discard": [True, False],
    "opener": list(Opener),
    "tie": list(Tie),
    "start": range(1, 11),
    "finish": range(1, 11),
}


def for_every_combination(check):
    """There are 450,560, but a check cannot depend on a switch that it never reads.

    So the rules note what is read of them, and the check runs on every combination of those switches,
    and again with more of them until it reads no new one.
    """
    read = set()

    class Watched(Rules):
        def __getattribute__(self, name):
            if name in SETTINGS:
                read.add(name)
            return super().__getattribute__(name)

    varied = None
    while varied != read:
        varied = set(read)
        names = sorted(varied)
        for values in product(*(SETTINGS[name] for name in names)):
            try:
                rules = Rules(**dict(zip(names, values, strict=True)))
            except Refusal:
                continue
            object.__setattr__(rules, "__class__", Watched)
            check(rules)
            if read != varied:
                break


@cache
def parts(name, naming):
    return BOOK.answer(*name.split(".")), take_apart(split_words(naming), BOOK.vocabulary)


def ruling(name, rules, naming=""):
    answer, question = parts(name, naming)
    return put_into_words(answer, Situation(rules, None, question), True)


def board(rules, *deals):
    now = datetime.now(UTC)
    players = tuple(Player(name, name) for name in "abc")
    game = Game("game", (Entry(now, Started(players, rules.preset, switch_values(rules), {})),))
    for winners in deals:
        game = game.then(DealWon(tuple(winners)), now)
    return game.standings


def only(rules, *names):
    """For the board, which reads every switch: the standard game with just these taken over."""
    return Rules(**{name: getattr(rules, name) for name in names})


def test_every_switch_is_varied():
    assert list(SETTINGS) == [field.name for field in fields(Rules)]


def test_a_disagreement_in_one_corner_is_found():
    def check(rules):
        assert not (rules.tie is Tie.PLAY_OFF and rules.finish == 7 and not rules.wild_move)

    with pytest.raises(AssertionError):
        for_every_combination(check)


def test_finishing_with_a_wild():
    def check(rules):
        if not rules.wild:
            assert "no wilds" in ruling("wild-finish.win-with-wild", rules).says
            return
        passes = {}
        for size in {rules.finish, min(rules.finish + 1, 10)}:
            tableau = [min(rules.wild), *NUMBERS[1:size]]
            passes[size] = judge(tableau, rules).verdict is Verdict.COMPLETE
            assert rule_on(tableau[0], [DOWN, *tableau[1:]], rules).finishes is passes[size]
            assert ruling("wild-finish.win-with-wild", rules, f"{size} cards").reply is passes[size]
        assert ruling("wild-finish.last-round", rules).reply is passes[rules.finish]
        unsized = ruling("wild-finish.win-with-wild", rules).reply
        assert unsized is None if rules.wild_finish is WildFinish.EXCEPT_LAST else {unsized} == set(passes.values())

    for_every_combination(check)


def test_which_card_is_what():
    def check(rules):
        for face in (Face.JACK, Face.QUEEN, Face.KING, Face.JOKER, Face.SEVEN):
            slots = rule_on(face, [DOWN] * 10, rules).slots
            assert ruling("card-values.is-wild", rules, face.spoken).reply is (len(slots) == 10)
            assert ruling("card-values.is-garbage", rules, face.spoken).reply is (not slots)
        assert ruling("card-values.ace", rules).reply is (rule_on(Face.ONE, [DOWN] * 10, rules).slots == (1,))

    for_every_combination(check)


def test_playing_a_wild():
    def check(rules):
        for wild in rules.wild:
            move = rule_on(wild, [Face.ONE, DOWN, wild, DOWN], rules)
            assert ruling("wild-place.any-slot", rules).reply is ({2, 4} <= set(move.slots))
            assert ruling("wild-place.face-up-slot", rules).reply is (1 in move.slots)
            assert ruling("wild-place.several", rules).reply is not move.ends_turn
            assert ruling("discard-wild.take", rules).reply is move.may_take
            assert ruling("discard-wild.throw-away", rules).reply is move.ends_turn
            assert rule_on(wild, [Face.ONE, wild], rules).ends_turn
            assert ruling("discard-wild.no-room", rules).says.startswith("Discard the wild")
            displaces = rule_on(Face.THREE, move.tableau, rules).displaces_wild
            assert ruling("wild-move.displace", rules).reply is displaces
            assert ruling("wild-move.replay", rules).reply is displaces

    for_every_combination(check)


def test_cards_with_no_place():
    def check(rules):
        duplicate = rule_on(Face.TWO, [DOWN, Face.TWO], rules)
        assert ruling("duplicate.ends-turn", rules).reply is duplicate.ends_turn
        assert ruling("draw-choice.cannot-place", rules).reply is duplicate.may_take
        garbage = rule_on(Face.GARBAGE, [DOWN], rules)
        assert ruling("garbage-card.what-it-does", rules).reply is garbage.ends_turn
        assert ruling("garbage-card.no-use", rules).reply is garbage.may_take
        for size, face in product((1, 5, 9, 10), NUMBERS):
            asked = ruling("too-high.no-slot", rules, f"a {face} with {size} cards")
            assert asked.reply is not rule_on(face, [DOWN] * size, rules).ends_turn

    for_every_combination(check)


def test_the_pack_and_the_first_deal():
    def check(rules):
        pack = Counter(all_cards(rules, 3))
        wilds = sum(count for face, count in pack.items() if len(rule_on(face, [DOWN] * 2, rules).slots) == 2)
        assert ruling("deck-contents.all-cards", rules, "3 players").says.startswith(f"{pack.total()} cards")
        assert ruling("deck-contents.wilds", rules, "3 players").says.startswith(f"{wilds} wilds")
        assert ruling("deck-contents.jokers", rules, "jokers").reply is (Face.JOKER in pack)
        deal = PlayedDeal.dealt(rules, [10, 10], Random(0))
        assert ruling("deal.first-discard", rules).reply is bool(deal.discards)

    for_every_combination(check)


def test_a_last_turn():
    def check(rules):
        deal = PlayedDeal.dealt(rules, [1, 1], Random(0))
        deal.stock.append(Face.ONE)
        deal.discards.clear()
        deal.play_turn()
        assert deal.winners == [0]
        assert ruling("last-turn.one-more", rules).reply is not deal.over
        assert ruling("last-turn.finish-too", rules).reply is not deal.over

    for_every_combination(check)


def test_sizes_on_the_board():
    def check(rules):
        plain = only(rules, "start", "finish")
        assert ruling("deal.cards-each", rules).says.startswith(f"{board(plain).seats[0].size} card")
        wins = int(ruling("game-end.how-long", rules).says.split()[0])
        assert board(plain, *"b" * wins).over
        before = board(plain, *"b" * (wins - 1))
        assert not before.over
        question = take_apart(["b"], BOOK.vocabulary, rules, before.seats)
        asked = put_into_words(BOOK.answer("next-deal", "how-many"), Situation(rules, before, question), True)
        assert asked.says.startswith(f"{before.named('b').size} card")

    for_every_combination(check)


def test_openers_and_ties_on_the_board():
    def check(rules):
        opener = board(only(rules, "opener"), "c").opener.name
        assert ruling("first-player.later-deals", rules).reply is (opener == "c")
        try:
            tied = board(Rules(last_turn=rules.last_turn, tie=rules.tie, start=1), "ab")
        except Refusal:
            tied = None
        assert ruling("tie.deal", rules).reply is (tied is not None)
        told = "cannot be tied" if tied is None else "share the win" if tied.over else "replay their last round"
        assert told in ruling("tie.game", rules).says

    for_every_combination(check)


@pytest.mark.parametrize("preset", Preset)
def test_the_guide_follows_the_rules(preset):
    rules = Rules.of(preset)
    text = " ".join(part.text for part in how_to_play(Situation(rules)).parts)
    assert ("one last turn" in text) is rules.last_turn
    assert ("start the discards" in text) is rules.first_discard
    assert ("Every wild must be replaced" in text) is not rules.wild_may_stay(10)
    assert ("pushes the wild out" in text) is bool(rules.wild)
