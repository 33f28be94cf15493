"""First paint, idle cost and following another terminal, in a pseudo-terminal on Linux: python -m benchmarks.board."""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.pseudo_terminal import Terminal
from companion.game import Rules
from companion.game.events import DealWon, Undone
from companion.store import Store

GARBAGE = (sys.executable, "-m", "companion")
_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("round 1")
Empty().run()
"""
_RUNS = 11
_IDLE_S = 30


def first_paint(command: tuple[str, ...], home: Path, text: str = "round 1") -> float:
    """Seconds from starting the process until it has drawn the text."""
    began = time.perf_counter()
    with Terminal(command, environment={"GARBAGE_HOME": str(home)}) as terminal:
        terminal.expect(text)
        return time.perf_counter() - began


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder, "playing"))
        game = store.start_game(["Ada", "Bo", "Cy", "Di"], Rules())
        starts = (
            ((sys.executable, "-c", _EMPTY_APP), store.folder, "round 1"),
            (GARBAGE, store.folder, "round 1"),
            (GARBAGE, Path(folder, "first run"), "Which cards?"),
        )
        runs = [[first_paint(*start) for start in starts] for _ in range(_RUNS)]
        empty, board, set_up = map(median, zip(*runs, strict=True))
        print(
            f"first paint: empty app {empty:.2f} s, board {board / empty:.2f} times, set-up {set_up / empty:.2f} times"
        )

        with Terminal(GARBAGE, environment={"GARBAGE_HOME": str(store.folder)}) as terminal:
            terminal.expect("round 1")
            time.sleep(2)
            pid = terminal.process.pid
            before = cpu_seconds(pid)
            time.sleep(_IDLE_S)
            print(f"idle: {(cpu_seconds(pid) - before) / _IDLE_S:.2%} of a core, {_megabytes(pid):.0f} MB")
            delays = []
            for _ in range(5):
                game = store.record(game, DealWon((game.standings.seats[0].id,)))
                delays.append(terminal.press("", "Ada leads"))
                game = store.record(game, Undone())
                delays.append(terminal.press("", "level"))
            print(f"following another terminal: at most {max(delays):.2f} s")


if __name__ == "__main__":
    main()
