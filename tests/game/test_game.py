from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from companion.game import Refusal
from companion.game.events import DealChanged, DealRemoved, Redone, SatOut, Undone
from companion.game.standings import differences
from tests.games import any_event, any_game, play, sizes, start


def test_undo_and_redo_say_what_they_did():
    game = play(start(), "Ada", "Bo", Undone(), Undone())
    assert (game.news, game.can_undo) == ("Undone: Ada won deal 1.", False)
    game = play(game, Redone())
    assert (game.news, sizes(game)) == ("Redone: Ada won deal 1.", {"Ada": 9, "Bo": 10, "Cy": 10})


@pytest.mark.parametrize("steps", [[Undone()], [Redone()], ["Ada", Undone(), "Bo", Redone()]])
def test_there_can_be_nothing_to_undo_or_redo(steps):
    with pytest.raises(Refusal, match="There is nothing to"):
        play(start(), *steps)


def test_an_old_deal_can_be_changed_and_the_preview_says_how():
    before = play(start(), "Ada", "Ada", "Bo")
    after = play(before, DealChanged(1, ("Bo",)))
    assert differences(before.standings, after.standings) == [
        "Ada goes from 8 to 9 cards.",
        "Bo goes from 9 to 8 cards.",
        "Bo leads.",
    ]
    assert [deal.how for deal in after.standings.deals] == ["changed later", "", ""]


def test_removing_a_deal_renumbers_the_rest_and_can_reopen_the_game():
    before = play(start(start=2), "Ada", "Bo", "Ada")
    after = play(before, DealRemoved(1))
    assert [(deal.number, deal.winners) for deal in after.standings.deals] == [(1, ("Bo",)), (2, ("Ada",))]
    assert after.news == "The win for Ada in deal 1 was removed."
    assert "The game is no longer over." in differences(before.standings, after.standings)


def test_a_correction_that_breaks_a_later_deal_is_explained():
    game = play(start(start=2), "Ada", "Bo", "Cy")
    with pytest.raises(Refusal, match=r'"Cy won deal 3." The game would already have ended'):
        play(game, DealChanged(2, ("Ada",)))


def test_a_deal_cannot_go_to_one_who_sat_it_out():
    with pytest.raises(Refusal, match="Cy is sitting out"):
        play(start(), SatOut("Cy"), "Ada", DealChanged(2, ("Cy",)))


@given(any_game(), any_event)
def test_undo_restores_and_redo_repeats(game, event):
    assume(not isinstance(event, Undone | Redone))
    try:
        after = play(game, event)
    except Refusal:
        return
    undone = play(after, Undone())
    assert undone.standings == game.standings
    assert play(undone, Redone()).standings == after.standings


@given(any_game())
def test_any_game_makes_sense(game):
    standings = game.standings
    assert standings.opener in standings.playing
    assert standings.over or len(standings.playing) >= 2
    assert all(1 <= seat.round <= standings.rounds(seat) and 1 <= seat.size <= 10 for seat in standings.everyone)
    assert replace(game).standings == standings


@given(
    st.integers(1, 10),
    st.integers(0, 9),
    st.lists(st.sets(st.sampled_from(["Ada", "Bo", "Cy"]), min_size=1), min_size=28, max_size=28),
)
def test_sizes_follow_the_rules(finish, extra, deals):
    first = min(finish + extra, 10)
    game, wins = start(preset="kings", start=first, finish=finish), Counter()
    for finishers in deals:
        game = play(game, " ".join(sorted(finishers)))
        wins.update(finishers)
        assert sizes(game) == {name: max(first - wins[name], finish) for name in ("Ada", "Bo", "Cy")}
        if out := {name for name in wins if first - wins[name] < finish}:
            break
    assert {seat.name for seat in game.standings.winners} == out != set()
