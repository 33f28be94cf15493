"""What a child who cannot read sees, and the questions that keep the race fair."""

import pytest

from companion.game import Rules
from companion.game.events import DealWon, Left, Stopped
from companion.game.looks import Colour
from companion.tui.board.screen import Board
from companion.tui.theme import THEME
from companion.tui.widgets.big_text import big_letters
from tests.games import rules_with, sizes
from tests.screens import running, sees, shown


def wins(store, game, *keys):
    return store.record(game, *(DealWon((game.standings.with_key(key).id,)) for key in keys))


async def test_a_key_keeps_its_player_when_another_leaves(store):
    game = store.start_game(["Mia", "Leo", "Dad", "Grandma"], Rules())
    store.record(game, Left(game.standings.seats[1].id))
    async with running(store) as pilot:
        await pilot.press("3", "2")
        await sees(pilot, "Leo has left. Press p to bring them back.")
        await pilot.press("w", "2", "4")
        await sees(pilot, "Grandma won deal 2.")
    assert sizes(store.open_game()) == {"Mia": 10, "Dad": 9, "Grandma": 9}


async def test_a_win_is_celebrated_in_the_players_colour_and_undo_ends_that(store, monkeypatch):
    heard = []
    monkeypatch.setattr(Board, "play", lambda _, sound: heard.append(sound))
    monkeypatch.setattr("companion.tui.board.seats._CHEER_FRAME_S", 60)
    wins(store, store.start_game(["Mia", "Leo"], Rules()), 1)
    async with running(store) as pilot:
        assert "cards next" not in shown(pilot)
        await pilot.press("2")
        await sees(pilot, "9 cards next")
        assert pilot.app.query_one("#seat-2").styles.background.hex.lower() == Colour.BLUE.shade(dark=True)
        await pilot.press("u", "y")
        await pilot.pause(0.1)
        assert "cards next" not in shown(pilot)
    assert heard == ["win"]


@pytest.mark.slow
async def test_one_name_falls_back_alone_and_the_finale_still_names_her(store):
    game = store.start_game(["Маша", "小明"], rules_with(start=1))
    async with running(store) as pilot:
        assert all(line in shown(pilot) for line in big_letters("Маша", 36, 3))
        wins(store, game, 2)
        await sees(pilot, "Play again")
        assert "🐰 小明" in "".join(shown(pilot).splitlines()[2:14])
        assert "Opened the game" in shown(pilot)


@pytest.mark.slow
async def test_a_long_name_is_drawn_by_its_own_word_and_crowds_out_no_series(store):
    def drawn(word, *room):
        letters = big_letters(word, *room)
        return bool(letters) and all(line in shown(pilot) for line in letters)

    game = store.start_game(["Grandma Josephine", "Grandma Joanna"], rules_with(start=1))
    game = store.rematch(wins(store, game, 2))
    async with running(store) as pilot:
        await sees(pilot, "Everyone is level.  Series: Grandma Joanna 1, Grandma Josephine 0")
        assert drawn("Josephine", 36, 3)
        assert drawn("Joanna", 36, 3)
        await pilot.press("1")
        await sees(pilot, "Series: Grandma Josephine 1, Grandma Joanna 1")
        assert "Grandma Josephine wins the game!" in shown(pilot)
        assert drawn("Josephine wins!", 76, 3)


@pytest.mark.slow
@pytest.mark.parametrize(("winners", "colours"), [(["Leo"], {Colour.BLUE}), (["Mia", "Leo"], set())])
async def test_the_finales_headline_is_in_no_other_players_colour(store, winners, colours):
    game = store.start_game(["Mia", "Leo"], rules_with("kings", start=1))
    store.record(game, DealWon(tuple(game.standings.named(name).id for name in winners)))
    async with running(store) as pilot:
        await sees(pilot, "Play again")
        inks = {
            part.style.color.triplet.hex for part in pilot.app.query_one("#state").render_line(0) if part.text.strip()
        }
    assert inks == ({colour.shade(dark=True) for colour in colours} or {THEME.foreground})


@pytest.mark.slow
async def test_preferences_show_at_once_and_are_remembered(store):
    store.start_game(["Mia", "Leo"], rules_with(start=2))
    async with running(store) as pilot:
        assert "to win" not in shown(pilot)
        await pilot.press("f", *"1234", "escape")
        await sees(pilot, "% to win")
    async with running(store) as pilot:
        board = pilot.app.screen
        assert (pilot.app.current_theme.dark, board.moves, board.table.preferences.sound) == (False, False, False)


