from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from companion.game import Opener, Refusal
from companion.game.deal import PlayedDeal
from companion.game.events import Abandoned, SatOut, Stopped
from companion.game.many_games import play_games
from companion.game.odds import odds
from tests.games import play, rules_with, start


@pytest.mark.parametrize(
    ("preset", "sizes", "chances", "deals"),
    [
        ("regal", (10, 10), (0.51, 0.49), 15.4),
        ("regal", (8, 10), (0.72, 0.28), 13.1),
        ("regal", (3, 2), (0.27, 0.73), 2.9),
        ("standard", (8, 10), (0.69, 0.31), 13.5),
        ("standard", (6, 9, 10), (0.80, 0.13, 0.07), 13.0),
    ],
)
def test_known_answers(preset, sizes, chances, deals):
    """The figures come from another simulation, of 40,000 games each."""
    names = ["Ada", "Bo", "Cy"][: len(sizes)]
    found = odds(start(" ".join(names), preset, dict(zip(names, sizes, strict=True))).standings)
    assert list(found.chances.values()) == pytest.approx(chances, abs=0.015)
    assert found.deals_left == pytest.approx(deals, abs=0.2)


@pytest.mark.parametrize(
    ("preset", "sizes", "first_wins"), [("regal", (5, 10), 0.55), ("regal", (1, 10), 0.81), ("standard", (5, 10), 0.51)]
)
def test_known_answers_for_one_deal(preset, sizes, first_wins):
    assert play_games(rules_with(preset, finish=10), sizes, 0, 20_000).chances[0] == pytest.approx(
        first_wins, abs=0.015
    )


def test_the_answer_is_the_same_every_time():
    question = rules_with("kings"), (3, 4, 2), 1, 2000
    assert play_games.__wrapped__(*question) == play_games.__wrapped__(*question)


def test_who_is_away_has_no_chance_and_a_finished_game_has_no_deals_left():
    game = play(start(start=2), SatOut("Bo"), "Cy")
    assert odds(game.standings).chances["Bo"] == 0
    with pytest.raises(Refusal, match="not playing"):
        odds(game.standings, {"Bo": 1})
    with pytest.raises(Refusal, match="from 1 to 10"):
        odds(game.standings, {"Ada": 0})
    stopped = odds(play(game, "Ada", Stopped()).standings)
    assert (stopped.deals_left, stopped.chances) == (0, {"Ada": 0.5, "Bo": 0, "Cy": 0.5})
    assert not any(odds(play(game, Abandoned()).standings).chances.values())


def one_game(rules, sizes, opener, random):
    """Seat 1's share of the win, and the deals."""
    sizes, deals = list(sizes), 0
    while True:
        order = [(opener + step) % len(sizes) for step in range(len(sizes))]
        won = [
            order[winner] for winner in PlayedDeal.dealt(rules, [sizes[p] for p in order], random).play_out().winners
        ]
        deals += 1
        if out := [player for player in won if rules.is_last_round(sizes[player])]:
            return (0 in out) / len(out), deals
        for player in won:
            sizes[player] -= 1
        opener = won[0] if rules.opener is Opener.WINNER else order[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "switches", "sizes"),
    [
        ("kings", {"finish": 8}, (9, 10, 10)),
        ("kings", {"wild_finish": "never", "opener": "rotate"}, (2, 3)),
        ("numbers", {"finish": 10}, (4, 10)),
        ("standard", {"wild_move": "no", "wild": "J,Q,K", "finish": 6}, (6, 8)),
        ("regal", {"wild_finish": "except-last", "first_discard": "yes", "finish": 4}, (4, 6, 5)),
        ("standard", {"last_turn": "yes"}, (1, 2, 2, 3, 5, 8, 10, 10)),
    ],
)
def test_all_at_once_agrees_with_one_card_at_a_time(preset, switches, sizes):
    rules, random, games = rules_with(preset, **switches), Random(1), 3000
    played = zip(*(one_game(rules, sizes, 1, random) for _ in range(games)), strict=True)
    outcome = play_games(rules, sizes, 1, 50_000)
    for sample, fast in zip(played, (outcome.chances[0], outcome.deals), strict=True):
        assert fast == pytest.approx(fmean(sample), abs=3.5 * stdev(sample) / sqrt(games) + 1e-9)
