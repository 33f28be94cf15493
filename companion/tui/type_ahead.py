"""Keys and clicks that arrive faster than the screen answers are handled in the order that they were made."""

import asyncio
from collections import deque
from collections.abc import Mapping
from contextlib import suppress

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode
from textual.message_pump import MessagePump
from textual.widget import Widget

# A key rises to the app's bindings, their messages rise in turn, and those may open a screen or move the focus.
_ROUNDS = 3
_PATIENCE_S = 1.0
_MOUNTING_ROUNDS = 10
_IN_ORDER = (events.Key, events.Paste, events.MouseDown, events.MouseUp)


class InOrderApp(App[None]):
    """Textual types a letter at once but runs a binding later, so "Ada, Enter, Bo" could become "AdaBo, Enter"."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[events.Event] = deque()
        self._released: events.Event | None = None
        self._releasing: asyncio.Task[None] | None = None

    async def on_event(self, event: events.Event) -> None:
        typed = isinstance(event, _IN_ORDER) and not event.is_forwarded
        if typed:
            await self._screen_is_ready()
        # Without a terminal, the keys come from a pilot that does its own waiting.
        if not typed or self.is_headless or event is self._released:
            await super().on_event(event)
            return
        self._waiting.append(event)
        if self._releasing is None or self._releasing.done():
            self._releasing = asyncio.create_task(self._release())

    async def on_key(self, event: events.Key) -> None:
        # A key has risen through one screen, and now meets the bindings of whichever is on top.
        await self._screen_is_ready()

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        # The second click of a double click on "Back" would act on the screen below.
        if isinstance(default_namespace, Widget) and self.screen not in default_namespace.ancestors_with_self:
            return False
        return await super().run_action(action, default_namespace, namespaces)

    async def _screen_is_ready(self) -> None:
        """Until it is mounted, a screen's keys act on widgets that it does not have."""
        for _ in range(_MOUNTING_ROUNDS):
            if not self.screen_stack or self.screen.is_mounted or not await _caught_up(self.screen):
                return

    async def _release(self) -> None:
        while self._waiting and self.is_running:
            self._released = self._waiting.popleft()
            self.post_message(self._released)
            await _caught_up(self)
            clicked = self._mouse_down_widget if isinstance(self._released, events.MouseUp) else None
            for _ in range(_ROUNDS):
                if self.screen_stack:
                    for node in (clicked or self.focused or self.screen).ancestors_with_self:
                        await _caught_up(node)


async def _caught_up(node: MessagePump) -> bool:
    """Returns False if it takes no more messages."""
    reached = asyncio.Event()
    if listening := node.call_later(reached.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), _PATIENCE_S)
    return listening
