from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from companion.game import Face, Preset, Rules, Verdict, judge, with_switches
from companion.game.deal import PlayedDeal, all_cards

DEALS = 2500
STANDARD_ERRORS = 3.5


def cards_on_the_table(deal):
    held = [card for hand in deal.hands for card in (*hand.showing, *hand.hidden.values()) if card is not Face.BACK]
    return Counter([*held, *deal.stock, *deal.discards])


def test_the_packs():
    regal = Counter(all_cards(Rules.of("regal"), 4))
    assert (regal.total(), regal[Face.SEVEN], regal[Face.GARBAGE], regal[Face.WILD]) == (104, 8, 16, 8)
    assert [len(all_cards(Rules.of("standard"), players)) for players in (2, 3, 5, 8)] == [52, 104, 156, 208]
    assert len(all_cards(Rules.of("kings"), 2)) == 54


@pytest.mark.parametrize("preset", Preset)
def test_no_card_is_lost_or_doubled(preset):
    random = Random(preset)
    reshuffles = 0
    for _ in range(150):
        finish, moves = random.choice([("never", "y"), ("except-last", "y"), ("always", "y"), ("always", "n")])
        switches = {"last-turn": random.choice("yn"), "first-discard": random.choice("yn")}
        rules = with_switches(Rules.of(preset), {"wild-finish": finish, "wild-move": moves, **switches})
        players = random.randint(2, rules.max_players)
        sizes = [random.choice([random.randint(1, 10), 10, 10]) for _ in range(players)]
        deal = PlayedDeal.dealt(rules, sizes, random)
        # Bury most of the stock, so that it runs out in some deals.
        deal.discards[:0], deal.stock = deal.stock[8:], deal.stock[:8]
        while not deal.over:
            stock = len(deal.stock)
            deal.play_turn()
            reshuffles += len(deal.stock) > stock
            assert cards_on_the_table(deal) == Counter(all_cards(rules, players))
        complete = [judge(hand.showing, rules).verdict is Verdict.COMPLETE for hand in deal.hands]
        assert sorted(deal.winners) == [player for player in range(players) if complete[player]]
        assert rules.last_turn or len(deal.winners) == 1
    assert reshuffles > 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "wild_finish", "turns", "opener_wins"),
    [(2, "never", 22.2, 0.511), (2, "always", 13.0, 0.532), (4, "never", 31.6, 0.272), (4, "always", 18.6, 0.290)],
)
def test_known_answers(players, wild_finish, turns, opener_wins):
    """The figures come from two other simulations, of 400,000 deals or more."""
    rules = with_switches(Rules.of("regal"), {"wild-finish": wild_finish})
    random = Random(1)
    deals = [PlayedDeal.dealt(rules, [10] * players, random).play_out() for _ in range(DEALS)]
    for sample, known in (([d.turns for d in deals], turns), ([d.winners == [0] for d in deals], opener_wins)):
        assert fmean(sample) == pytest.approx(known, abs=STANDARD_ERRORS * stdev(sample) / sqrt(DEALS))
