"""Does anything slow down with 10,000 stored games? On Linux or macOS: python -m benchmarks.many_games."""

import io
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.board import GARBAGE, first_paint
from benchmarks.pseudo_terminal import Terminal
from companion.game import Rules
from companion.game.clock import now
from companion.game.events import DealWon, Entry, Started, Undone
from companion.game.game import Game
from companion.game.players import Player
from companion.game.switches import switch_values
from companion.store import Store, log, people
from companion.store.export import export_json
from companion.store.importing import import_games

_PEOPLE = [Player(f"player-{number}", f"Player {number}") for number in range(30)]
_RUNS = 11


def _finished_game(chance: random.Random) -> Game:
    players, wins = chance.sample(_PEOPLE, chance.randint(2, 4)), list[str]()
    while not wins or wins.count(wins[-1]) < Rules().start:
        wins.append(chance.choice(players).id)
    started = Started(tuple(players), Rules().preset, switch_values(Rules()), {})
    return Game("", (Entry(now(), started), *(Entry(now(), DealWon((win,))) for win in wins)))


def _filled(folder: Path, games: int) -> Store:
    store, chance = Store(folder), random.Random(1)
    with store.database.writing() as connection:
        for number in range(games):
            game = replace(_finished_game(chance), id=f"game-{number}")
            log.save(connection, game)
            people.remember(connection, game)
    store.start_game(["Ada", "Bo"], Rules())
    return store


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _win(store: Store, *, by_command: bool) -> float:
    game = store.open_game()
    assert game is not None
    if by_command:
        environment = {**os.environ, "GARBAGE_HOME": str(store.folder)}
        took = _seconds(partial(subprocess.check_output, [*GARBAGE, "win", "Ada"], env=environment))
    else:
        took = _seconds(partial(store.record, game, DealWon((game.standings.seats[0].id,))))
    store.change(game.id, lambda _: [Undone()])
    return took


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        none, some, many = (_filled(Path(folder, str(games)), games) for games in (0, 2_500, 10_000))
        measures: dict[str, Callable[[Store], float]] = {
            "first paint": lambda store: first_paint(GARBAGE, store.folder),
            "saving a win": partial(_win, by_command=False),
            "garbage win": partial(_win, by_command=True),
        }
        for name, measure in measures.items():
            empty, full = map(median, zip(*((measure(none), measure(many)) for _ in range(_RUNS)), strict=True))
            print(f"{name}: {1000 * empty:.0f} ms with no games, {full / empty:.2f} times that with 10,000")

        with Terminal(GARBAGE, environment={"GARBAGE_HOME": str(many.folder)}) as terminal:
            terminal.expect("round 1")
            time.sleep(1)
            print(f"statistics open in {terminal.press('s', 'Player 1'):.2f} s")

        for store, games in ((some, 2_500), (many, 10_000)):
            began = time.perf_counter()
            export = export_json(store).encode()
            wrote = time.perf_counter() - began
            read = _seconds(partial(import_games, Store(Path(folder, f"copy-{games}")), io.BytesIO(export)))
            print(f"{games:,} games, {len(export) / 1e6:.0f} MB: export {wrote:.1f} s, import {read:.1f} s")


if __name__ == "__main__":
    main()
