"""The `garbage` command."""

from companion.cli._app import main

__all__ = ["main"]
