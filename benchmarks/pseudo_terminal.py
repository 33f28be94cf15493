"""A program running in a real pseudo-terminal, on Linux or macOS."""

import fcntl
import os
import pty
import struct
import subprocess
import termios
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

_MOST_KEPT = 4_000_000


class Terminal:
    """Everything that the program writes is taken at once, as a fast terminal would."""

    def __init__(
        self, command: Sequence[str], size: tuple[int, int] = (80, 24), environment: Mapping[str, str] | None = None
    ) -> None:
        self.output = bytearray()
        """The last few megabytes."""
        self._searched = 0
        self._news = threading.Condition()
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        looks = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "COLUMNS": str(size[0]), "LINES": str(size[1])}
        variables = {**os.environ, **looks, **(environment or {})}
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=variables, start_new_session=True
        )
        os.close(slave)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        with suppress(OSError):  # How Linux says that the program has ended.
            while chunk := os.read(self._master, 1 << 16):
                with self._news:
                    self.output += chunk
                    excess = max(len(self.output) - _MOST_KEPT, 0)
                    del self.output[:excess]
                    self._searched = max(self._searched - excess, 0)
                    self._news.notify_all()

    def press(self, keys: str, then: str = "", timeout: float = 60) -> float:
        """Type, and return the seconds until the text `then` is drawn."""
        with self._news:
            self._searched = len(self.output)
        began = time.perf_counter()
        os.write(self._master, os.fsencode(keys))
        self.expect(then, timeout)
        return time.perf_counter() - began

    def expect(self, text: str, timeout: float = 60) -> None:
        """Wait until the text has been drawn since the last key."""
        with self._news:
            if not self._news.wait_for(lambda: self.output.find(text.encode(), self._searched) >= 0, timeout):
                raise TimeoutError(f"{text!r} was never drawn. The output ends: {bytes(self.output[-2000:])!r}")

    def megabytes(self) -> float:
        """Of the program and the processes that it started, with what they share counted once. Linux only."""
        rollups = ((folder / "smaps_rollup").read_text() for folder in self._family())
        return sum(int(rollup.split("Pss:")[1].split()[0]) for rollup in rollups) / 1024

    def processor_seconds(self) -> float:
        """Of those same processes."""
        fields = ((folder / "stat").read_text().rpartition(")")[2].split() for folder in self._family())
        return sum(int(ticks) for stat in fields for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")

    def _family(self) -> list[Path]:
        pid = str(self.process.pid)
        family = [Path("/proc", pid)]
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if stat.read_text().rpartition(")")[2].split()[1] == pid:
                    family.append(stat.parent)
        return family

    def wait(self, timeout: float = 60) -> int:
        status = self.process.wait(timeout)
        self._reader.join(timeout)
        return status

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.process.kill()
        self.wait()
        os.close(self._master)
