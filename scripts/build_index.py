"""The build hook that makes the referee's index, for a wheel and for an editable install alike."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildIndex(BuildHookInterface):  # type: ignore[type-arg]  # Its parameters differ between versions.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from companion.referee.index import INDEX_NAME, fingerprint, read_index, save_index
        from companion.referee.lessons import make_index
        from companion.referee.rulebook import Rulebook

        rulebook = Rulebook()
        path = rulebook.folder / INDEX_NAME
        if (index := read_index(path)) is None or index.fingerprint != fingerprint(rulebook):
            save_index(make_index(rulebook), path)
        build_data["artifacts"].append(INDEX_NAME)  # Otherwise .gitignore would keep it out of the wheel.
