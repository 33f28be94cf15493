"""Print the lowest version of every direct dependency, as pip's constraints: python scripts/floors.py"""

import re
import tomllib
from pathlib import Path


def floors() -> list[str]:
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = []
    for needed in (*project["dependencies"], *project["optional-dependencies"]["heic"]):
        if not (found := re.fullmatch(r"([\w.-]+)>=([\w.]+)[^;]*(;.*)?", needed)):
            raise SystemExit(f"{needed} has no floor.")
        pins.append(f"{found[1]}=={found[2]}{found[3] or ''}")
    return pins


if __name__ == "__main__":
    print(*floors(), sep="\n")
