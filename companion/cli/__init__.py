"""The `garbage` command."""

from companion.cli.entry import main

__all__ = ["main"]
