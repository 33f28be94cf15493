"""Driving the app in tests."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

from companion.tui.app import GarbageApp
from companion.tui.repeat_guard import RepeatGuard


@asynccontextmanager
async def running(store, size=(80, 24), **options):
    """The app, on which seat keys seem to be pressed a minute apart."""
    app = GarbageApp(store, **options)
    async with app.run_test(size=size, notifications=True) as pilot:
        app.screen_stack[0].guard = RepeatGuard(count(step=60).__next__)
        await pilot.pause()
        yield pilot


def shown(pilot):
    """The text on the screen."""
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips()).replace("\u00a0", " ")


async def sees(pilot, text):
    """Wait until the screen shows a text. The limit is only there to end a test that has failed."""
    for _ in range(400):
        await pilot.pause()
        if text in shown(pilot):
            return
        await asyncio.sleep(0.05)
    raise AssertionError(f"{text!r} never appeared on:\n{shown(pilot)}")
