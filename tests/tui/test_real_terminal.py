import sys

import pytest

from companion.game import Rules
from tests.games import sizes

pytest.importorskip("pty", reason="needs a pseudo-terminal")

from benchmarks.pseudo_terminal import Terminal

GARBAGE = [sys.executable, "-m", "companion"]


def test_keys_typed_all_at_once_keep_their_order(store):
    with Terminal(GARBAGE) as terminal:
        terminal.expect("Which cards?")
        terminal.press("Ada\rZoë\rBob [/x]\r\r\x1b[B\r2pjDi\r", then="Di joined")
        terminal.press("q")
        assert terminal.wait() == 0
    game = store.open_game()
    assert (game.standings.rules.preset, sizes(game)) == ("regal", {"Ada": 10, "Zoë": 9, "Bob [/x]": 10, "Di": 10})


def test_a_killed_board_resumes(store):
    with Terminal(GARBAGE) as terminal:
        terminal.expect("Which cards?")
        terminal.press("Ada, Bo\r\r\r2", then="Bo leads.")
    with Terminal(GARBAGE) as terminal:
        terminal.expect("Bo won deal 1.")
    assert sizes(store.open_game()) == {"Ada": 10, "Bo": 9}


def test_a_click_between_two_keys_keeps_its_place_and_other_encodings_do_no_harm(store):
    store.start_game(["Ada", "Bo", "Cy"], Rules.of("kings"))
    with Terminal(GARBAGE) as terminal:
        terminal.expect("Ada opens")
        terminal.press("2\x1b[<0;2;3M\x1b[<0;2;3m3\r", then="Bo and Cy")
        terminal.press("pj", then="Who is joining?")
        terminal.press("Jos\udce9 M\r", then="Jos\ufffd M joined")
    assert sizes(store.open_game()) == {"Ada": 10, "Bo": 9, "Cy": 9, "Jos\ufffd M": 10}


@pytest.mark.slow
def test_a_screen_that_fails_leaves_a_plain_message_and_a_report(store, home):
    store.start_game(["Ada", "Bo"], Rules())
    broken = "from companion.tui.board.screen import Board; Board.action_undo = lambda self: 1 / 0"
    with Terminal([sys.executable, "-c", f"{broken}; from companion.cli import main; main()"]) as terminal:
        terminal.expect("Ada opens")
        terminal.press("2u", then="Your game is saved. Start it again to go on. To help get the fault mended")
        assert terminal.wait() == 70
        assert (str(home / "crash-report.txt").encode() in terminal.output, b"Traceback" in terminal.output) == (
            True,
            False,
        )
    assert "ZeroDivisionError" in (home / "crash-report.txt").read_text()
    assert sizes(store.open_game()) == {"Ada": 10, "Bo": 9}
