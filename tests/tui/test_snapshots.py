"""After a deliberate change of looks: python run.py test tests/tui/test_snapshots.py --snapshot-update"""

import pytest

from companion.game import Rules
from companion.game.events import DealWon
from companion.tui.app import GarbageApp
from tests.games import DAWN

NAMES = ["Ada", "Zoë", "Bob [/x]", "Maximiliana Wolfeschlegelstein", "Eve", "Fay", "Gus", "Hal"]


@pytest.mark.parametrize(
    ("players", "wins", "size", "keys"),
    [
        pytest.param(0, "", (80, 24), [*"Ada", "enter"], id="set-up"),
        pytest.param(8, "1218", (80, 24), [], id="eight"),
        pytest.param(2, "121", (120, 40), [], id="large"),
        pytest.param(3, "1" * 10, (80, 24), [], id="finale"),
        pytest.param(2, "111", (80, 24), [*"t11 2 j ? 9 - 7"], id="typed"),
    ],
)
def test_looks(snap_compare, store, monkeypatch, players, wins, size, keys):
    for module in ("store.store", "tui.board.screen"):
        monkeypatch.setattr(f"companion.{module}.now", lambda: DAWN)
    monkeypatch.delenv("NO_COLOR", raising=False)
    if players:
        game = store.start_game(NAMES[:players], Rules())
        store.record(game, *(DealWon((game.standings.seats[int(seat) - 1].id,)) for seat in wins))
    app = GarbageApp(store)
    app.animation_level = "none"
    assert snap_compare(app, terminal_size=size, press=keys)
