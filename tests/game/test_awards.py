import pytest
from hypothesis import given

from companion.game.awards import Feat, awards, why_stopped_so
from companion.game.events import Abandoned, Joined, Left, SizeSet, Stopped
from tests.games import any_game, play, start


def texts(game):
    return {player: award.text for player, award in awards(game.standings).items()}


def test_each_gets_a_different_award_that_the_history_bears_out():
    game = play(start("Ada Bo Cy Di", start=5), *["Cy", "Ada", "Ada", "Ada", "Bo", "Bo", "Ada", "Bo", "Bo", "Ada"])
    assert texts(game) == {
        "Ada": "Longest streak: 3 deals in a row",
        "Bo": "Best comeback: caught up 3 cards",
        "Cy": "Won the very first deal",
        "Di": "Never gave up: played all 10 deals",
    }


@pytest.mark.parametrize("helped", [SizeSet("Bo", 7), Left("Ada")])
def test_a_gap_that_closed_without_a_win_is_no_comeback(helped):
    game = play(start(), "Ada", "Ada", "Ada", helped, "Bo", Stopped())
    assert Feat.COMEBACK not in [award.feat for award in awards(game.standings).values()]


def test_a_best_that_another_has_equalled_says_so():
    game = play(start("Ada Bo"), "Ada", "Bo", Stopped())
    assert texts(game) == {"Ada": "Won the very first deal", "Bo": "Most deals won: 1 (joint)"}


@given(any_game())
def test_everybody_at_the_table_gets_one(game):
    standings = (game if game.standings.over else play(game, Stopped())).standings
    assert list(awards(standings)) == ([] if standings.abandoned else [seat.id for seat in standings.seats])


@pytest.mark.parametrize(
    ("starts", "steps", "because"),
    [
        ({"Ada": 5}, ["Bo", "Bo", "Ada"], "Ada started on 5"),
        ({}, ["Bo", "Bo", SizeSet("Ada", 3)], "Ada was set to fewer by hand"),
        ({}, ["Bo", "Bo", Joined("Cy", "Cy", 4)], "Cy joined on 4"),
        ({}, ["Bo", "Bo", "Ada", SizeSet("Bo", 10)], "Bo was given more by hand"),
    ],
)
def test_a_stopped_game_says_why_and_honours_both(starts, steps, because):
    game = play(start("Ada Bo", starts=starts), *steps, Stopped())
    told = f"The fewest cards win, and {because}. Bo won the most deals: 2. Well played, both!"
    assert (why_stopped_so(game.standings), texts(game)["Bo"]) == (told, "Most deals won: 2")


@pytest.mark.parametrize("steps", [["Ada", Stopped()], ["Bo", "Bo", Abandoned()], ["Bo"] * 3 + ["Ada"] * 2])
def test_any_other_end_needs_no_explaining(steps):
    assert why_stopped_so(play(start("Ada Bo", starts={"Ada": 2}), *steps).standings) == ""