@pytest.mark.slow
async def test_a_game_can_be_abandoned_from_the_board(store):
    wins(store, store.start_game(["Mia", "Leo"], Rules(), {"Mia": 5}), 2)
    async with running(store) as pilot:
        await pilot.press("e")
        await sees(pilot, "Mia started on 5.")
        await pilot.press("x")
        await sees(pilot, "Nobody wins, and the game does not count.")


@pytest.mark.slow
async def test_set_up_offers_a_head_start_with_its_effect_and_another_animal(store):
    async with running(store) as pilot:
        await pilot.press(*"Mia,Leo", "enter")
        await sees(pilot, "Then wins about 7 games in 10")
        await pilot.press("tab", "up", "left", "left")
        await sees(pilot, "Mia starts on 8,")
        await pilot.press("enter", "home", "down", "enter", "right", "up", "enter", "tab", "enter")
        await sees(pilot, "Mia leads.")
    mia, leo = store.open_game().standings.seats
    assert (mia.size, str(mia.look), str(leo.look)) == (8, "red rabbit", "blue fox")
    assert store.start_game(["Leo", "Mia"], Rules()).standings.named("Mia").look == mia.look


async def test_a_rematch_shows_the_series_and_one_key_takes_the_head_start(store):
    game = store.start_game(["Mia", "Leo"], Rules())
    for _ in range(3):
        game = store.rematch(store.record(wins(store, game, 2), Stopped()))
    async with running(store) as pilot:
        await sees(pilot, "b Mia starts on 8, and wins about 7 games in 10")
        assert "Series: Leo 3, Mia 0" in shown(pilot)
        await pilot.press("b", "b")
        await sees(pilot, "Mia starts on 8 cards.")
        assert "A head start?" not in shown(pilot)
    assert sizes(store.open_game()) == {"Mia": 8, "Leo": 10}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "seated"), [(["1"], ["Sam", "Cy"]), (["2", "enter"], ["Sam 2", "Cy"]), (["escape"], ["Cy"])]
)
async def test_set_up_asks_whether_it_is_the_same_child(store, answer, seated):
    store.start_game(["Sam", "Bo"], Rules())
    async with running(store) as pilot:
        await pilot.press("n", *"Sam,Cy,Di", "enter")
        await sees(pilot, "Is this the same Sam?")
        await pilot.press(*answer, "enter", "enter")
        await sees(pilot, "game 2 ·")
    assert list(sizes(store.open_game())) == [*seated, "Di"]
    assert len(store.namesakes("Sam")) == 1


@pytest.mark.slow
async def test_typing_the_next_name_does_not_answer_the_question(store):
    store.start_game(["Sam", "Bo"], Rules())
    async with running(store) as pilot:
        await pilot.press("n", *"Sam", "enter", *"Cy", "enter", *"Di", "enter")
        await sees(pilot, "Answer this first")
        await pilot.press("enter", *"Cy", "enter", "enter", "enter")
        await sees(pilot, "game 2 ·")
    assert list(sizes(store.open_game())) == ["Sam", "Cy"]


@pytest.mark.slow
async def test_joining_asks_too_and_a_look_can_be_changed(store):
    store.start_game(["Sam", "Bo"], Rules())
    store.start_game(["Cy", "Di"], Rules())
    async with running(store) as pilot:
        await pilot.press("p", "j", *"Sam", "enter")
        await sees(pilot, "Sam is also in game 1")
        await pilot.press("enter", "a", "left", "enter")
        await sees(pilot, "Cy is now the pink rabbit.")
    assert list(sizes(store.open_game())) == ["Cy", "Di", "Sam"]


@pytest.mark.slow
async def test_enter_in_the_statistics_opens_the_players_page(store):
    wins(store, store.start_game(["Mia", "Leo"], rules_with(start=2)), 2, 1, 2)
    async with running(store) as pilot:
        await pilot.press("s", "down", "enter")
        await sees(pilot, "1 game, 1 deal won, and the first win still to come.")
        assert "Erase" not in shown(pilot)


@pytest.mark.slow
async def test_the_leader_is_furthest_ahead_in_the_race(store):
    wins(store, store.start_game(list("ABCDEFGH"), Rules()), 2, 2, 3, 2)
    async with running(store) as pilot:
        await pilot.press("h", "r")
        await sees(pilot, "The race")
        ahead = [
            next(line.index(animal) for line in shown(pilot).splitlines() if animal in line) for animal in "🦊🐱🐰"
        ]
        assert ahead == sorted(set(ahead))
        for size in ((200, 60), (30, 8), (5, 3)):
            await pilot.resize_terminal(*size)
