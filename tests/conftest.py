import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from companion.cli import main
from companion.store import Store

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


# Where the referee's index is stale, it is made once for all tests, and not in the user's cache.
os.environ["GARBAGE_CACHE"] = str(Path(__file__).parent.parent / ".pytest_cache" / "garbage")
# A key that lets phones in must listen on loopback only, and one that opens a browser must open nothing.
os.environ.update(GARBAGE_HOST="127.0.0.1", BROWSER="true")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever touches the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GARBAGE_HOME", str(folder))
    return folder


@pytest.fixture
def store(home):
    return Store()


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (only,) = self.lines
        return only


@pytest.fixture
def garbage(monkeypatch, capfd):
    """Runs a command in this process."""
    monkeypatch.setenv("COLUMNS", "100")  # Otherwise lines break wherever the runner's terminal ends.

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["garbage", *map(str, words)])
        with pytest.raises(SystemExit) as exit:
            main()
        return Ran(exit.value.code, *capfd.readouterr())

    return run
