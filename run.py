"""Runs the app from a checkout, or with `test` its tests, setting up .venv first if need be.

`test --all` runs the slow tests too, and other words after `test` go to pytest.
It has to start on any Python 3, so that an old one gets a message and not a syntax error.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
NEEDED = (3, 11)


def succeeds(*command: str) -> bool:
    """Set-up talks on stderr, so that a command's own output stays clean."""
    return subprocess.call(command, stdout=sys.stderr, stdin=subprocess.DEVNULL) == 0


def set_up(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    marker = VENV / ("installed" + extras)
    if marker.exists() and marker.read_text() == wanted and Path(PYTHON).exists():
        return
    print("Setting up. This happens once, needs the internet, and takes a minute or two.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip"]
    if not (Path(PYTHON).exists() and succeeds(*pip, "--version")):
        clear = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
        if not succeeds(sys.executable, "-m", "venv", *clear, str(VENV)):
            sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
    # On an older Mac the newest OpenCV comes only as source, which pip would try to compile.
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if not succeeds(*pip, "install", *options, "--editable", str(ROOT) + extras):
        sys.exit("The set-up failed, for the reason above. Check the internet connection, and try again.")
    marker.write_text(wanted)


def main(words: "list[str]") -> int:
    if sys.version_info < NEEDED:
        sys.exit("Garbage Companion needs Python 3.11 or newer. Install it, and run this again with it.")
    testing = words[:1] == ["test"]
    set_up("[test]" if testing else "")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the program that is started here.
    if testing:
        # An empty choice of marks overrides pyproject.toml's "not slow".
        options = ["-m=" if word == "--all" else word for word in words[1:]]
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *options], cwd=ROOT)
    return subprocess.call([PYTHON, "-P", "-m", "companion", *words])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
