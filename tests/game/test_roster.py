import pytest

from companion.game import Refusal
from companion.game.events import Joined, Left, Moved, Renamed, Returned, SatOut, SizeSet
from companion.game.players import Player
from companion.game.roster import arrival
from tests.games import play, sizes, start


def test_a_late_joiner_starts_on_the_largest_size_in_play():
    game = play(start(), "Ada", "Ada", "Bo", SatOut("Cy"), Joined("Di", "Di"))
    assert (game.standings.named("Di").size, game.standings.named("Di").round) == (9, 1)


@pytest.mark.parametrize("away", [SatOut, Left])
def test_going_away_keeps_progress_and_passes_the_opening_on(away):
    game = play(start(), "Bo", away("Bo"))
    assert game.standings.opener.name == "Cy"
    with pytest.raises(Refusal, match="Bring them back"):
        play(game, "Bo")
    game = play(game, "Ada", arrival(game.standings, Player("someone new", "BO")))
    assert sizes(game) == {"Ada": 9, "Bo": 9, "Cy": 10}


def test_one_who_left_does_not_lead():
    assert play(start(), "Bo", "Bo", "Cy", Left("Bo")).standings.headline == "Cy leads."


@pytest.mark.parametrize(
    ("player", "seat", "order"), [("Ada", 3, "Cy Di Ada"), ("Di", 1, "Di Ada Cy"), ("Ada", 2, "Cy Ada Di")]
)
def test_moving(player, seat, order):
    assert list(sizes(play(start("Ada Bo Cy Di"), Left("Bo"), Moved(player, seat)))) == order.split()


def test_a_rename_keeps_the_score_and_may_change_only_the_case():
    assert sizes(play(start("Ada Bo"), "Ada", Renamed("Ada", " ADA "))) == {"ADA": 9, "Bo": 10}


def test_a_size_is_a_start_before_the_first_deal_and_progress_after():
    assert play(start(), SizeSet("Bo", 4)).standings.named("Bo").round == 1
    assert play(start(), "Ada", SizeSet("Bo", 4)).standings.named("Bo").round == 7
    assert play(start(start=5), "Ada", SizeSet("Bo", 8)).standings.named("Bo").round == 1


def test_leaving_a_play_off_concedes_it():
    game = play(start(preset="kings", start=1, tie="play-off"), "Ada Bo", Left("Ada"))
    assert game.standings.headline == "Bo wins the game!"


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([Joined("x", "ada")], "already has a player"),
        ([Joined("x", " \u200b")], "empty"),
        ([Joined("x", "x" * 501)], "too long"),
        ([Joined("Ada", "Adaline")], "already in this game, as Ada"),
        ([Joined("Di", "Di"), Joined("Ed", "Ed")], "at most 4"),
        ([Left("Ada"), Joined("Di", "Di"), Joined("Ed", "Ed"), Returned("Ada")], "at most 4"),
        ([Renamed("Ada", "BO")], "already has a player"),
        ([SatOut("Ada"), Left("Bo")], "only one player"),
        ([Returned("Ada")], "already playing"),
        ([Moved("Ada", 4)], "no seat 4"),
        ([SizeSet("Ada", 11)], "from 1 to 10"),
        ([SatOut("nobody")], "not in this game"),
    ],
)
def test_refusals(steps, message):
    game = play(start(preset="regal"), *steps[:-1])
    with pytest.raises(Refusal, match=message):
        play(game, steps[-1])
