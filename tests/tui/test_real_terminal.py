import sys

import pytest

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
