"""A line of typed or pasted text."""

import re

from textual import events
from textual.widgets import Input

from companion.game.text import plain_text


class TextInput(Input):
    """A paste keeps all its lines, and loses anything that a terminal would obey."""

    line_break = " "

    def on_mount(self) -> None:
        self.cursor_blink = False

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        lines = (plain_text(line) for line in re.split(r"[\r\n\t]+", event.text[:10_000]))
        text = self.line_break.join(line for line in lines if line)
        if self.max_length:
            text = text[: max(self.max_length - len(self.value), 0)]
        self.replace(text, *self.selection)
