"""Keys that arrive faster than the screen answers are handled in the order that they were typed."""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

# A key rises to the app's bindings, their messages rise in turn, and those may open a screen or move the focus.
_ROUNDS = 3
_PATIENCE_S = 1.0


class InOrderApp(App[None]):
    """Textual types a letter at once but runs a binding later, so "Ada, Enter, Bo" could become "AdaBo, Enter"."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[events.Event] = deque()
        self._released: events.Event | None = None
        self._releasing: asyncio.Task[None] | None = None

    async def on_event(self, event: events.Event) -> None:
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if typed and self.screen_stack and not self.screen.is_mounted:
            await _caught_up(self.screen)  # Its keys act on widgets that it does not have yet.
        # Without a terminal, the keys come from a pilot that does its own waiting.
        if not typed or self.is_headless or event is self._released:
            await super().on_event(event)
            return
        self._waiting.append(event)
        if self._releasing is None or self._releasing.done():
            self._releasing = asyncio.create_task(self._release())

    async def _release(self) -> None:
        while self._waiting and self.is_running:
            self._released = self._waiting.popleft()
            self.post_message(self._released)
            await _caught_up(self)
            for _ in range(_ROUNDS):
                if self.screen_stack:
                    for node in (self.focused or self.screen).ancestors_with_self:
                        await _caught_up(node)


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), _PATIENCE_S)
