"""Where the user's data lives."""

import os
from pathlib import Path


def data_folder() -> Path:
    if chosen := os.environ.get("GARBAGE_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's own raises for an unknown ~user)
    from platformdirs import user_data_path

    return user_data_path("garbage-companion", appauthor=False)
