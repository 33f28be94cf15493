from datetime import timedelta

import pytest

from companion.game.clock import pace
from companion.game.events import Abandoned, Joined, Left, Renamed, Returned, SatOut, Stopped
from companion.game.records import HeadToHead, race, records, results
from tests.games import play, start


def test_time_left_follows_this_tables_pace():
    game = play(start("Ada Bo", start=3), "Ada", "Bo", minutes=4)
    assert str(pace(game, game.entries[-1].at + timedelta(minutes=1))) == "9 min played, about 9 min left"


def test_no_estimate_is_made_from_deals_keyed_in_at_once():
    game = play(start(), "Ada", "Bo", minutes=0.05)
    assert pace(game, game.entries[-1].at).left is None


def test_a_break_counts_as_one_usual_deal():
    game = play(play(start(), "Ada", "Bo", minutes=40 / 2), "Cy", minutes=3 * 24 * 60)
    assert str(pace(game, game.entries[-1].at + timedelta(days=1))).startswith("1 h 00 min played")


@pytest.mark.parametrize("end", ["Ada", Stopped(), Abandoned()])
def test_the_clock_stops_with_the_game(end):
    game = play(start(start=2), "Ada", end, Renamed("Bo", "Bob"))
    assert str(pace(game, game.entries[-1].at + timedelta(minutes=9))) == "6 min played"


def test_the_race_follows_each_player_from_their_first_deal():
    game = play(start("Ada Bo", start=2), "Ada", Joined("Cy", "Cy"), SatOut("Bo"), "Ada")
    lanes = [(lane.seat.name, lane.size, lane.won_in) for lane in race(game.standings)]
    assert lanes == [("Ada", 0, {2: 1, 1: 2}), ("Bo", 2, {}), ("Cy", 2, {})]


def test_the_race_dates_a_win_rightly_after_somebody_leaves_and_returns():
    game = play(start("Mia Leo Dad"), "Leo", Left("Leo"), "Mia", "Dad", "Dad", Returned("Leo"), "Mia")
    assert [lane.won_in for lane in race(game.standings)] == [{10: 2, 9: 5}, {10: 1}, {10: 3, 9: 4}]


def test_the_time_left_is_the_deals_left_at_this_tables_pace():
    game = play(start("Ada Bo", "regal"), "Ada", "Ada", minutes=2)
    assert pace(game, game.entries[-1].at).left / timedelta(minutes=2) == pytest.approx(13.1, abs=0.4)


def test_an_abandoned_game_changes_no_record():
    games = [play(start(start=1), "Ada"), play(start(), "Bo", "Bo", "Ada", Abandoned()), play(start(start=1), "Ada")]
    assert records(results(game.standings) for game in games) == records(results(g.standings) for g in games[::2])


def test_records_count_shared_wins_and_only_finished_games():
    games = [
        play(start(preset="kings", start=2), "Ada Bo", "Ada Bo"),
        play(start(), "Ada", "Cy", "Ada", "Ada", "Ada"),
        play(start(), "Ada", "Ada", "Cy", Stopped()),
        play(start(), Stopped()),
        play(start(start=1), "Cy"),
    ]
    found = records(results(game.standings) for game in games)
    ada = found["Ada"]
    assert (ada.games, ada.wins, ada.deals_won, ada.deal_streak, ada.win_streak) == (3, 2, 8, 3, 2)
    assert found["Bo"].wins == 1
    assert ada.against == {"Bo": HeadToHead(ahead=1, level=2), "Cy": HeadToHead(ahead=2, behind=1)}
