"""What the watch has to say, in a line on the board. It shows nothing, and loads little, until a watch begins."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from companion.tui.screens import AtTable
from companion.tui.widgets.bars import key_offers

if TYPE_CHECKING:
    from companion.app.watching.live import Watch
    from companion.app.watching.outlook import Outlook
    from companion.tui.widgets.tableau import SlotPicture

_AFTER_THE_FIRST_PAINT = 0.3


class WatchLine(Static, AtTable):
    DEFAULT_CSS = """
    WatchLine { display: none; height: auto; max-height: 2; padding: 0 1; }
    WatchLine.-on { display: block; }
    WatchLine.-loud { background: $warning; color: $background; text-style: bold; text-align: center; }
    .-roomy WatchLine.-loud { max-height: 4; padding: 1 1; }
    WatchLine { link-style: none; link-color: $foreground; link-background-hover: $panel; link-color-hover: $accent; }
    """

    @dataclass
    class Changed(Message):
        slots: "dict[str, list[SlotPicture]]"
        progress: dict[str, str]

    def __init__(self) -> None:
        super().__init__()
        self._watch: Watch | None = None
        self._shown: Outlook | None = None

    def on_mount(self) -> None:
        self.set_timer(_AFTER_THE_FIRST_PAINT, self.listen)  # A phone may start a watch.

    def listen(self) -> "Watch":
        if self._watch is None:
            from companion.app.watching.live import watch_of

            self._watch = watch_of(self.table)
            self._watch.listen(self._changed)
        return self._watch

    def on_unmount(self) -> None:
        if self._watch:
            self._watch.stop()

    @property
    def is_watching(self) -> bool:
        return self._watch is not None and self._watch.outlook.stage == "watching"

    @property
    def is_asking(self) -> bool:
        return self._watch is not None and self._watch.outlook.question is not None

    def _changed(self) -> None:
        self.call_later(self._show)

    def _show(self) -> None:
        from companion.tui.widgets.tableau import SlotPicture

        before, outlook = self._shown, self.listen().outlook
        if outlook is before:
            return
        self._shown = outlook
        if outlook.question and outlook.question != (before and before.question):
            self.play("complete")
        elif outlook.hint and outlook.hint != (before and before.hint):
            self.play("not-yet")
        self.set_class(outlook.stage != "off", "-on")
        self.set_class(bool(outlook.question or outlook.hint), "-loud")
        if (words := self._words(outlook)) != self.content:
            self.update(words)
        seats = outlook.seats if self.is_watching else ()
        slots = {
            one.seat.id: [
                SlotPicture(face, "✗", "$error") if ok is False else SlotPicture(face, "?" * (face is None), "$success")
                for face, ok in zip(one.faces, one.ok, strict=True)
            ]
            for one in seats
            if any(one.faces)
        }
        self.post_message(self.Changed(slots, {one.seat.id: one.progress for one in seats}))

    def _words(self, outlook: "Outlook") -> Content:
        if outlook.question:
            return Content(f"{outlook.question}   Enter: yes   x: no")
        if outlook.hint:
            return Content(outlook.hint.text)
        offers = []
        if outlook.unseated or not self.is_watching:
            offers.append(("c", "Check the seats", "watch"))
        elif self.table.last_turns:
            offers.append(("enter", "Nobody else", "end_last_turns"))
        status = (outlook.status, "$text-warning" if outlook.in_doubt else "$text-muted")
        return Content.assemble(("● ", "$error"), status, "  ", key_offers(*offers))
