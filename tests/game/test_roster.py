import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.game import Refusal
from companion.game.events import Joined, Left, LookChosen, Moved, Renamed, Returned, SatOut, SizeSet
from companion.game.looks import Animal, Colour, Look
from companion.game.players import Player, distinct_names
from companion.game.roster import arrival
from tests.games import any_game, play, sizes, start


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


def places(game):
    return {seat.name: (seat.key, str(seat.look)) for seat in game.standings.seats}


def test_keys_and_looks_stay_while_others_come_and_go():
    first = places(game := start())
    game = play(game, Left("Bo"), Joined("Di", "Di"))
    assert places(game) == {"Ada": first["Ada"], "Cy": first["Cy"], "Di": (4, "green frog")}
    assert places(play(game, Returned("Bo")))["Bo"] == first["Bo"]


def test_keys_stay_with_the_chairs_and_looks_with_the_players():
    game = play(start("Ada Bo Cy Di"), Left("Bo"), Moved("Di", 2))
    assert places(game) == {"Ada": (1, "yellow fox"), "Di": (3, "green frog"), "Cy": (4, "pink cat")}


def test_a_full_table_hands_on_the_key_and_colour_of_one_who_left():
    game = play(start("A B C D E F G H"), Left("B"), Joined("I", "I"), Left("E"), Returned("B"))
    assert (places(game)["I"], places(game)["B"]) == ((2, "blue dog"), (5, "purple rabbit"))


def test_choosing_what_another_has_swaps_it():
    game = play(start(), LookChosen("Ada", Look(Colour.BLUE, Animal.WHALE)))
    assert game.news == "Ada is now the blue whale. Bo swapped, and is the yellow rabbit."


@given(any_game())
def test_no_two_seats_share_a_key_a_colour_or_an_animal(game):
    marks = [mark for seat in game.standings.seats for mark in (seat.key, seat.look.colour, seat.look.animal)]
    assert len(set(marks)) == len(marks)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Grandma Josephine", "Grandma Joanna", "Bo"], ["G…Josephi…", "Gra…Joanna", "Bo"]),
        (["Alexandria Smith", "Alexandria Jones"], ["Alex…Smith", "Alex…Jones"]),
        (["Maximiliana", "Maximiliano", "Wolfeschlegel"], ["Maximi…ana", "Maximi…ano", "Wolfeschl…"]),
    ],
)
def test_long_names_that_start_alike_stay_distinct(names, short):
    assert distinct_names(names, 10) == short


@given(st.lists(st.text("ab ", min_size=1, max_size=30), max_size=8, unique=True), st.integers(4, 12))
def test_short_names_fit_and_differ(names, room):
    short = distinct_names(names, room)
    assert len(set(short)) == len(names)
    assert all(len(name) <= room for name in short)


def test_sentences_tell_long_names_apart():
    long = "Her Royal Highness Princess "
    game = play(start("Ada Bo"), Renamed("Ada", long + "Anne"), Renamed("Bo", long + "Beatrice"), "Bo")
    assert game.news == "Her Royal Highn…Beatrice won deal 1."
